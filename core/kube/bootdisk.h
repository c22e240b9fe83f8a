#pragma once

#include "core/model/pool.h"

namespace nodefit {

/// Gives the plan's size, or one that has the disk that its pods are counted with, or its cloud's default. It is unset
/// outside a managed Kubernetes.
std::optional<Bytes> bootDiskOf(const Pool& pool);
/// Gives about the least that pods get of a boot disk of this size.
Bytes ephemeralStorageOn(Bytes bootDisk, Platform platform);
/// The smallest that leaves pods this much.
Bytes bootDiskHolding(Bytes storage, Platform platform);

} // namespace nodefit
