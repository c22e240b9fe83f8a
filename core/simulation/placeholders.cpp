#include "core/simulation/placeholders.h"

#include "core/model/hub.h"
#include "core/workloads/demand.h"

namespace nodefit {

namespace {

/// The chart gives it a priority of -10, which its users must outrank. It takes the hub's selector, and no profile's.
PlannedWorkload placeholderFor(const PlannedWorkload& user, const Plan& plan)
{
    PlannedWorkload placeholder = user.hub ? placeholdersOf(user.hub, plan) : user;
    placeholder.id.key = "placeholder//";
    placeholder.request = user.request;
    placeholder.count = *plan.autoscaler.placeholders;
    placeholder.isMovable = true;
    placeholder.isJob = placeholder.hasDefaultSpread = false;
    Constraints& constraints = placeholder.ownConstraints();
    constraints.priority = std::min<qint64>(-10, user.restrictions().priority - 10);
    constraints.podRules.clear();
    constraints.labels.clear();
    constraints.needsDedicatedNodes = false;
    if (user.hub) {
        placeholder.request[Resource::Volumes] = 0;
        constraints.tolerations += user.restrictions().tolerations;
    }
    return placeholder;
}

} // namespace

QList<PlannedWorkload> placeholdersBeside(const QList<PlannedWorkload>& workloads, const Plan& plan)
{
    QList<PlannedWorkload> all;
    // The plan's number stands for that of the most used hub alone.
    const std::shared_ptr<const Hub> restated =
        plan.autoscaler.placeholders ? workloads[mainWorkloadOf(workloads)].hub : nullptr;
    if (plan.autoscaler.placeholders > 0)
        all.append(placeholderFor(workloads[mainWorkloadOf(workloads)], plan));
    for (const PlannedWorkload& workload : workloads) {
        if (workload.hub && workload.hub != restated && workload.hub->placeholders.value > 0 &&
            std::ranges::count(all, workload.hub, &PlannedWorkload::hub) == 0)
            all.append(placeholdersOf(workload.hub, plan));
    }
    return all;
}

Scoring scoringOf(const QList<PlannedWorkload>& workloads, const Plan& plan)
{
    const std::shared_ptr<const Hub> hub = workloads.isEmpty() ? nullptr : workloads[mainWorkloadOf(workloads)].hub;
    return plan.autoscaler.placement.value_or(!hub || hub->hasUserScheduler.value ? Scoring::Pack : Scoring::Spread);
}

} // namespace nodefit
