#pragma once

#include "core/planning/rehearser.h"

namespace nodefit {

/// The ways in which some nodes do worse than they may.
struct Regressions {
    std::vector<Blockage> blocks;
    /// Whether more workloads have all their replicas on one node, or in one zone.
    std::array<bool, 2> exposesMore{};

    bool isEmpty() const { return blocks.empty() && !exposesMore[0] && !exposesMore[1]; }
};

/// What would be blocked if a pool had fewer nodes.
struct Hold {
    int pool;
    Blockage block;
    BlockageCause cause;
};

/// What a proposal may fail. A workload that runs today may be blocked only where it is today, and about as often.
/// Any other must be placed, and must not hold a rollout or a drain up. A loss that is to be survived blocks none.
class Allowance {
public:
    Allowance(const std::optional<DrillRecord>& today, const FleetRules& rules);

    /// What it finds in a part of a record, it finds in the whole too.
    Regressions exceededBy(const DrillRecord& record) const;
    void waive(const Regressions& regressions);

private:
    bool isJudged(const Blockage& block) const;

    FleetRules m_rules;
    std::optional<DrillRecord> m_today;
    std::map<Blockage, qint64> m_orders;
    std::array<qint64, 2> m_exposures{unlimited, unlimited};
    /// The most pods that the peak may leave Pending, over all its orders.
    qint64 m_podsAtPeak = unlimited;
};

/// The drills for today's cluster and for the proposal.
struct Rehearsal {
    /// It is unset if nothing runs today.
    std::optional<DrillRecord> today;
    /// It is unset until there is a proposal.
    std::optional<DrillRecord> proposed;
    Regressions regressions;
    /// The workloads that no pool takes.
    std::vector<int> homeless;

    /// Gives what blocks a drill on one side, the gravest for each workload. Orders of arrival that a running cluster
    /// has got over do not block the steady load.
    std::vector<Blockage> blocksOf(Drill drill, bool ofToday) const;
    /// It is unset if the drill does not apply.
    std::optional<bool> passes(Drill drill, bool ofToday) const;
    /// Whether the proposal blocks a workload that runs today where today's cluster does not, or exposes more of them.
    bool doesHarm() const;
    /// Gives those blocks, the gravest for each drill and workload.
    std::vector<Blockage> harms() const;
};

/// Rehearses today's cluster alone. A glance takes only a few orders.
Rehearsal rehearseToday(const ClusterModel& model, const FleetRules& rules, Rehearser::Depth depth, Progress& progress);
/// Rehearses these nodes beside today's.
Rehearsal rehearse(const SchedulingTable& table, const GroupCounts& nodes, const FleetRules& rules, Progress& progress);

} // namespace nodefit
