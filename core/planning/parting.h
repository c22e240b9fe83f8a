#pragma once

#include "core/base/progress.h"
#include "core/scheduler/clustermodel.h"

namespace nodefit {

/// Some nodes of one offering.
struct NodeBatch {
    int offering;
    qint64 nodes;
};

/// Workloads that share their nodes with each other, and with nothing else.
struct WorkloadGroup {
    PodSet pods;
    /// It is empty if nothing within the bounds holds them.
    std::vector<NodeBatch> batches;
    /// Whether the bounds make its jobs wait for each other.
    bool hasQueue = false;
};

using Parting = std::vector<WorkloadGroup>;

/// Parts independent workloads into groups, each with nodes of its own that hold it in any order of arrival. `units`
/// are the workloads that cannot be parted. A pool is added only if it saves a hundredth of the cost. It gives the best
/// parting, and then the cheapest with fewer pools, which is empty if there is none.
std::pair<Parting, Parting> partWorkloads(const ClusterModel& model, const std::vector<PodSet>& units,
                                          const FleetRules& rules, Progress& progress);

} // namespace nodefit
