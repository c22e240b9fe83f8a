#include "core/scheduler/podscheduler.h"
#include "core/simulation/expander.h"
#include "core/simulation/imagepulls.h"
#include "core/simulation/minimums.h"
#include "core/simulation/pendingpods.h"
#include "core/simulation/placeholders.h"
#include "core/simulation/scaledown.h"
#include "core/simulation/tally.h"
#include "core/workloads/demand.h"

#include "core/base/wording.h"
namespace nodefit {
namespace {

constexpr double never = std::numeric_limits<double>::infinity();

/// Gives the workload of each placeholder. Theirs come after the activity's.
std::vector<int> placeholderPods(const ClusterModel& model, const Activity& activity)
{
    PodSet pods;
    for (int index = int(activity.workloads.size()); index < model.workloads.size(); ++index)
        pods.push_back({index, model.workloads[index].count});
    return podByPod(pods);
}

ClusterModel simulatedModel(const Activity& activity, const Plan& plan, const StandingPools& standing)
{
    const QList<PlannedWorkload> workloads = activity.workloads + placeholdersBeside(activity.workloads, plan);
    ClusterModel model = modelOf(plan, workloads);
    QSet<QString> unused = standing.unused;
    for (const WarmUp& each : plan.warmUp)
        unused.remove(each.node);
    for (int workload = 0; workload < workloads.size(); ++workload) {
        QSet<QString> takers;
        for (const Offering& offering : std::as_const(model.offerings)) {
            if (offering.takes(workload) && offering.maxNodes() > 0)
                takers.insert(offering.pool.name);
        }
        if (unused.contains(takers))
            unused -= takers;
    }
    for (Offering& offering : model.offerings) {
        Purchase& bounds = offering.pool.purchase;
        bounds.minNodes = std::clamp(standing.kept.value(offering.pool.name), bounds.minNodes, offering.maxNodes());
        bounds.minNodes = standing.fixed.value(offering.pool.name, bounds.minNodes);
        if (unused.contains(offering.pool.name) || standing.fixed.contains(offering.pool.name))
            bounds.maxNodes = bounds.minNodes;
    }
    return model;
}

/// A pod's id is the position of its stay. The placeholders are numbered after those.
class Simulation {
public:
    Simulation(const Activity& activity, const SchedulingTable& table, const Plan& plan)
        : m_activity(activity), m_stays(activity.stays), m_model(table.model), m_rules(plan.autoscaler),
          m_scoring(scoringOf(activity.workloads, plan)), m_target(plan.target), m_cluster(table),
          m_scaleDown(m_cluster, m_rules, m_minimums), m_changes(minimumChanges(plan, activity)),
          m_start(!activity.isRecorded ? 0
                  : isInPlace(0)       ? m_stays.front().start
                                 : std::min(m_stays.front().start, m_changes.empty() ? never : m_changes.front().time)),
          m_lastEnd(std::ranges::max(m_stays, {}, &Stay::end).end),
          m_tally(m_model.offerings, m_start,
                  std::max(m_lastEnd + tailSeconds(), double(activity.days * secondsPerDay))),
          m_placeholders(placeholderPods(m_model, activity)), m_pods(m_stays.size() + m_placeholders.size()),
          m_pending(m_cluster, m_pods.size()), m_pulls(m_model.workloads, m_rules.pullTime())
    {
        for (int index = 0; index < activity.workloads.size(); ++index) {
            m_hasHome.push_back(std::ranges::any_of(table.workloads[index].pools,
                                                    [&](int pool) { return m_model.offerings[pool].maxNodes() > 0; }));
            if (!m_hasHome.back() && activity.workloads[index].count > 0)
                m_tally.result.homeless.append(activity.workloads[index].label);
        }
        for (const Offering& offering : m_model.offerings) {
            m_minimums.push_back(offering.pool.purchase.minNodes);
            if (std::ranges::count(plan.warmUp, offering.pool.name, &WarmUp::node) > 0 &&
                m_model.podsFor(offering).empty())
                m_tally.result.idlePools.append(offering.pool.name);
        }
    }

    Replay run(const StandingPools& standing, Progress& progress)
    {
        m_tally.result.seats.resize(m_activity.wantsSeats ? m_stays.size() : 0);
        startWarm(standing.keptInGroups);
        m_scheduler.emplace(m_cluster, m_scoring);
        for (int pod = 0; pod < int(m_stays.size()); ++pod) {
            if (pod % 16384 == 0)
                progress.reach(double(pod) / double(m_stays.size()));
            if (isInPlace(pod))
                continue;
            advanceTo(m_stays[pod].start);
            arrive(pod);
        }
        while (!m_departures.empty() || (m_tally.queue > 0 && (!m_boots.empty() || m_scanAt < never))) {
            progress.reach(1);
            advanceTo(std::min({nextDeparture(), nextBoot(), m_scanAt}));
        }
        return finish();
    }

private:
    struct PodState {
        /// It is -1 while the pod is on none.
        int node = -1;
        bool hasStarted = false;
        /// A job that is evicted starts again, and the end of each earlier run is then passed over.
        quint16 staleEnds = 0;
    };
    struct Event {
        double time;
        int subject;

        auto operator<=>(const Event&) const = default;
    };

    bool isPlaceholder(int pod) const { return size_t(pod) >= m_stays.size(); }
    Cluster::BoundPod bound(int pod) const
    {
        return {isPlaceholder(pod) ? m_placeholders[pod - m_stays.size()] : m_stays[pod].workload, pod};
    }
    /// Whether it runs from the beginning, and so waits for nothing.
    bool isInPlace(int pod) const
    {
        const PlannedWorkload& workload = m_model.workloads[m_stays[pod].workload];
        return workload.isConstant || (m_stays[pod].start <= m_activity.record.inPlaceAt && workload.isUsersServer());
    }
    const PlannedWorkload& workloadOf(int pod) const { return m_model.workloads[bound(pod).workload]; }
    bool runsItsLength(int pod) const { return workloadOf(pod).mayQueue(); }
    double now() const { return m_tally.now(); }
    double nextBoot() const { return m_boots.empty() ? never : m_boots.front().time; }
    double nextDeparture() const { return m_departures.empty() ? never : m_departures.top().time; }
    double tailSeconds() const
    {
        return double(m_rules.idle.value + m_rules.delayAfterAdd.value + m_rules.bootTime().value);
    }

    /// What runs all the time has found its places somehow, so it gets the other scoring if only that places it all.
    Scoring scoringThatPlaces(const PodSet& pods) const
    {
        const Scoring other = m_scoring == Scoring::Pack ? Scoring::Spread : Scoring::Pack;
        const auto placesAll = [&](Scoring scoring) {
            Cluster trial = m_cluster;
            return PodScheduler(trial, scoring).placeAll(podByPod(pods)).empty();
        };
        return sizeOf(pods) > million || placesAll(m_scoring) || !placesAll(other) ? m_scoring : other;
    }

    /// What is always there is ready from the start.
    void startWarm(const std::vector<qint64>& keptInGroups)
    {
        for (int group = 0; group < int(keptInGroups.size()); ++group) {
            const int pool = m_cluster.table().groups[group].pool;
            while (m_cluster.nodesInGroup(group) < keptInGroups[group] && m_cluster.nodesIn(pool) < m_minimums[pool])
                makeReady(addNode(group));
        }
        for (int pool = 0; pool < m_model.offerings.size(); ++pool) {
            while (m_cluster.nodesIn(pool) < m_minimums[pool])
                makeReady(addNode(m_cluster.groupsToGrow(pool).front()));
        }
        std::vector<std::vector<int>> residents(m_model.workloads.size());
        for (int pod = 0; pod < int(m_stays.size()) && m_stays[pod].start <= m_start; ++pod) {
            if (isInPlace(pod))
                residents[m_stays[pod].workload].push_back(pod);
        }
        PodSet constant;
        for (int workload = 0; workload < int(residents.size()); ++workload) {
            if (!residents[workload].empty())
                constant.push_back({workload, qint64(residents[workload].size())});
        }
        constant = inEasiestOrder(m_cluster.table(), constant);
        m_scheduler.emplace(m_cluster, scoringThatPlaces(constant));
        for (const PodCount& each : constant)
            std::ranges::for_each(residents[each.workload], [this](int pod) { arrive(pod); });
        for (size_t pod = m_stays.size(); pod < m_pods.size(); ++pod)
            enqueue(int(pod));
        placeWaiting();
        while (const std::optional<Growth> growth = growthFor(m_cluster, m_pending.withoutRoom(), m_rules.kind)) {
            for (const int group : growth->groups)
                makeReady(addNode(group));
            placeWaiting();
        }
        // A record's servers were started once, if before it began.
        m_residents = m_activity.isRecorded ? 0 : m_started;
    }

    /// At one instant nodes become ready and pods leave, then those that wait are tried, and then the autoscaler acts.
    /// Only then do new pods come.
    void advanceTo(double time)
    {
        for (;;) {
            const double change = m_nextChange < m_changes.size() ? m_changes[m_nextChange].time : never;
            const double next = std::min({nextBoot(), nextDeparture(), change, m_scanAt, m_scaleDown.nextTime()});
            m_tally.passTime(std::min(next, time));
            if (next > time)
                return;
            if (next == nextBoot() || next == nextDeparture())
                makeRoom(next);
            else if (next == change)
                setMinimum(m_changes[m_nextChange++]);
            else if (next == m_scanAt)
                scan();
            else if (const int node = m_scaleDown.step(); node >= 0)
                removeNode(node);
        }
    }

    void makeRoom(double time)
    {
        for (; nextBoot() == time; m_boots.pop_front()) {
            m_pulls.noteBooted(m_boots.front().subject, time);
            makeReady(m_boots.front().subject);
        }
        for (; nextDeparture() == time; m_departures.pop())
            leave(m_departures.top().subject);
        placeWaiting();
    }

    int addNode(int group)
    {
        m_tally.changeNodes(m_cluster.table().groups[group].pool, 1, 0);
        return m_cluster.addNode(group, false);
    }

    void requestNode(int group)
    {
        m_boots.push_back({now() + double(m_rules.bootTime().value), addNode(group)});
        ++m_tally.result.scaleUps;
    }

    void makeReady(int node)
    {
        m_pending.dropPromisesOn(node);
        m_cluster.setReady(node, true);
        m_tally.changeNodes(m_cluster[node].pool, 0, 1);
        m_freed.push_back(node);
        m_scaleDown.noteReady(node, now());
        scanSoon();
    }

    void removeNode(int node)
    {
        const std::vector<Cluster::BoundPod> evicted = m_cluster[node].pods;
        std::ranges::for_each(evicted, [this](const Cluster::BoundPod& pod) { evict(pod.id); });
        m_tally.changeNodes(m_cluster[node].pool, -1, -1);
        m_cluster.removeNode(node);
        m_lastRemoval = now();
        placeWaiting();
        scanSoon();
    }

    void setMinimum(const MinimumChange& change)
    {
        const Offering& offering = m_model.offerings[change.pool];
        m_minimums[change.pool] = std::clamp(change.nodes, offering.pool.purchase.minNodes, offering.maxNodes());
        while (m_cluster.nodesIn(change.pool) < m_minimums[change.pool])
            requestNode(m_cluster.groupsToGrow(change.pool).front());
        m_scaleDown.noteLowerMinimum(now());
    }

    void arrive(int pod)
    {
        if (!m_hasHome[m_stays[pod].workload])
            return;
        if (!workloadOf(pod).isJob && !workloadOf(pod).isConstant)
            m_departures.push({m_stays[pod].end, pod});
        if (const std::optional<Preemption> choice = m_scheduler->choose(m_stays[pod].workload)) {
            place(pod, *choice);
            if (!choice->victims.empty() || !m_cluster.table().relations.terms[m_stays[pod].workload].countedIn.empty())
                placeWaiting();
        } else {
            enqueue(pod);
            scanSoon();
        }
    }

    void enqueue(int pod)
    {
        m_pending.add(bound(pod));
        m_tally.queue += isPlaceholder(pod) ? 0 : 1;
    }

    void dequeue(int pod)
    {
        m_pending.remove(bound(pod));
        m_tally.queue -= isPlaceholder(pod) ? 0 : 1;
    }

    void evict(int pod)
    {
        takeOff(pod);
        enqueue(pod);
        m_pods[pod].staleEnds += runsItsLength(pod) ? 1 : 0;
        m_evicted.push_back(bound(pod).workload);
        m_tally.result.evictions += isPlaceholder(pod) ? 0 : 1;
        scanSoon();
    }

    /// A pod that found no node is tried again only if something that could help it has changed.
    void placeWaiting()
    {
        const SchedulingTable& table = m_cluster.table();
        for (bool hasPlaced = true; hasPlaced && !m_pending.isEmpty();) {
            const std::vector<int> freed = std::exchange(m_freed, {});
            const std::vector<int> evicted = std::exchange(m_evicted, {});
            const auto mayFit = [&](int workload) {
                return table.relations.terms[workload].areHard() || std::ranges::count(evicted, workload) > 0 ||
                       std::ranges::any_of(freed, [&](int node) {
                           return m_cluster[node].outrankedPods > 0 ||
                                  m_cluster.hasRoom(node, table.request(workload, m_cluster[node].pool));
                       });
            };
            hasPlaced = false;
            m_pending.offer(mayFit, [&](Cluster::BoundPod pod) {
                const std::optional<Preemption> choice = m_scheduler->choose(pod.workload);
                if (choice) {
                    dequeue(pod.id);
                    place(pod.id, *choice);
                    hasPlaced = true;
                }
                return choice.has_value();
            });
        }
        m_freed.clear();
    }

    void changeLoad(int pod, int node, int step)
    {
        if (!isPlaceholder(pod))
            m_tally.askedMemory +=
                step *
                double(m_cluster.table().request(m_stays[pod].workload, m_cluster[node].pool)[SchedulingTable::Memory]);
        m_scaleDown.noteChange(node, now());
    }

    void place(int pod, const Preemption& choice)
    {
        for (const Cluster::BoundPod& victim : choice.victims)
            evict(victim.id);
        m_cluster.bind(bound(pod), choice.node);
        m_pods[pod].node = choice.node;
        changeLoad(pod, choice.node, 1);
        if (isPlaceholder(pod))
            return;
        const double start = m_pulls.startOf(m_stays[pod].workload, choice.node, now());
        if (runsItsLength(pod))
            m_departures.push({start + (m_stays[pod].end - m_stays[pod].start), pod});
        if (std::exchange(m_pods[pod].hasStarted, true))
            return;
        ++m_started;
        if (m_activity.wantsSeats)
            m_tally.result.seats[pod] = {choice.node, now()};
        m_tally.addWait(m_stays[pod].workload, start - m_stays[pod].start);
        endWait(pod, start);
    }

    void endWait(int pod, double time)
    {
        const double wait = time - m_stays[pod].start;
        const std::optional<Seconds> timeout = workloadOf(pod).startTimeout;
        m_tally.result.waited += wait > 0 ? 1 : 0;
        m_tally.result.failed += timeout && wait > double(timeout->value) ? 1 : 0;
    }

    void takeOff(int pod)
    {
        const int node = std::exchange(m_pods[pod].node, -1);
        m_cluster.unbind(bound(pod), node);
        m_freed.push_back(node);
        changeLoad(pod, node, -1);
    }

    void leave(int pod)
    {
        if (m_pods[pod].staleEnds > 0) {
            --m_pods[pod].staleEnds;
            return;
        }
        m_lastEnd = std::max(m_lastEnd, now());
        if (m_pods[pod].node >= 0) {
            takeOff(pod);
            return;
        }
        dequeue(pod);
        if (!m_pods[pod].hasStarted) {
            m_tally.result.secondsWaited += now() - m_stays[pod].start;
            endWait(pod, now());
        }
    }

    /// The autoscaler acts on a pod once that is two seconds old.
    void scanSoon()
    {
        if (!m_pending.isEmpty())
            m_scanAt = std::min(m_scanAt, now() + (m_rules.bootTime().value > 0 ? 2 : 0));
    }

    void scan()
    {
        m_scanAt = never;
        m_pending.promiseRoom();
        const std::optional<Growth> growth = growthFor(m_cluster, m_pending.withoutRoom(), m_rules.kind);
        if (!growth)
            return;
        std::ranges::for_each(growth->groups, [this](int group) { requestNode(group); });
        m_scaleDown.noteGrowth(now());
        m_scanAt = now() + ScaleDown::scanSeconds;
    }

    Replay finish()
    {
        // It lasts its days. After them, and after a record, it lasts until every node has gone that can.
        const auto days = double(m_activity.days * secondsPerDay);
        const double lastDay = std::max(days, m_changes.empty() ? 0 : m_changes.back().time);
        const double planned =
            std::max(lastDay, m_activity.isRecorded ? m_lastEnd + double(m_rules.idle.value) : now());
        for (const double limit = std::max(planned, now()) + 2 * tailSeconds() + secondsPerHour;
             std::min(nextBoot(), m_scaleDown.nextTime()) <= limit;)
            advanceTo(std::min(nextBoot(), m_scaleDown.nextTime()));
        const double end = std::max(planned, m_lastRemoval);
        advanceTo(end);

        m_tally.result.placeholders = std::ssize(m_placeholders);
        m_tally.result.starts = qint64(m_stays.size()) - m_residents;
        m_tally.result.neverStarted = qint64(m_stays.size()) - m_started;
        // A queue of jobs may run on for long after the last day.
        const bool runsOn =
            m_lastEnd > 1.25 * days && std::ranges::any_of(m_activity.workloads, &PlannedWorkload::isJob);
        m_tally.result.hours = (m_activity.isRecorded ? end - m_start : runsOn ? m_lastEnd : days) / secondsPerHour;
        return m_tally.finish(end, m_target.share, m_activity.workloads);
    }

    const Activity& m_activity;
    const std::vector<Stay>& m_stays;
    const ClusterModel& m_model;
    Autoscaler m_rules;
    Scoring m_scoring;
    WaitTarget m_target;
    Cluster m_cluster;
    std::optional<PodScheduler> m_scheduler;
    std::vector<qint64> m_minimums;
    ScaleDown m_scaleDown;
    std::vector<MinimumChange> m_changes;
    size_t m_nextChange = 0;
    double m_start;
    double m_lastEnd;
    double m_lastRemoval = -never;
    ReplayTally m_tally;
    std::vector<int> m_placeholders;
    std::vector<PodState> m_pods;
    std::vector<bool> m_hasHome;
    qint64 m_started = 0;
    qint64 m_residents = 0;
    PendingPods m_pending;
    ImagePulls m_pulls;
    /// The nodes that have gained room and the workloads that have lost a pod, since the Pending pods were last tried.
    std::vector<int> m_freed;
    std::vector<int> m_evicted;
    std::priority_queue<Event, std::vector<Event>, std::greater<>> m_departures;
    /// All boots take as long, so they stay in order.
    std::deque<Event> m_boots;
    double m_scanAt = never;
};

} // namespace

Replay replay(const Activity& activity, const Plan& plan, const StandingPools& pools, Progress& progress)
{
    if (plan.nodes.isEmpty())
        throw InputError(Tr::tr("the plan has no pools to replay on"));
    const ClusterModel model = simulatedModel(activity, plan, pools);
    const SchedulingTable table(model);
    return Simulation(activity, table, plan).run(pools, progress);
}

} // namespace nodefit
