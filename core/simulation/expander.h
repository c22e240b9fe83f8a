#pragma once

#include "core/scheduler/estimator.h"

namespace nodefit {

/// Picks the one pool that grows for these Pending pods, within its maximum. The cluster autoscaler takes the one that
/// would leave least unused, whatever it costs, and Karpenter takes the cheapest. It is unset if none can help.
std::optional<Growth> growthFor(Cluster& cluster, const PodSet& pending, AutoscalerKind kind);

} // namespace nodefit
