#pragma once

#include "core/present/headline.h"
#include "core/present/messages.h"
#include "ui/document/backgroundjob.h"
#include "ui/document/document.h"

#include <QTimer>
#include <QWidget>

namespace nodefit {

/// Above every page: the plan's proposal, its cost, its waits and its worst finding. Each leads to its page.
class HeadlineBar : public QWidget {
    Q_OBJECT

public:
    enum Part { Pools, Cost, Waits, WorstFinding };

    explicit HeadlineBar(Document& document);

    /// They may be a moment behind the plan.
    const QList<WordedFinding>& findings() const { return m_headline.findings; }
    bool isCurrent() const
    {
        return m_document.resultJob().has(mainParts) && !m_pause.isActive() && !m_job.isRunning();
    }

    bool isJudged() const { return m_headline.isJudged; }

signals:
    void updated();
    void forecastWanted();

    void placeWanted(const nodefit::Place& place);

private:
    class Link;

    void work();
    void showHeadline(const Headline& headline, bool hasForecast);
    void follow(Part part);

    Document& m_document;
    Headline m_headline;
    bool m_hasForecast = false;
    bool m_awaitsResult = false;
    QList<Link*> m_links;
    QTimer m_pause;
    BackgroundJob m_job;
};

} // namespace nodefit
