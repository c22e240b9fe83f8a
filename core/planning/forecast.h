#pragma once

#include "core/planning/costbudget.h"
#include "core/planning/proposal.h"
#include "core/simulation/replay.h"

namespace nodefit {

/// The proposal over time, under an autoscaler: what the activity costs, and how long it waits.
struct Forecast : Replay {
    /// It is kept without its stays.
    Activity activity;
    CostBudget budget;
    /// These reach from fewer people who stay less long to more who stay longer. A record has no range.
    std::pair<double, double> costRange;
    std::pair<double, double> totalRange;
    std::pair<double, double> p95Range;

    std::optional<double> totalPerMonth() const
    {
        return budget.total ? std::optional(*budget.total / std::max(hours, 1e-3) * hoursPerMonth) : std::nullopt;
    }
};

/// Gives the record if there is one, and else the plan's periods and constant demand. It throws InputError.
Activity activityFor(const Plan& plan, const StayLog* record);
/// The proposal's pools may grow, and what runs all the time keeps the nodes that a proposal for it alone would have.
StandingPools standingPoolsOf(const Proposal& proposal, const Activity& activity, Progress& progress);
/// `proposal` is the plan's. It may be null if there is a record, which then may use every pool.
Forecast forecast(const Plan& plan, const Proposal* proposal, const StayLog* record, Progress& progress);

/// An autoscaler may favour another pool than the proposal does, and a record may have a higher peak. So a maximum that
/// the plan leaves open rises above what the forecast has used, or its waits would not hold once it is deployed.
Proposal withRoomFor(const Forecast& forecast, Proposal proposal);

/// Gives the plan with this as its only pool, and with only the demand that is for the pool's scheduler.
Plan onlyOn(Plan plan, const Pool& pool);

} // namespace nodefit
