#include "core/export/cloudpools.h"

#include "core/base/wording.h"
#include "core/checks/proposalchecks.h"
#include "core/formats/slugs.h"
#include "core/kube/bootdisk.h"
#include "core/kube/estimate.h"
#include "core/kube/implied.h"
#include "core/present/messages.h"
#include "core/present/reasons.h"
#include "core/present/steps.h"
#include <QRegularExpression>
#include <QSet>

namespace nodefit {

namespace {

QString cloudNameFor(const Pool& pool, Cloud cloud, QSet<QString>& taken)
{
    // GKE takes 40 of a-z, 0-9 and dashes, and AKS 12 of a-z and 0-9, or 6 with Windows. Both want a letter first.
    const qsizetype longest = cloud != Cloud::Azure ? 40 : pool.kubelet().os == NodeOs::Windows ? 6 : 12;
    QString stem = slugOf(pool.placement.pool.isEmpty() ? QString(pool.name).remove("Standard_") : pool.placement.pool,
                          "pool", 60);
    if (cloud == Cloud::Azure)
        stem.remove(u'-');
    if (!stem.front().isLetter())
        stem.prepend(u'p');
    static const QRegularExpression lastDashes("-+$");
    QString name = stem.left(longest).remove(lastDashes);
    for (int number = 2; taken.contains(name); ++number) {
        const QString suffix = (cloud == Cloud::Azure ? QString() : QString("-")) + QString::number(number);
        name = stem.left(longest - suffix.size()).remove(lastDashes) + suffix;
    }
    taken.insert(name);
    return name;
}

CloudPool cloudPoolOf(const PoolChange& change, Cloud cloud, const Proposal& proposal)
{
    Pool pool = proposal.adopted.nodes[change.offerings.first()];
    const ProposedPool* proposed = proposal.find(pool.name);
    const qint64 pods = roomOf(pool, proposal.adopted.sharing).allocatable[Resource::Pods];
    pool.setPlatform(platformOf(cloud));
    Pool usual = pool;
    usual.agent = Kubelet{pool.platform()};
    const auto isFixed = [&](int index) { return !proposal.model.workloads[index].isMovable; };
    CloudPool result{
        .name = cloudNameOf(proposal, change),
        .cloud = cloud,
        .source = pool,
        .instance = pool.hardware.instance,
        .min = change.minNodes,
        .desired = startingNodes(proposal, change),
        .proposed = change.nodes,
        .max = change.maxNodes,
        .zones = pool.placement.zones,
        .labels = pool.placement.labels,
        .taints = pool.placement.taints,
        .isSpot = pool.purchase.buy == Buy::Spot,
        .maxPods = pods,
        .isPodLimitUnusual = pool.kubelet().maxPods || pods != roomOf(usual, {}).allocatable[Resource::Pods],
        .diskGibibytes = std::max<qint64>(cloud == Cloud::Azure ? 30 : 10,
                                          scaled(bootDiskOf(pool)->value, 1, gibibyte, Rounding::Up)),
        .keepsItsPods = !pool.menu.choices.isEmpty() || !proposed || std::ranges::any_of(proposed->workloads, isFixed)};
    result.labels.removeIf([](Labels::iterator label) { return !isLabelSettable(label.key()); });
    if (const QString& key = pool.placement.poolLabel; !key.isEmpty() && isLabelSettable(key))
        result.labels.insert(key, pool.placement.pool);
    return result;
}

/// Judges each workload on the nodes that the exported text would really make.
QStringList strandedOn(const CloudPool& exported, const Proposal& proposal, std::optional<NodeGroupKind> awsKind)
{
    Pool made = exported.source;
    made.placement.labels = exported.labels;
    made.placement.pool = exported.name;
    made.placement.poolLabel.clear();
    made.placement.hasImpliedTaints = true;
    std::get<Kubelet>(made.agent).nodeGroup = awsKind.value_or(NodeGroupKind::Managed);
    NodeTraits traits = traitsOf(made, proposal.adopted);
    if (made.platform() == Platform::Eks && awsKind == NodeGroupKind::Managed)
        traits.labels.insert("alpha.eksctl.io/nodegroup-name", exported.name);
    QStringList warnings;
    for (const int index : proposal.find(made.name) ? proposal.find(made.name)->workloads : QList<int>()) {
        const PlannedWorkload& workload = proposal.model.workloads[index];
        if (const FilterResult filtered = filterOn(workload, traits); !workload.nominalMemory && !filtered.admits())
            warnings.append(Tr::tr("%1 would stay Pending on %2 as this makes it: it %3. Take that out of its "
                                   "selector, or use another style.")
                                .arg(workload.label, exported.name, describeObstacles(filtered)));
    }
    if (const QString& key = exported.source.poolSelector();
        !made.menu.choices.isEmpty() && !key.isEmpty() && traits.labels.value(key) != exported.source.placement.pool)
        warnings.append(
            Tr::tr("The nodes of %1 will lack the label %2=%3. Check that the hub's menu does not select it.")
                .arg(exported.name, key, exported.source.placement.pool));
    return warnings;
}

/// Where the cluster will differ from the plan, or need a step besides the file.
QStringList caveatsOf(const CloudPool& pool, const Proposal& proposal, std::optional<NodeGroupKind> awsKind)
{
    const Pool& source = pool.source;
    const Kubelet& kubelet = source.kubelet();
    QStringList caveats;
    const auto add = [&](bool holds, const QString& sentence) {
        if (holds)
            caveats.append(sentence.arg(pool.name));
    };
    const bool isKarpenter = awsKind == NodeGroupKind::Karpenter;
    add(!source.replaces.isEmpty(), Tr::tr("%1 has only the settings that nodefit knows. Give it the others of the "
                                           "pool that it replaces, such as its role, its image and its user data."));
    add(source.purchase.buy > Buy::Spot,
        Tr::tr("The price of %1 is that of a commitment, which is bought apart from the pool."));
    add(!source.menu.choices.isEmpty() && pool.proposed > pool.min && proposal.adopted.fleet.hasSpares() &&
            !isKarpenter,
        Tr::tr("An autoscaler will remove the spare nodes of %1 while they are idle. Raise its minimum to keep them."));
    add(kubelet.nodeGroup == NodeGroupKind::SelfManaged, Tr::tr("%1 is self-managed in the plan, but not here."));
    add(kubelet.os >= NodeOs::AutoMode,
        Tr::tr("%1 makes its nodes in a way of its own, which this file does not follow.")
            .arg(distributionOf(pool.source)));
    add(pool.cloud == Cloud::Aws && kubelet.os == NodeOs::Ubuntu && awsKind != NodeGroupKind::Managed,
        Tr::tr("%1 gets Amazon Linux here. For Ubuntu, give it your own image, or use the style eksctl."));
    add(pool.cloud == Cloud::Aws && kubelet.os == NodeOs::Windows && pool.isPodLimitUnusual && !awsKind,
        Tr::tr("The pod limit of %1 is not set here, since Windows needs a bootstrap script of your own for that."));
    add(std::ranges::any_of(source.placement.labels.keys(),
                            [](const QString& key) { return key.startsWith(u"node-role."); }),
        Tr::tr("A pool cannot set a node-role label, so the nodes of %1 will lack theirs."));
    return caveats;
}

} // namespace

void CloudPools::writeHead(LineWriter& writer) const
{
    writer.comment("Node pools from nodefit, for the plan's demand.");
    if (!existing.isEmpty())
        writer.comment(steps.isEmpty() ? QString("Nothing changes: keep what you have.")
                                       : QString("Pools that exist are changed in place. Take these steps in order:"));
    for (qsizetype index = 0; index < steps.size() && !existing.isEmpty(); ++index)
        writer.comment(QString("%1. ").arg(index + 1) + steps[index]);
    if (std::ranges::any_of(pools, [](const CloudPool& each) { return each.labels.contains(pinLabel); }))
        writer.comment("Each workload needs the selector of: nodefit export resources");
    for (const QString& warning : warnings)
        writer.comment("WARNING: " + warning);
}

QStringList warningsOf(const Proposal& proposal)
{
    QStringList warnings;
    if (proposal.adopted.nodes.isEmpty())
        throw InputError(Tr::tr("the plan has no pools. Add some, or take those of a proposal with the catalogue"));
    for (const Finding& finding : proposalFindings(proposal)) {
        if (finding.code() != u"no-price" && finding.severity != Severity::Info &&
            !finding.message.key.endsWith(u"as-today"))
            warnings.append(describe(finding.message));
    }
    return warnings;
}

QString cloudNameOf(const Plan& plan, int pool)
{
    QSet<QString> taken;
    for (const Pool& each : plan.nodes) {
        if (each.exists())
            taken.insert(each.nameInCluster());
    }
    QString name;
    for (const Pool& each : plan.nodes.first(pool + 1))
        name = each.exists()                 ? each.nameInCluster()
               : each.purchase.maxNodes == 0 ? QString()
                                             : cloudNameFor(each, cloudOfNode(each).value_or(Cloud::Aws), taken);
    return name;
}

CloudPools cloudPoolsOf(const Proposal& proposal, std::optional<NodeGroupKind> awsKind)
{
    CloudPools result{.steps = stepsOf(proposal), .warnings = warningsOf(proposal)};
    QStringList others;
    for (const PoolChange& change : proposal.changes) {
        const Pool& pool = proposal.adopted.nodes[change.offerings.first()];
        const std::optional<Cloud> cloud = awsKind ? cloudOfNode(pool).value_or(Cloud::Aws) : cloudOfNode(pool);
        if (!change.exists && !change.isToBeCreated)
            continue;
        if (pool.scheduler() == Scheduler::Nomad || !cloud || (awsKind && cloud != Cloud::Aws)) {
            others += change.isRetired() ? QStringList() : QStringList{change.name};
            continue;
        }
        result.region = result.region.isEmpty() ? proposal.adopted.pricing.regionOf(pool) : result.region;
        if (change.exists) {
            result.existing.append(change);
        } else {
            result.warnings +=
                strandedOn(result.pools.emplace_back(cloudPoolOf(change, *cloud, proposal)), proposal, awsKind);
            result.warnings += caveatsOf(result.pools.last(), proposal, awsKind);
        }
    }
    const QString cause = (awsKind ? Tr::tr("this style is for EKS, which %1 is not on")
                                   : Tr::tr("this style is for pools with platform: gke, eks or aks, which %1 is not"))
                              .arg(someOf(others));
    if (result.pools.isEmpty() && result.existing.isEmpty())
        throw InputError(others.isEmpty() ? Tr::tr("the proposal has no pools") : cause);
    if (!others.isEmpty())
        result.warnings.append(Tr::tr("Left out, since %1.").arg(cause));
    return result;
}

} // namespace nodefit
