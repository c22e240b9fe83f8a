#include "core/kube/implied.h"
#include "core/model/plan.h"
#include <QHash>
#include <QRegularExpression>

namespace nodefit {

namespace {

const QString aksSpotKey = QStringLiteral("kubernetes.azure.com/scalesetpriority");

bool offersGpus(const Pool& node)
{
    return node.size()[Resource::Gpus] > 0 || node.kubelet().allocatable[Resource::Gpus] > 0;
}

QString architectureOf(const Pool& node)
{
    return node.placement.labels.value(architectureLabel,
                                       node.machine() ? node.machine()->architecture : QString("amd64"));
}

void addGkeLabels(Labels& labels, const Pool& node)
{
    static const QHash<QString, QString> accelerators{
        {"NVIDIA L4", "nvidia-l4"}, {"NVIDIA A100", "nvidia-tesla-a100"}, {"NVIDIA A100 80GB", "nvidia-a100-80gb"}};
    if (node.purchase.buy == Buy::Spot) {
        labels.insert(purchaseLabel(node), "true");
        labels.insert("cloud.google.com/gke-provisioning", "spot");
    }
    if (const Machine* machine = node.machine()) {
        labels.insert("cloud.google.com/machine-family", machine->family);
        if (accelerators.contains(machine->gpuModel))
            labels.insert("cloud.google.com/gke-accelerator", accelerators[machine->gpuModel]);
    }
}

void addEksLabels(Labels& labels, const Pool& node)
{
    const bool isSpot = node.purchase.buy == Buy::Spot;
    if (node.kubelet().nodeGroup == NodeGroupKind::Managed)
        labels.insert(purchaseLabel(node), isSpot ? QString("SPOT") : QString("ON_DEMAND"));
    else if (node.kubelet().nodeGroup == NodeGroupKind::Karpenter)
        labels.insert(purchaseLabel(node), isSpot ? QString("spot") : QString("on-demand"));
}

void addAksLabels(Labels& labels, const Pool& node)
{
    if (node.purchase.buy == Buy::Spot) {
        labels.insert("kubernetes.azure.com/priority", "spot");
        labels.insert(aksSpotKey, "spot");
    }
    if (offersGpus(node) && !(node.machine() && node.machine()->gpuModel.startsWith(u"AMD")))
        labels.insert("kubernetes.azure.com/accelerator", "nvidia");
    if (!node.placement.pool.isEmpty() && node.placement.poolLabel.isEmpty())
        labels.insert("agentpool", node.placement.pool);
}

} // namespace

Labels impliedLabels(const Pool& node)
{
    Labels labels{{osLabel, node.kubelet().os == NodeOs::Windows ? QString("windows") : QString("linux")},
                  {architectureLabel, architectureOf(node)}};
    const QStringList& zones = node.placement.zones;
    if (!node.hardware.instance.isEmpty())
        labels.insert(instanceLabel, node.hardware.instance);
    if (const QString key = node.poolSelector(); !key.isEmpty())
        labels.insert(key, node.placement.pool);
    if (zones.size() == 1)
        labels.insert(zoneLabel, zones.first());
    if (const QString region = cloudOf(node.platform()) ? node.region() : QString(); !region.isEmpty())
        labels.insert(regionLabel, region);
    if (node.platform() == Platform::Gke)
        addGkeLabels(labels, node);
    else if (node.platform() == Platform::Eks)
        addEksLabels(labels, node);
    else if (node.platform() == Platform::Aks)
        addAksLabels(labels, node);
    labels.removeIf([&](Labels::iterator label) { return node.placement.labels.contains(label.key()); });
    return labels;
}

QList<Taint> impliedTaints(const Pool& node)
{
    QList<Taint> taints;
    if (!node.placement.hasImpliedTaints)
        return taints;
    if (node.platform() == Platform::Gke && offersGpus(node) &&
        (node.hardware.gpuResource.isEmpty() || node.hardware.gpuResource == usualGpuResource))
        taints.append({usualGpuResource, "present"});
    if (node.platform() == Platform::Gke && architectureOf(node) == u"arm64")
        taints.append({architectureLabel, "arm64"});
    if (node.platform() == Platform::Aks && node.purchase.buy == Buy::Spot)
        taints.append({aksSpotKey, "spot"});
    taints.removeIf([&](const Taint& implied) {
        return std::ranges::any_of(node.placement.taints, [&](const Taint& own) {
            return own.key == implied.key && own.effect == implied.effect;
        });
    });
    return taints;
}

QString purchaseLabel(const Pool& node)
{
    if (node.platform() == Platform::Eks)
        return node.kubelet().nodeGroup == NodeGroupKind::Karpenter ? QString("karpenter.sh/capacity-type")
                                                                    : QString("eks.amazonaws.com/capacityType");
    return node.platform() == Platform::Gke   ? QString("cloud.google.com/gke-spot")
           : node.platform() == Platform::Aks ? aksSpotKey
                                              : QString();
}

const QString& currentLabelKey(const QString& key)
{
    static const QHash<QString, QString> renamed{{"beta.kubernetes.io/arch", architectureLabel},
                                                 {"beta.kubernetes.io/os", osLabel},
                                                 {"beta.kubernetes.io/instance-type", instanceLabel},
                                                 {"failure-domain.beta.kubernetes.io/zone", zoneLabel},
                                                 {"failure-domain.beta.kubernetes.io/region", regionLabel}};
    const auto found = renamed.constFind(key);
    return found == renamed.cend() ? key : *found;
}

QStringList labelsOfUnknownValue(const Pool& node)
{
    static const QStringList anywhere{hostnameLabel};
    static const QStringList inClouds{hostnameLabel, instanceLabel, zoneLabel, regionLabel};
    if (!cloudOf(node.platform()))
        return anywhere;
    QStringList keys = inClouds;
    keys.removeIf([&](const QString& key) { return node.placement.missingLabels.contains(key); });
    if (node.placement.pool.isEmpty() && node.kubelet().nodeGroup != NodeGroupKind::SelfManaged)
        keys.append(node.usualPoolLabel());
    if (node.platform() == Platform::Gke && offersGpus(node))
        keys.append("cloud.google.com/gke-accelerator");
    return keys;
}

bool isLabelSetByHand(const QString& key)
{
    static const QRegularExpression system(
        R"((kubernetes\.io|k8s\.io|k8s\.aws|google\.com|gke\.io|amazonaws\.com|aws\.com|azure\.com|eksctl\.io|karpenter\.sh|nvidia\.com|amd\.com|k3s\.io)/)");
    return !key.contains(system) || key.startsWith(u"node-role.") || key == architectureLabel || key == osLabel;
}

bool isControlPlane(const Pool& node)
{
    return node.placement.labels.contains("node-role.kubernetes.io/control-plane") ||
           node.placement.labels.contains("node-role.kubernetes.io/master");
}

bool isLabelSettable(const QString& key)
{
    return isLabelSetByHand(key) && !key.contains(u"kubernetes.io/");
}

} // namespace nodefit
