#include "core/planning/sizing.h"

#include "core/planning/drillsearch.h"
#include "core/planning/nodebounds.h"
#include "core/planning/poolsearch.h"
#include "core/scheduler/estimator.h"

namespace nodefit {
namespace {

/// More pods than this take the count that is proved for any order, where there is one.
constexpr qint64 podsWorthPlacing = 100'000;

/// A rule between pods may count the nodes and the pods of any pool, so it ties all of Kubernetes' pools together.
std::vector<PoolSet> poolSetsOf(const ClusterModel& model)
{
    const auto hasRules = [](const Workload& each) { return each.restrictions().hasHardRules(); };
    const bool areTied = std::ranges::any_of(model.workloads, hasRules);
    std::vector<int> sets(model.offerings.size());
    std::iota(sets.begin(), sets.end(), 0);
    std::vector<int> firstPools(model.workloads.size(), -1);
    for (int workload = 0; workload < model.workloads.size(); ++workload) {
        const bool isTied = areTied && model.workloads[workload].scheduler == Scheduler::Kubernetes;
        int& first = firstPools[workload];
        for (int pool = 0; pool < model.offerings.size() && first < 0; ++pool)
            first = model.offerings[pool].takes(workload) ? pool : first;
        for (int pool = 0; pool < model.offerings.size() && first >= 0; ++pool) {
            const Offering& offering = model.offerings[pool];
            if (sets[pool] != sets[first] &&
                (offering.takes(workload) || (isTied && offering.pool.scheduler() == Scheduler::Kubernetes)))
                std::ranges::replace(sets, int(sets[pool]), int(sets[first]));
        }
    }
    std::vector<PoolSet> all(sets.size());
    for (int pool = 0; pool < int(sets.size()); ++pool)
        all[sets[pool]].pools.push_back(pool);
    for (int workload = 0; workload < model.workloads.size(); ++workload) {
        if (firstPools[workload] >= 0 && model.workloads[workload].count > 0)
            all[sets[firstPools[workload]]].pods.push_back({workload, model.workloads[workload].count});
    }
    std::erase_if(all, [](const PoolSet& set) { return set.pods.empty(); });
    return all;
}

/// Asks of a new node in each zone of each pool why it would not take the pod.
void explain(Shortfall& shortfall, Cluster& cluster, const NodeCounts& counts)
{
    const SchedulingTable& table = cluster.table();
    for (const int pool : table.workloads[shortfall.workload].pools) {
        const Growth growth = estimateGrowth(cluster, pool, {{shortfall.workload, shortfall.pods}}, million / 2);
        const qint64 needed = counts[pool] + qint64(growth.groups.size());
        // A node in the one zone that lacks it may take a node in each of the others first.
        const qint64 most = table.model.offerings[pool].maxNodes();
        if (!growth.groups.empty() && needed + std::ssize(table.pools[pool].groups) - 1 > most && !shortfall.needs)
            shortfall.needs = {pool, std::max(needed, most + 1)};
        for (const int group : table.pools[pool].groups) {
            const int node = cluster.addNode(group, true);
            const QList<Refusal> reasons = NodeFilter(cluster, shortfall.workload).reasonsAgainst(node);
            if (!reasons.isEmpty() && reasons.first().rule && !shortfall.refusal)
                shortfall.refusal = reasons.first();
            cluster.removeNode(node);
        }
    }
}

QList<Shortfall> shortfallsOf(const SchedulingTable& table, const NodeCounts& counts, const PoolSearch& search,
                              Progress& progress)
{
    using enum Shortfall::When;
    QMap<int, Shortfall> found;
    QMap<int, qint64> orders;
    for (const ArrivalCase& arrivals : search.casesWithExcuses()) {
        progress.reach(1);
        Placed placed = placeOn(table, counts, arrivals);
        const Shortfall::When when = arrivals.isEasiest() ? Always
                                     : arrivals.seed != 0 ? InSomeOrders
                                     : arrivals.lostZone  ? WithoutZone
                                                          : WithoutNodes;
        for (const auto& [workload, pods] : placed.pending) {
            orders[workload] += arrivals.hasLoss() ? 0 : 1;
            const auto known = found.constFind(workload);
            const bool isGraver = known == found.cend() || (known->when == InSomeOrders && when != InSomeOrders) ||
                                  (known->when == when && pods > known->pods);
            if (isGraver)
                explain(found[workload] = {workload, pods, when}, placed.cluster, counts);
        }
    }
    for (Shortfall& each : found)
        each.orders = orders[each.workload];
    return found.values();
}

void setCounts(NodeCounts& counts, const PoolSet& set, const NodeCounts& found)
{
    for (const int pool : set.pools)
        counts[pool] = found[pool];
}

std::pair<qint64, std::optional<qint64>> rangeForArrivals(const ClusterModel& model, const Offering& offering,
                                                          const PodSet& pods, const FleetRules& rules)
{
    const qint64 zones = offering.traits.zones.size();
    const auto bought = [&](qint64 needed) {
        const qint64 forZone = rules.survive == Loss::Zone && zones > 1 ? (needed + zones - 2) / (zones - 1) : 0;
        return std::max(offering.pool.purchase.minNodes, needed + std::max(forZone, rules.lostNodes()));
    };
    const bool isProvable =
        (rules.survive != Loss::Zone || zones > 1) && std::ranges::all_of(pods, [&](const PodCount& each) {
            return isIndependent(model, offering, each.workload) &&
                   (pods.size() == 1 || !model.workloads[each.workload].restrictions().needsDedicatedNodes);
        });
    return {bought(fewestNodes(offering, pods)),
            isProvable ? std::optional(bought(nodesForAnyOrder(offering, pods))) : std::nullopt};
}

QList<Shortfall> homelessOf(const ClusterModel& model)
{
    QList<Shortfall> shortfalls;
    for (int index = 0; index < model.workloads.size(); ++index) {
        if (std::ranges::none_of(model.offerings, [&](const Offering& each) { return each.takes(index); }))
            shortfalls.append({index, model.workloads[index].peak()});
    }
    return shortfalls;
}

QList<Shortfall> shortfallsOf(const SchedulingTable& table, const Sizing& sizing, const FleetRules& rules,
                              Progress& progress)
{
    using enum Shortfall::When;
    const auto& [today, record, regressions, homeless] = *sizing.rehearsal;
    QMap<int, Shortfall> found;
    std::optional<Placed> placed;
    for (const auto& [block, incidents] : record->blocks) {
        const bool isSteady = block.drill == Drill::Steady;
        if ((!isSteady && !isToSurvive(block.drill, rules)) ||
            (found.contains(block.workload) && found[block.workload].when != InSomeOrders))
            continue;
        Shortfall& each = found[block.workload] = {block.workload, incidents.cause.pods,
                                                   record->neverHolds(block.workload) ? Always
                                                   : isSteady                         ? InSomeOrders
                                                   : block.drill == Drill::NodeLoss   ? WithoutNodes
                                                                                      : WithoutZone};
        std::tie(each.orders, each.isSoToday) = std::pair(incidents.orders, today && today->blocks.contains(block));
        if (!placed)
            placed = Rehearser(table, rules, progress).sample(sizing.groups);
        if (const auto left = std::ranges::find(placed->pending, block.workload, &PodCount::workload);
            each.when == Always && left != placed->pending.end())
            each.pods = left->count;
        if (each.when != InSomeOrders)
            explain(each, placed->cluster, sizing.nodes);
    }
    return homelessOf(table.model) + found.values();
}

/// Gives the cheapest nodes that place the pods in every order that is tried, whatever runs today.
Sizing sizedForArrivals(const ClusterModel& model, const FleetRules& rules, Progress& progress)
{
    Sizing sizing{.shortfalls = homelessOf(model)};
    for (const Offering& offering : model.offerings)
        sizing.nodes.push_back(offering.pool.purchase.minNodes);
    const std::vector<PoolSet> sets = poolSetsOf(model);
    const size_t poolsForEach = std::max<qint64>(1, rules.maxPools.value_or(million) + 1 - qint64(sets.size()));
    std::optional<SchedulingTable> table;
    std::optional<std::tuple<double, PoolSet, NodeCounts>> fewer;
    for (const PoolSet& set : sets) {
        if (set.pools.size() == 1) {
            const Offering& only = model.offerings[set.pools.front()];
            if (const auto [least, most] = rangeForArrivals(model, only, set.pods, rules);
                most && most <= only.maxNodes() && (least == most || sizeOf(set.pods) > podsWorthPlacing)) {
                sizing.nodes[set.pools.front()] = *most;
                continue;
            }
        }
        PoolSearch search(table ? *table : table.emplace(model), set, rules, progress);
        const std::map<size_t, NodeCounts> found = search.run();
        const auto best = std::ranges::min_element(found, {}, [&](const auto& each) {
            return std::pair(std::max(each.first, poolsForEach), costOf(model, each.second));
        });
        setCounts(sizing.nodes, set, best->second);
        for (auto other = found.begin(); other != best; ++other) {
            const double more = costOf(model, other->second) - costOf(model, best->second);
            if (!fewer || more < std::get<double>(*fewer))
                fewer = {more, set, other->second};
        }
        sizing.shortfalls += shortfallsOf(*table, best->second, search, progress);
        sizing.orders = std::min(sizing.orders.value_or(unlimited), search.orders());
        for (const int pool : set.pools) {
            if (const std::optional<int> workload = search.needsLastNodeOf(best->second, pool))
                sizing.hardOrdersNeed.insert(pool, *workload);
        }
        sizing.steps += search.steps();
    }
    if (fewer)
        setCounts(sizing.onFewerPools = sizing.nodes, std::get<PoolSet>(*fewer), std::get<NodeCounts>(*fewer));
    return sizing;
}

void takeOutcome(Sizing& sizing, const SchedulingTable& table, const DrillSearch::Outcome& outcome,
                 const FleetRules& rules)
{
    std::tie(sizing.groups, sizing.nodes) = std::pair(outcome.nodes, nodesByPool(table, outcome.nodes));
    sizing.rehearsal->proposed = outcome.record;
    sizing.rehearsal->regressions = Allowance(sizing.rehearsal->today, rules).exceededBy(outcome.record);
}

/// It starts from today's nodes. Only if those cannot be mended, or if the plan asks about other pools, does it
/// also start from the cheapest nodes that do.
Sizing sizedFromToday(const ClusterModel& model, const FleetRules& rules, Progress& progress)
{
    const SchedulingTable table(model);
    Sizing sizing{.rehearsal = rehearseToday(model, rules, Rehearser::Depth::Whole, progress)};
    const auto merit = [&](const DrillSearch::Outcome& each) {
        const NodeCounts nodes = nodesByPool(table, each.nodes);
        return std::tuple(Allowance(sizing.rehearsal->today, rules).exceededBy(each.record).blocks.size(),
                          std::max<qint64>(poolsInUse(nodes), rules.maxPools.value_or(unlimited)),
                          costOf(model, nodes));
    };
    const auto isCandidate = [&](const Offering& each) {
        return !each.pool.exists() && each.pool.replaces.isEmpty() && each.maxNodes() > 0 &&
               !model.podsFor(each).empty();
    };
    DrillSearch search(table, rules, sizing.rehearsal->today, progress);
    DrillSearch::Outcome best = search.trimmed(search.mended(search.rehearsed(search.likeToday())));
    sizing.steps = search.steps();
    if (std::get<0>(merit(best)) > 0 || std::ranges::any_of(model.offerings, isCandidate) ||
        poolsInUse(nodesByPool(table, best.nodes)) > rules.maxPools.value_or(unlimited)) {
        const Sizing cheapest = sizedForArrivals(model, rules, progress);
        DrillSearch again(table, rules, sizing.rehearsal->today, progress);
        const DrillSearch::Outcome other =
            again.trimmed(again.mended(again.rehearsed(resized(table, groupsOfToday(table), cheapest.nodes))));
        best = merit(other) < merit(best) ? other : best;
        sizing.steps += cheapest.steps + again.steps();
    }
    takeOutcome(sizing, table, best, rules);
    sizing.hold = search.holdOn(best.nodes);
    sizing.orders = best.record.ordersOf(Drill::Steady);
    sizing.shortfalls = shortfallsOf(table, sizing, rules, progress);
    return sizing;
}

} // namespace

qint64 Sizing::unplacedPods(const ClusterModel& model) const
{
    qint64 pods = 0;
    for (const Shortfall& each : shortfalls)
        pods += each.when == Shortfall::When::Always && !onlyQueues(each, model) ? each.pods : 0;
    return pods;
}

bool isRehearsed(const ClusterModel& model)
{
    qint64 pods = 0;
    for (const PlannedWorkload& workload : model.workloads)
        pods += std::min(workload.peak(), million);
    const auto needsDrills = [](const PlannedWorkload& each) { return each.rollingUpdate || each.moreAtPeak > 0; };
    return pods <= podsWorthPlacing && !model.offerings.isEmpty() &&
           (model.runsToday() || !model.budgets.isEmpty() || std::ranges::any_of(model.workloads, needsDrills));
}

std::pair<qint64, std::optional<qint64>> nodeRangeOf(const ClusterModel& model, const Offering& offering,
                                                     const PodSet& pods, const FleetRules& rules)
{
    auto [least, most] = rangeForArrivals(model, offering, pods, rules);
    // One node more takes the pod of a rollout, or those of a drain.
    const auto rolls = [&](const PodCount& each) { return model.workloads[each.workload].rollingUpdate.has_value(); };
    if (most && (!model.budgets.isEmpty() || std::ranges::any_of(pods, rolls)))
        ++*most;
    return {least, offering.pool.purchase.running > 0 ? std::nullopt : most};
}

Sizing withDrills(Sizing sizing, const ClusterModel& model, const FleetRules& rules, Rehearsal today,
                  Progress& progress)
{
    const SchedulingTable table(model);
    sizing.rehearsal = std::move(today);
    DrillSearch search(table, rules, sizing.rehearsal->today, progress);
    const NodeCounts before = sizing.nodes;
    const GroupCounts start = sizing.groups.empty() ? resized(table, groupsOfToday(table), before) : sizing.groups;
    takeOutcome(sizing, table, search.mended(search.rehearsed(start)), rules);
    sizing.steps += search.steps();
    if (sizing.nodes != before) {
        sizing.onFewerPools.clear();
        sizing.hardOrdersNeed.clear();
        sizing.hold.reset();
    }
    return sizing;
}

Sizing sizePools(const ClusterModel& model, const FleetRules& rules, Progress& progress)
{
    if (!isRehearsed(model))
        return sizedForArrivals(model, rules, progress);
    return model.runsToday() ? sizedFromToday(model, rules, progress)
                             : withDrills(sizedForArrivals(model, rules, progress), model, rules,
                                          rehearseToday(model, rules, Rehearser::Depth::Whole, progress), progress);
}

std::optional<qint64> nodesAlone(const ClusterModel& model, Offering offering, const FleetRules& rules,
                                 Progress& progress, qint64* steps)
{
    offering.pool.purchase.maxNodes = offering.pool.definition.maxNodes = std::nullopt;
    const Sizing sizing = sizePools({model.workloads, {offering}, model.daemons, model.budgets}, rules, progress);
    if (steps)
        *steps += sizing.steps;
    const auto staysPending = [&](const Shortfall& each) {
        return each.when == Shortfall::When::Always &&
               model.workloads[each.workload].scheduler == offering.pool.scheduler();
    };
    return std::ranges::any_of(sizing.shortfalls, staysPending) ? std::nullopt : std::optional(sizing.nodes.front());
}

} // namespace nodefit
