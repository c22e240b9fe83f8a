#include "core/import/importdetail.h"

#include "core/io/wording.h"
#include "core/shapes/fixedshapes.h"
#include "core/shapes/sparkpods.h"
#include "core/units/display.h"

namespace nodefit {

QString describeSize(const Resources& amounts)
{
    QStringList parts;
    for (const Resource resource : {Resource::Cpu, Resource::Mhz, Resource::Memory, Resource::Pods, Resource::Gpus}) {
        if (amounts[resource] > 0 && amounts[resource] != unlimited)
            parts.append(resource == Resource::Memory ? displayBytes(amounts.memory())
                                                      : describeAmount(resource, amounts[resource]));
    }
    return parts.join(", ");
}

QString describeNew(const NodeType& node)
{
    const Room room = roomOf(node, {});
    QString text =
        (node.allocatable == Figures() ? QString() : Tr::tr("allocatable ")) +
        describeSize(node.allocatable == Figures() ? Resources().overriddenBy(node.size()) : room.allocatable);
    if (node.daemons != Figures())
        text += Tr::tr("; daemons %1").arg(describeSize(room.daemons));
    if (node.reserved != Figures())
        text += Tr::tr("; reserved %1").arg(describeSize(Resources().overriddenBy(node.reserved)));
    return node.price ? text + Tr::tr("; %1 an hour").arg(spellPrice(*node.price, Notation::file())) : text;
}

QString describeNew(const Pod& pod)
{
    return describeSize(Resources().overriddenBy(pod.request));
}

QString describeNew(const SparkApp& app)
{
    const auto size = [&](SparkPart part) { return describeNew(podAsking({}, shapeOf(app, part).request)); };
    return Tr::tr("driver %1; %2 of %3")
        .arg(size(SparkPart::Driver), counted(startingExecutors(app), Tr::tr("executor"), Tr::tr("executors")),
             size(SparkPart::Executor));
}

NodeType spelledOut(NodeType node, const NodeType& after)
{
    const Room room = roomOf(node, {});
    if (node.allocatable == Figures() && after.allocatable != Figures())
        node.allocatableSource = Source::Estimated;
    if (node.daemons == Figures() && after.daemons != Figures())
        node.daemonsSource = Source::Estimated;
    if (after.price)
        node.price = node.listPrice();
    for (const Resource resource : {Resource::Cpu, Resource::Memory, Resource::Pods}) {
        if (after.allocatable[resource])
            node.allocatable[resource] = room.allocatable[resource];
        if (after.daemons[resource])
            node.daemons[resource] = room.daemons[resource];
    }
    return node;
}

} // namespace nodefit
