#include "core/fit/explain.h"

#include "core/io/wording.h"
#include "core/plan/codecs.h"
#include "core/shapes/classic.h"
#include "core/units/display.h"

namespace nodefit {
namespace {

using enum Resource;

QString exactly(Resource resource, qint64 amount)
{
    return resource == Memory ? Tr::tr("%1 (%2 bytes)").arg(displayBytes(Bytes(amount)), QString::number(amount))
                              : describeAmount(resource, amount);
}

QString explainClassic(const Room& room, const ShapeFit& choice, Resource resource)
{
    const QString whole = displayBytes(room.advertised.memory());
    if (resource == Cpu)
        return Tr::tr("%1 × %2 ÷ %3 × 0.1 = %4, to the nearest 0.001")
            .arg(describeAmount(Cpu, room.advertised[Cpu]), choice.shape.label, whole,
                 displayAmount(Cpu, choice.shape.request[Cpu]));
    return Tr::tr("(%1 allocatable − 1 GiB) × %2 ÷ %3 = %4, to the nearest 0.001")
        .arg(displayBytes(room.allocatable.memory()), choice.shape.label, whole,
             classicSpelling(choice.shape.request.memory()));
}

} // namespace

QString describeLimits(const Fit& fit)
{
    QStringList names;
    for (const Resource resource : fit.limitedBy())
        names.append(resourceName(resource));
    return names.join(", ");
}

QString describeShortfall(const Fit& fit)
{
    QStringList amounts;
    for (const Resource resource : fit.limitedBy())
        amounts.append(describeAmount(resource, fit.shortfall[resource]));
    return allOf(amounts);
}

QString describeNode(const Evaluation& evaluation, int node)
{
    const NodeType& type = evaluation.plan.nodes[node];
    const Room& room = evaluation.nodes[node].room;
    const auto size = [&](const Resources& amounts) {
        return QStringList{describeAmount(room.processor, amounts[room.processor]), displayBytes(amounts.memory())};
    };
    QStringList machine = QStringList{platformName(type.platform)} + size(room.advertised);
    if (type.price)
        machine.append(Tr::tr("$%1 an hour").arg(spellPrice(*type.price, Notation::file())));
    QStringList available = size(room.available);
    for (const Resource resource : {Pods, Gpus, Volumes, Disk}) {
        if (room.available[resource] != unlimited && room.allocatable[resource] > 0)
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

QString explainGuarantee(const Evaluation& evaluation, const ShapeFit& choice, Resource resource)
{
    const Sharing& sharing = evaluation.plan.sharing;
    const Room& room = evaluation.nodes[choice.place.node].room;
    if (sharing.policyOf(evaluation.plan.nodes[choice.place.node]) == Policy::Classic)
        return explainClassic(room, choice, resource) + u'\n' + Tr::tr("No limit.");
    const QString divisor =
        sharing.oversubscribe == unity ? QString() : " ÷ " + spellFactor(sharing.oversubscribe, Notation::file());
    return Tr::tr("%1 available × %2 ÷ %3%4\n= %5, rounded down\nLimit: %6")
        .arg(displayAmount(resource, room.available[resource]), choice.shape.label,
             displayBytes(room.advertised.memory()), divisor, exactly(resource, choice.shape.request[resource]),
             displayAmount(resource, choice.shape.limits[resource].value_or(unlimited)));
}

QString explainCount(const Room& room, const Shape& shape, const Fit& fit)
{
    QStringList lines;
    for (const Resource resource : allResources) {
        if (fit.holds[resource] != unlimited)
            lines.append(Tr::tr("By %1: %2 ÷ %3 holds %4")
                             .arg(resourceName(resource), displayAmount(resource, room.schedulable[resource]),
                                  displayAmount(resource, shape.request[resource]),
                                  QString::number(fit.holds[resource])));
    }
    lines.append(Tr::tr("So the scheduler places %1. One more is short of %2.")
                     .arg(QString::number(fit.count), describeShortfall(fit)));
    if (shape.intended && shape.intended != fit.count)
        lines.append(Tr::tr("Intended: %1.").arg(*shape.intended));
    return lines.join(u'\n');
}

QString explainUnused(const Room& room, const ShapeFit& row)
{
    QStringList lines;
    for (const Resource resource : {Memory, room.processor}) {
        const Breakdown parts = breakdownOf(row.fit, room, resource);
        const QString headroom =
            parts.headroom > 0 ? Tr::tr(" − %1 headroom").arg(displayAmount(resource, parts.headroom)) : QString();
        lines.append(Tr::tr("Unused %1: %2 − %3 × %4%5 = %6")
                         .arg(resourceName(resource), displayAmount(resource, room.schedulable[resource]),
                              QString::number(row.fit.count), displayAmount(resource, row.shape.request[resource]),
                              headroom, displayAmount(resource, parts.unused)));
    }
    return lines.join(u'\n');
}

QString explainCost(const NodeType& node, const ShapeFit& row)
{
    if (!node.price || !row.costPerHour)
        return node.price ? Tr::tr("None fits.") : Tr::tr("The node has no price.");
    return Tr::tr("%1 an hour ÷ %2 on a full node = %3 each")
        .arg(spellPrice(*node.price, Notation::file()), QString::number(row.fit.count), displayCost(*row.costPerHour));
}

} // namespace nodefit
