#pragma once

#include "core/planning/result.h"
#include "ui/document/backgroundjob.h"

#include <QTimer>

namespace nodefit {

/// Keeps the one result of the open plan, and works out in the background the parts that its readers want.
class ResultJob : public QObject {
    Q_OBJECT

public:
    ResultJob();

    /// It is always that of the plan in view, but its parts come one by one.
    const Result& result() const { return m_result; }
    /// Whether each of these parts is worked out, or does not apply to the plan.
    bool has(const Result::Parts& parts) const;

    /// Drops all that is worked out.
    void restart(const Result& fresh);
    /// Stops the work until the next edit, or until resume().
    void cancel();
    void resume() { restart({m_result.evaluation, m_result.record, m_result.usage}); }
    bool isCancelled() const { return m_isCancelled; }
    /// Gives how far the part that is being worked out has come.
    double fraction() const { return m_job.fraction(); }
    /// Replaces what this reader has wanted so far.
    void want(const QObject* reader, const Result::Parts& parts);

signals:
    void partFinished();

private:
    void startNextPart();

    Result m_result{std::make_shared<const Evaluation>()};
    QHash<const QObject*, Result::Parts> m_wanted;
    std::optional<Result::Part> m_running;
    bool m_isCancelled = false;
    QTimer m_pause;
    BackgroundJob m_job;
};

} // namespace nodefit
