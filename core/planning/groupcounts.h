#pragma once

#include "core/simulation/drills.h"

namespace nodefit {

GroupCounts groupsOfToday(const SchedulingTable& table);

qint64 nodesIn(const SchedulingTable& table, const GroupCounts& counts, int pool);
NodeCounts nodesByPool(const SchedulingTable& table, const GroupCounts& counts);

/// Gives the pool this many nodes. As a cloud does, it adds to the zone that has fewest and takes from the one that has
/// most.
GroupCounts resized(const SchedulingTable& table, GroupCounts counts, int pool, qint64 nodes);
/// Does so for every pool.
GroupCounts resized(const SchedulingTable& table, GroupCounts counts, const NodeCounts& nodes);

qsizetype poolsInUse(const NodeCounts& counts);
/// Gives what a search takes these nodes to cost.
double costOf(const ClusterModel& model, const NodeCounts& counts);

/// Whether it is a spot pool that takes pods which have not asked for spot.
bool isSharedSpot(const ClusterModel& model, int pool);
/// Gives the part of the CPUs that are on such pools, among those and the pools that are not spot.
double spotShare(const SchedulingTable& table, const NodeCounts& counts);

} // namespace nodefit
