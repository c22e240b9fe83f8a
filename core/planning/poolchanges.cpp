#include "core/planning/poolchanges.h"

#include <cmath>

namespace nodefit {

namespace {

qint64 nodesAtPeak(const Sizing& sizing, int pool)
{
    const NodeCounts peak = sizing.rehearsal ? sizing.rehearsal->proposed->peakNodes : NodeCounts();
    return peak.empty() ? sizing.nodes[pool] : peak[pool];
}

/// Gives the most that the pool is seen to need, at the peak, after a loss or in a warm-up.
qint64 mostNodes(const Sizing& sizing, int pool, const Plan& plan)
{
    qint64 most =
        std::max(nodesAtPeak(sizing, pool), sizing.rehearsal ? sizing.rehearsal->proposed->mostNodes[pool] : 0);
    for (const WarmUp& each : plan.warmUp)
        most = std::max(most, each.node == plan.nodes[pool].name ? each.nodes : 0);
    return std::max(most, plan.nodes[pool].purchase.running.value_or(0));
}

void setBounds(PoolChange& change, const Sizing& sizing, const Plan& plan)
{
    const Pool& first = plan.nodes[change.offerings.first()];
    bool isBounded = true;
    qint64 most = 0;
    for (const int pool : std::as_const(change.offerings)) {
        const Purchase& bought = plan.nodes[pool].purchase;
        const qint64 nodes = bought.maxNodes.value_or(mostNodes(sizing, pool, plan));
        isBounded &= bought.maxNodes.has_value();
        most += nodes;
        change.minNodes += std::max(bought.minNodes, bought.commitment);
    }
    // No one type of a pool has the minimum of them all.
    if (change.offerings.size() > 1)
        change.minNodes = std::max(change.minNodes, std::min(first.definition.minNodes.value_or(0), change.nodes));
    // An autoscaler would remove idle spares. A hub's pool must still shrink at night.
    if ((!change.autoscales && (change.exists || !first.replaces.isEmpty())) ||
        (plan.fleet.hasSpares() && first.menu.choices.isEmpty()))
        change.minNodes = change.nodes;
    const bool isKnownToBeFixed = !change.autoscales && (first.definition.maxNodes || !first.replaces.isEmpty());
    change.maxNodes = isBounded ? most : isKnownToBeFixed ? std::max<qint64>(1, change.nodes) : withRoomAbove(most);
}

/// People may pick any entry of a menu. So a new pool that the demand passes over may grow as large as the busiest one.
void openMenuPools(QList<PoolChange>& changes, const Plan& plan)
{
    const auto poolOf = [&](const PoolChange& change) -> const Pool& { return plan.nodes[change.offerings.first()]; };
    double most = 0;
    for (const PoolChange& change : std::as_const(changes)) {
        if (!poolOf(change).menu.choices.isEmpty())
            most = std::max(most, double(change.nodes) * double(poolOf(change).memory().value));
    }
    for (PoolChange& change : changes) {
        const Pool& pool = poolOf(change);
        if (!change.exists && change.nodes == 0 && !pool.menu.choices.isEmpty() && !pool.purchase.maxNodes)
            change.maxNodes =
                std::max(change.maxNodes,
                         qint64(std::min(1000.0, std::ceil(most / std::max(1.0, double(pool.memory().value))))));
    }
}

} // namespace

qint64 withRoomAbove(qint64 nodes)
{
    return nodes + std::max<qint64>(1, (nodes + 9) / 10);
}

QList<PoolChange> poolChangesOf(const SchedulingTable& table, const Sizing& sizing, const GroupCounts& groups,
                                const Plan& plan)
{
    const GroupCounts today = groupsOfToday(table);
    QList<PoolChange> changes;
    QHash<QString, qsizetype> positions;
    for (int pool = 0; pool < plan.nodes.size(); ++pool) {
        const Pool& own = plan.nodes[pool];
        const bool isShared = own.exists() && own.scheduler() == Scheduler::Kubernetes && !own.placement.pool.isEmpty();
        const qsizetype position = isShared ? positions.value(own.placement.pool, changes.size()) : changes.size();
        if (isShared)
            positions.insert(own.placement.pool, position);
        changes.resize(std::max(changes.size(), position + 1));
        PoolChange& change = changes[position];
        change.name = change.offerings.isEmpty() ? own.name : own.placement.pool;
        change.offerings.append(pool);
        change.today += own.purchase.running.value_or(0);
        change.nodes += sizing.nodes[pool];
        change.atPeak += nodesAtPeak(sizing, pool);
        change.cpuAtPeak.value +=
            scaled(nodesAtPeak(sizing, pool), table.model.offerings[pool].room.advertised[Resource::Cpu], 1);
        change.exists = own.exists();
        change.autoscales |= table.model.offerings[pool].autoscales;
        for (const int group : table.pools[pool].groups) {
            const QString& zone = table.groups[group].zone;
            if (!zone.isEmpty() && today[group] > 0)
                change.zonesToday[zone] += today[group];
            if (!zone.isEmpty() && groups[group] > 0)
                change.zones[zone] += groups[group];
        }
    }
    for (PoolChange& change : changes)
        setBounds(change, sizing, plan);
    openMenuPools(changes, plan);
    return changes;
}

} // namespace nodefit
