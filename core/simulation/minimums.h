#pragma once

#include "core/model/plan.h"
#include "core/simulation/activity.h"

namespace nodefit {

/// From this time on, a pool's minimum is that many nodes.
struct MinimumChange {
    double time;
    int pool;
    qint64 nodes;

    auto operator<=>(const MinimumChange&) const = default;
};

/// What the plan's warm-ups come to over the activity, in order. Where they overlap, the highest holds. In a record,
/// day 1 is its first, and their hours are those of the plan's time zone, or else UTC. Throws PlanError on a pool that
/// the plan lacks.
std::vector<MinimumChange> minimumChanges(const Plan& plan, const Activity& activity);

} // namespace nodefit
