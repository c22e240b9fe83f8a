#include "core/simulation/scaledown.h"

#include "core/scheduler/nodefilter.h"

#include <cmath>
#include <ranges>

namespace nodefit {
namespace {

constexpr double lowUse = 0.5;
/// The autoscaler looks at a kept node again after five minutes, at its next scan.
constexpr double secondLookSeconds = 300 + ScaleDown::scanSeconds;

double nextSecondLook(double keptAt, double now)
{
    return keptAt + secondLookSeconds * std::max(1.0, std::ceil((now - keptAt) / secondLookSeconds));
}

} // namespace

ScaleDown::ScaleDown(Cluster& cluster, const Autoscaler& rules, const std::vector<qint64>& minimums)
    : m_cluster(cluster), m_rules(rules), m_isKarpenter(rules.kind == AutoscalerKind::Karpenter), m_minimums(minimums)
{
}

/// The cluster autoscaler counts the daemons too. It goes by GPUs if there are any, and else by the fuller of CPU and
/// memory. Karpenter has no such threshold.
bool ScaleDown::isWellUsed(int node) const
{
    const SchedulingTable& table = m_cluster.table();
    const int pool = m_cluster[node].pool;
    const qint64* free = m_cluster.freeOn(node);
    if (m_isKarpenter)
        return false;
    if (const qint64 gpus = table.model.offerings[pool].room.allocatable[Resource::Gpus]; gpus > 0) {
        const size_t column = std::ranges::find(table.resources, Resource::Gpus) - table.resources.begin();
        return column < table.resources.size() && 2 * free[column] < gpus;
    }
    const std::array<double, 2>& share = table.pools[pool].perAllocatable;
    return std::min(double(free[0]) * share[0], double(free[1]) * share[1]) < lowUse - 1e-12;
}

bool ScaleDown::hasFixedPods(int node) const
{
    return std::ranges::any_of(m_cluster[node].pods, [&](const Cluster::BoundPod& pod) {
        const PlannedWorkload& workload = m_cluster.table().model.workloads[pod.workload];
        return !workload.isMovable || workload.isJob;
    });
}

bool ScaleDown::isAtMinimum(int node) const
{
    return m_cluster.nodesIn(m_cluster[node].pool) <= m_minimums[m_cluster[node].pool];
}

void ScaleDown::noteReady(int node, double now)
{
    m_watches.resize(m_cluster.places());
    m_watches[node] = {};
    noteChange(node, now);
}

void ScaleDown::noteChange(int node, double now)
{
    wakeStuckNodes(now);
    Watch& watch = m_watches[node];
    if (watch.isLookDue || (!watch.keptAt && !watch.unneededSince && isWellUsed(node)))
        return;
    // Nothing has changed since it was kept, so each look in between has kept it again.
    const double next = watch.keptAt && !m_isKarpenter && m_rules.idle.value > 0
                            ? nextSecondLook(*watch.keptAt, now)
                            : scanSeconds * std::ceil(now / scanSeconds);
    watch.isLookDue = true;
    m_timers.push({next, false, m_cluster[node].serial, node});
}

void ScaleDown::noteLowerMinimum(double now)
{
    for (int node = 0; node < int(m_watches.size()); ++node) {
        if (Watch& watch = m_watches[node]; std::exchange(watch.isHeldByMinimum, false) && watch.unneededSince)
            m_timers.push({now + scanSeconds, true, watch.turn, node});
    }
}

double ScaleDown::nextTime() const
{
    return m_timers.empty() ? std::numeric_limits<double>::infinity() : m_timers.top().time;
}

int ScaleDown::step()
{
    const auto [now, isRemoval, turn, node] = m_timers.top();
    m_timers.pop();
    Watch& watch = m_watches[node];
    if (!m_cluster[node].isReady || turn != (isRemoval ? watch.turn : m_cluster[node].serial))
        return -1;
    watch.isLookDue = watch.isLookDue && isRemoval;
    look(node, now);
    if (!isRemoval || !watch.unneededSince)
        return -1;
    if (now < m_pausedUntil) {
        m_timers.push({m_pausedUntil, true, turn, node});
        return -1;
    }
    watch.isHeldByMinimum = isAtMinimum(node);
    if (watch.isHeldByMinimum)
        return -1;
    setUnneeded(node, {}, now);
    return node;
}

void ScaleDown::look(int node, double now)
{
    Watch& watch = m_watches[node];
    watch.keptAt.reset();
    if (isWellUsed(node))
        setUnneeded(node, {}, now);
    else if (!m_cluster[node].pods.empty() && (hasFixedPods(node) || !canDrain(node)))
        keep(node, now);
    else
        setUnneeded(node, watch.unneededSince.value_or(now), now);
}

void ScaleDown::keep(int node, double now)
{
    setUnneeded(node, {}, now);
    m_watches[node].keptAt = now;
    // Room for its pods may appear elsewhere, with no change here.
    if (!hasFixedPods(node) && !std::exchange(m_watches[node].isLookDue, true))
        m_stuck.push_back(node);
}

void ScaleDown::wakeStuckNodes(double now)
{
    for (const int node : m_stuck)
        m_timers.push({nextSecondLook(*m_watches[node].keptAt, now), false, m_cluster[node].serial, node});
    m_stuck.clear();
}

void ScaleDown::setUnneeded(int node, std::optional<double> since, double now)
{
    Watch& watch = m_watches[node];
    std::erase(m_draining, node);
    if (since && !m_cluster[node].pods.empty())
        m_draining.push_back(node);
    if (std::exchange(watch.unneededSince, since) == since)
        return;
    wakeStuckNodes(now);
    watch.turn = ++m_turn;
    m_cluster.setDeletionCandidate(node, since.has_value());
    if (since)
        m_timers.push(
            {*since + double(m_rules.idle.value) + (m_rules.idle.value > 0 ? scanSeconds : 0), true, watch.turn, node});
}

/// The node must not be ready. The search goes round the others from where it last found room.
bool ScaleDown::movePodsOff(int node, std::vector<Move>& moves)
{
    while (!m_cluster[node].pods.empty()) {
        const Cluster::BoundPod pod = m_cluster[node].pods.back();
        const NodeFilter filter(m_cluster, pod.workload);
        const auto takesIt = [&](int other) {
            return m_cluster[other].isReady && !m_cluster[other].isDeletionCandidate && filter.passes(other);
        };
        int left = m_cluster.places();
        for (; left > 0 && !takesIt(m_cursor); --left)
            m_cursor = m_cursor + 1 < m_cluster.places() ? m_cursor + 1 : 0;
        if (left == 0)
            return false;
        m_cluster.unbind(pod, node);
        m_cluster.bind(pod, m_cursor);
        moves.push_back({pod, node, m_cursor});
    }
    return true;
}

/// The pods of the nodes that are to go before it take their room first.
bool ScaleDown::canDrain(int node)
{
    std::vector<int> leaving = m_draining;
    std::erase(leaving, node);
    leaving.push_back(node);
    for (const int each : leaving)
        m_cluster.setReady(each, false);
    std::vector<Move> moves;
    const bool fits = std::ranges::all_of(leaving, [&](int each) {
        return movePodsOff(each, moves) || (each != node && m_cluster[node].isDeletionCandidate);
    });
    for (const auto& [pod, from, to] : moves | std::views::reverse) {
        m_cluster.unbind(pod, to);
        m_cluster.bind(pod, from);
    }
    for (const int each : leaving)
        m_cluster.setReady(each, true);
    return fits;
}

} // namespace nodefit
