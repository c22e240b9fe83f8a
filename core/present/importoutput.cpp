#include "core/present/importoutput.h"

#include "core/model/podrulesyntax.h"

#include "core/base/wording.h"
#include "core/fit/room.h"
#include "core/model/labelsyntax.h"
#include "core/model/records.h"
#include "core/planfile/fieldchanges.h"
#include "core/planfile/placementcodecs.h"
#include "core/spark/sparkpods.h"
#include "core/units/display.h"
#include "core/workloads/resolve.h"

namespace nodefit {
namespace {

QString describeNew(const Pool& node)
{
    const Room room = roomOf(node, {});
    QString text =
        (node.kubelet().allocatable.isEmpty() ? QString() : Tr::tr("allocatable ")) +
        describeSize(node.kubelet().allocatable.isEmpty() ? Resources().overriddenBy(node.size()) : room.allocatable);
    if (!node.daemons.isEmpty())
        text += Tr::tr("; daemons %1").arg(describeSize(room.daemons));
    if (!node.client().reserved.isEmpty())
        text += Tr::tr("; reserved %1").arg(describeSize(Resources().overriddenBy(node.client().reserved)));
    if (!node.placement.taints.isEmpty())
        text += Tr::tr("; taints %1").arg(taintsCodec().format(node.placement.taints, {}));
    return node.purchase.price ? text + Tr::tr("; %1 an hour").arg(formatPrice(*node.purchase.price, Notation::file()))
                               : text;
}

QString describeNew(const Pod& pod)
{
    const Constraints& constraints = pod.constraints;
    QStringList parts{describeSize(Resources().overriddenBy(pod.request))};
    if (!constraints.selector.isEmpty())
        parts.append(Tr::tr("needs %1").arg(formatSelector(constraints.selector)));
    if (!constraints.affinity.isEmpty())
        parts.append(Tr::tr("affinity %1").arg(affinityCodec().format(constraints.affinity, {})));
    if (!constraints.hostPorts.isEmpty())
        parts.append(Tr::tr("host port %1").arg(allOf(constraints.hostPorts)));
    if (constraints.perNode)
        parts.append(Tr::tr("%1 per node").arg(*constraints.perNode));
    if (!constraints.podRules.isEmpty())
        parts.append(Tr::tr("%n rule(s) towards other pods", nullptr, int(constraints.podRules.size())));
    if (!constraints.volumeZones.isEmpty())
        parts.append(Tr::tr("volumes in %1").arg(volumeZonesCodec().format(constraints.volumeZones, {})));
    parts.removeAll(QString());
    return parts.join("; ");
}

QString describeNew(const Namespace& each)
{
    return each.quota.isEmpty() ? formatLabels(each.labels)
                                : Tr::tr("quota %1").arg(describeSize(Resources().overriddenBy(each.quota)));
}

QString describeNew(const DisruptionBudget& budget)
{
    return (budget.minAvailable ? Tr::tr("at least %1 available") : Tr::tr("at most %1 unavailable"))
        .arg(formatPodsOrPercent(budget.minAvailable ? *budget.minAvailable : *budget.maxUnavailable));
}

QString describeNew(const DaemonSet& set)
{
    return describeNew(Pod{set.name, set.request, set.constraints});
}

QString describeNew(const Flavour& flavour)
{
    const auto size = [](const PartialResources& amounts) { return describeSize(Resources().overriddenBy(amounts)); };
    return flavour.beside.isEmpty() ? size(flavour.request)
                                    : Tr::tr("%1, with %2 beside it").arg(size(flavour.request), size(flavour.beside));
}

QString describeNew(const PriceList& list)
{
    return Tr::tr("%1 of %2")
        .arg(Tr::tr("%n price(s)", nullptr, int(list.perHour.size())), list.date.toString(Qt::ISODate));
}

QString describeNew(const SparkApp& app)
{
    const auto size = [&](SparkPart part) { return describeNew(podAsking({}, workloadOf(app, part).request)); };
    return Tr::tr("driver %1; %2 of %3")
        .arg(size(SparkPart::Driver), Tr::tr("%n executor(s)", nullptr, int(startingExecutors(app))),
             size(SparkPart::Executor));
}

/// `node` with the estimates that stand in for what it leaves out, since those are what `after` replaces.
Pool spelledOut(Pool node, const Pool& after, const Pricing& pricing)
{
    const Room room = roomOf(node, {});
    if (node.kubelet().allocatable.isEmpty() && !after.kubelet().allocatable.isEmpty())
        std::get<Kubelet>(node.agent).allocatable.source = Source::Estimated;
    if (node.daemons.isEmpty() && !after.daemons.isEmpty())
        node.daemons.source = Source::Estimated;
    if (after.purchase.price)
        node.purchase.price = pricing.beforeDiscount(node);
    for (const Resource resource : {Resource::Cpu, Resource::Memory, Resource::Pods}) {
        if (after.kubelet().allocatable[resource])
            std::get<Kubelet>(node.agent).allocatable[resource] = room.allocatable[resource];
        if (after.daemons[resource])
            node.daemons[resource] = room.daemons[resource];
    }
    return node;
}

/// "allocatable memory 29.9 GiB → 29.7 GiB", or a new record's size. Empty if nothing changes.
QString describeItem(const ImportItem& item, const Plan& plan)
{
    const auto detail = [&]<class Record>(const Record& record) {
        if (item.replaces < 0)
            return describeNew(record);
        const Record& before = recordsOf<Record>(plan)[item.replaces];
        if constexpr (std::is_same_v<Record, Pool>)
            return changedFields(spelledOut(before, record, plan.pricing), record).join(", ");
        else if constexpr (std::is_same_v<Record, PriceList>)
            return before == record ? QString() : describeNew(record);
        else
            return changedFields(before, record).join(", ");
    };
    QStringList parts{std::visit(detail, item.record)};
    if (!item.machines.isEmpty())
        parts.append(Tr::tr("with %n type(s) that the catalogue lacks", nullptr, int(item.machines.size())));
    const auto line = std::ranges::find(plan.demand, item.name(), &Demand::shape);
    if (const qint64 before = line == plan.demand.end() ? 0 : line->count.value_or(0);
        item.demand && item.replaces >= 0 && before != item.demand)
        parts.append(Tr::tr("demand %1").arg(fromTo(QString::number(before), QString::number(*item.demand))));
    parts.removeAll(QString());
    return parts.join(", ");
}

QString importedKind(const ImportItem& item)
{
    if (const Pool* node = std::get_if<Pool>(&item.record))
        return Tr::tr("%1 node").arg(platformName(node->platform()));
    return QStringList{{},
                       Tr::tr("pod"),
                       Tr::tr("Spark application"),
                       Tr::tr("flavour"),
                       Tr::tr("DaemonSet"),
                       Tr::tr("namespace"),
                       Tr::tr("disruption budget"),
                       Tr::tr("price list")}[qsizetype(item.record.index())];
}

} // namespace

Listing importListing(const ImportPreview& preview, const Plan& plan)
{
    struct Row : ImportItem {
        QString detail;
    };
    QList<Row> rows;
    for (const ImportItem& item : preview.items)
        rows.append({item, describeItem(item, plan)});
    const auto action = [](const Row& row) {
        return row.replaces < 0 ? Tr::tr("add") : row.detail.isEmpty() ? Tr::tr("no change") : Tr::tr("change");
    };
    return ListingOf(rows)
        .text(Tr::tr("Name"), &Row::name)
        .text(Tr::tr("Kind"), importedKind)
        .count(Tr::tr("At most"),
               [](const Row& row) { return row.hosts > 0 ? std::optional<qint64>(row.hosts) : row.demand; })
        .help(Tr::tr("The nodes that run, or the pods at their peak. A workload that scales counts at its maximum."))
        .text(Tr::tr("Action"), action)
        .text(Tr::tr("Figures"), &Row::detail)
        .explained(&Row::detail);
}

} // namespace nodefit
