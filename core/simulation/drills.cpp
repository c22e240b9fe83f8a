#include "core/simulation/drills.h"

#include <algorithm>
#include <set>

namespace nodefit {

BlockageCause whyPending(const Cluster& cluster, int workload)
{
    const NodeFilter filter(cluster, workload);
    BlockageCause cause;
    for (int node = 0; node < cluster.places(); ++node) {
        const Cluster::Node& state = cluster[node];
        if (!state.isReady || state.isCordoned || !cluster.table().standing(workload, state.group).isAdmitted)
            continue;
        // A node that lacks only room is nearer than one that a rule forbids.
        const bool lacksOnlyRoom = filter.admits(node);
        const QList<Refusal> reasons =
            lacksOnlyRoom || cause.kind == BlockageCause::Kind::NoNode ? filter.reasonsAgainst(node) : QList<Refusal>();
        if (reasons.isEmpty())
            continue;
        cause = {BlockageCause::Kind::Refused, lacksOnlyRoom ? reasons.first() : reasons.last()};
        if (lacksOnlyRoom)
            break;
    }
    cause.needsCompany =
        std::ranges::any_of(cluster.table().model.workloads[workload].restrictions().podRules, [](const PodRule& rule) {
            return rule.isHard() && rule.kind == PodRule::Kind::Affinity && rule.topologyKey == hostnameLabel;
        });
    return cause;
}

Drills::Drills(Stage& stage, const NodeCounts& limits, const FleetRules& rules, Blockages& blocks)
    : m_stage(stage), m_cluster(stage.cluster()), m_table(m_cluster.table()), m_limits(limits), m_rules(rules),
      m_blocks(blocks), m_budgets(m_table.workloads.size()), m_mostNodes(m_table.pools.size())
{
    for (int budget = 0; budget < m_table.model.budgets.size(); ++budget) {
        for (const int workload : m_table.model.budgets[budget].workloads)
            m_budgets[workload].push_back(budget);
    }
    if (std::ranges::any_of(m_table.model.offerings, [](const Offering& each) { return each.pool.isKarpenter(); }))
        m_autoscaler = AutoscalerKind::Karpenter;
}

void Drills::note(const Blockage& block, BlockageCause cause, int group)
{
    cause.site = group < 0 ? std::nullopt : std::optional(m_table.groups[group]);
    // Pods of a negative priority hold room for others, and are meant to make way.
    if (m_table.workloads[block.workload].priority < 0 && block.harm != Blockage::Harm::Stuck)
        return;
    BlockageCause& known = m_blocks.try_emplace(block, cause).first->second;
    known.pods = std::max(known.pods, cause.pods);
}

void Drills::noteHarm(Drill drill, int group)
{
    for (const auto& [workload, preemptor] : m_stage.takeVictims())
        note({drill, workload, Blockage::Harm::Preempted},
             {.kind = BlockageCause::Kind::Preemption, .preemptor = preemptor, .pods = 1}, group);
    std::vector<int> workloads(m_stage.pending().size());
    std::ranges::transform(m_stage.pending(), workloads.begin(), &Stage::Pod::workload);
    for (const auto& [workload, pods] : countedByWorkload(std::move(workloads))) {
        const Blockage block{drill, workload, Blockage::Harm::Pending};
        BlockageCause cause = m_blocks.contains(block) ? BlockageCause() : whyPending(m_cluster, workload);
        cause.pods = pods;
        note(block, cause, group);
    }
}

/// It goes as a Deployment's controller does, which deletes first the pods that share their node with most others.
bool Drills::roll(int workload, std::vector<Stage::Pod> old)
{
    std::erase_if(old, [&](const Stage::Pod& pod) { return m_stage.nodeOf(pod) < 0; });
    const RollingUpdate& update = *workloadAt(workload).rollingUpdate;
    const qint64 replicas = std::ssize(old);
    const qint64 surge = update.maxSurge.of(replicas, Rounding::Up);
    const qint64 unavailable = std::max<qint64>(update.maxUnavailable.of(replicas, Rounding::Down), surge == 0 ? 1 : 0);
    std::ranges::stable_sort(old, {}, [&](const Stage::Pod& pod) {
        return std::ranges::count(m_cluster[m_stage.nodeOf(pod)].pods, workload, &Stage::Pod::workload);
    });
    for (const Stage::Pod& pod : old)
        m_stage.markOutdated(pod);
    for (qint64 created = 0;;) {
        for (; created < replicas && std::ssize(old) + created < replicas + surge; ++created)
            m_stage.create(workload);
        m_stage.settle();
        qint64 spare = std::min(std::ssize(old), std::ptrdiff_t(m_stage.running(workload) - replicas + unavailable));
        if (spare <= 0)
            return old.empty() && m_stage.running(workload) >= replicas;
        for (; spare > 0; --spare, old.pop_back())
            m_stage.remove(old.back());
    }
}

void Drills::rollOut()
{
    std::vector<std::vector<Stage::Pod>> pods(m_table.workloads.size());
    for (const int node : m_stage.nodesInRandomOrder()) {
        for (const Stage::Pod& pod : m_cluster[node].pods)
            pods[pod.workload].push_back(pod);
    }
    const Stage::Checkpoint start = m_stage.checkpoint();
    for (int workload = 0; workload < int(pods.size()); ++workload) {
        if (!workloadAt(workload).rollingUpdate)
            continue;
        if (const Stage::Checkpoint before = m_stage.checkpoint(); roll(workload, std::move(pods[workload]))) {
            noteHarm(Drill::Rollout);
        } else {
            note({Drill::Rollout, workload, Blockage::Harm::Stuck}, whyPending(m_cluster, workload));
            m_stage.rollBack(before);
        }
    }
    m_stage.rollBack(start);
}

std::optional<BlockageCause> Drills::whyUnevictable(int workload) const
{
    using enum BlockageCause::Kind;
    const std::vector<int>& budgets = m_budgets[workload];
    if (workloadAt(workload).hasNoController)
        return BlockageCause{NoController};
    if (budgets.size() > 1 || (budgets.size() == 1 && m_table.model.budgets[budgets.front()].allowsNothing()))
        return BlockageCause{.kind = budgets.size() > 1 ? SeveralBudgets : NoDisruption, .budget = budgets.front()};
    return {};
}

bool Drills::mayEvict(int workload) const
{
    return !whyUnevictable(workload) && std::ranges::all_of(m_budgets[workload], [&](int index) {
        const Budget& budget = m_table.model.budgets[index];
        qint64 running = 0;
        for (const int member : budget.workloads)
            running += m_stage.running(member);
        return running > budget.mustRun;
    });
}

/// Evicts the pods of a cordoned node as fast as their budgets allow, and tells whether they have all gone.
bool Drills::vacate(int node, Drill drill)
{
    const auto left = [&] {
        std::vector<Stage::Pod> pods = m_cluster[node].pods;
        std::erase_if(pods, [&](const Stage::Pod& pod) { return workloadAt(pod.workload).endsByItself(); });
        return pods;
    };
    for (size_t before = 0; std::exchange(before, m_cluster[node].pods.size()) != m_cluster[node].pods.size();) {
        for (const Stage::Pod& pod : left()) {
            if (mayEvict(pod.workload))
                m_stage.evict(pod);
        }
        m_stage.settle();
    }
    const std::vector<Stage::Pod> stuck = left();
    for (const Stage::Pod& pod : stuck) {
        std::optional<BlockageCause> cause = whyUnevictable(pod.workload);
        if (!cause) {
            const int budget = m_budgets[pod.workload].front();
            const auto waiting = std::ranges::find_if(m_stage.pending(), [&](const Stage::Pod& each) {
                return std::ranges::count(m_budgets[each.workload], budget) > 0;
            });
            cause = whyPending(m_cluster, waiting == m_stage.pending().end() ? pod.workload : waiting->workload);
            cause->budget = budget;
        }
        note({drill, pod.workload, Blockage::Harm::Stuck}, *cause, m_cluster[node].group);
    }
    return stuck.empty();
}

/// In a large cluster each order takes other nodes, but always one of each group.
std::vector<int> Drills::someNodes()
{
    constexpr size_t enough = 100;
    std::vector<int> nodes;
    std::set<int> groups;
    for (const int node : m_stage.nodesInRandomOrder()) {
        if (groups.insert(m_cluster[node].group).second || nodes.size() < enough)
            nodes.push_back(node);
    }
    return nodes;
}

void Drills::drain()
{
    const Stage::Checkpoint start = m_stage.checkpoint();
    for (const bool isInTurn : {false, true}) {
        for (const int node : isInTurn ? m_stage.nodesInRandomOrder() : someNodes()) {
            m_stage.setCordoned(node, true);
            vacate(node, Drill::Drain);
            m_stage.setCordoned(node, false);
            m_stage.settle();
            noteHarm(Drill::Drain, m_cluster[node].group);
            if (!isInTurn)
                m_stage.rollBack(start);
        }
    }
    m_stage.rollBack(start);
}

qint64 Drills::roomToGrow(int pool) const
{
    const QList<Offering>& offerings = m_table.model.offerings;
    const Pool& own = offerings[pool].pool;
    qint64 room = m_limits[pool] - m_cluster.nodesIn(pool);
    const auto keepUnder = [&](Resource resource, qint64 limit) {
        for (int other = 0; other < offerings.size(); ++other) {
            if (offerings[other].pool.placement.pool == own.placement.pool)
                limit -= m_cluster.nodesIn(other) * offerings[other].room.advertised[resource];
        }
        room = std::min(room, limit / std::max<qint64>(1, offerings[pool].room.advertised[resource]));
    };
    if (own.definition.cpuLimit)
        keepUnder(Resource::Cpu, own.definition.cpuLimit->value);
    if (own.definition.memoryLimit)
        keepUnder(Resource::Memory, own.definition.memoryLimit->value);
    return room;
}

/// Under the peak or a loss, preemption is at work as it is meant to be, and only what stays Pending counts.
void Drills::settleAfter(Drill drill, int group)
{
    m_stage.settle(m_autoscaler, [&](int pool) { return isToSurvive(drill, m_rules) ? 0 : roomToGrow(pool); });
    m_stage.takeVictims();
    noteHarm(drill, group);
    for (int pool = 0; pool < int(m_mostNodes.size()); ++pool)
        m_mostNodes[pool] = std::max(m_mostNodes[pool], m_cluster.nodesIn(pool));
}

NodeCounts Drills::scaleToPeak()
{
    const Stage::Checkpoint start = m_stage.checkpoint();
    for (int workload = 0; workload < int(m_table.workloads.size()); ++workload) {
        for (qint64 pod = 0; pod < workloadAt(workload).moreAtPeak; ++pod)
            m_stage.create(workload);
    }
    settleAfter(Drill::Peak);
    m_stage.settle(m_autoscaler, [this](int pool) { return m_cluster.nodesIn(pool) > 0 ? million / 4 : 0; });
    NodeCounts nodes(m_table.pools.size());
    for (int pool = 0; pool < int(nodes.size()); ++pool)
        nodes[pool] = m_cluster.nodesIn(pool);
    m_stage.rollBack(start);
    return nodes;
}

void Drills::loseNodes()
{
    const Stage::Checkpoint start = m_stage.checkpoint();
    for (const int node : someNodes()) {
        const auto [pool, group] = std::pair(m_cluster[node].pool, m_cluster[node].group);
        m_stage.removeNode(node);
        if (m_rules.lostNodes() > 1) {
            std::vector<int> others = m_stage.nodesInRandomOrder();
            std::ranges::stable_partition(others,
                                          [&, pool = pool](int other) { return m_cluster[other].pool == pool; });
            others.resize(std::min<size_t>(others.size(), m_rules.lostNodes() - 1));
            std::ranges::for_each(others, [this](int other) { m_stage.removeNode(other); });
        }
        settleAfter(Drill::NodeLoss, group);
        m_stage.rollBack(start);
    }
}

void Drills::loseZones()
{
    const Stage::Checkpoint start = m_stage.checkpoint();
    std::set<QString> lost;
    for (int group = 0; group < int(m_table.groups.size()); ++group) {
        const QString& zone = m_table.groups[group].zone;
        const bool isAsked = m_rules.survive == Loss::Zone;
        if (m_cluster.nodesInGroup(group) == 0 || (zone.isEmpty() && !isAsked) || !lost.insert(zone).second)
            continue;
        for (const int node : m_stage.nodesInRandomOrder()) {
            if (m_table.groups[m_cluster[node].group].zone == zone)
                m_stage.removeNode(node);
        }
        m_stage.setLostZone(zone);
        settleAfter(Drill::ZoneLoss, group);
        m_stage.setLostZone({});
        m_stage.rollBack(start);
    }
}

void Drills::moveTo(const GroupCounts& nodes)
{
    std::vector<int> old = m_stage.nodesInRandomOrder();
    for (int group = 0; group < int(nodes.size()); ++group) {
        while (m_cluster.nodesInGroup(group) < nodes[group])
            m_stage.addNode(group);
    }
    // The nodes that cannot be drained are the last that one would pick.
    std::ranges::stable_partition(old, [&](int node) {
        return std::ranges::none_of(m_cluster[node].pods,
                                    [&](const Stage::Pod& pod) { return whyUnevictable(pod.workload).has_value(); });
    });
    for (const int node : old) {
        const int group = m_cluster[node].group;
        if (m_cluster.nodesInGroup(group) <= nodes[group])
            continue;
        m_stage.setCordoned(node, true);
        vacate(node, Drill::Move);
        m_stage.setCordoned(node, false);
        m_stage.removeNode(node);
        m_stage.settle();
        noteHarm(Drill::Move, group);
    }
}

} // namespace nodefit
