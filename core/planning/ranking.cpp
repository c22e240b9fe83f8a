#include "core/planning/ranking.h"

#include "core/base/wording.h"
#include "core/planfile/codecs.h"
#include "core/planning/cataloguefilter.h"
#include "core/planning/pins.h"
#include "core/planning/sizing.h"
#include "core/workloads/cataloguepools.h"
#include "core/workloads/demand.h"

#include <cmath>

namespace nodefit {
namespace {

Ranked rowOf(const ClusterModel& model, int position, qint64 nodes, bool isUpperBound)
{
    const Offering& offering = model.offerings[position];
    const Resources& room = offering.room.schedulable;
    Ranked row{position, nodes, isUpperBound};
    if (offering.price)
        row.costPerHour = double(offering.price->value) * double(nodes) / million;

    PerResource<double> used;
    for (const auto& [workload, count] : model.podsFor(offering)) {
        const Resources& request = *offering.requests[workload];
        forEachResource(request, [&, workload = workload, count = count](Resource resource) {
            // A slot is not in the room, and holds as many as fit.
            const qint64 held = room[resource] > 0 ? room[resource] : offering.perNode[workload];
            used[resource] += double(count) * double(request[resource]) / double(held) / double(nodes);
        });
    }
    const QList<Resource> resources = resourcesIn(used);
    const double available =
        double(offering.room.available.memory().value) / double(std::max<qint64>(1, room.memory().value));
    row.unusedShare =
        available > 0 ? std::max(0.0, std::round(1e4 * (1 - used[Resource::Memory] / available)) / 1e4) : 0;
    const double max = used[std::ranges::max(resources, {}, [&](Resource resource) { return used[resource]; })];
    std::ranges::copy_if(resources, std::back_inserter(row.binding),
                         [&](Resource resource) { return used[resource] >= 0.97 * max; });
    return row;
}

void markFront(QList<Ranked>& ranked)
{
    QList<QPointF> points;
    for (const Ranked& row : std::as_const(ranked)) {
        if (row.costPerHour)
            points.append({double(row.nodes), *row.costPerHour});
    }
    for (const int position : paretoFront(points))
        ranked[position].isOnFront = true;
}

/// The question is what each type would cost, so neither a pin nor a hub's menu keeps a workload to a pool here.
ClusterModel modelOnAnyType(const Plan& given, const std::optional<MachineFilter>& filter)
{
    Plan plan = withoutPins(given);
    QList<PlannedWorkload> workloads = demandOf(plan);
    for (PlannedWorkload& workload : workloads) {
        if (workload.nominalMemory && workload.restrictions().onlyPool == homeOfChoice(plan, *workload.nominalMemory))
            workload.ownConstraints().onlyPool.clear();
    }
    plan.nodes.removeIf(
        [&](const Pool& pool) { return filter && filter->cloud && filter->cloud != cloudOfNode(pool); });
    return modelOf(plan, workloads);
}

void addCatalogueTypes(ClusterModel& model, const Plan& plan, const MachineFilter& filter, Scheduler scheduler)
{
    QSet<QString> ownTypes;
    QSet<QString> names;
    for (const Offering& own : std::as_const(model.offerings)) {
        names.insert(own.pool.name);
        if (own.pool.scheduler() == scheduler && own.maxNodes() > 0)
            ownTypes.insert(own.pool.hardware.instance);
    }
    model.workloads = keptToKnownHardware(model, filter);
    for (const Machine* machine : machinesFor(filter, scheduler)) {
        if (ownTypes.contains(machine->name))
            continue;
        Pool pool = poolLikeThePlans(*machine, scheduler, plan);
        if (names.contains(pool.name))
            pool.name += " (" + platformName(pool.platform()) + u')';
        model.offerings.emplace_back(offeringOf(pool, model.workloads, plan)).isOwn = false;
    }
}

/// The scheduler sizes the plan's own pools and the types that may be cheapest. For the rest a bound has to do.
void sizeEach(Ranking& ranking, const FleetRules& rules, Progress& progress)
{
    constexpr qint64 patience = 800'000;
    constexpr int alwaysSized = 3;
    const ClusterModel& model = ranking.model;
    std::vector<std::tuple<bool, double, int, std::optional<qint64>>> open;
    for (int position = 0; position < model.offerings.size(); ++position) {
        const Offering& offering = model.offerings[position];
        const PodSet pods = model.podsFor(offering);
        progress.reach(0);
        if (offering.pool.scheduler() != ranking.scheduler)
            continue;
        if (sizeOf(pods) < ranking.pods) {
            ranking.excluded.append(position);
        } else if (const auto [least, most] = nodeRangeOf(model, offering, pods, rules); least == most) {
            ranking.ranked.append(rowOf(model, position, least, false));
        } else {
            open.emplace_back(!offering.isOwn, offering.cost * double(least + 2 * most.value_or(least)), position,
                              most);
        }
    }
    std::ranges::sort(open);
    std::array<qint64, 2> steps{};
    std::array<int, 2> sized{};
    for (const auto& [isOfCatalogue, cost, position, most] : open) {
        if (sized[isOfCatalogue]++ >= alwaysSized && steps[isOfCatalogue] >= patience) {
            ranking.untried += most ? 0 : 1;
            if (most)
                ranking.ranked.append(rowOf(model, position, *most, true));
        } else if (const auto nodes =
                       nodesAlone(model, model.offerings[position], rules, progress, &steps[isOfCatalogue])) {
            ranking.ranked.append(rowOf(model, position, *nodes, false));
        } else {
            ranking.excluded.append(position);
        }
    }
}

} // namespace

Ranking rank(const Plan& plan, const std::optional<MachineFilter>& filter, std::optional<Scheduler> scheduler,
             Progress& progress)
{
    Ranking ranking{modelOnAnyType(plan, filter), plan.pricing.currency};
    ranking.scheduler = scheduler.value_or(ranking.model.workloads.first().scheduler);
    for (const PlannedWorkload& workload : std::as_const(ranking.model.workloads))
        ranking.pods += workload.scheduler == ranking.scheduler ? workload.count : 0;
    if (ranking.pods == 0)
        throw InputError(Tr::tr("the demand has nothing for this scheduler"));
    if (filter)
        addCatalogueTypes(ranking.model, plan, *filter, ranking.scheduler);
    sizeEach(ranking, plan.fleet, progress);
    std::ranges::stable_sort(ranking.ranked, {}, [](const Ranked& row) {
        return std::tuple(!row.costPerHour, row.costPerHour, row.nodes, row.offering);
    });
    markFront(ranking.ranked);

    return ranking;
}

QList<int> paretoFront(const QList<QPointF>& points)
{
    QList<int> order(points.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {},
                             [&](int position) { return std::pair(points[position].x(), points[position].y()); });
    QList<int> front;
    for (const int position : std::as_const(order)) {
        if (front.isEmpty() || points[position].y() < points[front.last()].y())
            front.append(position);
    }
    return front;
}

} // namespace nodefit
