#include "core/present/explain.h"

#include "core/base/wording.h"
#include "core/fit/bill.h"
#include "core/fit/classic.h"
#include "core/kube/estimate.h"
#include "core/kube/implied.h"
#include "core/model/labelsyntax.h"
#include "core/nomad/feasibility.h"
#include "core/planfile/codecs.h"
#include "core/planfile/placementcodecs.h"
#include "core/present/reasons.h"
#include "core/units/display.h"

namespace nodefit {
namespace {

using enum Resource;

QString exactly(Resource resource, qint64 amount)
{
    return resource == Memory ? Tr::tr("%1 (%2 bytes)").arg(displayBytes(Bytes(amount)), QString::number(amount))
                              : describeAmount(resource, amount);
}

QString explainClassic(const Room& room, const WorkloadFit& choice, Resource resource)
{
    const QString whole = displayBytes(room.advertised.memory());
    if (resource == Cpu)
        return Tr::tr("%1 × %2 ÷ %3 × 0.1 = %4, to the nearest 0.001")
            .arg(describeAmount(Cpu, room.advertised[Cpu]), choice.workload.label, whole,
                 displayAmount(Cpu, choice.workload.request[Cpu]));
    return Tr::tr("(%1 allocatable − 1 GiB) × %2 ÷ %3 = %4, to the nearest 0.001")
        .arg(displayBytes(room.allocatable.memory()), choice.workload.label, whole,
             classicSpelling(choice.workload.request.memory()));
}

QString withSource(const QString& figure, Source source, const QString& working, Scheduler scheduler)
{
    QStringList lines{figure + ", " + sourceName(source)};
    if (!working.isEmpty())
        lines.append(working);
    if (source != Source::Measured)
        lines.append(Tr::tr("To measure it, import the output of:\n%1").arg(measuringCommand(scheduler)));
    return lines.join(u'\n');
}

QString estimateWorking(const Pool& node, const Room& room, Resource resource)
{
    const std::optional<Estimate> estimate = estimateOf(node);
    if (node.scheduler() == Scheduler::Nomad)
        return Tr::tr("From the catalogue's size and clock speed.");
    if (!estimate)
        return Tr::tr("Nothing is known to be reserved on this platform.");
    const QString platform = distributionOf(node).isEmpty() ? platformName(node.platform()) : distributionOf(node);
    if (resource == Cpu)
        return Tr::tr("%1 − %2 that %3 reserves")
            .arg(describeAmount(Cpu, room.advertised[Cpu]),
                 displayAmount(Cpu, room.advertised[Cpu] - estimate->cpu.value), platform);
    if (resource == Volumes)
        return Tr::tr("From the catalogue, with all its network interfaces in use.");
    if (resource != Memory)
        return Tr::tr("The default of %1 for this machine.").arg(platform);
    const QString rule = estimate->rule
                             ? Tr::tr(" by its %1 rule").arg(ruleCodec().format(*estimate->rule, Notation::file()))
                             : QString();
    if (estimate->isKarpenters)
        return Tr::tr("%1\n− %2 that Karpenter assumes to be lost\n− %3 that %4 reserves%5\nA real node has more, but "
                      "Karpenter starts a type that it has not seen only for pods that fit this.")
            .arg(displayBytes(node.memory()), displayBytes(estimate->kernel), displayBytes(estimate->reserved),
                 platform, rule);
    return Tr::tr("%1\n− %2 that the kernel keeps\n− %3 that %4 reserves%5\nA real node may have up to %6.")
        .arg(displayBytes(node.memory()), displayBytes(estimate->kernel), displayBytes(estimate->reserved), platform,
             rule, displayBytes(estimateOf(node, RangeEnd::High)->memory));
}

} // namespace

QString describeNode(const Evaluation& evaluation, int node)
{
    const Pool& type = evaluation.plan.nodes[node];
    const Room& room = evaluation.nodes[node].room;
    const auto size = [&](const Resources& amounts) {
        return QStringList{describeAmount(room.processor, amounts[room.processor]), displayBytes(amounts.memory())};
    };
    QStringList machine = QStringList{platformName(type.platform())} + size(room.advertised);
    if (const std::optional<Price> price = evaluation.nodes[node].price)
        machine.append(Tr::tr("%1 an hour").arg(displayPrice(*price, evaluation.plan.pricing.currency)));
    QStringList available = size(room.available);
    for (const Resource resource : resourcesIn(room.available)) {
        if (resource >= Pods && room.available[resource] != unlimited && room.allocatable[resource] > 0)
            available.append(describeAmount(resource, room.available[resource]));
    }
    return Tr::tr("%1; available: %2").arg(machine.join(", "), available.join(", "));
}

QString explainAvailable(const Room& room, Resource resource)
{
    QStringList lines;
    for (const WaterfallStep& step : waterfallOf(room, resource)) {
        const bool aboveAllocatable = step.kind <= WaterfallStep::Kind::System && room.processor == Cpu;
        if (resource == Pods && (aboveAllocatable || step.kind == WaterfallStep::Kind::Headroom))
            continue;
        const QString sign = lines.isEmpty() ? QString() : step.isDeduction() ? QString("− ") : QString("= ");
        lines.append(sign + displayAmount(resource, step.amount) + u' ' + step.label.toLower() +
                     (step.source ? " (" + sourceName(*step.source) + u')' : QString()));
    }
    return lines.join(u'\n');
}

QString explainGuarantee(const Evaluation& evaluation, const WorkloadFit& choice, Resource resource)
{
    const Sharing& sharing = evaluation.plan.sharing;
    const Room& room = evaluation.nodes[choice.place.node].room;
    if (sharing.policyOf(evaluation.plan.nodes[choice.place.node]) == Policy::Classic)
        return explainClassic(room, choice, resource) + u'\n' + Tr::tr("No limit.");
    const Ratio factor = sharing.factorOf(evaluation.plan.nodes[choice.place.node].menu.choices[choice.place.index]);
    const QString divisor = factor == unity ? QString() : " ÷ " + formatFactor(factor, Notation::file());
    return Tr::tr("%1 available × %2 ÷ %3%4\n= %5, rounded down\nLimit: %6")
        .arg(displayAmount(resource, room.available[resource]), choice.workload.label,
             displayBytes(room.advertised.memory()), divisor, exactly(resource, choice.workload.request[resource]),
             displayAmount(resource, choice.workload.limits[resource].value_or(unlimited)));
}

QString explainCount(const Room& room, const Workload& shape, const Fit& fit)
{
    if (!fit.filtered.admits())
        return Tr::tr("It %1, so the scheduler places none.").arg(describeObstacles(fit.filtered));
    QStringList lines;
    for (const Resource resource : resourcesIn(shape.request)) {
        const qint64 holds = fit.holdsBy(resource, shape.request);
        if (isSlot(resource))
            lines.append(Tr::tr("By %1: %2").arg(resourceName(resource), QString::number(holds)));
        else if (holds != unlimited)
            lines.append(Tr::tr("By %1: %2 ÷ %3 holds %4")
                             .arg(resourceName(resource), displayAmount(resource, room.schedulable[resource]),
                                  displayAmount(resource, shape.request[resource]), QString::number(holds)));
    }
    lines.append(Tr::tr("So the scheduler places %1. One more is short of %2.")
                     .arg(QString::number(fit.count), describeShortfall(fit)));
    if (shape.intended && shape.intended != fit.count)
        lines.append(Tr::tr("Intended: %1.").arg(*shape.intended));
    return lines.join(u'\n');
}

QString explainUnused(const Room& room, const WorkloadFit& row)
{
    QStringList lines;
    for (const Resource resource : {Memory, room.processor}) {
        const Breakdown parts = breakdownOf(row.fit, room, resource);
        const QString headroom =
            parts.headroom > 0 ? Tr::tr(" − %1 headroom").arg(displayAmount(resource, parts.headroom)) : QString();
        lines.append(Tr::tr("Unused %1: %2 − %3 × %4%5 = %6")
                         .arg(resourceName(resource), displayAmount(resource, room.schedulable[resource]),
                              QString::number(row.fit.count), displayAmount(resource, row.workload.request[resource]),
                              headroom, displayAmount(resource, parts.unused)));
    }
    return lines.join(u'\n');
}

QString explainCost(const Evaluation& evaluation, const WorkloadFit& row)
{
    const std::optional<Price> price = evaluation.nodes[row.place.node].price;
    const QString& currency = evaluation.plan.pricing.currency;
    if (!price || !row.costPerHour)
        return price ? Tr::tr("None fits.") : Tr::tr("The node has no price.");
    return Tr::tr("%1 an hour ÷ %2 on a full node = %3 each")
        .arg(displayPrice(*price, currency), QString::number(row.fit.count), displayCost(*row.costPerHour, currency));
}

QString explainPrice(const Evaluation& evaluation, int node)
{
    const Pool& type = evaluation.plan.nodes[node];
    const Pricing& pricing = evaluation.plan.pricing;
    const std::optional<Price> price = evaluation.nodes[node].price;
    if (!price)
        return asSentence(whyUnpriced(type, pricing)) + u' ' + Tr::tr("Type that of one node for an hour.");
    QStringList lines;
    if (type.purchase.price)
        lines.append(Tr::tr("%1 an hour, typed").arg(displayPrice(*type.purchase.price, pricing.currency)));
    if (const std::optional<ListPrice> listed = pricing.listed(type))
        lines.append(Tr::tr("%1 an hour is the list price (%2)").arg(displayPrice(listed->price, "$"), listed->origin));
    if (pricing.discount.value > 0)
        lines.append(
            Tr::tr("%1 after the plan's discount of %2")
                .arg(displayPrice(*price, pricing.currency), formatPercent(pricing.discount, Notation::file())));
    return lines.join(u'\n');
}

QString explainAllocatable(const Evaluation& evaluation, int node, Resource resource)
{
    const Pool& type = evaluation.plan.nodes[node];
    const Room& room = evaluation.nodes[node].room;
    const Source source = room.allocatableSource[resource];
    const bool isRuled = source == Source::Estimated && !type.kubelet().allocatable[resource];
    return withSource(exactly(resource, room.allocatable[resource]), source,
                      isRuled ? estimateWorking(type, room, resource) : QString(), type.scheduler());
}

QString explainDaemons(const Evaluation& evaluation, int node, Resource resource)
{
    const Pool& type = evaluation.plan.nodes[node];
    const Room& room = evaluation.nodes[node].room;
    const bool isUsual = !type.daemons[resource] && cloudOf(type.platform());
    return withSource(exactly(resource, room.daemons[resource]), room.daemonsSource[resource],
                      isUsual ? Tr::tr("A guess: what is usual on %1.").arg(platformName(type.platform())) : QString(),
                      type.scheduler());
}

QStringList describePlacement(const Evaluation& evaluation, int node)
{
    const Pool& pool = evaluation.plan.nodes[node];
    QStringList lines;
    const auto add = [&](const QString& title, const QString& items) {
        if (!items.isEmpty())
            lines.append(title.arg(items));
    };
    if (pool.scheduler() == Scheduler::Nomad) {
        Labels targets = evaluation.nodes[node].traits.labels;
        targets.removeIf([](Labels::iterator each) {
            return each.value().isEmpty() || (each.key() == u"node.pool" && each.value() == defaultNodePool);
        });
        add(Tr::tr("Placement: %1"), formatLabels(targets));
        return lines;
    }
    add(Tr::tr("Labels: %1"), formatLabels(pool.placement.labels));
    add(Tr::tr("Taints: %1"), taintsCodec().format(pool.placement.taints, {}));
    add(Tr::tr("Implied taints: %1"), taintsCodec().format(impliedTaints(pool), {}));
    add(Tr::tr("Zones: %1"), pool.placement.zones.join(", "));
    return lines;
}

} // namespace nodefit
