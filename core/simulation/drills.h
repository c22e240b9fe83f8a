#pragma once

#include "core/scheduler/nodefilter.h"
#include "core/simulation/stage.h"

#include <array>
#include <map>

namespace nodefit {

enum class Drill { Steady, Rollout, Drain, Peak, NodeLoss, ZoneLoss, Move };
inline constexpr std::array allDrills{Drill::Steady,   Drill::Rollout,  Drill::Drain, Drill::Peak,
                                      Drill::NodeLoss, Drill::ZoneLoss, Drill::Move};

/// Whether the plan asks for this loss to pass without growth.
inline bool isToSurvive(Drill drill, const FleetRules& rules)
{
    return (drill == Drill::NodeLoss && rules.lostNodes() > 0) ||
           (drill == Drill::ZoneLoss && rules.survive == Loss::Zone);
}

/// How many nodes each pool has, and each group of a scheduling table.
using NodeCounts = std::vector<qint64>;
using GroupCounts = std::vector<qint64>;

/// What a drill does to a workload.
struct Blockage {
    /// The gravest comes first. A rollout or a drain that is stuck never ends.
    enum class Harm { Stuck, Pending, Preempted };

    Drill drill;
    int workload;
    Harm harm;

    auto operator<=>(const Blockage&) const = default;
};

struct BlockageCause {
    enum class Kind { NoNode, Refused, Preemption, NoDisruption, SeveralBudgets, NoController };

    Kind kind = Kind::NoNode;
    /// It is the room that the nearest node lacks, or the rule that keeps the pod off it.
    Refusal refusal{Refusal::Kind::Room};
    /// Where the node was that was drained or lost, if any.
    std::optional<NodeGroup> site;
    /// The position of the budget that holds the drain up, or of the workload that preempts.
    int budget = -1;
    int preemptor = -1;
    /// The most pods that it has hit at once.
    qint64 pods = 0;
    /// Whether the pod must share its node with others, so that an empty node would not take it.
    bool needsCompany = false;
};

using Blockages = std::map<Blockage, BlockageCause>;

/// Tells why a pod of this workload finds no node.
BlockageCause whyPending(const Cluster& cluster, int workload);

/// Plays drills on one placement of a cluster's pods. All but the move leave the stage as they found it.
class Drills {
public:
    /// `limits` has the most nodes that an autoscaler gives each pool. It borrows the first three.
    Drills(Stage& stage, const NodeCounts& limits, const FleetRules& rules, Blockages& blocks);

    /// Rolls each workload, one after the other.
    void rollOut();
    /// Drains each node and gives it back, first from the same start and then in turn, as an upgrade does. A pod may
    /// wait for its node to return: whether it could run elsewhere is for the loss of a node to tell.
    void drain();
    /// Gives the nodes that the peak takes, also of pools that cannot grow so far.
    NodeCounts scaleToPeak();
    void loseNodes();
    void loseZones();
    /// Adds the nodes that the cluster lacks, and then drains and removes those that it has too many.
    void moveTo(const GroupCounts& nodes);

    /// The most nodes that each pool has grown to.
    const NodeCounts& mostNodes() const { return m_mostNodes; }

private:
    const PlannedWorkload& workloadAt(int workload) const { return m_table.model.workloads[workload]; }
    void note(const Blockage& block, BlockageCause cause, int group = -1);
    void noteHarm(Drill drill, int group = -1);
    bool roll(int workload, std::vector<Stage::Pod> old);
    std::optional<BlockageCause> whyUnevictable(int workload) const;
    bool mayEvict(int workload) const;
    bool vacate(int node, Drill drill);
    std::vector<int> someNodes();
    qint64 roomToGrow(int pool) const;
    void settleAfter(Drill drill, int group = -1);

    Stage& m_stage;
    const Cluster& m_cluster;
    const SchedulingTable& m_table;
    const NodeCounts& m_limits;
    const FleetRules& m_rules;
    Blockages& m_blocks;
    /// The positions of the budgets that select each workload.
    std::vector<std::vector<int>> m_budgets;
    AutoscalerKind m_autoscaler = AutoscalerKind::ClusterAutoscaler;
    NodeCounts m_mostNodes;
};

} // namespace nodefit
