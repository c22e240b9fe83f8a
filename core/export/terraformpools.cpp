#include "core/export/cloudpools.h"
#include "core/export/exporters.h"
#include "core/formats/hclwriter.h"
#include "core/kube/implied.h"
#include "core/model/labelsyntax.h"
#include "core/present/steps.h"

namespace nodefit {

namespace {

using Attributes = QList<HclWriter::Attribute>;

class TerraformWriter {
public:
    QString textOf(const CloudPools& all, const Proposal& proposal)
    {
        for (const PoolChange& change : all.existing)
            writeChanges(change, proposal);
        for (const CloudPool& pool : all.pools) {
            m_hcl.line();
            if (pool.cloud == Cloud::Gcp)
                writeGke(pool);
            else if (pool.cloud == Cloud::Aws)
                writeEks(pool);
            else
                writeAks(pool);
        }
        HclWriter head;
        all.writeHead(head);
        for (const auto& [name, attributes] : m_variables.asKeyValueRange()) {
            head.line();
            head.block("variable " + hclText(name), attributes);
        }
        return head.text() + m_hcl.text();
    }

private:
    static Attributes changedAttributes(const Pool& pool, const PoolChange& change, const PoolSizes& sizes)
    {
        const std::optional<Cloud> cloud = cloudOfNode(pool);
        const qint64 zones = cloud == Cloud::Gcp ? std::max<qsizetype>(1, pool.placement.zones.size()) : 1;
        const bool isInAll = !pool.definition.isPerZone;
        Attributes attributes;
        const auto add = [&](const QStringList& names, std::optional<qint64> size, qint64 parts) {
            if (size)
                attributes.append({names[qsizetype(*cloud)], QString::number((*size + parts - 1) / parts)});
        };
        // GKE and AKS have bounds only under their autoscaler, which then has the count.
        if (cloud == Cloud::Aws || !change.autoscales)
            add({"scaling_config.desired_size", "node_count", "node_count"}, sizes.nodes, zones);
        if (cloud == Cloud::Aws || change.autoscales) {
            const QString prefix = isInAll ? QString("autoscaling.total_") : QString("autoscaling.");
            add({"scaling_config.min_size", prefix + "min_node_count", "min_count"}, sizes.min, isInAll ? 1 : zones);
            add({"scaling_config.max_size", prefix + "max_node_count", "max_count"}, sizes.max, isInAll ? 1 : zones);
            if (sizes.max && !pool.definition.maxNodes && !pool.purchase.maxNodes)
                attributes.last().second += ", unless it is higher";
        }
        return attributes;
    }

    void writeChanges(const PoolChange& change, const Proposal& proposal)
    {
        const Pool& pool = proposal.adopted.nodes[change.offerings.first()];
        const Attributes attributes = changedAttributes(pool, change, changedSizes(proposal, change));
        if (pool.isKarpenter() || (attributes.isEmpty() && !change.isRetired()))
            return;
        const QString address =
            pool.definition.address.isEmpty() ? "the pool " + pool.nameInCluster() : pool.definition.address;
        m_hcl.line();
        m_hcl.comment(change.isRetired() ? "Remove " + address + " once it is drained." : "In " + address + ", set:");
        for (const auto& [name, value] : change.isRetired() ? Attributes() : attributes)
            m_hcl.comment("  " + name + " = " + value);
    }

    static QString idOf(const CloudPool& pool) { return QString(pool.name).replace(u'-', u'_'); }

    static QString effectOf(const Taint& taint)
    {
        static const QStringList names{"NO_SCHEDULE", "PREFER_NO_SCHEDULE", "NO_EXECUTE"};
        return hclText(names[qsizetype(taint.effect)]);
    }

    QString variable(const QString& name, const QString& description, const QString& type = "string")
    {
        m_variables.insert(name, {{"description", hclText(description)}, {"type", type}});
        return "var." + name;
    }

    QString instanceOf(const CloudPool& pool)
    {
        return pool.instance.isEmpty() ? variable(idOf(pool) + "_machine_type", "The machine type of " + pool.name)
                                       : hclText(pool.instance);
    }

    void writeMap(const QString& name, const Labels& entries)
    {
        Attributes quoted;
        for (const auto& [key, value] : entries.asKeyValueRange())
            quoted.append({hclText(key), hclText(value)});
        if (!quoted.isEmpty())
            m_hcl.block(name + " =", quoted);
    }

    void writeTaintBlocks(const CloudPool& pool)
    {
        for (const Taint& taint : pool.taints)
            m_hcl.block("taint",
                        {{"key", hclText(taint.key)}, {"value", hclText(taint.value)}, {"effect", effectOf(taint)}});
    }

    void leaveToAutoscaler(const QString& attribute)
    {
        m_hcl.block("lifecycle", {{"ignore_changes", u'[' + attribute + u']'}});
    }

    void writeGke(const CloudPool& pool)
    {
        m_hcl.begin(R"(resource "google_container_node_pool" )" + hclText(idOf(pool)));
        Attributes head{{"name", hclText(pool.name)},
                        {"cluster", variable("gke_cluster", "The GKE cluster's ID")},
                        {"max_pods_per_node", QString::number(pool.maxPods)}};
        const QString locations = pool.zones.isEmpty() ? variable("gke_zones", "The zones of the nodes", "list(string)")
                                                       : hclList(pool.zones);
        head.append({"node_locations", locations});
        m_hcl.attributes(head);
        m_hcl.comment(QString("For each zone. It starts with %1 in all.").arg(pool.desired));
        const qint64 zones = std::max<qsizetype>(1, pool.zones.size());
        const qint64 each = (pool.desired + zones - 1) / zones;
        m_hcl.attributes({{"initial_node_count", pool.zones.isEmpty()
                                                     ? QString("ceil(%1 / length(%2))").arg(pool.desired).arg(locations)
                                                     : QString::number(each)}});
        m_hcl.block("autoscaling", {{"total_min_node_count", QString::number(pool.min)},
                                    {"total_max_node_count", QString::number(std::max(pool.max, each * zones))},
                                    {"location_policy", hclText("BALANCED")}});
        m_hcl.begin("node_config");
        Attributes config{{"machine_type", instanceOf(pool)}, {"disk_size_gb", QString::number(pool.diskGibibytes)}};
        if (pool.isSpot)
            config.emplace_back("spot", "true");
        if (const NodeOs os = pool.source.kubelet().os; os == NodeOs::Ubuntu || os == NodeOs::Windows)
            config.append({"image_type", hclText(os == NodeOs::Ubuntu ? QString("UBUNTU_CONTAINERD")
                                                                      : QString("WINDOWS_LTSC_CONTAINERD"))});
        m_hcl.attributes(config);
        writeMap("labels", pool.labels);
        writeTaintBlocks(pool);
        if (const qint64 gpus = pool.source.size()[Resource::Gpus].value_or(0); gpus > 0) {
            const QString key = "cloud.google.com/gke-accelerator";
            const QString model = pool.source.placement.labels.value(key, impliedLabels(pool.source).value(key));
            m_hcl.begin("guest_accelerator");
            m_hcl.attributes({{"type", model.isEmpty() ? variable(idOf(pool) + "_gpu_type", "Such as nvidia-tesla-t4")
                                                       : hclText(model)},
                              {"count", QString::number(gpus)}});
            if (const qint64 sharers = pool.source.kubelet().allocatable[Resource::Gpus].value_or(0) / gpus;
                sharers > 1)
                m_hcl.block("gpu_sharing_config", {{"gpu_sharing_strategy", hclText("TIME_SHARING")},
                                                   {"max_shared_clients_per_gpu", QString::number(sharers)}});
            m_hcl.end();
        }
        m_hcl.end();
        leaveToAutoscaler("initial_node_count");
        m_hcl.end();
    }

    static QString imageOf(const CloudPool& pool)
    {
        const Machine* machine = pool.source.machine();
        const bool isArm = pool.source.placement.labels.value(architectureLabel,
                                                              machine ? machine->architecture : QString()) == u"arm64";
        const bool hasGpus = pool.source.size()[Resource::Gpus] > 0 &&
                             !(machine && machine->gpuModel.startsWith(u"AMD")) &&
                             !pool.source.hardware.gpuResource.startsWith(u"amd.");
        const QString processor = isArm ? QString("ARM_64") : QString("x86_64");
        if (pool.source.kubelet().os == NodeOs::Windows)
            return "WINDOWS_CORE_2022_x86_64";
        if (pool.source.kubelet().os == NodeOs::Bottlerocket)
            return "BOTTLEROCKET_" + processor + (hasGpus ? QString("_NVIDIA") : QString());
        return "AL2023_" + processor + (hasGpus ? QString("_NVIDIA") : QString("_STANDARD"));
    }

    /// A node group has no field for the pod limit.
    void writeLaunchTemplate(const CloudPool& pool)
    {
        const bool isBottlerocket = pool.source.kubelet().os == NodeOs::Bottlerocket;
        const QString settings =
            isBottlerocket
                ? QString("[settings.kubernetes]\nmax-pods = %1\n")
                : QString("MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=\"B\"\n\n--B\nContent-Type: "
                          "application/node.eks.aws\n\napiVersion: node.eks.aws/v1alpha1\nkind: NodeConfig\nspec: "
                          "{kubelet: {config: {maxPods: %1}}}\n\n--B--\n");
        m_hcl.begin(R"(resource "aws_launch_template" )" + hclText(idOf(pool)));
        m_hcl.attributes({{"name_prefix", hclText(pool.name + u'-')},
                          {"user_data", "base64encode(" + hclText(settings.arg(pool.maxPods)) + u')'}});
        m_hcl.begin("block_device_mappings");
        m_hcl.attributes({{"device_name", hclText(isBottlerocket ? QString("/dev/xvdb") : QString("/dev/xvda"))}});
        m_hcl.block("ebs", {{"volume_size", QString::number(pool.diskGibibytes)}, {"volume_type", hclText("gp3")}});
        m_hcl.end();
        m_hcl.end();
        m_hcl.line();
    }

    void writeEks(const CloudPool& pool)
    {
        const bool hasTemplate = pool.isPodLimitUnusual && pool.source.kubelet().os != NodeOs::Windows;
        if (hasTemplate)
            writeLaunchTemplate(pool);
        const QString subnets = pool.zones.isEmpty()
                                    ? variable("subnet_ids", "The subnets of the nodes", "list(string)")
                                    : "[for zone in " + hclList(pool.zones) + " : " +
                                          variable("subnet_of_zone", "The ID of each zone's subnet", "map(string)") +
                                          "[zone]]";
        m_hcl.begin(R"(resource "aws_eks_node_group" )" + hclText(idOf(pool)));
        Attributes head{{"node_group_name", hclText(pool.name)},
                        {"cluster_name", variable("eks_cluster", "The EKS cluster's name")},
                        {"node_role_arn", variable("node_role_arn", "The nodes' IAM role")},
                        {"subnet_ids", subnets},
                        {"instance_types", u'[' + instanceOf(pool) + u']'},
                        {"ami_type", hclText(imageOf(pool))},
                        {"capacity_type", hclText(pool.isSpot ? QString("SPOT") : QString("ON_DEMAND"))}};
        if (!hasTemplate)
            head.append({"disk_size", QString::number(pool.diskGibibytes)});
        m_hcl.attributes(head);
        if (hasTemplate)
            m_hcl.block("launch_template", {{"id", "aws_launch_template." + idOf(pool) + ".id"},
                                            {"version", "aws_launch_template." + idOf(pool) + ".latest_version"}});
        m_hcl.block("scaling_config", {{"min_size", QString::number(pool.min)},
                                       {"desired_size", QString::number(pool.desired)},
                                       {"max_size", QString::number(pool.max)}});
        writeMap("labels", pool.labels);
        writeTaintBlocks(pool);
        leaveToAutoscaler("scaling_config[0].desired_size");
        m_hcl.end();
        writeZeroTags(pool);
    }

    void writeZeroTags(const CloudPool& pool)
    {
        const QString prefix = "k8s.io/cluster-autoscaler/node-template/";
        Labels tags{{storageTag, pool.storageForPods()}};
        for (const auto& [key, value] : pool.labels.asKeyValueRange())
            tags.insert(prefix + "label/" + key, value);
        for (const Taint& taint : pool.taints)
            tags.insert(prefix + "taint/" + taint.key, taint.value + u':' + formatEffect(taint.effect));
        m_hcl.line();
        m_hcl.comment("With no node to look at, the autoscaler learns the labels, taints and storage from these.");
        m_hcl.begin(R"(resource "aws_autoscaling_group_tag" )" + hclText(idOf(pool)));
        writeMap("for_each", tags);
        m_hcl.attributes({{"autoscaling_group_name",
                           "aws_eks_node_group." + idOf(pool) + ".resources[0].autoscaling_groups[0].name"}});
        m_hcl.block("tag", {{"key", "each.key"}, {"value", "each.value"}, {"propagate_at_launch", "false"}});
        m_hcl.end();
    }

    void writeAks(const CloudPool& pool)
    {
        QStringList zones;
        for (const QString& zone : pool.zones)
            zones.append(zone.section(u'-', -1));
        zones.removeAll("0");
        QStringList taints;
        for (const Taint& taint : pool.taints + impliedTaints(pool.source))
            taints.append(taint.key + u'=' + taint.value + u':' + formatEffect(taint.effect));
        Attributes all{{"name", hclText(pool.name)},
                       {"kubernetes_cluster_id", variable("aks_cluster", "The AKS cluster's ID")},
                       {"vm_size", instanceOf(pool)},
                       {"auto_scaling_enabled", "true"},
                       {"min_count", QString::number(pool.min)},
                       {"node_count", QString::number(pool.desired)},
                       {"max_count", QString::number(pool.max)},
                       {"max_pods", QString::number(pool.maxPods)},
                       {"os_disk_size_gb", QString::number(pool.diskGibibytes)}};
        if (pool.source.purchase.hasEphemeralDisk)
            all.append({"os_disk_type", hclText("Ephemeral")});
        if (pool.source.placement.labels.value("kubernetes.azure.com/mode") == u"system")
            all.append({"mode", hclText("System")});
        if (!zones.isEmpty())
            all.append({"zones", hclList(zones)});
        if (!taints.isEmpty())
            all.append({"node_taints", hclList(taints)});
        if (pool.source.kubelet().os == NodeOs::Windows)
            all.append({"os_type", hclText("Windows")});
        if (pool.isSpot)
            all += Attributes{
                {"priority", hclText("Spot")}, {"eviction_policy", hclText("Delete")}, {"spot_max_price", "-1"}};
        m_hcl.begin(R"(resource "azurerm_kubernetes_cluster_node_pool" )" + hclText(idOf(pool)));
        m_hcl.attributes(all);
        writeMap("node_labels", pool.labels);
        leaveToAutoscaler("node_count");
        m_hcl.end();
    }

    HclWriter m_hcl;
    QMap<QString, Attributes> m_variables;
};

} // namespace

ExportFiles exportTerraform(const Evaluation& /*evaluation*/, const ExportOptions& options)
{
    const CloudPools all = cloudPoolsOf(*options.proposal);
    return {{"node-pools.tf", TerraformWriter().textOf(all, *options.proposal), all.warnings}};
}

} // namespace nodefit
