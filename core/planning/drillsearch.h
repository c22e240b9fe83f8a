#pragma once

#include "core/planning/rehearsal.h"

namespace nodefit {

/// Finds few nodes that pass the drills. It starts from nodes that pass, and takes them away for as long as they do.
/// It counts steps and not time. It borrows the table and the progress.
class DrillSearch {
public:
    struct Outcome {
        GroupCounts nodes;
        DrillRecord record;
    };

    DrillSearch(const SchedulingTable& table, const FleetRules& rules, const std::optional<DrillRecord>& today,
                Progress& progress);

    /// Gives today's nodes within the pools' bounds. A pool that replaces another gets as much room as that has.
    GroupCounts likeToday() const;
    /// Rehearses these nodes, with those that system pools and Karpenter keep.
    Outcome rehearsed(GroupCounts nodes);
    /// Adds the nodes that the drills need. What more nodes do not mend is left to fail.
    Outcome mended(const Outcome& start);
    Outcome trimmed(const Outcome& start);
    /// Tells what keeps the dearest of the pools that might shrink from doing so.
    std::optional<Hold> holdOn(const GroupCounts& nodes);

    qint64 steps() const { return m_rehearser.steps(); }

private:
    const Offering& offering(int pool) const { return m_table.model.offerings[pool]; }
    qint64 floorOf(int pool) const;
    qint64 unitOf(int pool) const;
    GroupCounts generous(const Outcome& start) const;
    std::optional<DrillRecord> passing(const GroupCounts& nodes, Rehearser::Depth depth);
    std::vector<GroupCounts> waysToTake(const GroupCounts& nodes, int pool, qint64 taken,
                                        const GroupCounts& kept) const;
    void trim(Outcome& outcome, int pool, qint64 floor, const GroupCounts& kept);
    std::vector<int> dearestFirst() const;

    const SchedulingTable& m_table;
    FleetRules m_rules;
    Progress& m_progress;
    Rehearser m_rehearser;
    Allowance m_allowance;
    GroupCounts m_today;
    const std::optional<DrillRecord>& m_todaysRecord;
};

} // namespace nodefit
