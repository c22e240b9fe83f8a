#include "core/history/sampledservers.h"

#include "core/base/wording.h"
#include "core/history/historyrecorder.h"
#include "core/units/notation.h"

#include <cmath>

namespace nodefit {

void SampledServers::noteStep(double seconds)
{
    if (std::abs(seconds) >= 1)
        m_step = std::min(m_step, std::abs(seconds));
}

void SampledServers::add(const Server& server, double time, double value)
{
    const double reach = std::isinf(m_step) ? 0 : 1.5 * m_step;
    if (const auto latest = m_latest.constFind(server.key); latest != m_latest.cend()) {
        Run& run = m_runs[*latest];
        const bool differs = float(value) != run.value;
        // Another request is another pod under the same name.
        const bool isOtherPod = differs && server.meaning == Meaning::Request && run.meaning == Meaning::Request &&
                                (time > run.last || time < run.first);
        if (time >= run.first - reach && time <= run.last + reach && !isOtherPod) {
            std::tie(run.first, run.last) = std::pair(std::min(run.first, time), std::max(run.last, time));
            if (server.meaning < run.meaning)
                std::tie(run.value, run.meaning) = std::pair(float(value), server.meaning);
            run.varies |= differs;
            return;
        }
    }
    if (std::ssize(m_runs) >= maxStays)
        throw InputError(Tr::tr("more than %1 stays").arg(maxStays));
    m_latest.insert(server.key, m_runs.size());
    m_runs.push_back({time, time, float(value), server.hub, server.meaning});
}

/// A query that sums drops the metric's name. But a request stays the same, and use does not.
bool SampledServers::lookLikeRequests() const
{
    qint64 steady = 0;
    qint64 varying = 0;
    for (const Run& run : m_runs) {
        if (run.meaning == Meaning::Unknown && run.last > run.first)
            ++(run.varies ? varying : steady);
    }
    return steady > 0 && steady >= 9 * varying;
}

void SampledServers::addStaysTo(HistoryRecorder& recorder)
{
    if (m_runs.empty())
        return;
    m_latest = {};
    const double step = std::isinf(m_step) ? 5 * secondsPerMinute : m_step;
    const bool areRequests = lookLikeRequests();
    for (; !m_runs.empty(); m_runs.pop_front()) {
        const Run& run = m_runs.front();
        const bool hasSize = run.value >= float(mebibyte) && run.value < 1e15F &&
                             (run.meaning == Meaning::Request || (run.meaning == Meaning::Unknown && areRequests));
        recorder.addStay(
            run.first, run.last + step,
            hasSize ? recorder.shapeOf({.hub = recorder.log.shapes[run.hub].hub, .memory = Bytes(qint64(run.value))})
                    : run.hub);
    }
    recorder.beginsInMidUse = true;
    recorder.note(
        Tr::tr("The samples are %1 apart, so starts and ends are known only to that, and a shorter stay may be "
               "missing. A start that failed leaves no trace.")
            .arg(formatDuration(Seconds(qRound64(step)), Notation::cell())));
}

} // namespace nodefit
