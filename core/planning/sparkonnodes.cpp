#include "core/planning/sparkonnodes.h"

#include "core/planning/sizing.h"
#include "core/spark/sparkpods.h"
#include "core/workloads/resolve.h"

namespace nodefit {
namespace {

/// The application with executors of about their present cores that fill this room; unset if none is large enough.
std::optional<SparkApp> fillingExecutors(const SparkApp& app, const Room& room)
{
    const qint64 cores = app.executor.cores.value_or(1) * milliPerCore;
    qint64 count = std::min(std::max<qint64>(1, (room.advertised.cpu().value + cores / 2) / cores),
                            room.available[Resource::Pods]);
    if (app.executor.gpus > 0)
        count = std::min(count, room.available[Resource::Gpus] / *app.executor.gpus);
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
        if (row.executor.fit.filtered.admits())
            row.filling = fillingExecutors(plan.spark[app], result.room);
        if (row.filling)
            row.fillingCount = fitOn(result, workloadOf(*row.filling, SparkPart::Executor, plan)).fit.count;
        rows.append(row);
    }
    return rows;
}

} // namespace nodefit
