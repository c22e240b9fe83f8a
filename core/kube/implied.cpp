#include "core/kube/implied.h"
#include "core/model/plan.h"
#include <QHash>
#include <QRegularExpression>

namespace nodefit {

namespace {

const QString aksSpotKey = QStringLiteral("kubernetes.azure.com/scalesetpriority");

bool offersGpus(const Pool& pool)
{
    return pool.size()[Resource::Gpus] > 0 || pool.kubelet().allocatable[Resource::Gpus] > 0;
}

void addGkeLabels(Labels& labels, const Pool& pool)
{
    static const QHash<QString, QString> accelerators{
        {"NVIDIA L4", "nvidia-l4"}, {"NVIDIA A100", "nvidia-tesla-a100"}, {"NVIDIA A100 80GB", "nvidia-a100-80gb"}};
    if (pool.purchase.buy == Buy::Spot) {
        labels.insert(purchaseLabel(pool), "true");
        labels.insert("cloud.google.com/gke-provisioning", "spot");
    }
    if (const Machine* machine = pool.machine()) {
        labels.insert("cloud.google.com/machine-family", machine->family);
        if (accelerators.contains(machine->gpuModel))
            labels.insert("cloud.google.com/gke-accelerator", accelerators[machine->gpuModel]);
    }
}

void addEksLabels(Labels& labels, const Pool& pool)
{
    const bool isSpot = pool.purchase.buy == Buy::Spot;
    if (pool.kubelet().nodeGroup == NodeGroupKind::Managed)
        labels.insert(purchaseLabel(pool), isSpot ? QString("SPOT") : QString("ON_DEMAND"));
    else if (pool.kubelet().nodeGroup == NodeGroupKind::Karpenter)
        labels.insert(purchaseLabel(pool), isSpot ? QString("spot") : QString("on-demand"));
}

void addAksLabels(Labels& labels, const Pool& pool)
{
    if (pool.purchase.buy == Buy::Spot) {
        labels.insert("kubernetes.azure.com/priority", "spot");
        labels.insert(aksSpotKey, "spot");
    }
    if (offersGpus(pool) && !(pool.machine() && pool.machine()->gpuModel.startsWith(u"AMD")))
        labels.insert("kubernetes.azure.com/accelerator", "nvidia");
    if (!pool.placement.pool.isEmpty() && pool.placement.poolLabel.isEmpty())
        labels.insert("agentpool", pool.placement.pool);
}

} // namespace

QString architectureOf(const Pool& pool)
{
    return pool.placement.labels.value(architectureLabel,
                                       pool.machine() ? pool.machine()->architecture : QString("amd64"));
}

Labels impliedLabels(const Pool& pool)
{
    Labels labels{{osLabel, pool.kubelet().os == NodeOs::Windows ? QString("windows") : QString("linux")},
                  {architectureLabel, architectureOf(pool)}};
    const QStringList& zones = pool.placement.zones;
    if (!pool.hardware.instance.isEmpty())
        labels.insert(instanceLabel, pool.hardware.instance);
    if (const QString key = pool.poolSelector(); !key.isEmpty())
        labels.insert(key, pool.placement.pool);
    if (zones.size() == 1)
        labels.insert(zoneLabel, zones.first());
    if (const QString region = cloudOf(pool.platform()) ? pool.region() : QString(); !region.isEmpty())
        labels.insert(regionLabel, region);
    if (pool.platform() == Platform::Gke)
        addGkeLabels(labels, pool);
    else if (pool.platform() == Platform::Eks)
        addEksLabels(labels, pool);
    else if (pool.platform() == Platform::Aks)
        addAksLabels(labels, pool);
    labels.removeIf([&](Labels::iterator label) { return pool.placement.labels.contains(label.key()); });
    return labels;
}

QList<Taint> impliedTaints(const Pool& pool)
{
    QList<Taint> taints;
    if (!pool.placement.hasImpliedTaints)
        return taints;
    if (pool.platform() == Platform::Gke && offersGpus(pool) &&
        (pool.hardware.gpuResource.isEmpty() || pool.hardware.gpuResource == usualGpuResource))
        taints.append({usualGpuResource, "present"});
    if (pool.platform() == Platform::Gke && architectureOf(pool) == u"arm64")
        taints.append({architectureLabel, "arm64"});
    if (pool.platform() == Platform::Aks && pool.purchase.buy == Buy::Spot)
        taints.append({aksSpotKey, "spot"});
    taints.removeIf([&](const Taint& implied) {
        return std::ranges::any_of(pool.placement.taints, [&](const Taint& own) {
            return own.key == implied.key && own.effect == implied.effect;
        });
    });
    return taints;
}

QString purchaseLabel(const Pool& pool)
{
    if (pool.platform() == Platform::Eks)
        return pool.kubelet().nodeGroup == NodeGroupKind::Karpenter ? QString("karpenter.sh/capacity-type")
                                                                    : QString("eks.amazonaws.com/capacityType");
    return pool.platform() == Platform::Gke   ? QString("cloud.google.com/gke-spot")
           : pool.platform() == Platform::Aks ? aksSpotKey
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

QStringList labelsOfUnknownValue(const Pool& pool)
{
    static const QStringList anywhere{hostnameLabel};
    static const QStringList inClouds{hostnameLabel, instanceLabel, zoneLabel, regionLabel};
    if (!cloudOf(pool.platform()))
        return anywhere;
    QStringList keys = inClouds;
    keys.removeIf([&](const QString& key) { return pool.placement.missingLabels.contains(key); });
    if (pool.placement.pool.isEmpty() && pool.kubelet().nodeGroup != NodeGroupKind::SelfManaged)
        keys.append(pool.usualPoolLabel());
    if (pool.platform() == Platform::Gke && offersGpus(pool))
        keys.append("cloud.google.com/gke-accelerator");
    return keys;
}

bool isLabelSetByHand(const QString& key)
{
    static const QRegularExpression system(
        R"((kubernetes\.io|k8s\.io|k8s\.aws|google\.com|gke\.io|amazonaws\.com|aws\.com|azure\.com|eksctl\.io|karpenter\.sh|nvidia\.com|amd\.com|k3s\.io)/)");
    return !key.contains(system) || key.startsWith(u"node-role.") || key == architectureLabel || key == osLabel;
}

bool isControlPlane(const Pool& pool)
{
    return pool.placement.labels.contains("node-role.kubernetes.io/control-plane") ||
           pool.placement.labels.contains("node-role.kubernetes.io/master");
}

bool isSystemPool(const Pool& pool)
{
    return isControlPlane(pool) || pool.placement.labels.value("kubernetes.azure.com/mode") == u"system" ||
           std::ranges::count(pool.placement.taints, QString("CriticalAddonsOnly"), &Taint::key) > 0;
}

bool isLabelSettable(const QString& key)
{
    static const QRegularExpression ofOwner(
        R"(^(node\.kubernetes\.io/(lifecycle|role|purpose)|k8s\.amazonaws\.com/.*|nvidia\.com/(gpu\.present|.*config))$)");
    static const QStringList ofAks{"agentpool", "storageprofile", "storagetier", "accelerator"};
    return key.contains(ofOwner) || (isLabelSetByHand(key) && !key.contains(u"kubernetes.io/") && !ofAks.contains(key));
}

QStringList instancesNamedBy(const Constraints& constraints)
{
    const auto namedIn = [](const SelectorTerm& term) {
        QStringList instances;
        for (const Requirement& requirement : term) {
            if (requirement.op == Requirement::Operator::In && currentLabelKey(requirement.key) == instanceLabel)
                instances += requirement.values;
        }
        return instances;
    };
    const QStringList selected = namedIn(constraints.selector);
    return selected.isEmpty() ? namedIn(constraints.requirements()) : selected;
}

bool isOnAllUserNodes(const QString& labelKey)
{
    return labelKey.endsWith(u"node-purpose") || labelKey.endsWith(u"/os");
}

} // namespace nodefit
