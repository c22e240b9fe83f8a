#include "ui/document/resultjob.h"

namespace nodefit {

ResultJob::ResultJob()
{
    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseAfterEdit);
    m_pause.callOnTimeout(this, &ResultJob::startNextPart);
}

bool ResultJob::has(const Result::Parts& parts) const
{
    return std::ranges::all_of(parts,
                               [&](Result::Part part) { return m_result.isDone(part) || !m_result.applies(part); });
}

void ResultJob::restart(const Result& fresh)
{
    m_job.cancel();
    m_running.reset();
    m_result = fresh;
    m_isCancelled = false;
    m_pause.start();
}

void ResultJob::cancel()
{
    m_job.cancel();
    m_running.reset();
    m_isCancelled = true;
    m_result.abandon(InputError(tr("the search was cancelled")));
    emit partFinished();
}

void ResultJob::want(const QObject* reader, const Result::Parts& parts)
{
    m_wanted[reader] = parts;
    if (!m_pause.isActive())
        startNextPart();
}

void ResultJob::startNextPart()
{
    std::optional<Result::Part> next;
    for (const Result::Parts& parts : std::as_const(m_wanted)) {
        for (const Result::Part part : parts) {
            if (!has({part}))
                next = std::min(part, next.value_or(part));
        }
    }
    if (std::exchange(m_running, next) == next)
        return;
    m_job.cancel();
    if (!next)
        return;
    m_job.start([this, part = *next, before = m_result](Progress& progress, const BackgroundJob::Post& post) {
        Result after = before;
        after.complete(part, progress);
        post([this, after] {
            m_result = after;
            startNextPart();
            emit partFinished();
        });
    });
}

} // namespace nodefit
