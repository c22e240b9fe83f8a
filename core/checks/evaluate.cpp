#include "core/checks/evaluate.h"
#include "core/base/parallel.h"
#include "core/checks/findings.h"
#include "core/checks/placementchecks.h"
#include "core/checks/planchecks.h"
#include "core/checks/rulechecks.h"
#include "core/fit/shares.h"
#include "core/spark/sparkpods.h"
#include "core/workloads/presets.h"
#include "core/workloads/resolve.h"

namespace nodefit {

namespace {

PoolResult evaluatePool(const Evaluation& evaluation, int poolIndex)
{
    const Plan& plan = evaluation.plan;
    const Pool& pool = plan.nodes[poolIndex];
    PoolResult result{templateOf(pool, plan)};
    const auto add = [&](Place place, const auto& makeWorkload) {
        place.node = poolIndex;
        try {
            result.fits.append(fitOn(result, makeWorkload(), place));
        } catch (const InputError& error) {
            throw PlanError(place, error.cause());
        }
    };
    const QList<Choice>& choices = pool.menu.choices;
    result.fits.reserve(choices.size() + evaluation.workloads.size());
    const std::shared_ptr<const Constraints> tolerations = tolerating(result.traits.taints);
    for (int index = 0; index < choices.size(); ++index)
        add({Section::Choices, index}, [&] {
            Workload share = shareOf(choices[index], pool, result.room, plan.sharing);
            share.constraints = tolerations;
            return share;
        });
    for (const PlannedWorkload& workload : evaluation.workloads) {
        if (infoOf(workload.id.kind).scheduler == pool.scheduler())
            add(workload.source, [&] { return Workload(workload); });
    }
    return result;
}

/// Whether all that evaluatePool() and the checks of a pool read, besides the pool itself, is the same.
bool sameSurroundings(const Evaluation& one, const Evaluation& other)
{
    const auto inputs = [](const Plan& plan) {
        return std::tie(plan.sharing, plan.pricing, plan.gpuResource, plan.flavours, plan.pods, plan.daemonSets,
                        plan.spark);
    };
    return inputs(one.plan) == inputs(other.plan) &&
           std::ranges::equal(one.workloads, other.workloads, {}, &Workload::restrictions, &Workload::restrictions);
}

} // namespace

Evaluation evaluate(const Plan& given, const Evaluation* previous)
{
    const Plan plan = withoutShorthands(given);
    Evaluation result{.plan = plan, .workloads = Resolver(plan).shapes()};
    const qsizetype reusable = previous && sameSurroundings(result, *previous) ? previous->nodes.size() : 0;

    QList<PoolResult> nodes(plan.nodes.size());
    QList<int> changed;
    for (int index = 0; index < plan.nodes.size(); ++index) {
        if (index < reusable && plan.nodes[index] == previous->plan.nodes[index])
            nodes[index] = previous->nodes[index];
        else
            changed.append(index);
    }
    constexpr qsizetype poolsWorthAThread = 40;
    // The checks cost as much as the fits. Those of many pools are left for later, so that the window need not wait.
    constexpr qsizetype maxPoolsCheckedEagerly = 20;
    inParallel(changed.size(), poolsWorthAThread, [&, results = nodes.data()](qsizetype from, qsizetype to) {
        for (const int index : changed.mid(from, to - from)) {
            results[index] = evaluatePool(result, index);
            if (changed.size() <= maxPoolsCheckedEagerly)
                findingsOfPool(plan, index, results[index]);
        }
    });
    result.nodes = std::move(nodes);
    result.ownFindings = planFindings(result) + placementFindings(result) + ruleFindings(result);
    return result;
}

Evaluation evaluateFile(const PlanFile& file)
{
    try {
        return evaluate(file.plan);
    } catch (const PlanError& error) {
        throw file.located(error);
    }
}

} // namespace nodefit
