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

bool SampledServers::extend(Run& run, const Run& next) const
{
    const double reach = std::isinf(m_step) ? 0 : 1.5 * m_step;
    const bool differs = next.value != run.value && next.meaning == run.meaning;
    // Another request is another pod under the same name.
    const bool isOtherPod =
        differs && run.meaning == Meaning::Request && (next.first > run.last || next.last < run.first);
    if (next.key != run.key || next.last < run.first - reach || next.first > run.last + reach || isOtherPod)
        return false;
    std::tie(run.first, run.last) = std::pair(std::min(run.first, next.first), std::max(run.last, next.last));
    if (next.meaning < run.meaning)
        std::tie(run.value, run.meaning, run.varies) = std::tuple(next.value, next.meaning, next.varies);
    else if (next.meaning == run.meaning)
        run.varies |= differs || next.varies;
    return true;
}

void SampledServers::add(const Server& server, double time, double value)
{
    const Run sample{server.key, time, time, float(value), server.hub, server.meaning};
    if (const auto latest = m_latest.constFind(server.key);
        latest != m_latest.cend() && extend(m_runs[*latest], sample))
        return;
    if (std::ssize(m_runs) >= maxStays)
        throw InputError(Tr::tr("more than %1 stays").arg(maxStays));
    m_latest.insert(server.key, m_runs.size());
    m_runs.push_back(sample);
}

/// A server may have several series, and files may overlap or come in any order.
void SampledServers::joinRuns()
{
    std::ranges::stable_sort(m_runs, {}, [](const Run& run) { return std::pair(run.key, run.first); });
    size_t kept = 0;
    for (size_t index = 1; index < m_runs.size(); ++index) {
        if (!extend(m_runs[kept], m_runs[index]))
            m_runs[++kept] = m_runs[index];
    }
    m_runs.resize(kept + 1);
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
    joinRuns();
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
