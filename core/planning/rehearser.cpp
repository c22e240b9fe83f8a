#include "core/planning/rehearser.h"

#include "core/base/parallel.h"
#include "core/planning/groupcounts.h"

#include <atomic>
#include <mutex>
#include <numeric>
#include <set>

namespace nodefit {

namespace {

void raiseTo(NodeCounts& counts, const NodeCounts& others)
{
    counts.resize(std::max(counts.size(), others.size()));
    for (size_t pool = 0; pool < others.size(); ++pool)
        counts[pool] = std::max(counts[pool], others[pool]);
}

/// The sum is the same in whichever order the parts come.
void addUp(DrillRecord& whole, const DrillRecord& part)
{
    std::ranges::transform(whole.orders, part.orders, whole.orders.begin(), std::plus());
    for (const auto& [block, incidents] : part.blocks) {
        DrillRecord::Incidents& known = whole.blocks[block];
        const qint64 mostPods = std::max(known.cause.pods, incidents.cause.pods);
        if (known.orders == 0 || incidents.firstTurn < known.firstTurn)
            std::tie(known.cause, known.firstTurn) = std::tie(incidents.cause, incidents.firstTurn);
        known.orders += incidents.orders;
        known.usualOrders += incidents.usualOrders;
        known.pods += incidents.pods;
        known.cause.pods = mostPods;
    }
    for (size_t loss = 0; loss < whole.exposed.size(); ++loss) {
        for (const auto& [workload, orders] : part.exposed[loss])
            whole.exposed[loss][workload] += orders;
    }
    raiseTo(whole.peakNodes, part.peakNodes);
    raiseTo(whole.mostNodes, part.mostNodes);
}

void keepLeast(std::optional<PodSet>& least, const PodSet& pods)
{
    if (!least || std::pair(sizeOf(pods), pods) < std::pair(sizeOf(*least), *least))
        least = pods;
}

void addBlocks(DrillRecord& record, const Blockages& blocks, size_t turn, bool isUsual = true)
{
    DrillRecord part;
    for (const auto& [block, cause] : blocks)
        part.blocks[block] = {1, isUsual ? 1 : 0, cause.pods, cause, turn};
    addUp(record, part);
}

/// The parts of a workload whose volumes are in different zones follow each other, and count as one.
void noteExposure(const Cluster& cluster, DrillRecord& record)
{
    const SchedulingTable& table = cluster.table();
    const QList<PlannedWorkload>& workloads = table.model.workloads;
    struct Whereabouts {
        qint64 pods = 0;
        int firstNode = 0;
        std::array<bool, 2> isApart{};
    };
    std::vector<int> heads(workloads.size());
    for (int index = 0; index < workloads.size(); ++index)
        heads[index] = index > 0 && workloads[index].id == workloads[index - 1].id ? heads[index - 1] : index;
    std::vector<Whereabouts> all(workloads.size());
    const auto zoneOf = [&](int node) -> const QString& { return table.groups[cluster[node].group].zone; };
    for (int node = 0; node < cluster.places(); ++node) {
        for (const Cluster::BoundPod& pod : cluster[node].pods) {
            Whereabouts& own = all[heads[pod.workload]];
            own.firstNode = own.pods++ == 0 ? node : own.firstNode;
            own.isApart[size_t(Loss::Node)] |= node != own.firstNode;
            own.isApart[size_t(Loss::Zone)] |= zoneOf(node) != zoneOf(own.firstNode);
        }
    }
    for (int index = 0; index < workloads.size(); ++index) {
        for (size_t loss = 0; loss < record.exposed.size(); ++loss) {
            if (all[index].pods > 1 && !all[index].isApart[loss] && !workloads[index].endsByItself())
                ++record.exposed[loss][index];
        }
    }
}

size_t zonesWithNodes(const SchedulingTable& table, const GroupCounts& nodes)
{
    std::set<QString> zones;
    for (size_t group = 0; group < nodes.size(); ++group) {
        if (nodes[group] > 0 && !table.groups[group].zone.isEmpty())
            zones.insert(table.groups[group].zone);
    }
    return zones.size();
}

} // namespace

Rehearser::Rehearser(const SchedulingTable& table, const FleetRules& rules, Progress& progress)
    : m_table(table), m_rules(rules), m_progress(progress), m_pods(sizeOf(table.model.placeablePods())),
      m_cases(arrivalCases(table, table.model.placeablePods())),
      m_scoring(table.model.workloads.first().scheduler == Scheduler::Nomad ? Scoring::Pack : Scoring::Spread)
{
    constexpr size_t maxCases = 100;
    constexpr qint64 drilledPodsInAll = 24'000;
    for (const PlannedWorkload& workload : table.model.workloads)
        m_pods += workload.moreAtPeak;
    podByPod({{0, m_pods}}); // It refuses a peak that is too large to place.
    m_cases.resize(std::min(maxCases, m_cases.size()));
    m_drilledTurns =
        std::min<size_t>(m_cases.size() / 2 - 1, std::clamp<qint64>(drilledPodsInAll / (m_pods + 1), 2, 32));
}

NodeCounts Rehearser::limitsFor(const GroupCounts& nodes, bool isToday) const
{
    const QList<Offering>& offerings = m_table.model.offerings;
    const auto isThere = [&](int pool) { return offerings[pool].pool.exists() || nodesIn(m_table, nodes, pool) > 0; };
    // A pool that neither exists nor gets nodes is created only for the workloads that have no other.
    std::vector<bool> isWanted(offerings.size());
    for (const SchedulingTable::WorkloadRow& row : m_table.workloads) {
        if (!isToday && std::ranges::none_of(row.pools, isThere))
            std::ranges::for_each(row.pools, [&](int pool) { isWanted[pool] = true; });
    }
    NodeCounts limits(offerings.size());
    for (int pool = 0; pool < offerings.size(); ++pool) {
        const Offering& offering = offerings[pool];
        // A maximum below today's nodes is a change that has not been made yet.
        const bool isUnmade = isToday && offering.maxNodes() < offering.pool.purchase.running;
        const qint64 most = isToday
                                ? offering.pool.definition.maxNodes.value_or(isUnmade ? unlimited : offering.maxNodes())
                                : offering.maxNodes();
        const bool grows = offering.autoscales && !(isToday && offering.pool.definition.isFixed());
        limits[pool] = grows && (isThere(pool) || isWanted[pool]) ? most : 0;
    }
    return limits;
}

DrillRecord Rehearser::rehearseToday(Depth depth)
{
    const GroupCounts today = groupsOfToday(m_table);
    return run({today, limitsFor(today, true)}, depth, {});
}

DrillRecord Rehearser::rehearse(const GroupCounts& nodes, Depth depth, const IsHopeless& isHopeless)
{
    GroupCounts before = groupsOfToday(m_table);
    if (before == nodes || !m_table.model.runsToday())
        before.clear();
    // Workloads that change are rolled once the new nodes are there, and before the old ones go.
    if (!before.empty() && (m_table.model.deployed || m_rules.pins))
        raiseTo(before, nodes);
    return run({nodes, limitsFor(nodes, false), before}, depth, isHopeless);
}

DrillRecord Rehearser::run(const Side& side, Depth depth, const IsHopeless& isHopeless)
{
    constexpr size_t drillsInSteps = 8;
    const size_t drilled = depth == Depth::Glance ? std::clamp<size_t>(m_drilledTurns / 8, 1, 3) : m_drilledTurns;
    const size_t turns = depth == Depth::Glance ? drilled + 1 : m_cases.size() / 2;
    const qint64 nodes = std::reduce(side.nodes.begin(), side.nodes.end());
    m_steps += m_pods * qint64(2 * turns + drillsInSteps * drilled) * (1 + std::min<qint64>(nodes, 210) / 30);

    DrillRecord record;
    std::optional<PodSet> leftOut;
    std::mutex mutex;
    std::atomic<size_t> next = 0;
    inParallel(qsizetype(turns), m_pods < 50 ? qsizetype(turns) : 1, [&](qsizetype, qsizetype) {
        for (size_t turn = next++; turn < turns; turn = next++) {
            m_progress.reach(m_progress.fraction());
            const DrillRecord part = play(side, turn);
            const std::scoped_lock lock(mutex);
            addUp(record, part);
            keepLeast(leftOut, *part.leftOut);
            if (isHopeless && isHopeless(record))
                next = turns;
        }
    });
    record.leftOut = leftOut;
    return record;
}

ArrivalCase Rehearser::usualCase(size_t turn) const
{
    ArrivalCase usual = m_cases[2 * turn + (m_scoring == Scoring::Pack ? 1 : 0)];
    usual.room = ArrivalCase::Room::AsStated;
    return usual;
}

/// A cluster that runs has got over a bad order of arrival, so the drills start from one that places the most.
Placed Rehearser::settled(const GroupCounts& nodes, size_t turn, std::optional<Placed> first) const
{
    ArrivalCase arrivals = usualCase(turn);
    Placed best = first ? std::move(*first) : placeOnGroups(m_table, nodes, arrivals);
    arrivals.order = m_cases.front().order;
    for (const quint32 seed : {arrivals.seed, quint32(0)}) {
        arrivals.seed = seed;
        if (best.pending.empty())
            break;
        if (Placed other = placeOnGroups(m_table, nodes, arrivals); sizeOf(other.pending) < sizeOf(best.pending))
            best = std::move(other);
    }
    return best;
}

DrillRecord Rehearser::play(const Side& side, size_t turn) const
{
    DrillRecord record;
    const bool isDrilled = turn > 0 && turn <= m_drilledTurns;
    std::optional<Placed> usual;
    for (const size_t index : {2 * turn, 2 * turn + 1}) {
        const bool isUsual = isDrilled && m_cases[index].scoring == m_scoring;
        Placed placed = placeOnGroups(m_table, side.nodes, isUsual ? usualCase(turn) : m_cases[index]);
        Blockages blocks;
        for (const auto& [workload, pods] : placed.pending)
            (blocks[{Drill::Steady, workload, Blockage::Harm::Pending}] = whyPending(placed.cluster, workload)).pods =
                pods;
        addBlocks(record, blocks, turn, m_cases[index].scoring == m_scoring);
        keepLeast(record.leftOut, placed.pending);
        ++record.orders[size_t(Drill::Steady)];
        if (isUsual)
            usual = std::move(placed);
    }
    if (!isDrilled)
        return record;
    Blockages blocks;
    Cluster cluster = settled(side.nodes, turn, std::move(usual)).cluster;
    if (!side.before.empty()) {
        Placed before = settled(side.before, turn);
        Stage stage(std::move(before.cluster), m_scoring, quint32(turn));
        Drills(stage, side.limits, m_rules, blocks).moveTo(side.nodes);
        ++record.orders[size_t(Drill::Move)];
        // Every other order goes on from where the move has left the pods.
        if (turn % 2 == 0 && before.pending.empty() && stage.pending().empty())
            cluster = stage.cluster();
    }
    playDrills(side, std::move(cluster), turn, blocks, record);
    addBlocks(record, blocks, turn);
    return record;
}

void Rehearser::playDrills(const Side& side, Cluster cluster, size_t turn, Blockages& blocks, DrillRecord& record) const
{
    noteExposure(cluster, record);
    Stage stage(std::move(cluster), m_scoring, quint32(turn));
    Drills drills(stage, side.limits, m_rules, blocks);
    const auto applies = [&](Drill drill, const std::function<bool(const PlannedWorkload&)>& concerns) {
        return (record.orders[size_t(drill)] = std::ranges::any_of(m_table.model.workloads, concerns) ? 1 : 0) > 0;
    };
    if (applies(Drill::Rollout, [](const PlannedWorkload& each) { return each.rollingUpdate.has_value(); }))
        drills.rollOut();
    if (applies(Drill::Drain, [](const PlannedWorkload& each) { return !each.endsByItself(); }))
        drills.drain();
    if (applies(Drill::Peak, [](const PlannedWorkload& each) { return each.moreAtPeak > 0; }))
        record.peakNodes = drills.scaleToPeak();
    record.orders[size_t(Drill::NodeLoss)] = 1;
    drills.loseNodes();
    if (m_rules.survive == Loss::Zone || zonesWithNodes(m_table, side.nodes) > 1 ||
        zonesWithNodes(m_table, side.before) > 1) {
        record.orders[size_t(Drill::ZoneLoss)] = 1;
        drills.loseZones();
    }
    record.mostNodes = drills.mostNodes();
}

} // namespace nodefit
