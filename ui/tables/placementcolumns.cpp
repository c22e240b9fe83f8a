#include "ui/tables/placementcolumns.h"
#include "core/kube/implied.h"
#include "core/model/labelsyntax.h"
#include "core/planfile/placementcodecs.h"

#include "core/base/wording.h"
namespace nodefit {

namespace {

Column wordsColumn(const QString& title, const FieldKey& field, const QString& sample, const QString& help,
                   ColumnSet set = ColumnSet::Placement)
{
    return {.title = title,
            .field = field,
            .sample = sample,
            .help = help,
            .computed = [](const Evaluation&, const Place&) { return QString("–"); },
            .numeric = false,
            .set = set};
}

Column listColumn(const QString& title, const FieldKey& field, const QString& help)
{
    Column column = wordsColumn(title, field, "pool=general", help);
    column.stretches = true;
    return column;
}

Column countColumn(const QString& title, const FieldKey& field, const QString& help)
{
    Column column = wordsColumn(title, field, "888", help);
    column.numeric = true;
    return column;
}

Column flagColumn(const QString& title, const FieldKey& field, const QString& help)
{
    return {.title = title, .field = field, .help = help, .numeric = false, .set = ColumnSet::Extra};
}

Column gpuNameColumn(const QString& help)
{
    return wordsColumn(Tr::tr("GPU resource"), "gpu_resource", usualGpuResource, help, ColumnSet::Extra);
}

/// A real node has dozens, so those that people have set come first.
Column labelsColumn()
{
    Column column = listColumn(Tr::tr("Labels"), "labels", Tr::tr("Such as pool=general, disk=ssd"));
    column.alwaysComputed = true;
    column.computed = [](const Evaluation& evaluation, const Place& place) {
        QStringList labels =
            formatLabels(evaluation.plan.nodes[place.node].placement.labels).split(", ", Qt::SkipEmptyParts);
        std::ranges::stable_partition(labels,
                                      [](const QString& label) { return isLabelSetByHand(label.section(u'=', 0, 0)); });
        return labels.isEmpty() ? QString("–") : labels.join(", ");
    };
    return column;
}

Column impliedColumn()
{
    Column column = wordsColumn(Tr::tr("Implied"), {}, "1 taint, 8 labels",
                                Tr::tr("The taints and labels that the kubelet and the cloud add by themselves."));
    column.computed = [](const Evaluation& evaluation, const Place& place) {
        const Pool& pool = evaluation.plan.nodes[place.node];
        const QString labels = Tr::tr("%n label(s)", nullptr, int(impliedLabels(pool).size()));
        const QList<Taint> taints = impliedTaints(pool);
        return taints.isEmpty() ? labels : Tr::tr("%n taint(s)", nullptr, int(taints.size())) + ", " + labels;
    };
    column.explanation = [](const Evaluation& evaluation, const Place& place) {
        const Pool& pool = evaluation.plan.nodes[place.node];
        QStringList lines;
        for (const Taint& taint : impliedTaints(pool))
            lines.append(Tr::tr("Taint %1").arg(formatTaint(taint)));
        return (lines + formatLabels(impliedLabels(pool)).split(", ")).join(u'\n');
    };
    return column;
}

QList<Column> podRuleColumns(const QString& keyGroup)
{
    const QString syntax = Tr::tr("Each starts with zone, host or a label's key, and semicolons part them. soft makes "
                                  "one a preference, and pods=(app=db) names other pods than its own.");
    return {wordsColumn(Tr::tr("Spread"), {keyGroup, "spread"}, "zone pods=(app=checkout)",
                        Tr::tr("Topology spread, such as zone maxSkew=2 minDomains=3.") + u' ' + syntax),
            wordsColumn(Tr::tr("Pod affinity"), {keyGroup, "pod_affinity"}, "host pods=(app=redis)",
                        Tr::tr("The pods that it must be near.") + u' ' + syntax),
            wordsColumn(Tr::tr("Anti-affinity"), {keyGroup, "pod_anti_affinity"}, "host pods=(app=redis)",
                        Tr::tr("The pods that it must be apart from.") + u' ' + syntax),
            wordsColumn(Tr::tr("Volume zones"), {keyGroup, "volume_zones"}, "us-east-1a=2",
                        Tr::tr("How many of its pods a volume holds to each zone: us-east-1a=2, us-east-1b=1")),
            countColumn(Tr::tr("Priority"), {keyGroup, "priority"},
                        Tr::tr("A pod that fits nowhere may take the place of pods with a lower one.")),
            wordsColumn(Tr::tr("Prefers"), {keyGroup, "prefers"}, "disk=ssd",
                        Tr::tr("Preferred node affinity, each with its weight: 50: disk=ssd; 10: rack=r1")),
            wordsColumn(Tr::tr("Namespace"), {keyGroup, "namespace"}, "kube-system", Tr::tr("If empty, default.")),
            wordsColumn(Tr::tr("Labels"), {keyGroup, "labels"}, "app=checkout",
                        Tr::tr("The rules of other pods select it by these."))};
}

} // namespace

QList<Column> poolPlacementColumns(Scheduler scheduler)
{
    const QList<Column> ofBoth{wordsColumn(Tr::tr("Zones"), "zones", "us-central1-a, us", Tr::tr("Parted by commas.")),
                               wordsColumn(Tr::tr("Bought"), "buy", "on-demand",
                                           Tr::tr("Spot nodes get their cloud's label, and on AKS its taint.")),
                               countColumn(Tr::tr("Running"), "running", Tr::tr("How many nodes it has today."))};
    if (scheduler == Scheduler::Nomad)
        return QList{wordsColumn(Tr::tr("Node pool"), "pool", "user-pool-a", Tr::tr("If empty, the default one.")),
                     wordsColumn(Tr::tr("Datacenter"), "datacenter", "eu-west-1", Tr::tr("The client's datacenter.")),
                     wordsColumn(Tr::tr("Class"), "class", "high-memory", Tr::tr("The client's node_class.")),
                     listColumn(Tr::tr("Meta"), "meta", Tr::tr("Such as rack=r1; disk=ssd")),
                     listColumn(Tr::tr("Attributes"), "attributes",
                                Tr::tr("What the client has detected, such as kernel.name=linux"))} +
               ofBoth;
    return QList{wordsColumn(
                     Tr::tr("Pool"), "pool", "user-pool-a",
                     Tr::tr("Its name in the cluster. Exports select it where the instance type alone would not do.")),
                 labelsColumn(),
                 listColumn(Tr::tr("Taints"), "taints",
                            Tr::tr("Such as sku=gpu:NoSchedule. Only pods that tolerate them all may use it.")),
                 impliedColumn()} +
           ofBoth;
}

QList<Column> poolExtraColumns(Scheduler scheduler)
{
    Column gpus = gpuNameColumn(Tr::tr("The name under which it offers its GPUs, such as amd.com/gpu."));
    gpus.computed = [](const Evaluation& evaluation, const Place& place) {
        return evaluation.plan.gpuResourceOf(evaluation.plan.nodes[place.node]);
    };
    if (scheduler == Scheduler::Nomad)
        return {gpus};
    return {gpus,
            extendedColumn({"allocatable", "extended"},
                           Tr::tr("What else it offers, such as nvidia.com/mig-1g.10gb=6, hugepages-2Mi=1Gi.")),
            wordsColumn(Tr::tr("Ports in use"), {"daemons", "host_ports"}, "9100/TCP",
                        Tr::tr("The host ports that its daemons hold."), ColumnSet::Extra),
            flagColumn(Tr::tr("Implied taints"), "implied_taints",
                       Tr::tr("Turn this off if its nodes lack the taints that the cloud usually adds."))};
}

QList<Column> constraintColumns(const QString& heading, const QString& keyGroup)
{
    QList<Column> columns{
        listColumn(Tr::tr("Selector"), {keyGroup, "selector"},
                   Tr::tr("Labels that a node must have: pool=general, zone in (a, b), !spot, generation>4")),
        listColumn(Tr::tr("Tolerations"), {keyGroup, "tolerations"},
                   Tr::tr("Such as sku=gpu:NoSchedule. Without a value or an effect, any will do.")),
        wordsColumn(Tr::tr("Affinity"), {keyGroup, "affinity"}, "disk=ssd",
                    Tr::tr("Selectors parted by semicolons, of which one must hold.")),
        countColumn(Tr::tr("At most"), {keyGroup, "per_node"}, Tr::tr("The most of its pods on one node."))};
    columns += podRuleColumns(keyGroup);
    for (Column& column : columns)
        column.group = heading;
    return columns;
}

QList<Column> podExtraColumns()
{
    return {
        gpuNameColumn(Tr::tr("The name under which it asks for its GPUs. If empty, any vendor's will do.")),
        wordsColumn(Tr::tr("Host ports"), "host_ports", "8080/TCP", Tr::tr("Only one pod on a node can hold each.")),
        flagColumn(Tr::tr("Spot"), "spot",
                   Tr::tr("It can bear to lose its node at any time, so a proposal may put it on spot nodes.")),
        wordsColumn(Tr::tr("Max surge"), "max_surge", "100%",
                    Tr::tr("How many more pods a rollout may start. If empty, its kind's default."), ColumnSet::Extra),
        wordsColumn(Tr::tr("Max unavailable"), "max_unavailable", "100%",
                    Tr::tr("How many pods a rollout may go without. If empty, its kind's default."), ColumnSet::Extra),
        flagColumn(Tr::tr("Alone"), "alone", Tr::tr("It shares no node with another workload.")),
        flagColumn(Tr::tr("Movable"), "movable", Tr::tr("It has a controller, so an autoscaler may evict it.")),
        wordsColumn(Tr::tr("Not modelled"), "not_modelled", "its affinity to pods with",
                    Tr::tr("What else restricts it. Each is named in a finding."), ColumnSet::Extra)};
}

QList<Column> flavourPlacementColumns()
{
    Column device = gpuNameColumn(Tr::tr("Such as amd/gpu. If empty, that of the nodes."));
    device.set = ColumnSet::Placement;
    return {listColumn(Tr::tr("Constraints"), "constraints",
                       Tr::tr("Parted by semicolons: ${meta.rack} = r1; distinct_hosts")),
            listColumn(Tr::tr("Static ports"), "host_ports", Tr::tr("Each can be taken once on a node.")),
            listColumn(Tr::tr("Drivers"), "drivers", Tr::tr("Those that its tasks need, such as docker.")),
            listColumn(Tr::tr("Datacenters"), "datacenters", Tr::tr("In place of the job's.")), device};
}

Column extendedColumn(const FieldKey& field, const QString& help)
{
    return wordsColumn(Tr::tr("Extended"), field, "nvidia.com/mig-1g.10gb=8", help, ColumnSet::Extra);
}

} // namespace nodefit
