#include "core/base/wording.h"
#include "core/kube/estimate.h"
#include "core/planfile/codecs.h"
#include "core/present/explain.h"
#include "core/units/display.h"
#include "ui/tables/placementcolumns.h"
#include "ui/tables/tablespec.h"

namespace nodefit {
namespace {

using enum Resource;

struct ColumnHeading {
    QString title;
    QString sample;
};

ColumnHeading headingOf(Resource resource)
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
    case Cores:
        return {Tr::tr("Cores"), "888"};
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

/// Typed amounts under one heading. An empty cell shows what `step` of the waterfall takes instead.
QList<Column> typed(const QString& group, const QString& keyGroup, Resources Room::* step,
                    const QList<Resource>& resources, const QString& help)
{
    QList<Column> columns;
    for (const Resource resource : resources) {
        const auto [title, sample] = headingOf(resource);
        columns.append({title,
                        {keyGroup, resourceKey(resource)},
                        sample,
                        help,
                        group,
                        step ? amountIn(step, resource) : always("0")});
    }
    return columns;
}

QList<Column> available(const QString& group, const QList<Resource>& resources, const QString& help)
{
    QList<Column> columns = typed(group, {}, &Room::available, resources, help);
    for (qsizetype index = 0; index < resources.size(); ++index) {
        columns[index].field = {};
        columns[index].changesByCount = resources[index] == Pods;
        columns[index].figure = [resource = resources[index]](const Evaluation& evaluation, const Place& place) {
            return double(evaluation.nodes[place.node].room.available[resource]);
        };
        columns[index].explanation = [resource = resources[index]](const Evaluation& evaluation, const Place& place) {
            const Room& room = evaluation.nodes[place.node].room;
            return room.available[resource] == unlimited ? QString() : explainAvailable(room, resource);
        };
    }
    return columns;
}

/// Figures that were measured, typed or estimated, with a column that says which. An estimate starts with "~".
QList<Column> withSources(QList<Column> columns, const QList<Resource>& resources, PerResource<Source> Room::* sources,
                          QString (*explain)(const Evaluation&, int, Resource))
{
    for (qsizetype index = 0; index < resources.size(); ++index) {
        columns[index].computed = [figure = columns[index].computed](const Evaluation& evaluation, const Place& place) {
            const QString text = figure(evaluation, place);
            return text.front().isDigit() && text != "0" ? u'~' + text : text;
        };
        columns[index].explanation = [=, resource = resources[index]](const Evaluation& evaluation,
                                                                      const Place& place) {
            return explain(evaluation, place.node, resource);
        };
    }
    const auto weakest = [=](const Evaluation& evaluation, const Place& place) {
        const PerResource<Source>& each = evaluation.nodes[place.node].room.*sources;
        return std::max(each[resources[0]], each[resources[1]]);
    };
    return columns << Column{.title = Tr::tr("Source"),
                             .sample = sourceName(Source::Estimated),
                             .help = Tr::tr("Measured on a cluster, typed here, or estimated."),
                             .group = columns.first().group,
                             .computed = [=](const Evaluation& evaluation,
                                             const Place& place) { return sourceName(weakest(evaluation, place)); },
                             .explanation = columns[1].explanation,
                             .numeric = false};
}

QList<Column> extras(QList<Column> columns)
{
    for (Column& column : columns)
        column.set = ColumnSet::Extra;
    return columns;
}

Column nameColumn()
{
    return {.title = Tr::tr("Name"),
            .field = "name",
            .sample = "n2-highmem-16",
            .help = Tr::tr(
                "Type a machine type to fill the row. Alt+Left and Alt+Right try the next smaller and larger one."),
            .numeric = false,
            .isInEverySet = true};
}

Column priceColumn()
{
    const auto price = [](const Evaluation& evaluation, const Place& place) {
        const Pricing& pricing = evaluation.plan.pricing;
        const Pool& pool = evaluation.plan.nodes[place.node];
        const std::optional<Price> listed = pricing.beforeDiscount(pool);
        return listed ? displayPrice(*listed, pricing.currency) +
                            (pricing.hasOldPrice(pool) ? Tr::tr(" (old)") : QString())
                      : QString("–");
    };
    return {.title = Tr::tr("Price/h"),
            .field = "price",
            .sample = "$8.888 (old)",
            .help = Tr::tr("Of one node, before the plan's discount. If empty, the catalogue's."),
            .computed = price,
            .explanation = [](const Evaluation& evaluation,
                              const Place& place) { return explainPrice(evaluation, place.node); },
            .alwaysComputed = true};
}

Column instanceColumn()
{
    return {.title = Tr::tr("Instance type"),
            .field = "instance",
            .sample = "Standard_E16s_v5",
            .help =
                Tr::tr("Its name in the catalogue, which fills what is left empty, and in the exported node selector."),
            .computed = always("–"),
            .numeric = false};
}

QList<Column> estimateColumns()
{
    const QString group = Tr::tr("Estimate");
    const auto rule = [](const Evaluation& evaluation, const Place& place) {
        const std::optional<Estimate> estimate = estimateOf(evaluation.plan.nodes[place.node]);
        return estimate && estimate->rule ? ruleCodec().format(*estimate->rule, Notation::cell()) : QString("–");
    };
    return {{.title = Tr::tr("Rule"),
             .field = "rule",
             .sample = "per-pod",
             .help = Tr::tr("How memory is reserved. per-pod holds for GKE pools made on 1.37 or later, and on AKS "
                            "from 1.29. If empty, the rule that promises less."),
             .group = group,
             .computed = rule,
             .numeric = false},
            {Tr::tr("Max pods"),
             "max_pods",
             {},
             Tr::tr("The kubelet's pod limit. If empty, the platform's."),
             group,
             always("–")},
            {Tr::tr("Reserved for"),
             "reserved_pods",
             {},
             Tr::tr("EKS: the pods for which memory is reserved. Only maxPodsExpression moves it."),
             group,
             always("–")},
            {.title = Tr::tr("Node group"),
             .field = "node_group",
             .sample = "self-managed",
             .help = Tr::tr("EKS: a managed group stops at 110 pods, or at 250 above 30 CPUs."),
             .group = group,
             .numeric = false},
            {.title = Tr::tr("System"),
             .field = "os",
             .sample = "Bottlerocket",
             .help = Tr::tr("Bottlerocket and Windows keep more memory for themselves."),
             .group = group,
             .numeric = false},
            {.title = Tr::tr("Prefixes"),
             .field = "prefix_delegation",
             .help = Tr::tr("EKS: whether prefix delegation is on, which raises the pod limit."),
             .group = group,
             .numeric = false}};
}

QList<Column> kubernetesColumns()
{
    const QList<Column> settings{instanceColumn(),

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
        typed(Tr::tr("Daemons"), "daemons", &Room::daemons, {Cpu, Memory, Pods},
              Tr::tr("What the system pods on every node ask for. If empty, the platform's usual figure."));
    daemons[1].sample = "8888 MiB";
    return QList<Column>{nameColumn(),
                         {.title = Tr::tr("Platform"),
                          .field = "platform",
                          .sample = platformName(Platform::Kubernetes),
                          .numeric = false}}
           << advertised
           << withSources(typed(Tr::tr("Allocatable"), "allocatable", &Room::allocatable, {Cpu, Memory, Pods},
                                Tr::tr("What Kubernetes offers to pods. If empty, an estimate.")),
                          {Cpu, Memory, Pods}, &Room::allocatableSource, explainAllocatable)
           << withSources(daemons, {Cpu, Memory, Pods}, &Room::daemonsSource, explainDaemons)
           << available(Tr::tr("For users"), {Cpu, Memory, Pods}, Tr::tr("Allocatable, less daemons, less headroom."))
           << priceColumn()
           << extras(typed(Tr::tr("Other limits"), {}, &Room::advertised, {Gpus, Volumes, Disk},
                           Tr::tr("GPUs, volumes that can be attached, and ephemeral storage."))
                     << typed(Tr::tr("Of those, allocatable"), "allocatable", &Room::allocatable, {Gpus, Volumes, Disk},
                              Tr::tr("What the node reports. If empty, all of them."))
                     << poolExtraColumns(Scheduler::Kubernetes) << settings << estimateColumns())
           << poolPlacementColumns(Scheduler::Kubernetes);
}

QList<Column> nomadColumns()
{
    return QList{nameColumn()} << withSources(typed(Tr::tr("Total"), {}, &Room::advertised, {Mhz, Memory, Disk},
                                                    Tr::tr("As nomad node status reports it.")),
                                              {Mhz, Memory}, &Room::allocatableSource, explainAllocatable)
                               << typed(Tr::tr("Reserved"), "reserved", nullptr, {Mhz, Memory, Disk},
                                        Tr::tr("The client's reserved block."))
                               << available(Tr::tr("For tasks"), {Mhz, Memory, Disk},
                                            Tr::tr("The total, less what is reserved, less the system jobs."))
                               << priceColumn()
                               << extras(typed({}, {}, &Room::advertised, {Gpus}, Tr::tr("Devices of the type gpu."))
                                         << Column{.title = Tr::tr("Max allocs"),
                                                   .field = "max_allocs",
                                                   .help = Tr::tr("The client's node_max_allocs."),
                                                   .computed = amountIn(&Room::advertised, Pods)}
                                         << typed(Tr::tr("Total"), {}, &Room::advertised, {Cores},
                                                  Tr::tr("Those that tasks can reserve."))
                                         << typed(Tr::tr("Reserved"), "reserved", nullptr, {Cores},
                                                  Tr::tr("How many the client's reserved block names."))
                                         << typed(Tr::tr("System jobs"), "daemons", &Room::daemons, {Mhz, Memory, Disk},
                                                  Tr::tr("What the system jobs on every node ask for."))
                                         << poolExtraColumns(Scheduler::Nomad) << instanceColumn())
                               << poolPlacementColumns(Scheduler::Nomad);
}

} // namespace

TableSpec nodeTable(Scheduler scheduler)
{
    if (scheduler == Scheduler::Nomad)
        return {
            Section::Nodes, scheduler, Tr::tr("node type"),
            Tr::tr("This plan has no Nomad nodes. Import them, add one, or see File > Examples > Autograder on Nomad."),
            nomadColumns()};
    return {Section::Nodes, scheduler, Tr::tr("node type"),
            Tr::tr("This plan has no Kubernetes nodes. Import your cluster's, or pick some from the catalogue."),
            kubernetesColumns()};
}

TableSpec boundsTable()
{
    return {
        Section::Nodes,
        {},
        Tr::tr("node type"),
        Tr::tr("The plan has no nodes."),
        {nameColumn(),
         priceColumn(),
         {.title = Tr::tr("Min"), .field = "min_nodes", .help = Tr::tr("Nodes of this type that the fleet must have.")},
         {.title = Tr::tr("Max"),
          .field = "max_nodes",
          .help = Tr::tr("Such as a quota, or the machines that you own."),
          .computed = always("–")},
         {.title = Tr::tr("Autoscales"),
          .field = "autoscales",
          .sample = "yes",
          .help = Tr::tr("Whether it grows for the peak and after a loss. If empty, a pool that runs today does so "
                         "only on evidence."),
          .computed =
              [](const Evaluation& evaluation, const Place& place) {
                  return evaluation.plan.autoscales(evaluation.plan.nodes[place.index]) ? Tr::tr("yes") : Tr::tr("no");
              },
          .numeric = false}}};
}

} // namespace nodefit
