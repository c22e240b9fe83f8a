#include "core/present/sparkoutput.h"
#include "core/base/wording.h"
#include "core/present/fitjson.h"
#include "core/present/reasons.h"
#include "core/units/decimal.h"
#include "core/units/display.h"
#include "core/units/sparksize.h"
#include <QJsonArray>

namespace nodefit {

namespace {

QJsonObject sparkPodJson(const SparkApp& app, SparkPart part)
{
    const SparkMemory memory = sparkMemory(app, part);
    const Resources request = workloadOf(app, part).request;
    return {{"cpu_milli", request.cpu().value},        {"memory_bytes", request.memory().value},
            {"gpus", request[Resource::Gpus]},         {"heap_bytes", memory.heap.value},
            {"overhead_bytes", memory.overhead.value}, {"pyspark_bytes", memory.pyspark.value},
            {"off_heap_bytes", memory.offHeap.value},  {"volumes", request[Resource::Volumes]},
            {"disk_bytes", request[Resource::Disk]}};
}

QString describeFilling(const SparkOnNode& row)
{
    if (!row.filling)
        return "–";
    const SparkRole& role = row.filling->executor;
    return Tr::tr("%1 × heap %2, %3")
        .arg(QString::number(row.fillingCount), decimalText(role.heap->value, mebibyte, 0) + " MiB",
             describeAmount(Resource::Cpu, role.coreRequest->value));
}

} // namespace

Listing sparkListing(const QList<SparkOnNode>& rows, const QString& currency)
{
    const bool isPerRun = std::ranges::any_of(rows, [](const SparkOnNode& row) { return row.costPerRun.has_value(); });
    return ListingOf(rows)
        .text(Tr::tr("Node type"), &SparkOnNode::name)
        .count(Tr::tr("Per node"), [](const SparkOnNode& row) { return row.executor.fit.count; })
        .help(Tr::tr("Executors on an empty node."))
        .flagged([](const SparkOnNode& row) { return !row.nodes; })
        .text(Tr::tr("Limited by"), [](const SparkOnNode& row) { return describeLimits(row.executor.fit); })
        .count(Tr::tr("Nodes"), &SparkOnNode::nodes)
        .help(Tr::tr("For the driver and all executors."))
        .number(isPerRun ? Tr::tr("Cost/run") : Tr::tr("Cost/h"),
                isPerRun ? &SparkOnNode::costPerRun : &SparkOnNode::costPerHour,
                [currency](double cost) { return displayCost(cost, currency, 2); })
        .text(Tr::tr("Would be filled by"), describeFilling)
        .help(Tr::tr("Executors with the same cores, and this heap and core request."));
}

QJsonObject sparkJson(const Evaluation& evaluation, int app)
{
    const SparkApp& settings = evaluation.plan.spark[app];
    QJsonArray fits;
    Progress progress;
    for (const SparkOnNode& row : sparkOnNodes(evaluation, app, progress)) {
        const QJsonValue filling = row.filling ? QJsonObject{{"memory", formatSparkSize(*row.filling->executor.heap)},
                                                             {"cpu_milli", row.filling->executor.coreRequest->value},
                                                             {"per_node", row.fillingCount}}
                                               : QJsonValue();
        fits.append(QJsonObject{{"node", row.name},
                                {"executors_per_node", row.executor.fit.count},
                                {"nodes", orNull(row.nodes)},
                                {"cost_per_hour", orNull(row.costPerHour)},
                                {"cost_per_run", orNull(row.costPerRun)},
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
    const Resources request = workloadOf(app, part).request;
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
