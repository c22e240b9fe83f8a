#include "core/fleet/sparkonnodes.h"

#include "core/export/fitjson.h"
#include "core/fit/explain.h"
#include "core/fleet/packing.h"
#include "core/io/wording.h"
#include "core/units/decimal.h"
#include "core/units/display.h"

#include <QJsonArray>

namespace nodefit {
namespace {

QJsonObject sparkPodJson(const SparkApp& app, SparkPart part)
{
    const SparkMemory memory = sparkMemory(app, part);
    const Resources request = shapeOf(app, part).request;
    return {{"cpu_milli", request.cpu().value},        {"memory_bytes", request.memory().value},
            {"gpus", request[Resource::Gpus]},         {"heap_bytes", memory.heap.value},
            {"overhead_bytes", memory.overhead.value}, {"pyspark_bytes", memory.pyspark.value},
            {"off_heap_bytes", memory.offHeap.value}};
}

QString describeFilling(const SparkOnNode& row)
{
    if (!row.filling)
        return "–";
    const SparkRole& role = row.filling->executor;
    return Tr::tr("%1 × heap %2, %3")
        .arg(QString::number(row.fillingCount), spellSparkSize(*role.heap),
             describeAmount(Resource::Cpu, role.coreRequest->value));
}

} // namespace

QList<SparkOnNode> sparkOnNodes(const Evaluation& evaluation, int app)
{
    const Plan& plan = evaluation.plan;
    const QList<DemandLine> lines = linesOf(plan, {plan.spark[app].name, {}, 1});
    QList<SparkOnNode> rows;
    for (const int node : evaluation.nodesOf(Scheduler::Kubernetes)) {
        const NodeResult& result = evaluation.nodes[node];
        SparkOnNode row{node, plan.nodes[node].name, result.spark[2 * app + 1]};
        const Bin bin = binOf(candidateOf(plan.nodes[node], true, lines, plan));
        if ((bin.requests[0] || lines[0].count == 0) && bin.requests[1])
            row.nodes = nodeCount(firstFitDecreasing(bin, 0, {lines[0].count, lines[1].count}));
        if (row.nodes && result.price)
            row.costPerHour = perHour(*result.price) * double(*row.nodes);
        row.filling = fillingExecutors(plan.spark[app], result.room);
        if (row.filling)
            row.fillingCount = countOf(shapeOf(*row.filling, SparkPart::Executor).request, result.room.schedulable);
        rows.append(row);
    }
    return rows;
}

Listing sparkListing(const QList<SparkOnNode>& rows, const QString& currency)
{
    return ListingOf(rows)
        .text(Tr::tr("Node type"), &SparkOnNode::name)
        .count(Tr::tr("Per node"), [](const SparkOnNode& row) { return row.executor.fit.count; })
        .help(Tr::tr("Executors on an empty node."))
        .flagged([](const SparkOnNode& row) { return !row.nodes; })
        .text(Tr::tr("Limited by"), [](const SparkOnNode& row) { return describeLimits(row.executor.fit); })
        .count(Tr::tr("Nodes"), &SparkOnNode::nodes)
        .help(Tr::tr("For the driver and all executors."))
        .number(Tr::tr("Cost/h"), &SparkOnNode::costPerHour,
                [currency](double cost) { return displayCost(cost, currency, 2); })
        .text(Tr::tr("Would be filled by"), describeFilling)
        .help(Tr::tr("Executors with the same cores, and this heap and core request."));
}

QJsonObject sparkJson(const Evaluation& evaluation, int app)
{
    const SparkApp& settings = evaluation.plan.spark[app];
    QJsonArray fits;
    for (const SparkOnNode& row : sparkOnNodes(evaluation, app)) {
        const QJsonValue filling = row.filling ? QJsonObject{{"memory", spellSparkSize(*row.filling->executor.heap)},
                                                             {"cpu_milli", row.filling->executor.coreRequest->value},
                                                             {"per_node", row.fillingCount}}
                                               : QJsonValue();
        fits.append(QJsonObject{{"node", row.name},
                                {"executors_per_node", row.executor.fit.count},
                                {"nodes", orNull(row.nodes)},
                                {"cost_per_hour", orNull(row.costPerHour)},
                                {"filled_by", filling}});
    }
    const bool isBounded = !settings.isDynamic || settings.maxExecutors;
    return {{"name", settings.name},
            {"driver", sparkPodJson(settings, SparkPart::Driver)},
            {"executor", sparkPodJson(settings, SparkPart::Executor)},
            {"executors", startingExecutors(settings)},
            {"peak_executors", isBounded ? QJsonValue(peakExecutors(settings)) : QJsonValue()},
            {"fits", fits}};
}

QString describeSparkPod(const SparkApp& app, SparkPart part)
{
    const SparkMemory memory = sparkMemory(app, part);
    const Resources request = shapeOf(app, part).request;
    QStringList terms;
    for (const auto& [name, size] :
         {std::pair(Tr::tr("heap"), memory.heap),
          {Tr::tr("overhead"), memory.overhead},
          {Tr::tr("PySpark"), memory.pyspark},
          {Tr::tr("off-heap"), memory.offHeap},
          {Tr::tr("other containers"), Bytes(request.memory().value - memory.total().value)}}) {
        if (size.value > 0)
            terms.append(name + u' ' + decimalText(size.value, mebibyte, 1));
    }
    return terms.join(" + ") + " = " + decimalText(request.memory().value, mebibyte, 1) + " MiB, " +
           describeAmount(Resource::Cpu, request.cpu().value);
}

} // namespace nodefit
