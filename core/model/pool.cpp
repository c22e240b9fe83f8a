#include "core/model/pool.h"
#include <QRegularExpression>

namespace nodefit {

namespace {

template <class Agent>
const Agent& agentOrBlank(const Pool& pool)
{
    static const Agent blank;
    return std::holds_alternative<Agent>(pool.agent) ? std::get<Agent>(pool.agent) : blank;
}

} // namespace

void Pool::setPlatform(Platform platform)
{
    Kubelet changed = kubelet();
    changed.platform = platform;
    if (platform == Platform::Nomad)
        agent = NomadClient(client());
    else
        agent = changed;
}

const Kubelet& Pool::kubelet() const
{
    return agentOrBlank<Kubelet>(*this);
}

const NomadClient& Pool::client() const
{
    return agentOrBlank<NomadClient>(*this);
}

PartialResources Pool::size() const
{
    PartialResources figures = hardware.advertised;
    const Machine* known = machine();
    if (!known)
        return figures;
    const auto fill = [&](Resource resource, qint64 amount) { figures[resource] = figures[resource].value_or(amount); };
    fill(Resource::Memory, known->memory.value);
    fill(Resource::Gpus, known->gpus);
    if (scheduler() == Scheduler::Nomad)
        fill(Resource::Cores, known->cpu.value / milliPerCore);
    if (scheduler() == Scheduler::Kubernetes)
        fill(Resource::Cpu, known->cpu.value);
    else if (known->coreMhz)
        fill(Resource::Mhz, known->cpu.value / milliPerCore * *known->coreMhz);
    return figures;
}

Bytes Pool::memory() const
{
    const std::optional<qint64> given = hardware.advertised[Resource::Memory];
    return Bytes(given ? *given : size()[Resource::Memory].value_or(0));
}

QString Pool::region() const
{
    // us-west-2a, us-central1-a and eastus2-1 are in us-west-2, us-central1 and eastus2.
    static const QRegularExpression form(R"(^([a-z-]+\d+)-?[a-z]$|^([a-z]+\d*)-\d$)");
    if (placement.labels.contains(regionLabel) || placement.zones.isEmpty())
        return placement.labels.value(regionLabel);
    const QRegularExpressionMatch parts = form.match(placement.zones.first());
    return parts.captured(1) + parts.captured(2);
}

QString Pool::purpose() const
{
    for (const auto& [key, value] : placement.labels.asKeyValueRange()) {
        if (key.endsWith(u"/node-purpose"))
            return value;
    }
    for (const Taint& taint : placement.taints) {
        if (taint.key.startsWith(u"hub.jupyter.org"))
            return taint.value;
    }
    return {};
}

QString Pool::poolSelector() const
{
    if (placement.pool.isEmpty() || !placement.poolLabel.isEmpty())
        return placement.pool.isEmpty() ? QString() : placement.poolLabel;
    return usualPoolLabel();
}

QString Pool::usualPoolLabel() const
{
    constexpr std::array labels{"eks.amazonaws.com/nodegroup", "cloud.google.com/gke-nodepool",
                                "kubernetes.azure.com/agentpool"};
    if (platform() == Platform::Eks && kubelet().nodeGroup == NodeGroupKind::Karpenter)
        return karpenterLabel;
    const std::optional<Cloud> cloud = cloudOf(platform());
    return cloud ? QString::fromLatin1(labels[size_t(*cloud)]) : QString();
}

Platform platformOf(Cloud cloud)
{
    constexpr std::array platforms{Platform::Eks, Platform::Gke, Platform::Aks};
    return platforms[size_t(cloud)];
}

std::optional<Cloud> cloudOf(Platform platform)
{
    const auto* found = std::ranges::find(allClouds, platform, platformOf);
    return found == allClouds.end() ? std::nullopt : std::optional(*found);
}

Pool nodeOf(const Machine& machine, Scheduler scheduler)
{
    Pool pool{machine.name, {machine.name}};
    if (!pool.machine())
        pool.hardware.added = {std::make_shared<const Machine>(machine)};
    pool.setPlatform(scheduler == Scheduler::Nomad ? Platform::Nomad : platformOf(machine.cloud));
    return pool;
}

std::optional<Cloud> cloudOfNode(const Pool& node)
{
    return node.machine() ? node.machine()->cloud : cloudOf(node.platform());
}

} // namespace nodefit
