#pragma once

#include "core/scheduler/cluster.h"

namespace nodefit {

/// The nodes that one pool would add for some Pending pods.
struct Growth {
    int pool;
    /// The group of each new node.
    std::vector<int> groups;
    /// The pods that would then have room.
    PodSet helped;
    /// The share of the new nodes' CPU that those ask for, plus that of their memory.
    double use = 0;
};

/// Estimates as the cluster autoscaler does: the largest pod first, each onto the first new node that passes the
/// filter. The cluster ends as it was.
Growth estimateGrowth(Cluster& cluster, int pool, PodSet pending, qint64 maxNodes);

} // namespace nodefit
