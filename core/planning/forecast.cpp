#include "core/planning/forecast.h"

#include "core/base/guard.h"
#include "core/workloads/resolve.h"

namespace nodefit {

Activity activityFor(const Plan& plan, const StayLog* record)
{
    return record ? activityOf(*record, plan) : syntheticActivity(plan);
}

StandingPools standingPoolsOf(const Proposal& proposal, const Activity& activity, Progress& progress)
{
    QList<PlannedWorkload> constant = activity.isRecorded ? QList<PlannedWorkload>() : proposal.model.workloads;
    constant.removeIf([](const PlannedWorkload& each) { return !each.isConstant; });
    StandingPools pools;
    Plan plan = proposal.adopted;
    for (Pool& pool : plan.nodes) {
        const ProposedPool* proposed = proposal.find(pool.name);
        pool.purchase.maxNodes = proposed ? proposed->count : 0;
        if (!proposed)
            pools.unused.insert(pool.name);
    }
    for (const ProposedPool& each : proposal.pools) {
        if (each.pool.purchase.autoscales == false)
            pools.fixed.insert(each.pool.name, each.count);
    }
    if (constant.isEmpty())
        return pools;
    const Sizing sizing = constant.size() == proposal.model.workloads.size()
                              ? proposal.sizing
                              : sizePools(modelOf(plan, constant), plan.fleet, progress);
    for (int pool = 0; pool < plan.nodes.size(); ++pool)
        pools.kept.insert(plan.nodes[pool].name, sizing.nodes[pool]);
    pools.keptInGroups = sizing.rehearsal ? sizing.groups : GroupCounts();
    return pools;
}

Forecast forecast(const Plan& given, const Proposal* proposal, const StayLog* record, Progress& progress)
{
    // Beyond this, two more runs would keep the answer waiting for seconds.
    constexpr qint64 maxStartsForRange = 300'000;
    Activity activity = activityFor(proposal ? proposal->adopted : given, record);
    const Plan plan = withSelectedTypes(proposal ? proposal->adopted : given, activity.workloads);
    const StandingPools pools = proposal ? standingPoolsOf(*proposal, activity, progress) : StandingPools();
    Forecast result{replay(activity, plan, pools, progress)};
    activity.stays = {};
    result.activity = std::move(activity);
    result.budget = budgetOf(result, result.activity, plan, proposal);
    result.costRange = {result.cost.value_or(0), result.cost.value_or(0)};
    result.totalRange = {result.budget.total.value_or(0), result.budget.total.value_or(0)};
    result.p95Range = {result.waits.p95, result.waits.p95};
    if (record || plan.periods.isEmpty() || result.starts > maxStartsForRange || plan.use.uncertainty == Ratio())
        return result;
    const auto widen = [](std::pair<double, double>& range, std::optional<double> value) {
        range = {std::min(range.first, value.value_or(range.first)), std::max(range.second, value.value_or(0))};
    };
    for (const qint64 factor : {million - plan.use.uncertainty.value, million + plan.use.uncertainty.value}) {
        Plan other = plan;
        other.use.attendance.value = scaled(plan.use.attendance.value, factor, million);
        Activity drawn;
        // With fewer people, nobody may come on the plan's days.
        if (failureOf([&] { drawn = syntheticActivity(other, double(factor) / million); }))
            continue;
        const Replay each = replay(drawn, other, pools, progress);
        widen(result.costRange, each.cost);
        widen(result.totalRange, budgetOf(each, drawn, other, proposal).total);
        widen(result.p95Range, each.waits.p95);
    }
    return result;
}

Proposal withRoomFor(const Forecast& forecast, Proposal proposal)
{
    for (PoolChange& change : proposal.changes) {
        qint64 used = 0;
        bool isOpen = false;
        for (const int index : std::as_const(change.offerings)) {
            const Pool& pool = proposal.adopted.nodes[index];
            const auto use = std::ranges::find(forecast.pools, pool.name, &Replay::PoolUse::name);
            used += use == forecast.pools.end() ? 0 : use->peakNodes;
            isOpen |= !pool.purchase.maxNodes;
        }
        change.isToBeCreated |= used > 0 && !change.exists;
        if (isOpen && change.autoscales && used > 0) {
            change.atPeak = std::max(change.atPeak, used);
            change.maxNodes = std::max(change.maxNodes, withRoomAbove(used));
        }
    }
    return proposal;
}

Plan onlyOn(Plan plan, const Pool& pool)
{
    const Plan whole = plan;
    const Resolver resolver(whole);
    const auto isForOthers = [&](const Demand& each) {
        return resolver.resolve(each).last().scheduler != pool.scheduler();
    };
    plan.demand.removeIf(isForOthers);
    plan.periods.removeIf(isForOthers);
    forEachDemand(plan, [](Demand& each) { each.node.clear(); });
    plan.nodes = {pool};
    plan.warmUp.removeIf([&](const WarmUp& each) { return each.node != pool.name; });
    return plan;
}

} // namespace nodefit
