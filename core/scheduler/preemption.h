#pragma once

#include "core/scheduler/cluster.h"

namespace nodefit {

struct Preemption {
    int node;
    /// The one of the highest priority comes first.
    std::vector<Cluster::BoundPod> victims;
    /// Less is better: the highest priority among the victims, their sum, and their number.
    std::tuple<qint64, qint64, size_t> harm;
};

/// Gives the nodes on which a pod that fits nowhere could take the place of pods of a lower priority, the least harmful
/// first. Unless `wantsAll`, it stops at one that none can beat. The cluster ends as it was.
std::vector<Preemption> preemptionsFor(Cluster& cluster, int workload, bool wantsAll = false);

} // namespace nodefit
