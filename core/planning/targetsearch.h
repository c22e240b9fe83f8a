#pragma once

#include "core/planning/forecast.h"

namespace nodefit {

/// A setting that was tried, and what came of it.
struct Trial : Replay {
    enum class Means { AsItIs, Nothing, Placeholders, Minimum, WarmUp, Machines };

    Means means;
    /// Of placeholders, or of nodes.
    qint64 amount;
    QString pool;
    /// The plan with this setting.
    Plan plan;
    bool meetsWait;

    bool meetsTarget() const { return meetsWait && failed == 0; }
};

struct TargetSearch {
    /// The plan as it is, and then the cheapest first. Of those that meet the target, only the least of each kind.
    QList<Trial> trials;

    /// The cheapest that meets the target. If starts fail in all, it is the one with the fewest failures that keeps the
    /// waits short. It is null if there is none.
    const Trial* best() const;
    /// For jobs: the fewest machines, always on, that meet it. Null if that was not tried or does not help.
    const Trial* machines() const;
};

/// Tries each pool that takes the most common workload, with placeholders, a minimum and a warm-up. `asItIs` is the
/// plan's own forecast.
TargetSearch searchForTarget(const Plan& plan, const StayLog* record, const Replay& asItIs, Progress& progress);
/// A minute, or five for jobs, unless the plan says.
Seconds targetWaitOf(const Plan& plan, const Activity& activity);

} // namespace nodefit
