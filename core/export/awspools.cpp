#include "core/base/wording.h"
#include "core/export/cloudpools.h"
#include "core/export/exporters.h"
#include "core/formats/yamlwriter.h"
#include "core/model/labelsyntax.h"
#include "core/present/steps.h"

namespace nodefit {

namespace {

QString quotedList(const QStringList& texts)
{
    QStringList items;
    std::ranges::transform(texts, std::back_inserter(items), yamlText);
    return yamlFlowList(items);
}

void writeLabels(YamlWriter& yaml, const Labels& labels)
{
    yaml.begin("labels");
    for (const auto& [key, value] : labels.asKeyValueRange())
        yaml.entry(key, yamlText(value));
    yaml.end();
}

void writeTaints(YamlWriter& yaml, const QList<Taint>& taints)
{
    if (taints.isEmpty())
        return;
    yaml.begin("taints");
    for (const Taint& taint : taints) {
        QList<std::pair<QString, QString>> entries{{"key", yamlText(taint.key)},
                                                   {"effect", formatEffect(taint.effect)}};
        if (!taint.value.isEmpty())
            entries.insert(1, {"value", yamlText(taint.value)});
        yaml.item(yamlFlowMap(entries));
    }
    yaml.end();
}

QString instanceOrBlank(const CloudPool& pool)
{
    return pool.instance.isEmpty() ? blankToFill : pool.instance;
}

void writeNodeGroup(YamlWriter& yaml, const CloudPool& pool)
{
    static const QStringList families{"AmazonLinux2023", "Bottlerocket", "Ubuntu2404",
                                      "WindowsServer2022CoreContainer"};
    yaml.beginItem();
    yaml.entry("name", yamlText(pool.name));
    yaml.entry("instanceType", yamlText(instanceOrBlank(pool)));
    yaml.entry("amiFamily", families[qsizetype(pool.source.kubelet().os)]);
    yaml.entry("minSize", QString::number(pool.min));
    yaml.entry("desiredCapacity", QString::number(pool.desired));
    yaml.entry("maxSize", QString::number(pool.max));
    if (pool.isSpot)
        yaml.entry("spot", "true");
    if (!pool.zones.isEmpty())
        yaml.entry("availabilityZones", quotedList(pool.zones));
    if (pool.isPodLimitUnusual)
        yaml.entry("maxPodsPerNode", QString::number(pool.maxPods));
    yaml.entry("privateNetworking", "true", "Without it, eksctl puts the nodes into public subnets.");
    yaml.entry("volumeSize", QString::number(pool.diskGibibytes));
    if (!pool.labels.isEmpty())
        writeLabels(yaml, pool.labels);
    writeTaints(yaml, pool.taints);
    yaml.entry("tags", yamlFlowMap({{storageTag, yamlText(pool.storageForPods())}}));
    yaml.entry("propagateASGTags", "true", "So that the autoscaler can start it from zero.");
    yaml.end();
}

void writeVpc(YamlWriter& yaml, const CloudPools& all)
{
    QStringList zones;
    for (const CloudPool& pool : all.pools)
        zones += pool.zones;
    zones.removeDuplicates();
    yaml.comment("Leave vpc out if eksctl made the cluster.");
    yaml.begin("vpc");
    yaml.entry("id", blankToFill);
    yaml.entry("securityGroup", blankToFill, "The cluster's security group.");
    yaml.begin("subnets");
    yaml.begin("private");
    for (const QString& zone : zones.isEmpty() ? QStringList{blankToFill} : zones)
        yaml.entry(zone, yamlFlowMap({{"id", blankToFill}}));
    for (int level = 0; level < 3; ++level)
        yaml.end();
}

/// The commands are comments, so that applying the file changes no pool that exists.
void writeScaling(YamlWriter& yaml, const CloudPools& all, const Proposal& proposal)
{
    for (const PoolChange& change : all.existing) {
        PoolSizes sizes = changedSizes(proposal, change);
        // With a lower count, AWS would pick the nodes to remove before they are drained.
        if (sizes.nodes < change.today)
            sizes = {{}, sizes.min, sizes.max >= change.today ? sizes.max : std::nullopt};
        QString flags;
        for (const auto& [flag, size] :
             {std::pair("nodes", sizes.nodes), {"nodes-min", sizes.min}, {"nodes-max", sizes.max}})
            flags += size ? QString(" --%1 %2").arg(QLatin1String(flag)).arg(*size) : QString();
        const QString name = cloudNameOf(proposal, change);
        if (!flags.isEmpty() && !change.isRetired() && !proposal.adopted.nodes[change.offerings.first()].isKarpenter())
            yaml.comment("eksctl scale nodegroup --cluster " + blankToFill + " --name " + shellWord(name) + flags);
    }
    if (!all.existing.isEmpty() && !all.steps.isEmpty())
        yaml.comment("To make these changes in your own file: nodefit export pools PLAN --into FILE");
}

void beginObject(YamlWriter& yaml, const QString& version, const QString& kind, const QString& name)
{
    yaml.line("---");
    yaml.entry("apiVersion", version);
    yaml.entry("kind", kind);
    yaml.begin("metadata");
    yaml.entry("name", yamlText(name));
    yaml.end();
    yaml.begin("spec");
}

void writeNodePool(YamlWriter& yaml, const CloudPool& pool)
{
    const auto require = [&](const QString& key, const QStringList& values) {
        yaml.item(yamlFlowMap({{"key", key}, {"operator", "In"}, {"values", quotedList(values)}}));
    };
    beginObject(yaml, "karpenter.sh/v1", "NodePool", pool.name);
    yaml.begin("template");
    if (!pool.labels.isEmpty()) {
        yaml.begin("metadata");
        writeLabels(yaml, pool.labels);
        yaml.end();
    }
    yaml.begin("spec");
    yaml.entry("nodeClassRef",
               yamlFlowMap({{"group", "karpenter.k8s.aws"}, {"kind", "EC2NodeClass"}, {"name", yamlText(pool.name)}}));
    yaml.begin("requirements");
    require(instanceLabel, {instanceOrBlank(pool)});
    require("karpenter.sh/capacity-type", {pool.isSpot ? QString("spot") : QString("on-demand")});
    if (!pool.zones.isEmpty())
        require(zoneLabel, pool.zones);
    yaml.end();
    writeTaints(yaml, pool.taints);
    if (pool.keepsItsPods)
        yaml.entry("expireAfter", "Never");
    yaml.end();
    yaml.end();
    yaml.begin("limits");
    yaml.entry(
        "cpu",
        QString::number(scaled(pool.source.size()[Resource::Cpu].value_or(0), pool.max, milliPerCore, Rounding::Up)),
        QString("%1 nodes; the proposal has %2").arg(pool.max).arg(pool.desired));
    yaml.end();
    yaml.begin("disruption");
    yaml.entry("consolidationPolicy", pool.keepsItsPods ? QString("WhenEmpty") : QString("WhenEmptyOrUnderutilized"),
               pool.keepsItsPods ? QString("Nothing would start its pods again.") : QString());
    yaml.entry("consolidateAfter", "10m");
    if (pool.keepsItsPods)
        yaml.entry("budgets", R"([{nodes: "0", reasons: [Drifted]}, {nodes: "10%"}])");
    yaml.end();
    yaml.end();
}

void writeNodeClass(YamlWriter& yaml, const CloudPool& pool)
{
    const NodeOs os = pool.source.kubelet().os;
    const QString discovery = "[{tags: {karpenter.sh/discovery: " + blankToFill + "}}]";
    beginObject(yaml, "karpenter.k8s.aws/v1", "EC2NodeClass", pool.name);
    yaml.entry("role", blankToFill, "The nodes' IAM role.");
    yaml.entry("subnetSelectorTerms", discovery, "The cluster's name.");
    yaml.entry("securityGroupSelectorTerms", discovery);
    yaml.entry("amiSelectorTerms", QString("[{alias: %1@latest}]")
                                       .arg(os == NodeOs::Bottlerocket ? QString("bottlerocket")
                                            : os == NodeOs::Windows    ? QString("windows2022")
                                                                       : QString("al2023")));
    yaml.entry("kubelet", yamlFlowMap({{"maxPods", QString::number(pool.maxPods)}}));
    yaml.begin("blockDeviceMappings");
    yaml.item(yamlFlowMap(
        {{"deviceName", os == NodeOs::Bottlerocket ? QString("/dev/xvdb")
                        : os == NodeOs::Windows    ? QString("/dev/sda1")
                                                   : QString("/dev/xvda")},
         {"ebs", QString("{volumeSize: %1Gi, volumeType: gp3, encrypted: true}").arg(pool.diskGibibytes)}}));
    yaml.end();
    yaml.end();
}

} // namespace

ExportFiles exportEksctl(const Evaluation& /*evaluation*/, const ExportOptions& options)
{
    const CloudPools all = cloudPoolsOf(*options.proposal, NodeGroupKind::Managed);
    YamlWriter yaml;
    all.writeHead(yaml);
    writeScaling(yaml, all, *options.proposal);
    if (all.pools.isEmpty())
        return {{"nodegroups.yaml", yaml.text(), all.warnings}};
    yaml.comment("Replace each " + blankToFill + ", then run: eksctl create nodegroup -f FILE");
    yaml.entry("apiVersion", "eksctl.io/v1alpha5");
    yaml.entry("kind", "ClusterConfig");
    yaml.begin("metadata");
    yaml.entry("name", blankToFill, "The cluster's name.");
    yaml.entry("region", all.region.isEmpty() ? blankToFill : yamlText(all.region));
    yaml.end();
    writeVpc(yaml, all);
    yaml.begin("managedNodeGroups");
    for (const CloudPool& pool : all.pools)
        writeNodeGroup(yaml, pool);
    return {{"nodegroups.yaml", yaml.text(), all.warnings}};
}

ExportFiles exportKarpenter(const Evaluation& evaluation, const ExportOptions& options)
{
    CloudPools all = cloudPoolsOf(*options.proposal, NodeGroupKind::Karpenter);
    if (evaluation.plan.fleet.hasSpares() || std::ranges::any_of(all.pools, &CloudPool::min))
        all.warnings.append(
            Tr::tr("Karpenter keeps no minimum and no spare: it starts a node only when a pod waits for one."));
    YamlWriter yaml;
    all.writeHead(yaml);
    if (!all.existing.isEmpty() && !all.steps.isEmpty())
        yaml.comment("To make these changes in your own file: nodefit export pools PLAN --into FILE");
    if (!all.pools.isEmpty())
        yaml.comment("Replace each " + blankToFill + ", then run: kubectl create -f FILE");
    for (const CloudPool& pool : std::as_const(all.pools)) {
        writeNodePool(yaml, pool);
        writeNodeClass(yaml, pool);
    }
    return {{"nodepools.yaml", yaml.text(), all.warnings}};
}

} // namespace nodefit
