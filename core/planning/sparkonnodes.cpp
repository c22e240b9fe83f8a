#include "core/planning/sparkonnodes.h"

#include "core/planning/sizing.h"
#include "core/spark/sparkpods.h"
#include "core/workloads/resolve.h"

namespace nodefit {
namespace {

/// The application with executors of about their present cores that fill this room; unset if none is large enough.
std::optional<SparkApp> fillingExecutors(const SparkApp& app, Room room, std::optional<qint64> nodesNow)
{
    const qint64 cores = app.executor.cores.value_or(1) * milliPerCore;
    qint64 count = std::min(std::max<qint64>(1, (room.advertised.cpu().value + cores / 2) / cores),
                            room.available[Resource::Pods]);
    const Resources request = workloadOf(app, SparkPart::Executor).request;
    for (const Resource resource : {Resource::Gpus, Resource::Volumes, Resource::Disk})
        count = request[resource] > 0 ? std::min(count, room.available[resource] / request[resource]) : count;
    // If the executors would take every place on the present nodes, the driver would cost one more node.
    if (app.mode == SparkMode::Cluster && count > 0 && nodesNow && *nodesNow * count == peakExecutors(app)) {
        for (const Resource resource : {Resource::Cpu, Resource::Memory})
            room.available[resource] -= workloadOf(app, SparkPart::Driver).request[resource];
    }
    SparkApp sized = app;
    const auto holds = [&](qint64 heapMib) {
        sized.executor.heap = Bytes(heapMib * mebibyte);
        return workloadOf(sized, SparkPart::Executor).request.memory().value <= room.available.memory().value / count;
    };
    while (count > 0 && !holds(minSparkHeap.value / mebibyte))
        count -= 1 + count / 100;
    const qint64 cpu =
        count > 0 ? room.available.cpu().value / count - app.executor.sidecars[Resource::Cpu].value_or(0) : 0;
    if (cpu <= 0)
        return {};
    qint64 heapMib = minSparkHeap.value / mebibyte;
    for (qint64 step = gibibyte; step > 0; step /= 2)
        heapMib += holds(heapMib + step) ? step : 0;
    sized.executor.heap = Bytes(heapMib * mebibyte);
    sized.executor.coreRequest = Millicores(cpu);
    if (sized.executor.coreLimit)
        sized.executor.coreLimit = std::max(*sized.executor.coreLimit, Millicores(cpu));
    return sized;
}

} // namespace

QList<SparkOnNode> sparkOnNodes(const Evaluation& evaluation, int app, Progress& progress)
{
    const Plan& plan = evaluation.plan;
    QList<PlannedWorkload> roles = Resolver(plan).resolve({plan.spark[app].name, {}, 1});
    roles.removeIf([](const PlannedWorkload& role) { return role.count == 0; });
    const ClusterModel model = modelOf(plan, roles);
    QList<SparkOnNode> rows;
    for (const int node : evaluation.nodesOf(Scheduler::Kubernetes)) {
        const PoolResult& result = evaluation.nodes[node];
        SparkOnNode row{node, plan.nodes[node].name, *result.find(idOf(plan.spark[app], SparkPart::Executor))};
        // The table gives what the application adds to a pool, whatever else runs there.
        Offering offering = model.offerings[node];
        offering.pool.purchase = {};
        row.nodes = nodesAlone(model, offering, {}, progress);
        if (row.nodes && result.price)
            row.costPerHour = perHour(*result.price) * double(*row.nodes);
        if (const std::optional<Seconds> length = plan.spark[app].runsFor; length && row.costPerHour)
            row.costPerRun = *row.costPerHour * double(length->value) / secondsPerHour;
        if (row.executor.fit.filtered.admits())
            row.filling = fillingExecutors(plan.spark[app], result.room, row.nodes);
        if (row.filling)
            row.fillingCount = fitOn(result, workloadOf(*row.filling, SparkPart::Executor, plan)).fit.count;
        rows.append(row);
    }
    return rows;
}

bool runsOnlySpark(const Plan& plan)
{
    return plan.periods.isEmpty() && !plan.demand.isEmpty() &&
           std::ranges::all_of(plan.demand, [&](const Demand& line) {
               return std::ranges::count(plan.spark, line.shape, &SparkApp::name) > 0;
           });
}

std::optional<Seconds> lengthOfRun(const Plan& plan)
{
    std::optional<Seconds> longest;
    for (const SparkApp& app : plan.spark) {
        if (std::ranges::count(plan.demand, app.name, &Demand::shape) == 0)
            continue;
        if (!app.runsFor)
            return {};
        longest = std::max(longest, app.runsFor);
    }
    return longest;
}

} // namespace nodefit
