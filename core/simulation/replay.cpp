#include "core/simulation/replay.h"

#include "core/base/wording.h"
#include "core/simulation/simulation.h"
#include <set>

namespace nodefit {

int mainShapeOf(const Activity& activity)
{
    const auto common = std::ranges::max_element(activity.shapes, {}, [](const DemandLine& line) {
        return std::tuple(line.choice.has_value(), line.isJob, line.count);
    });
    return int(common - activity.shapes.begin());
}

QList<Candidate> simulatedPools(const QList<DemandLine>& shapes, const Plan& plan)
{
    QList<Candidate> pools;
    for (const Pool& node : plan.nodes) {
        Candidate& pool = pools.emplace_back(candidateOf(node, true, shapes, plan));
        for (qsizetype shape = 0; shape < shapes.size(); ++shape) {
            if (!shapes[shape].home.isEmpty() && shapes[shape].home != node.name)
                pool.requests[shape].reset();
        }
    }
    return pools;
}

Replay replay(const Activity& activity, const Plan& plan, Progress& progress)
{
    if (plan.nodes.isEmpty())
        throw InputError(Tr::tr("the plan has no pools to replay on"));
    QList<Candidate> pools = simulatedPools(activity.shapes, plan);
    // The autoscaler's own minimum is for the first pool of the most common shape.
    const auto main = std::ranges::find_if(pools, [shape = mainShapeOf(activity)](const Candidate& pool) {
        return pool.requests[shape] && pool.node.purchase.maxNodes != 0;
    });
    Purchase& bounds = (main == pools.end() ? pools.first() : *main).node.purchase;
    bounds.minNodes = std::clamp(plan.autoscaler.minNodes, bounds.minNodes, bounds.maxNodes.value_or(unlimited));
    return simulate(activity, pools, plan, progress);
}

static Plan onlyOn(Plan plan, const Pool& pool)
{
    plan.nodes = {pool};
    plan.warmUp.removeIf([&](const WarmUp& each) { return each.node != pool.name; });
    return plan;
}

Replay replay(Activity activity, const Pool& pool, const Plan& plan, Progress& progress)
{
    for (DemandLine& shape : activity.shapes)
        shape.home = shape.pool = QString();
    return replay(activity, onlyOn(plan, pool), progress);
}

QList<Replay> replayAlternatives(const Activity& activity, const Plan& plan, Progress& progress)
{
    constexpr qsizetype maxComparedTypes = 12;
    const std::set<qint64> counts{0, 2, 5, 10, 20, 50, plan.autoscaler.placeholders};
    QList<Replay> results;
    Plan varied = plan;
    qsizetype types = 0;
    for (const Pool& node : plan.nodes) {
        if (candidateOf(node, true, activity.shapes, plan).requests.contains(std::nullopt))
            continue;
        if (++types > maxComparedTypes)
            break;
        bool anyoneWaits = true;
        for (const qint64 count : counts) {
            if (!anyoneWaits && count != plan.autoscaler.placeholders)
                continue;
            varied.autoscaler.placeholders = count;
            results.append(replay(activity, node, varied, progress));
            anyoneWaits = results.last().waited > 0;
        }
    }
    return results;
}

} // namespace nodefit
