#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/import/readers.h"
#include "core/kube/implied.h"
#include "core/kube/matching.h"
#include "core/kube/quantity.h"
#include "core/model/constraintobjects.h"
#include "core/model/labelsyntax.h"
#include "core/planfile/codecs.h"
#include "core/units/recordnumber.h"

#include <QRegularExpression>

namespace nodefit {
namespace {

using enum Resource;

Platform platformOfNode(const YamlNode& node)
{
    const QString& version = node[u"status"][u"nodeInfo"][u"kubeletVersion"].text;
    for (const YamlNode& label : node[u"metadata"][u"labels"].children) {
        if (label.key.startsWith(u"cloud.google.com/gke-"))
            return Platform::Gke;
        if (label.key.startsWith(u"eks.amazonaws.com/") || label.key.startsWith(u"alpha.eksctl.io/") ||
            label.key.startsWith(u"karpenter.k8s.aws/"))
            return Platform::Eks;
        if (label.key.startsWith(u"kubernetes.azure.com/"))
            return Platform::Aks;
    }
    return version.contains(u"-eks") ? Platform::Eks : Platform::Kubernetes;
}

void readPool(Pool& host, const YamlNode& node)
{
    static const QStringList poolLabels{"cloud.google.com/gke-nodepool",
                                        "eks.amazonaws.com/nodegroup",
                                        "kubernetes.azure.com/agentpool",
                                        "alpha.eksctl.io/nodegroup-name",
                                        "karpenter.sh/nodepool",
                                        "kops.k8s.io/instancegroup",
                                        "agentpool"};
    for (const QString& label : poolLabels) {
        host.placement.pool = node[u"metadata"][u"labels"][label].text;
        if (host.placement.pool.isEmpty())
            continue;
        if (host.poolSelector() != label)
            host.placement.poolLabel = label;
        return;
    }
    // Its static pods would otherwise be taken for the daemons of workers of its size.
    if (isControlPlane({.placement = {.labels = labelsIn(node[u"metadata"][u"labels"])}}))
        host.placement.pool = "control-plane";
}

/// Memory is fitted in powers of two or one and a half times those, of which the kernel keeps up to 7%.
std::optional<qint64> probableMemory(std::optional<qint64> capacity)
{
    for (qint64 power = gibibyte; capacity && power <= mebibyte * gibibyte; power *= 2) {
        for (const qint64 size : {power, power + power / 2}) {
            if (size >= *capacity)
                return size - *capacity <= size / 14 ? size : capacity;
        }
    }
    return capacity;
}

/// A GPU that is shared by time is offered once for each pod that may use it.
qint64 sharersOfEachGpu(const YamlNode& labels)
{
    return std::max({1LL, labels[u"cloud.google.com/gke-max-shared-clients-per-gpu"].text.toLongLong(),
                     labels[u"nvidia.com/gpu.replicas"].text.toLongLong()});
}

/// The catalogue's size, unless the node is plainly not that machine.
void readSize(Pool& host, const PartialResources& capacity, const YamlNode& labels)
{
    const Machine* machine = host.machine();
    const bool isAsSold = machine && machine->memory.value >= capacity[Memory].value_or(0);
    host.hardware.advertised[Cpu] = capacity[Cpu];
    host.hardware.advertised[Memory] = isAsSold ? machine->memory.value : probableMemory(capacity[Memory]);
    if (capacity[Gpus].value_or(0) > 0)
        host.hardware.advertised[Gpus] = std::max<qint64>(1, *capacity[Gpus] / sharersOfEachGpu(labels));
    else if (machine && machine->gpus > 0)
        std::get<Kubelet>(host.agent).allocatable[Gpus] = 0; // Without their driver, pods cannot have them.
}

Buy buyOf(const Labels& labels)
{
    static const Labels ofSpot{{"cloud.google.com/gke-spot", "true"},
                               {"cloud.google.com/gke-preemptible", "true"},
                               {"eks.amazonaws.com/capacityType", "SPOT"},
                               {"karpenter.sh/capacity-type", "spot"},
                               {"kubernetes.azure.com/scalesetpriority", "spot"},
                               {"kubernetes.azure.com/priority", "spot"}};
    return std::ranges::any_of(ofSpot.keys(), [&](const QString& key) { return labels.value(key) == ofSpot[key]; })
               ? Buy::Spot
               : Buy::OnDemand;
}

void readKubeletKind(Kubelet& kubelet, const Labels& labels, const YamlNode& info)
{
    const QString& osImage = info[u"osImage"].text;
    if (kubelet.platform == Platform::Eks && !labels.contains("eks.amazonaws.com/nodegroup"))
        kubelet.nodeGroup =
            labels.contains("karpenter.sh/nodepool") ? NodeGroupKind::Karpenter : NodeGroupKind::SelfManaged;
    if (labels.value(osLabel) == u"windows")
        kubelet.os = NodeOs::Windows;
    else if (labels.value("eks.amazonaws.com/compute-type") == u"auto" || osImage.contains(u"EKS Auto"))
        kubelet.os = NodeOs::AutoMode;
    else if (labels.contains("node.openshift.io/os_id") || osImage.startsWith(u"Red Hat Enterprise Linux CoreOS"))
        kubelet.os = NodeOs::OpenShift;
    else if (info[u"kubeletVersion"].text.contains(u"+k3s"))
        kubelet.os = NodeOs::K3s;
    else if (osImage.startsWith(u"Bottlerocket"))
        kubelet.os = NodeOs::Bottlerocket;
    else if (osImage.startsWith(u"Ubuntu") && kubelet.platform == Platform::Gke) // Elsewhere it changes nothing.
        kubelet.os = NodeOs::Ubuntu;
}

void readPlacement(Pool& host, const YamlNode& node, Inventory& inventory)
{
    Placement& placement = host.placement;
    const Labels labels = labelsIn(node[u"metadata"][u"labels"]);
    for (const auto& [key, value] : labels.asKeyValueRange()) {
        if (currentLabelKey(key) == zoneLabel)
            placement.zones = value.isEmpty() ? QStringList() : QStringList{value};
        else
            placement.labels.insert(currentLabelKey(key), value);
    }
    for (const YamlNode& object : node[u"spec"][u"taints"].children) {
        if (const Taint taint = taintIn(object); !isPassingTaint(taint.key))
            placement.taints.append(taint);
        else if (taint.repels())
            inventory.addNote(
                Tr::tr("Some nodes take no pods just now, by the taint %1. They count as running all the same.")
                    .arg(taint.key));
    }
    std::ranges::sort(placement.taints, {}, formatTaint);
    host.purchase.buy = buyOf(placement.labels);
    host.purchase.hasEphemeralDisk = placement.labels.value("kubernetes.azure.com/storageprofile") == u"ephemeral";
    readKubeletKind(std::get<Kubelet>(host.agent), placement.labels, node[u"status"][u"nodeInfo"]);
}

} // namespace

bool readKubernetesNode(const DumpRecord& record, Inventory& inventory)
{
    const YamlNode& node = record.fields;
    const YamlNode& status = node[u"status"];
    if (node[u"kind"].text != u"Node" && !(record.mayBe(u"Node") && status.find(u"allocatable")))
        return false;
    Pool host{.name = node[u"metadata"][u"name"].text.left(200),
              .hardware = {instanceIn(node[u"metadata"][u"labels"])},
              .agent = Kubelet{platformOfNode(node),
                               {kubernetesAmounts(status[u"allocatable"], Rounding::Down), Source::Measured}}};

    if (!host.kubelet().allocatable[Cpu] || !host.kubelet().allocatable[Memory] || !host.kubelet().allocatable[Pods])
        throw InputError(
            Tr::tr("the node %1 has no allocatable CPU, memory and pods; is the file cut short?").arg(cited(host.name)),
            node.line);

    readPool(host, node);
    readSize(host,
             status.find(u"capacity") ? kubernetesAmounts(status[u"capacity"], Rounding::Down)
                                      : PartialResources(host.kubelet().allocatable),
             node[u"metadata"][u"labels"]);
    if (host.hardware.advertised[Gpus])
        std::get<Kubelet>(host.agent).allocatable[Gpus] = host.kubelet().allocatable[Gpus].value_or(0);
    host.hardware.gpuResource = gpuResourceIn(status[u"allocatable"]);
    checkImported(host, node.line);
    readPlacement(host, node, inventory);
    inventory.hosts.insert(host.name, host);
    return true;
}

bool readCsiNode(const DumpRecord& record, Inventory& inventory)
{
    const YamlNode& spec = record.fields[u"spec"];
    if (record.fields[u"kind"].text != u"CSINode" && !(record.mayBe(u"CSINode") && spec.find(u"drivers")))
        return false;
    // Which driver a pod's volumes use is not known, so the lowest limit holds.
    const QString& host = record.fields[u"metadata"][u"name"].text;
    for (const YamlNode& driver : spec[u"drivers"].children) {
        if (const std::optional<qint64> count = positiveIn(driver[u"allocatable"][u"count"]);
            count && count <= largestAmount(Volumes))
            inventory.volumeLimits[host] = std::min(*count, inventory.volumeLimits.value(host, unlimited));
    }
    return true;
}

} // namespace nodefit
