#include "core/planning/targetsearch.h"

#include "core/workloads/demand.h"

#include <cmath>
#include <queue>

namespace nodefit {

namespace {

using Means = Trial::Means;

class TargetSearcher {
public:
    TargetSearcher(Activity activity, const Plan& plan, Progress& progress)
        : m_activity(std::move(activity)), m_workloads(m_activity.workloads),
          m_main(m_workloads[mainWorkloadOf(m_workloads)]), m_plan(plan), m_resolver(plan),
          m_wait(double(targetWaitOf(plan, m_activity).value)), m_progress(progress)
    {
        const int main = mainWorkloadOf(m_workloads);
        const ClusterModel model = modelOf(plan, m_workloads);
        m_moved.append(m_main);
        for (const Offering& offering : model.offerings) {
            if (offering.takes(main) || model.podsFor(offering).empty())
                m_retuned.insert(offering.pool.name);
            if (offering.takes(main) && offering.maxNodes() != offering.pool.purchase.minNodes)
                m_isFixed = false;
        }
        for (int index = 0; index < m_workloads.size(); ++index) {
            const PlannedWorkload& other = m_workloads[index];
            const auto takesBoth = [&](const Offering& each) { return each.takes(main) && each.takes(index); };
            const bool isFellowJob = m_main.isJob && other.isJob && std::ranges::any_of(model.offerings, takesBoth);
            const bool isOnSameMenu = m_main.nominalMemory && other.nominalMemory && homeOf(other) == homeOf(m_main);
            const bool isFellowUser = m_main.hub && other.hub && std::ranges::any_of(model.offerings, takesBoth);
            if (index != main &&
                (isFellowJob || isFellowUser || isOnSameMenu || (!m_main.nominalMemory && other.id == m_main.id)))
                m_moved.append(other);
        }
    }

    TargetSearch run(const Replay& asItIs)
    {
        // The work is bounded by starts and not by time, so that every machine gives the same answer.
        constexpr qint64 startsInAll = 4'000'000;
        constexpr qint64 trialsOfPool = 30;
        const Trial first = judged(asItIs, m_plan, Means::AsItIs, 0, {});
        QList<std::pair<Trial, StandingPools>> pools;
        // Of pools that do equally well, the one that has most nodes today needs the fewest new ones.
        QList<Pool> candidates = m_plan.nodes;
        std::ranges::stable_sort(candidates, std::greater(), [](const Pool& pool) { return pool.purchase.running; });
        for (const Pool& pool : std::as_const(candidates)) {
            if (pools.size() < 12 && pool.purchase.maxNodes != 0 && takesMainWorkload(pool)) {
                const Plan bare = sentTo(pool);
                const StandingPools standing =
                    hasDemand(bare) ? standingPoolsOf(propose(bare, {}, m_progress), m_activity, m_progress)
                                    : StandingPools();
                pools.append({tried(bare, standing, Means::Nothing, 0, pool.name), standing});
            }
        }
        std::ranges::stable_sort(pools, {}, [](const auto& each) { return merit(each.first); });

        QList<Trial> trials;
        for (qsizetype index = 0; index < pools.size(); ++index) {
            const auto& [bare, standing] = pools[index];
            if (!m_isFixed)
                trials.append(bare);
            if (index > 0 && (index + 1) * trialsOfPool * first.starts > startsInAll)
                continue;
            for (const Means means :
                 {Means::WarmUp, m_main.isJob ? Means::Machines : Means::Placeholders, Means::Minimum}) {
                if (means == Means::Machines ||
                    (!m_isFixed && !bare.meetsTarget() && (means != Means::WarmUp || !m_activity.isRecorded)))
                    trials += bisected(bare, standing, means);
            }
        }
        std::ranges::stable_sort(trials, {}, merit);
        return {QList{first} + trials};
    }

private:
    static std::tuple<bool, double, double> merit(const Trial& trial)
    {
        return {!trial.cost, trial.cost.value_or(trial.nodeHours), trial.waits.atTarget};
    }

    static const QString& homeOf(const Workload& workload) { return workload.restrictions().onlyPool; }

    bool moves(const PlannedWorkload& workload) const
    {
        return std::ranges::any_of(m_moved, [&](const PlannedWorkload& each) { return each.isSameAs(workload); });
    }

    /// A hub's own files say where its servers go, so a pool is only warmed up for them.
    static void sendTo(PlannedWorkload& workload, const QString& pool)
    {
        if (!workload.hub)
            workload.ownConstraints().onlyPool = pool;
    }

    bool takesMainWorkload(const Pool& pool) const
    {
        QList<PlannedWorkload> moved = m_main.hub ? QList{m_main} : m_moved;
        for (PlannedWorkload& workload : moved)
            sendTo(workload, pool.name);
        return !offeringOf(pool, moved, m_plan).requests.contains(std::nullopt) &&
               (!m_main.nominalMemory || !pool.menu.choices.isEmpty() || homeOf(m_main).isEmpty());
    }

    qint64 mostAtOnce(int workload) const
    {
        std::priority_queue<double, std::vector<double>, std::greater<>> ends;
        size_t most = 0;
        for (const Stay& stay : m_activity.stays) {
            if (stay.workload != workload)
                continue;
            while (!ends.empty() && ends.top() <= stay.start)
                ends.pop();
            ends.push(stay.end);
            most = std::max(most, ends.size());
        }
        return qint64(most);
    }

    qint64 lowestMinimumOf(const Pool& pool) const
    {
        if (pool.purchase.buy > Buy::Spot)
            return pool.purchase.minNodes;
        return m_main.hub ? pool.definition.minNodes.value_or(0) : 0;
    }

    /// The plan with nothing kept warm, and that work sent to this pool. What a hub and its pool have deployed stays,
    /// since a setting for one event must not take that away.
    Plan sentTo(const Pool& pool) const
    {
        Plan plan = m_plan;
        plan.autoscaler.placeholders.reset();
        // Other pools may be warmed up for other work.
        plan.warmUp.removeIf(
            [&](const WarmUp& each) { return each.node == pool.name || m_retuned.contains(each.node); });
        // A record's workloads can be kept to a pool only by lines of demand.
        for (int index = 0; index < m_workloads.size() && m_activity.isRecorded && plan.nodes.size() > 1; ++index) {
            const PlannedWorkload& workload = m_workloads[index];
            const auto namesIt = [&](const Demand& each) { return m_resolver.resolve(each).last().id == workload.id; };
            if (moves(workload) && !workload.hub && std::ranges::none_of(plan.demand, namesIt))
                plan.demand.append(
                    {workload.nominalMemory ? QString() : workload.id.key, workload.nominalMemory, mostAtOnce(index)});
        }
        forEachDemand(plan, [&](Demand& demand) {
            if (const PlannedWorkload workload = m_resolver.resolve(demand).last();
                moves(workload) && !workload.hub && homeOf(workload) != pool.name && plan.nodes.size() > 1)
                demand.node = pool.name;
        });
        for (Pool& each : plan.nodes) {
            if (each.name == pool.name || each.name == homeOf(m_main))
                each.purchase.minNodes = lowestMinimumOf(each);
            if (m_main.nominalMemory && pool.name != homeOf(m_main))
                each.menu.isDefault = each.name == pool.name;
            for (const PlannedWorkload& workload : m_moved) {
                if (each.name == pool.name && workload.nominalMemory)
                    offerChoice(each, *workload.nominalMemory);
            }
        }
        return plan;
    }

    /// Each period gets nodes by its rate of arrivals, from a little before it until all have come.
    QList<WarmUp> warmUpFor(const QString& pool, qint64 nodes) const
    {
        constexpr qint64 quarter = 15 * secondsPerMinute;
        QList<Period> periods = m_plan.periods;
        periods.removeIf(
            [&](const Period& period) { return !moves(m_resolver.resolve(period).last()) || period.count == 0; });
        // Those who drop in all day would keep the nodes warm all day.
        const auto dropsIn = [](const Period& period) { return period.arrival == Arrival::Steadily; };
        if (!m_main.isJob && !std::ranges::all_of(periods, dropsIn))
            periods.removeIf(dropsIn);
        const auto load = [&](const Period& period) {
            const double stay = double(m_main.runsFor.value_or(period.stay.value_or(Seconds(secondsPerDay))).value +
                                       m_main.lingers.value);
            return double(*period.count) * std::min(1.0, stay / double(period.arrival == Arrival::Together
                                                                           ? period.over.value + 1
                                                                           : period.to.value - period.from.value));
        };
        QList<WarmUp> all;
        for (const Period& period : std::as_const(periods)) {
            WarmUp& warmUp =
                all.emplace_back(WarmUp{period, pool,
                                        qint64(std::ceil(double(nodes) * load(period) /
                                                         std::max(1e-9, load(std::ranges::max(periods, {}, load)))))});
            warmUp.from = Seconds(std::max<qint64>(0, period.from.value - m_plan.autoscaler.bootTime().value -
                                                          m_plan.autoscaler.pullTime().value - secondsPerMinute) /
                                  quarter * quarter);
            if (period.arrival == Arrival::Together && !m_main.isJob)
                warmUp.to =
                    std::min(period.to, Seconds((period.from.value + period.over.value) / quarter * quarter + quarter));
        }
        // Of warm-ups at the same times, only the largest has an effect.
        const QList<WarmUp> wanted = std::exchange(all, {});
        for (const WarmUp& each : wanted) {
            const auto twin = std::ranges::find_if(all, [&](const WarmUp& other) {
                return std::tie(other.days, other.from, other.to) == std::tie(each.days, each.from, each.to);
            });
            if (twin == all.end())
                all.append(each);
            else
                twin->nodes = std::max(twin->nodes, each.nodes);
        }
        return all;
    }

    Plan withMeans(Plan plan, Means means, qint64 amount, const QString& pool) const
    {
        Purchase& bounds = std::ranges::find(plan.nodes, pool, &Pool::name)->purchase;
        if (means == Means::Placeholders)
            plan.autoscaler.placeholders = amount;
        else if (means == Means::WarmUp)
            plan.warmUp += warmUpFor(pool, amount);
        else
            bounds.minNodes = amount;
        if (means == Means::Machines)
            bounds.maxNodes = amount;
        return plan;
    }

    Trial tried(const Plan& plan, const StandingPools& standing, Means means, qint64 amount, const QString& pool)
    {
        m_activity.workloads = m_workloads;
        for (PlannedWorkload& workload : m_activity.workloads) {
            if (moves(workload))
                sendTo(workload, pool);
        }
        return judged(replay(m_activity, plan, standing, m_progress), plan, means, amount, pool);
    }

    Trial judged(const Replay& result, const Plan& plan, Means means, qint64 amount, const QString& pool) const
    {
        return {result,
                means,
                amount,
                pool,
                plan,
                result.waits.atTarget <= m_wait &&
                    result.neverStarted <= scaled(result.starts, million - m_plan.target.share.value, million) &&
                    result.homeless.isEmpty()};
    }

    /// The least amount that meets the target, and the lower ones that were tried on the way.
    QList<Trial> bisected(const Trial& bare, const StandingPools& standing, Means means)
    {
        const Plan& plan = bare.plan;
        const Pool& pool = *std::ranges::find(plan.nodes, bare.pool, &Pool::name);
        const qint64 enough = means == Means::Placeholders ? bare.peakQueue + 1 : bare.peakNodes + 1;
        const qint64 max = means == Means::Machines ? bare.starts
                           : means == Means::Placeholders
                               ? 4 * enough
                               : std::min(2 * enough, pool.purchase.maxNodes.value_or(unlimited));
        QList<Trial> misses;
        std::optional<Trial> least;
        qint64 low = 0;
        for (qint64 amount = std::min(enough, max); amount > low && (!least || amount < least->amount);) {
            const Trial trial = tried(withMeans(plan, means, amount, bare.pool), standing, means, amount, bare.pool);
            if (trial.meetsTarget()) {
                least = trial;
            } else {
                low = amount;
                misses.append(trial);
            }
            amount = least ? (low + least->amount) / 2 : std::min(2 * amount, max);
        }
        // If nothing meets the target, more is only worth showing where it helps.
        while (!least && misses.size() > 1 && misses.first().failed <= misses.last().failed &&
               misses.first().waits.atTarget <= 1.05 * misses.last().waits.atTarget)
            misses.removeLast();
        return least ? misses.mid(0, 2) << *least : misses.mid(misses.size() - 1);
    }

    Activity m_activity;
    const QList<PlannedWorkload> m_workloads;
    const PlannedWorkload m_main;
    const Plan& m_plan;
    const Resolver m_resolver;
    /// What goes to another pool with the most common workload: the other choices of its menu, or the jobs that can
    /// share its nodes.
    QList<PlannedWorkload> m_moved;
    /// The pools whose warm-up a trial replaces: those that the most common shape can use today, or that nothing can.
    QSet<QString> m_retuned;
    /// Jobs on a fixed number of machines have no autoscaler to tune.
    bool m_isFixed = m_main.isJob;
    double m_wait;
    Progress& m_progress;
};

} // namespace

const Trial* TargetSearch::best() const
{
    const auto found = std::ranges::min_element(trials, {}, [](const Trial& each) {
        return std::tuple(!each.meetsWait, each.failed, !each.cost, each.cost.value_or(each.nodeHours));
    });
    return found != trials.end() && found->meetsWait ? &*found : nullptr;
}

const Trial* TargetSearch::machines() const
{
    const auto found = std::ranges::find_if(
        trials, [](const Trial& each) { return each.means == Means::Machines && each.meetsTarget(); });
    return found == trials.end() ? nullptr : &*found;
}

TargetSearch searchForTarget(const Plan& plan, const StayLog* record, const Replay& asItIs, Progress& progress)
{
    Activity activity = activityFor(plan, record);
    const Plan withPools = withSelectedTypes(plan, activity.workloads);
    return TargetSearcher(std::move(activity), withPools, progress).run(asItIs);
}

Seconds targetWaitOf(const Plan& plan, const Activity& activity)
{
    return plan.target.wait.value_or(
        Seconds((activity.workloads[mainWorkloadOf(activity.workloads)].isJob ? 5 : 1) * secondsPerMinute));
}

} // namespace nodefit
