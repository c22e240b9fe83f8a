#pragma once

#include "core/planning/groupcounts.h"
#include "core/planning/rehearsal.h"
#include "core/scheduler/nodefilter.h"

namespace nodefit {

/// Pods that some node counts do not place.
struct Shortfall {
    enum class When { Always, InSomeOrders, WithoutNodes, WithoutZone };

    int workload;
    /// The most that stay Pending in one case.
    qint64 pods;
    When when = When::Always;
    /// It is set if only a pool's maximum stands in the way, with about the nodes that the pool would need.
    std::optional<std::pair<int, qint64>> needs;
    /// It is set if a rule keeps them off a new node too.
    std::optional<Refusal> refusal;
    /// In how many orders of arrival it happens, and whether it does on today's nodes too.
    qint64 orders = 0;
    bool isSoToday = false;
};

struct Sizing {
    NodeCounts nodes;
    QList<Shortfall> shortfalls;
    /// The cheapest that was found with fewer pools. It is empty if there is none.
    NodeCounts onFewerPools;
    /// How many orders of arrival were placed. It is unset if the counts are proved for every order.
    std::optional<qint64> orders;
    /// The pools whose last node is needed only in the harder orders, each with a workload that would lack it.
    QMap<int, int> hardOrdersNeed;
    /// The search's work, in which a pod that is placed on a small cluster is one step.
    qint64 steps = 0;
    /// These two are set where drills have had a say. The groups are those of the model's scheduling table.
    GroupCounts groups;
    std::optional<Rehearsal> rehearsal;
    /// For a cluster that runs, what keeps its dearest pool from shrinking further.
    std::optional<Hold> hold;

    /// Whether these are jobs that only wait for each other, on a pool that is at its maximum.
    bool onlyQueues(const Shortfall& shortfall, const ClusterModel& model) const
    {
        return model.workloads[shortfall.workload].mayQueue() && shortfall.needs && nodes[shortfall.needs->first] > 0;
    }
    /// Gives the pods that stay Pending in any order, and do not just queue.
    qint64 unplacedPods(const ClusterModel& model) const;
};

/// Gives the nodes of each pool that hold the model's workloads as they are, for the least that was found. It is the
/// one way in which the proposal, the ranking, Spark's table and the forecast count nodes. It throws InputError.
Sizing sizePools(const ClusterModel& model, const FleetRules& rules, Progress& progress);

/// Adds to some nodes those that the drills need, and takes none away. `today` is the rehearsal of today's cluster.
Sizing withDrills(Sizing sizing, const ClusterModel& model, const FleetRules& rules, Rehearsal today,
                  Progress& progress);

/// Whether drills have a say in the counts: where nodes run today, or workloads roll, scale or have budgets.
bool isRehearsed(const ClusterModel& model);

/// Gives the same for one pool that holds all the workloads of its scheduler, whatever its maximum. It is unset if some
/// pods stay Pending. The work that it took is added to `steps`.
std::optional<qint64> nodesAlone(const ClusterModel& model, Offering offering, const FleetRules& rules,
                                 Progress& progress, qint64* steps = nullptr);

/// Gives the least and the most that sizePools() would need of this pool alone, without placing a pod. The most is
/// unset if it takes the scheduler to tell.
std::pair<qint64, std::optional<qint64>> nodeRangeOf(const ClusterModel& model, const Offering& offering,
                                                     const PodSet& pods, const FleetRules& rules);

} // namespace nodefit
