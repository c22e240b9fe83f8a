#include "core/fit/explain.h"
#include "core/io/wording.h"
#include "core/plan/codecs.h"
#include "core/units/display.h"
#include "ui/tables/tablespec.h"

namespace nodefit {
namespace {

using enum Resource;

struct Heading {
    QString title;
    QString sample;
};

Heading headingOf(Resource resource)
{
    switch (resource) {
    case Cpu:
        return {Tr::tr("CPU"), "88.888"};
    case Mhz:
        return {Tr::tr("CPU"), "888888 MHz"};
    case Memory:
        return {Tr::tr("Memory"), "888.888 GiB"};
    case Pods:
        return {Tr::tr("Pods"), "888"};
    case Gpus:
        return {Tr::tr("GPUs"), "88"};
    case Volumes:
        return {Tr::tr("Volumes"), "no limit"};
    case Disk:
        break;
    }
    return {Tr::tr("Disk"), "88888 MiB"};
}

Column::Text amountIn(Resources Room::* step, Resource resource)
{
    return [=](const Evaluation& evaluation, const Place& place) {
        return displayAmount(resource, (evaluation.nodes[place.node].room.*step)[resource]);
    };
}

Column::Text always(const QString& text)
{
    return [=](const Evaluation&, const Place&) { return text; };
}

/// Typed amounts under one heading. An empty cell shows what `step` of the waterfall takes instead.
QList<Column> typed(const QString& group, const QString& prefix, Resources Room::* step,
                    const QList<Resource>& resources, const QString& help)
{
    QList<Column> columns;
    for (const Resource resource : resources) {
        const auto [title, sample] = headingOf(resource);
        columns.append({title, prefix + resourceKey(resource), sample, help, group,
                        step ? amountIn(step, resource) : always("0")});
    }
    return columns;
}

QList<Column> available(const QString& group, const QList<Resource>& resources, const QString& help)
{
    QList<Column> columns = typed(group, {}, &Room::available, resources, help);
    for (qsizetype index = 0; index < resources.size(); ++index) {
        columns[index].field.clear();
        columns[index].explanation = [resource = resources[index]](const Evaluation& evaluation, const Place& place) {
            const Room& room = evaluation.nodes[place.node].room;
            return room.available[resource] == unlimited ? QString() : explainAvailable(room, resource);
        };
    }
    return columns;
}

QList<Column> extras(QList<Column> columns)
{
    for (Column& column : columns)
        column.extra = true;
    return columns;
}

Column nameColumn()
{
    return {.title = Tr::tr("Name"), .field = "name", .sample = "n2-highmem-16", .numeric = false};
}

Column priceColumn()
{
    return {.title = Tr::tr("$/hour"),
            .field = "price",
            .sample = "88.888",
            .help = Tr::tr("The price of one node."),
            .computed = always("–")};
}

Column sourceColumn()
{
    const auto source = [](const Evaluation& evaluation, const Place& place) {
        return overallSource(evaluation.nodes[place.node].room);
    };
    return {.title = Tr::tr("Source"),
            .sample = sourceName(Source::Estimated),
            .help = Tr::tr(
                "Whether the allocatable CPU and memory were measured, typed here, or are missing and so estimated."),
            .group = Tr::tr("Allocatable"),
            .computed = [=](const Evaluation& evaluation,
                            const Place& place) { return sourceName(source(evaluation, place)); },
            .flagged = [=](const Evaluation& evaluation,
                           const Place& place) { return source(evaluation, place) == Source::Estimated; },
            .numeric = false};
}

QList<Column> kubernetesColumns()
{
    const QList<Column> settings{
        {.title = Tr::tr("Instance type"),
         .field = "instance",
         .sample = "Standard_E16s_v5",
         .help = Tr::tr("The value of the exported node selector, node.kubernetes.io/instance-type."),
         .computed = always("–"),
         .numeric = false},
        {.title = Tr::tr("Policy"),
         .field = "policy",
         .sample = policyName(Policy::Proportional),
         .help = Tr::tr("In place of the plan's policy, for this node."),
         .computed = [](const Evaluation& evaluation,
                        const Place&) { return policyName(evaluation.plan.sharing.policy); },
         .numeric = false},
        {.title = Tr::tr("Default"),
         .field = "default",
         .help = Tr::tr("The profile that the hub offers first."),
         .numeric = false}};
    QList<Column> advertised =
        typed(Tr::tr("Advertised"), {}, &Room::advertised, {Cpu, Memory}, Tr::tr("The machine's size as it is sold."));
    advertised[0].sample = "888";
    advertised[1].sample = "8888 GiB";
    QList<Column> daemons =
        typed(Tr::tr("Daemons"), "daemons.", &Room::daemons, {Cpu, Memory, Pods},
              Tr::tr("What the system pods on every node ask for. If empty, the platform's usual figure."));
    daemons[1].sample = "8888 MiB";
    return QList<Column>{nameColumn(),
                         {.title = Tr::tr("Platform"),
                          .field = "platform",
                          .sample = platformName(Platform::Kubernetes),
                          .numeric = false}}
           << advertised
           << typed(Tr::tr("Allocatable"), "allocatable.", &Room::allocatable, {Cpu, Memory, Pods},
                    Tr::tr("What Kubernetes offers to pods: see Allocatable in kubectl describe node."))
           << sourceColumn() << daemons
           << available(Tr::tr("For users"), {Cpu, Memory, Pods}, Tr::tr("Allocatable, less daemons, less headroom."))
           << priceColumn()
           << extras(typed(Tr::tr("Other limits"), {}, &Room::advertised, {Gpus, Volumes, Disk},
                           Tr::tr("GPUs, volumes that can be attached, and ephemeral storage."))
                     << settings);
}

QList<Column> nomadColumns()
{
    return QList{nameColumn()} << typed(Tr::tr("Total"), {}, &Room::advertised, {Mhz, Memory, Disk},
                                        Tr::tr("As nomad node status reports it."))
                               << typed(Tr::tr("Reserved"), "reserved.", nullptr, {Mhz, Memory, Disk},
                                        Tr::tr("The client's reserved block."))
                               << available(Tr::tr("For tasks"), {Mhz, Memory, Disk},
                                            Tr::tr("The total, less what is reserved."))
                               << priceColumn()
                               << extras(typed({}, {}, &Room::advertised, {Gpus}, Tr::tr("Devices of type nvidia/gpu."))
                                         << Column{.title = Tr::tr("Max allocs"),
                                                   .field = "max_allocs",
                                                   .help = Tr::tr("The client's node_max_allocs."),
                                                   .computed = amountIn(&Room::advertised, Pods)});
}

} // namespace

TableSpec nodeTable(Scheduler scheduler)
{
    if (scheduler == Scheduler::Nomad)
        return {Section::Nodes, scheduler, Tr::tr("node type"),
                Tr::tr("This plan has no Nomad nodes. Add one, or see File > Examples > Autograder on Nomad."),
                nomadColumns()};
    return {Section::Nodes, scheduler, Tr::tr("node type"),
            Tr::tr("This plan has no Kubernetes nodes. Add one, or see File > Examples."), kubernetesColumns()};
}

} // namespace nodefit
