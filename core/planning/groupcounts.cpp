#include "core/planning/groupcounts.h"

#include <algorithm>

namespace nodefit {

GroupCounts groupsOfToday(const SchedulingTable& table)
{
    GroupCounts counts(table.groups.size());
    QHash<QString, qint64> inZones;
    for (int pool = 0; pool < int(table.pools.size()); ++pool) {
        const Purchase& bought = table.model.offerings[pool].pool.purchase;
        const std::vector<int>& groups = table.pools[pool].groups;
        const qint64 running = bought.running.value_or(0);
        const auto zoneOf = [&](int group) -> const QString& { return table.groups[group].zone; };
        for (const int group : groups)
            counts[group] = bought.runningByZone.value(
                zoneOf(group), bought.runningByZone.isEmpty() ? running / std::ssize(groups) : 0);
        // Where the plan does not say, the odd nodes of many pools are not all taken to be in the first zones.
        while (bought.runningByZone.isEmpty() && nodesIn(table, counts, pool) < running)
            ++counts[std::ranges::min(
                groups, {}, [&](int group) { return std::pair(counts[group], inZones.value(zoneOf(group))); })];
        counts = resized(table, std::move(counts), pool, running);
        for (const int group : groups)
            inZones[zoneOf(group)] += counts[group];
    }
    return counts;
}

qint64 nodesIn(const SchedulingTable& table, const GroupCounts& counts, int pool)
{
    qint64 nodes = 0;
    for (const int group : table.pools[pool].groups)
        nodes += counts[group];
    return nodes;
}

NodeCounts nodesByPool(const SchedulingTable& table, const GroupCounts& counts)
{
    NodeCounts nodes(table.pools.size());
    for (size_t group = 0; group < counts.size(); ++group)
        nodes[table.groups[group].pool] += counts[group];
    return nodes;
}

GroupCounts resized(const SchedulingTable& table, GroupCounts counts, int pool, qint64 nodes)
{
    const std::vector<int>& groups = table.pools[pool].groups;
    const auto countOf = [&](int group) { return counts[group]; };
    for (qint64 now = nodesIn(table, counts, pool); now != nodes;) {
        const auto [fewest, most] = std::ranges::minmax_element(groups, {}, countOf);
        const qint64 step =
            std::max<qint64>(1, std::abs(nodes - now) / std::ssize(groups) / 2) * (now < nodes ? 1 : -1);
        counts[now < nodes ? *fewest : *most] += step;
        now += step;
    }
    return counts;
}

GroupCounts resized(const SchedulingTable& table, GroupCounts counts, const NodeCounts& nodes)
{
    for (int pool = 0; pool < int(nodes.size()); ++pool)
        counts = resized(table, std::move(counts), pool, nodes[pool]);
    return counts;
}

qsizetype poolsInUse(const NodeCounts& counts)
{
    return std::ranges::count_if(counts, [](qint64 nodes) { return nodes > 0; });
}

double costOf(const ClusterModel& model, const NodeCounts& counts)
{
    double cost = 0;
    for (int pool = 0; pool < model.offerings.size(); ++pool)
        cost += model.offerings[pool].cost * double(counts[pool]);
    return cost;
}

bool isSharedSpot(const ClusterModel& model, int pool)
{
    const Offering& offering = model.offerings[pool];
    return offering.pool.purchase.buy == Buy::Spot &&
           std::ranges::any_of(model.podsFor(offering), [&](const PodCount& each) {
               return model.workloads[each.workload].restrictions().avoidsSpot;
           });
}

double spotShare(const SchedulingTable& table, const NodeCounts& counts)
{
    double spot = 0;
    double all = 0;
    for (int pool = 0; pool < int(counts.size()); ++pool) {
        const double cpus = double(counts[pool]) * double(table.pools[pool].room[SchedulingTable::Processor]);
        const bool isShared = cpus > 0 && isSharedSpot(table.model, pool);
        spot += isShared ? cpus : 0;
        all += isShared || table.model.offerings[pool].pool.purchase.buy != Buy::Spot ? cpus : 0;
    }
    return spot / std::max(1.0, all);
}

} // namespace nodefit
