#include "core/present/fitjson.h"

#include "core/planfile/codecs.h"

#include "core/kube/implied.h"
#include "core/model/labelsyntax.h"
#include "core/present/reasons.h"
#include <QJsonArray>

namespace nodefit {
namespace {

using enum Resource;

QJsonValue amountJson(std::optional<qint64> amount)
{
    return amount && *amount != unlimited ? QJsonValue(*amount) : QJsonValue();
}

QJsonObject extendedJson(const Resources& amounts)
{
    QJsonObject object;
    for (const auto& [resource, amount] : amounts.others()) {
        if (amount > 0 && isExtended(resource))
            object[resourceKey(resource)] = amount;
    }
    return object;
}

/// Processor, memory and pods always, and the other resources where they play a part.
QJsonObject amountsJson(const Resources& amounts, const Room& room)
{
    QJsonObject object;
    for (const Resource resource : standardResources) {
        const bool basic = resource == room.processor || resource == Memory || resource == Pods;
        const qint64 present = room.allocatable[resource];
        if (basic || (present != unlimited && (present > 0 || amounts[resource] > 0)))
            object[amountKey(resource)] = amountJson(amounts[resource]);
    }
    if (const QJsonObject extended = extendedJson(amounts); !extended.isEmpty())
        object[u"extended"] = extended;
    return object;
}

QJsonObject labelsJson(const Labels& labels)
{
    QJsonObject object;
    for (const auto& [key, value] : labels.asKeyValueRange())
        object[key] = value;
    return object;
}

QJsonArray taintsJson(const QList<Taint>& taints)
{
    QJsonArray array;
    for (const Taint& taint : taints)
        array.append(formatTaint(taint));
    return array;
}

} // namespace

QJsonObject nodeJson(const Evaluation& evaluation, int node)
{
    const Pool& type = evaluation.plan.nodes[node];
    const Room& room = evaluation.nodes[node].room;
    const NodeTraits& traits = evaluation.nodes[node].traits;
    return {{"name", type.name},
            {"labels", labelsJson(traits.labels)},
            {"taints", taintsJson(traits.taints)},
            {"implied_labels", labelsJson(type.scheduler() == Scheduler::Nomad ? Labels() : impliedLabels(type))},
            {"implied_taints", taintsJson(impliedTaints(type))},
            {"zones", QJsonArray::fromStringList(traits.zones)},
            {"buy", buyCodec().format(type.purchase.buy, {})},
            {"running", orNull(type.purchase.running)},
            {"gpu_resource", traits.gpuResource},
            {"platform", platformName(type.platform()).toLower()},
            {"source", sourceName(overallSource(room))},
            {"price_per_hour", orNull(perHour(evaluation.nodes[node].price))},
            {"advertised", amountsJson(room.advertised, room)},
            {"allocatable", amountsJson(room.allocatable, room)},
            {"daemons", amountsJson(room.daemons, room)},
            {"headroom", amountsJson(room.headroom, room)},
            {"available", amountsJson(room.available, room)}};
}

QJsonObject requestJson(const Workload& shape, Resource processor)
{
    QJsonObject object{{"cpu_limit_milli", amountJson(shape.limits[Cpu])},
                       {"memory_limit_bytes", amountJson(shape.limits[Memory])}};
    for (const Resource resource : {processor, Memory, Gpus, Volumes, Disk})
        object[amountKey(resource)] = shape.request[resource];
    if (processor == Mhz)
        object[amountKey(Cores)] = shape.request[Cores];
    object[u"extended"] = extendedJson(shape.request);
    return object;
}

QJsonObject fitJson(const Evaluation& evaluation, const WorkloadFit& row)
{
    const Room& room = evaluation.nodes[row.place.node].room;

    QJsonObject object{{"node", evaluation.plan.nodes[row.place.node].name},
                       {"shape", row.workload.id.key},
                       {"kind", infoOf(row.workload.id.kind).key},
                       {"count", row.fit.count},
                       {"count_at_most", row.countAtMost},
                       {"reason", row.fit.count == 0 ? QJsonValue(describeRefusal(row.fit)) : QJsonValue()},
                       {"intended", amountJson(row.workload.intended)},
                       {"limited_by", QJsonArray::fromStringList(limitKeys(row.fit))},

                       {"shortfall", amountsJson(row.fit.shortfall, room)},
                       {"unused", amountsJson(row.fit.unused, room)},
                       {"cost_per_hour", orNull(row.costPerHour)}};
    const QJsonObject request = requestJson(row.workload, room.processor);
    for (const QString& key : request.keys())
        object[key] = request[key];
    return object;
}

QJsonObject findingJson(const WordedFinding& finding, const QString& file, int line)
{
    return {{"severity", severityKey(finding.severity)},
            {"code", finding.code},
            {"message", finding.message},
            {"file", file},
            {"line", line},
            {"fix", finding.fix ? QJsonValue(describe(finding.fix->label)) : QJsonValue()},
            {"value", orNull(finding.fix ? finding.fix->value : std::nullopt)}};
}

} // namespace nodefit
