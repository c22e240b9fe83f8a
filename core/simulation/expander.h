#pragma once

#include "core/scheduler/estimator.h"

#include <functional>

namespace nodefit {

/// Gives how many more nodes a pool may have, in place of what its maximum leaves.
using RoomToGrow = std::function<qint64(int pool)>;

/// Picks the one pool that grows for these Pending pods, within its maximum. The cluster autoscaler takes the one that
/// would leave least unused, whatever it costs, and Karpenter takes the cheapest. It is unset if none can help.
std::optional<Growth> growthFor(Cluster& cluster, const PodSet& pending, AutoscalerKind kind,
                                const RoomToGrow& roomToGrow = {});

} // namespace nodefit
