#include "core/kube/bootdisk.h"

#include <ranges>

namespace nodefit {
namespace {

/// The thousandths of a boot disk that its image leaves to the file system.
qint64 fileSystemShare(Platform platform)
{
    return platform == Platform::Gke ? 943 : platform == Platform::Aks ? 968 : 1000;
}

} // namespace

std::optional<Bytes> bootDiskOf(const Pool& pool)
{
    if (pool.purchase.bootDisk || !cloudOf(pool.platform()))
        return pool.purchase.bootDisk;
    const std::optional<qint64> capacity = pool.hardware.advertised[Resource::Disk];
    const std::optional<qint64> allocatable = pool.kubelet().allocatable[Resource::Disk];
    if (capacity && allocatable)
        return Bytes(gibibyte * scaled(*capacity, 1000, fileSystemShare(pool.platform()) * gibibyte, Rounding::Up));
    if (capacity || allocatable)
        return bootDiskHolding(Bytes(*std::max(capacity, allocatable)), pool.platform());
    const qint64 cpus = pool.size()[Resource::Cpu].value_or(0) / milliPerCore;
    if (pool.platform() == Platform::Aks)
        return Bytes((cpus < 8 ? 128 : cpus < 16 ? 256 : cpus < 64 ? 512 : 1024) * gibibyte);
    return Bytes((pool.platform() == Platform::Gke                       ? 100
                  : pool.kubelet().nodeGroup == NodeGroupKind::Karpenter ? 20
                                                                         : 80) *
                 gibibyte);
}

Bytes bootDiskHolding(Bytes storage, Platform platform)
{
    const auto sizes = std::views::iota(qint64(1), million);
    return Bytes(gibibyte * *std::ranges::partition_point(sizes, [&](qint64 size) {
                     return ephemeralStorageOn(Bytes(size * gibibyte), platform) < storage;
                 }));
}

Bytes ephemeralStorageOn(Bytes bootDisk, Platform platform)
{
    // The kubelet evicts at a tenth left. GKE reserves up to a half besides, and EKS 1 GiB.
    const qint64 capacity = scaled(bootDisk.value, fileSystemShare(platform) - 5, 1000);
    const qint64 reserved =
        platform == Platform::Gke
            ? std::min({bootDisk.value / 2, bootDisk.value / 100 * 35 + 6 * gibibyte, 100 * gibibyte})
            : gibibyte;
    return Bytes(std::max<qint64>(0, capacity - capacity / 10 - reserved));
}

} // namespace nodefit
