#pragma once

#include "core/base/progress.h"
#include "core/planning/arrivals.h"
#include "core/planning/groupcounts.h"

#include <map>

namespace nodefit {

/// Pools that share workloads with each other and with no others, so that they can be sized on their own.
struct PoolSet {
    std::vector<int> pools;
    PodSet pods;
};

/// Finds the cheapest node counts at which the scheduler places a set's pods in every case. It counts steps and not
/// time. It borrows the table.
class PoolSearch {
public:
    PoolSearch(const SchedulingTable& table, PoolSet set, const FleetRules& rules, Progress& progress);

    /// Gives the cheapest counts that were found for each number of pools in use. Other pools have 0 nodes.
    std::map<size_t, NodeCounts> run();
    /// Gives the cases in which some pods may stay Pending on those counts.
    std::vector<ArrivalCase> casesWithExcuses() const;
    qint64 orders() const { return std::ranges::count(m_cases, false, &ArrivalCase::hasLoss); }
    /// Gives a workload that only the harder orders would leave Pending if the pool had one node fewer, if there is
    /// one.
    std::optional<int> needsLastNodeOf(NodeCounts counts, int pool);
    qint64 steps() const { return m_steps; }

private:
    const Offering& offering(int pool) const { return m_table.model.offerings[pool]; }
    Placed place(const NodeCounts& counts, size_t index);
    qint64 unexcused(const PodSet& pending, size_t index) const;
    void excuse(const PodSet& pods, const ArrivalCase& failing);
    void resetExcuses();

    qint64 missingDomains(const NodeCounts& counts) const;
    double spotShare(const NodeCounts& counts) const
    {
        return m_sharedSpot.empty() ? 0 : nodefit::spotShare(m_table, counts);
    }
    qint64 roomToGrow(const NodeCounts& counts, int pool) const;
    bool growFor(NodeCounts& counts, Placed& placed, size_t index);
    bool mend(NodeCounts& counts, size_t index);
    bool grow(NodeCounts& counts);
    void shrink(NodeCounts& counts);
    void settle(NodeCounts counts);
    void settleOnEachAlone();
    void settleWithLessOfEach();
    const NodeCounts& cheapest() const;

    const SchedulingTable& m_table;
    PoolSet m_set;
    FleetRules m_rules;
    Progress& m_progress;
    std::vector<ArrivalCase> m_cases;
    /// For each case, the pods that stayed Pending although the pools grew as far as that helped.
    std::vector<PodSet> m_excused;
    /// The cases that have failed so far, which are the likeliest to fail again.
    std::vector<size_t> m_critical;
    bool m_mayExcuse = true;
    /// How often nodes may still be added that would not take a Pending pod themselves.
    int m_guessesLeft = 40;
    NodeCounts m_minimums;
    NodeCounts m_maximums;
    NodeCounts m_today;
    /// The spot pools that run today, and take pods that have not asked for spot.
    std::vector<int> m_sharedSpot;
    std::map<size_t, NodeCounts> m_found;
    qint64 m_steps = 0;
};

} // namespace nodefit
