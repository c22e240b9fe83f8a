#include "core/planning/forecast.h"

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
    // With many starts the seeds differ little, so fewer are run.
    constexpr qint64 startsInAll = 300'000;
    Plan plan = proposal ? proposal->adopted : given;
    Activity activity = activityFor(plan, record);
    const StandingPools pools = proposal ? standingPoolsOf(*proposal, activity, progress) : StandingPools();
    const Replay first = replay(activity, plan, pools, progress);
    const int seeds = record || plan.periods.isEmpty()
                          ? 1
                          : int(std::clamp<qint64>(startsInAll / std::max<qint64>(1, first.starts), 1, 5));
    activity.stays = {};
    Forecast result{first,
                    std::move(activity),
                    {first.cost.value_or(0), first.cost.value_or(0)},
                    {first.waits.p95, first.waits.p95},
                    seeds};
    const auto widen = [](std::pair<double, double>& range, double value) {
        range = {std::min(range.first, value), std::max(range.second, value)};
    };
    for (int turn = 1; turn < seeds; ++turn) {
        ++plan.use.seed;
        const Replay each = replay(syntheticActivity(plan), plan, pools, progress);
        widen(result.costRange, each.cost.value_or(result.costRange.first));
        widen(result.p95Range, each.waits.p95);
    }
    return result;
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
