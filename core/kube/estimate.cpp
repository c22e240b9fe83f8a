#include "core/kube/estimate.h"

#include "core/kube/implied.h"

#include <QRegularExpression>
#include <map>

namespace nodefit {
namespace {

constexpr qint64 evictionMib = 100;

/// A marginal rate, in ten-thousandths, on what lies below `upTo`.
struct Tier {
    qint64 upTo;
    qint64 rate;
};

qint64 tiered(qint64 amount, std::initializer_list<Tier> tiers, Rounding rounding)
{
    qint64 sum = 0;
    qint64 below = 0;
    for (const Tier& tier : tiers) {
        sum += (std::clamp(amount, below, tier.upTo) - below) * tier.rate;
        below = tier.upTo;
    }
    return scaled(sum, 1, 10'000, rounding);
}

/// GKE's documents step at whole GiB, but its nodes at thousands of MiB.
qint64 tieredMib(qint64 memoryMib, qint64 step)
{
    return tiered(memoryMib,
                  {{4 * step, 2500}, {8 * step, 2000}, {16 * step, 1000}, {128 * step, 600}, {unlimited, 200}},
                  Rounding::Down);
}

bool hasGpus(const Pool& node)
{
    return node.size()[Resource::Gpus] > 0;
}

/// Machines with the cards from before 2020 lose no more than those without any.
bool hasRecentGpus(const Pool& node)
{
    static const QRegularExpression early(R"(\b(K80|M60|V100|T4)\b)");
    return hasGpus(node) && !(node.machine() && node.machine()->gpuModel.contains(early));
}

qint64 reservedCpu(const Pool& node, qint64 milli, ReservationRule rule, RangeEnd end)
{
    if (node.platform() == Platform::Aks)
        return tiered(milli, {{1000, 600}, {2000, 400}, {4000, 200}, {unlimited, 100}}, Rounding::Up);
    const qint64 stepped = tiered(milli, {{1000, 600}, {2000, 100}, {4000, 50}, {unlimited, 25}}, Rounding::Up);
    if (node.kubelet().os == NodeOs::AutoMode)
        return stepped + 150;
    // Vendors' images for large GPU machines tune the kubelet to keep more.
    if (node.platform() == Platform::Eks && hasGpus(node) && end == RangeEnd::Low)
        return std::max(stepped, scaled(milli, 8, 1000, Rounding::Up));
    if (node.platform() != Platform::Gke)
        return stepped;
    const bool sharesCores = node.machine() && node.machine()->cloud == Cloud::Gcp && node.machine()->isBurstable();
    if (sharesCores)
        return 1060;
    return rule == ReservationRule::PerPod ? std::min<qint64>(stepped, 1000) : stepped;
}

/// The fewest and the most pods that the addresses of an AWS machine may allow.
/// Of a type that the catalogue lacks, the range among its types with as many CPUs.
std::pair<qint64, qint64> addressRange(const Pool& node, Millicores cpu)
{
    if (const Machine* known = node.machine(); known && known->addressPods)
        return {*known->addressPods, *known->addressPods};
    std::map<Millicores, std::pair<qint64, qint64>> ranges;
    for (const Machine& machine : catalogue()) {
        if (!machine.addressPods || machine.isBurstable())
            continue;
        auto& [min, max] = ranges.try_emplace(machine.cpu, unlimited, 0).first->second;
        min = std::min(min, *machine.addressPods);
        max = std::max(max, *machine.addressPods);
    }
    const auto found = ranges.lower_bound(cpu);
    return found == ranges.end() ? ranges.rbegin()->second : found->second;
}

/// What AWS recommends, and a managed group does not go beyond.
qint64 managedPodCap(Millicores cpu)
{
    return cpu.value > 30 * milliPerCore ? 250 : kubeletPodLimit;
}

std::optional<qint64> statedPodLimit(const Pool& node)
{
    const std::optional<qint64> measured = node.kubelet().allocatable[Resource::Pods];
    return measured ? measured : node.kubelet().maxPods;
}

qint64 podLimit(const Pool& node, Millicores cpu, RangeEnd end)
{
    if (const std::optional<qint64> stated = statedPodLimit(node))
        return *stated;
    if (node.platform() != Platform::Eks)
        return node.platform() == Platform::Aks ? 250 : kubeletPodLimit; // AKS's default network is CNI Overlay.
    const auto [fewest, most] = addressRange(node, cpu);
    const qint64 addresses = end == RangeEnd::Low ? fewest : most;
    if (node.kubelet().os == NodeOs::AutoMode)
        return std::min(addresses - 2, kubeletPodLimit);
    // Each address becomes a prefix of 16, but for the two pods on the host's network.
    if (node.kubelet().prefixDelegation)
        return std::min((addresses - 2) * 16 + 2, managedPodCap(cpu));
    return node.kubelet().nodeGroup == NodeGroupKind::Managed ? std::min(addresses, managedPodCap(cpu)) : addresses;
}

/// Amazon's images reserve for as many pods as have addresses, and some tools for the pod limit instead.
qint64 podsReservedOnEks(const Pool& node, Millicores cpu, qint64 pods, RangeEnd end)
{
    const Kubelet& kubelet = node.kubelet();
    const auto [fewest, most] = addressRange(node, cpu);
    if (kubelet.reservedPods)
        return *kubelet.reservedPods;
    if (kubelet.os == NodeOs::AutoMode)
        return pods;
    if (end == RangeEnd::High)
        return std::min(fewest, pods);
    if (kubelet.os != NodeOs::Bottlerocket)
        return most;
    // Bottlerocket goes by its pod limit, which a managed group may set to the cap even on a small machine.
    const bool mayBeCap = kubelet.nodeGroup == NodeGroupKind::Managed && !statedPodLimit(node);
    return std::max({most, pods, mayBeCap ? managedPodCap(cpu) : 0});
}

qint64 reservedMib(const Pool& node, Millicores cpu, qint64 pods, ReservationRule rule, RangeEnd end)
{
    const qint64 memory = node.memory().value / mebibyte;
    const bool perPod = rule == ReservationRule::PerPod;
    const NodeOs os = node.kubelet().os;
    const qint64 windows = os == NodeOs::Windows ? 2048 : 0;
    if (node.platform() == Platform::Eks)
        return 255 + 11 * podsReservedOnEks(node, cpu, pods, end) + evictionMib + windows +
               (os == NodeOs::AutoMode ? 75 : 0);
    if (node.platform() == Platform::Aks) {
        const qint64 reservedFor = end == RangeEnd::High && !statedPodLimit(node) ? 30 : pods; // Azure CNI's default.
        return perPod ? std::min(20 * reservedFor + 50, memory / 4) + evictionMib + windows
                      : tieredMib(memory, 1024) + std::max<qint64>(750, windows);
    }
    const qint64 stepped = memory < 1024 ? 255 : tieredMib(memory, 1000);
    const qint64 base = os == NodeOs::Ubuntu ? 700 : 500;
    return (perPod ? std::min(stepped, 15 * pods + base) : stepped) + evictionMib + windows;
}

/// Huge pages are cut from the memory that ordinary pods could have had.
qint64 hugePageBytes(const Pool& node)
{
    qint64 bytes = 0;
    for (const auto& [resource, amount] : node.kubelet().allocatable.others())
        bytes = std::min(node.memory().value, bytes + (isCountedInBytes(resource) ? amount.value_or(0) : 0));
    return bytes;
}

/// Karpenter starts a type that it has not seen yet only if the pod fits what this leaves.
Bytes karpenterOverhead(const Pool& node)
{
    const qint64 memory = node.memory().value / mebibyte;
    const qint64 firmware = node.platform() == Platform::Eks && architectureOf(node) == u"arm64" ? 64 : 0;
    return Bytes(std::min(memory, firmware + scaled(memory - firmware, 75, 1000, Rounding::Up)) * mebibyte);
}

/// OpenShift sizes its reservation by the machine from 4.21, and had a fixed one before. k3s reserves nothing.
Estimate estimateOfDistribution(const Pool& node, RangeEnd end)
{
    const qint64 cpu = node.size()[Resource::Cpu].value_or(0);
    const bool isOpenShift = node.kubelet().os == NodeOs::OpenShift;
    Estimate estimate{.pods = statedPodLimit(node).value_or(isOpenShift ? 250 : kubeletPodLimit),
                      .kernel = kernelShare(cloudOfNode(node).value_or(Cloud::Gcp), node, end)};
    qint64 reservedCpu = 0;
    qint64 reserved = 0;
    if (isOpenShift) {
        const qint64 gibibytes = end == RangeEnd::High ? 0 : node.memory().value / gibibyte;
        const qint64 hundredths =
            gibibytes > 128 ? 772 + 2 * (gibibytes - 120) : 100 + 6 * std::max<qint64>(0, gibibytes - 8);
        reserved = (hundredths + 50) / 100 * gibibyte + evictionMib * mebibyte;
        reservedCpu =
            std::max<qint64>(500, end == RangeEnd::High ? 0 : 48 + scaled(cpu, 12, milliPerCore, Rounding::Up));
    }
    estimate.reserved = Bytes(reserved + hugePageBytes(node));
    estimate.cpu = Millicores(std::max<qint64>(0, cpu - reservedCpu));
    estimate.memory = Bytes(std::max<qint64>(0, node.memory().value - estimate.kernel.value - estimate.reserved.value));
    return estimate;
}

Estimate estimateUnder(ReservationRule rule, const Pool& node, Cloud cloud, RangeEnd end)
{
    const Millicores cpu(node.size()[Resource::Cpu].value_or(0));
    Estimate estimate{.pods = podLimit(node, cpu, end), .kernel = kernelShare(cloud, node, end)};
    estimate.isKarpenters =
        node.isKarpenter() && cloud != Cloud::Gcp && !node.isMeasured() && karpenterOverhead(node) > estimate.kernel;
    if (estimate.isKarpenters)
        estimate.kernel = karpenterOverhead(node);
    estimate.reserved = Bytes(reservedMib(node, cpu, estimate.pods, rule, end) * mebibyte + hugePageBytes(node));
    estimate.cpu = Millicores(std::max<qint64>(0, cpu.value - reservedCpu(node, cpu.value, rule, end)));
    estimate.memory = Bytes(std::max<qint64>(0, node.memory().value - estimate.kernel.value - estimate.reserved.value));
    estimate.rule = cloud == Cloud::Aws ? std::nullopt : std::optional(rule);
    return estimate;
}

} // namespace

QString distributionOf(const Pool& node)
{
    const NodeOs os = node.kubelet().os;
    return os == NodeOs::AutoMode && node.platform() == Platform::Eks ? QString("EKS Auto Mode")
           : os == NodeOs::OpenShift                                  ? QString("OpenShift")
           : os == NodeOs::K3s                                        ? QString("k3s")
                                                                      : QString();
}

std::optional<Estimate> estimateOf(const Pool& node, RangeEnd end)
{
    if (node.kubelet().os > NodeOs::AutoMode)
        return estimateOfDistribution(node, end);
    const std::optional<Cloud> cloud = cloudOf(node.platform());
    if (!cloud)
        return {};
    if (node.kubelet().rule || cloud == Cloud::Aws)
        return estimateUnder(node.kubelet().rule.value_or(ReservationRule::Tiered), node, *cloud, end);
    const Estimate byMemory = estimateUnder(ReservationRule::Tiered, node, *cloud, end);
    const Estimate byPods = estimateUnder(ReservationRule::PerPod, node, *cloud, end);
    return (end == RangeEnd::Low ? byPods.memory < byMemory.memory : byPods.memory >= byMemory.memory) ? byPods
                                                                                                       : byMemory;
}

Bytes kernelShare(Cloud cloud, const Pool& node, RangeEnd end)
{
    const qint64 memory = node.memory().value / mebibyte;
    const auto perMille = [&](qint64 rate) { return scaled(memory, rate, 1000, Rounding::Up); };
    qint64 kept = 0;
    if (cloud == Cloud::Azure && node.kubelet().os == NodeOs::Windows) {
        kept = end == RangeEnd::Low ? 16 : 0; // Windows reports all of it, and reserves for itself instead.
    } else if (end == RangeEnd::High) {
        kept = perMille(14); // The table of pages alone takes about this.
    } else if (cloud == Cloud::Aws) {
        // The hypervisor's part grows with the processors, Arm's too, and with the devices that are passed through.
        const qint64 cpus = node.size()[Resource::Cpu].value_or(node.machine() ? node.machine()->cpu.value : 0);
        kept = perMille(26) + 230 + scaled(cpus, hasRecentGpus(node) ? 128 : 64, milliPerCore, Rounding::Up);
    } else {
        kept = perMille(20) + 160 + (hasGpus(node) ? std::min<qint64>(perMille(21), 1024) : 0);
    }
    return Bytes(node.memory().value - std::max<qint64>(0, memory - kept) * mebibyte);
}

Resources usualDaemons(Platform platform)
{
    struct Usual {
        qint64 milli;
        qint64 mebibytes;
        qint64 pods;
    };
    constexpr std::array byCloud{Usual{225, 328, 5}, Usual{472, 774, 12}, Usual{350, 470, 7}}; // EKS, GKE, AKS.
    Resources amounts;
    if (const std::optional<Cloud> cloud = cloudOf(platform)) {
        const Usual& usual = byCloud[size_t(*cloud)];
        amounts.set(Millicores(usual.milli));
        amounts.set(Bytes(usual.mebibytes * mebibyte));
        amounts[Resource::Pods] = usual.pods;
    }
    return amounts;
}

} // namespace nodefit
