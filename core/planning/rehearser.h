#pragma once

#include "core/base/progress.h"
#include "core/planning/arrivals.h"

#include <functional>

namespace nodefit {

/// What the drills have come to on some nodes, over many orders of arrival.
struct DrillRecord {
    struct Incidents {
        qint64 orders = 0;
        /// How many of those had the scoring that the cluster's scheduler has by default.
        qint64 usualOrders = 0;
        /// The sum of the pods that were hit in each of those.
        qint64 pods = 0;
        /// It is that of the first of those orders, with the most pods of any.
        BlockageCause cause;
        size_t firstTurn = 0;
    };

    /// In how many orders each drill was played. It is 0 for one that does not apply.
    std::array<qint64, allDrills.size()> orders{};
    std::map<Blockage, Incidents> blocks;
    /// For each loss, in how many orders a workload of several replicas had them all on one node, or in one zone.
    std::array<std::map<int, qint64>, 2> exposed;
    /// The usual pods that stay Pending in the order that places most. It is unset until all orders are in.
    std::optional<PodSet> leftOut;
    NodeCounts peakNodes;
    /// The most that each pool has grown to in any drill.
    NodeCounts mostNodes;

    qint64 ordersOf(Drill drill) const { return orders[size_t(drill)]; }
    qint64 ordersWith(const Blockage& block) const { return blocks.contains(block) ? blocks.at(block).orders : 0; }
    bool neverHolds(int workload) const
    {
        return leftOut && std::ranges::binary_search(*leftOut, workload, {}, &PodCount::workload);
    }
    bool holdsAll() const { return leftOut && leftOut->empty(); }
};

/// Plays all the drills that apply to a cluster, in seeded orders of arrival. It borrows the table and the progress.
class Rehearser {
public:
    /// It tells from a part of a record that the rest is of no interest.
    using IsHopeless = std::function<bool(const DrillRecord&)>;
    enum class Depth { Glance, Whole };

    Rehearser(const SchedulingTable& table, const FleetRules& rules, Progress& progress);

    DrillRecord rehearseToday(Depth depth = Depth::Whole);
    /// It plays the move from today's nodes too.
    DrillRecord rehearse(const GroupCounts& nodes, Depth depth = Depth::Whole, const IsHopeless& isHopeless = {});

    /// Gives a placement as the drills start from.
    Placed sample(const GroupCounts& nodes) const { return settled(nodes, 1); }
    /// The work so far, in which a pod that is placed on a small cluster is one step.
    qint64 steps() const { return m_steps; }

private:
    struct Side {
        GroupCounts nodes;
        NodeCounts limits;
        /// The nodes that the move starts from. It is empty if there is no move.
        GroupCounts before;
    };

    DrillRecord run(const Side& side, Depth depth, const IsHopeless& isHopeless);
    DrillRecord play(const Side& side, size_t turn) const;
    void playDrills(const Side& side, Cluster cluster, size_t turn, Blockages& blocks, DrillRecord& record) const;
    ArrivalCase usualCase(size_t turn) const;
    Placed settled(const GroupCounts& nodes, size_t turn, std::optional<Placed> first = {}) const;
    NodeCounts limitsFor(const GroupCounts& nodes, bool isToday) const;

    const SchedulingTable& m_table;
    FleetRules m_rules;
    Progress& m_progress;
    qint64 m_pods;
    /// A turn takes two of these. The first turn has the easiest order, and the next few have the drills too.
    std::vector<ArrivalCase> m_cases;
    size_t m_drilledTurns;
    Scoring m_scoring;
    qint64 m_steps = 0;
};

} // namespace nodefit
