#pragma once

#include "core/present/answer.h"
#include "core/present/messages.h"
#include "ui/document/backgroundjob.h"
#include "ui/document/document.h"

#include <QTimer>
#include <QWidget>

namespace nodefit {

/// Above every page: the plan's proposal, its cost, its waits and its worst finding. Each leads to its page.
class AnswerBar : public QWidget {
    Q_OBJECT

public:
    enum Part { Pools, Cost, Waits, WorstFinding };

    explicit AnswerBar(Document& document);

    /// Of the latest answer, which may be a moment behind the plan.
    const QList<WordedFinding>& findings() const { return m_answer.findings; }
    bool isCurrent() const { return !m_pause.isActive() && !m_job.isRunning(); }

signals:
    void answered();
    void forecastWanted();

    void placeWanted(const nodefit::Place& place);

private:
    class Link;

    void work();
    void showAnswer(const Answer& answer, bool hasForecast);
    void follow(Part part);

    Document& m_document;
    Answer m_answer;
    bool m_hasForecast = false;
    QList<Link*> m_links;
    QTimer m_pause;
    BackgroundJob m_job;
};

} // namespace nodefit
