#include "core/simulation/tally.h"

#include <cmath>
#include <numeric>

namespace nodefit {

namespace {

/// A long run has a step for each half hour, so that its weeks can be laid over each other.
size_t stepsFor(double seconds)
{
    return size_t(std::clamp(std::ceil(seconds / 1800), 1000.0, 20'000.0));
}

/// The starts that `waits` lacks did not wait.
Replay::Waits figuresOfWaits(std::vector<double>& waits, qint64 starts, Ratio targetShare)
{
    const auto within = [&](Ratio share) {
        const qint64 rank = scaled(starts, share.value, million, Rounding::Up) - 1 - (starts - qint64(waits.size()));
        if (rank >= 0)
            std::ranges::nth_element(waits, waits.begin() + rank);
        return rank < 0 ? 0 : waits[rank];
    };
    return {std::accumulate(waits.begin(), waits.end(), 0.0) / double(std::max<qint64>(1, starts)),
            within(Ratio(950'000)), within(unity), within(targetShare)};
}

} // namespace

ReplayTally::ReplayTally(const QList<Offering>& pools, double start, double end)
    : m_pools(pools), m_now(start), m_nodes(pools.size()), m_since(pools.size(), start)
{
    const std::vector<double> flat(stepsFor(end - start));
    const double step = (end - start) / double(flat.size());
    result.timeline = {start, flat.size() > 1000 ? std::max(1800.0, step) : std::max(1e-3, step), flat, flat, flat,
                       flat};
    for (const Offering& pool : pools)
        result.pools.append({pool.pool.name});
}

void ReplayTally::passTime(double time)
{
    if (time <= m_now)
        return;
    Replay::Timeline& line = result.timeline;
    const size_t timelineSteps = line.asked.size();
    const std::array series{&line.asked, &line.ready, &line.billed, &line.queue};
    // A long queue runs on past the expected end.
    for (; time > line.start + line.step * double(timelineSteps) * 1.0001; line.step *= 2) {
        for (std::vector<double>* values : series) {
            for (size_t step = 0; step < timelineSteps; ++step)
                (*values)[step] =
                    2 * step < timelineSteps
                        ? std::max((*values)[2 * step], (*values)[std::min(2 * step + 1, timelineSteps - 1)])
                        : 0;
        }
    }
    const std::array amounts{askedMemory, m_readyMemory, m_billedMemory, double(queue)};
    const auto stepAt = [&](double at) { return std::min(timelineSteps - 1, size_t((at - line.start) / line.step)); };
    for (size_t step = stepAt(m_now), last = stepAt(time); step <= last; ++step) {
        for (size_t index = 0; index < series.size(); ++index)
            (*series[index])[step] = std::max((*series[index])[step], amounts[index]);
    }
    result.peakQueue = std::max(result.peakQueue, queue);
    m_now = time;
}

void ReplayTally::changeNodes(int pool, qint64 billed, qint64 ready)
{
    Replay::PoolUse& use = result.pools[pool];
    use.nodeHours += double(m_nodes[pool]) * (m_now - std::exchange(m_since[pool], m_now)) / secondsPerHour;
    use.peakNodes = std::max(use.peakNodes, m_nodes[pool] += billed);
    result.peakNodes = std::max(result.peakNodes, m_allNodes += billed);
    const auto memory = double(m_pools[pool].room.schedulable[Resource::Memory]);
    m_billedMemory += double(billed) * memory;
    m_readyMemory += double(ready) * memory;
}

void ReplayTally::addWait(int workload, double seconds)
{
    m_starts.resize(std::max(m_starts.size(), size_t(workload) + 1));
    ++m_starts[workload].count;
    if (seconds > 0)
        m_starts[workload].waits.push_back(seconds);
}

Replay ReplayTally::finish(double end, Ratio targetShare, const QList<PlannedWorkload>& workloads)
{
    m_now = end;
    result.cost = 0;
    QStringList names;
    for (int pool = 0; pool < m_pools.size(); ++pool) {
        changeNodes(pool, 0, 0);
        const Replay::PoolUse& use = result.pools[pool];
        if (use.peakNodes == 0 && m_pools.size() > 1)
            continue;
        names.append(use.name);
        result.nodeHours += use.nodeHours;
        result.cost = result.cost && m_pools[pool].price
                          ? std::optional(*result.cost + use.nodeHours * perHour(*m_pools[pool].price))
                          : std::nullopt;
    }
    result.pools.removeIf([](const Replay::PoolUse& use) { return use.peakNodes == 0; });
    result.node = names.join(", ");

    std::vector<double> all;
    for (qsizetype workload = 0; workload < std::ssize(m_starts); ++workload) {
        auto& [count, waits] = m_starts[workload];
        all.insert(all.end(), waits.begin(), waits.end());
        if (count > 0 && !workloads[workload].isConstant)
            result.waitsByWorkload.append(
                {figuresOfWaits(waits, count, targetShare), workloads[workload].label, count});
    }
    result.secondsWaited += std::accumulate(all.begin(), all.end(), 0.0);
    result.waits = figuresOfWaits(all, result.starts - result.neverStarted, targetShare);
    return result;
}

} // namespace nodefit
