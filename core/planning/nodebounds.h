#pragma once

#include "core/scheduler/clustermodel.h"

namespace nodefit {

// Bounds on the nodes of one pool for some pods, all of which it must take. They place no pod, and so they are quick.

/// No fewer nodes have the room.
qint64 fewestNodes(const Offering& offering, const PodSet& pods);

/// With this many nodes, independent workloads are placed in any order and under any scoring, also if nodes have more
/// room than the plan says. docs/fleet.md has the proof.
qint64 nodesForAnyOrder(const Offering& offering, const PodSet& pods);

/// Whether only room, a limit per node and host ports can keep its pods from a node of this pool.
bool isIndependent(const ClusterModel& model, const Offering& offering, int workload);

} // namespace nodefit
