#pragma once

#include "core/catalogue/machinefilter.h"
#include "core/fit/bill.h"
#include "core/planning/poolchanges.h"

namespace nodefit {

struct ProposedPool {
    /// It is as the plan has it once the proposal is adopted.
    Pool pool;
    /// Its position in that plan, and in the model.
    int offering;
    qint64 count;
    /// The workloads that may run on it.
    QList<int> workloads;
    /// The name of the plan's pool that it is, or that it is a copy of. For a new type it is the type.
    QString origin;
};

/// One node with its pods, in one of the placements that were tried.
struct NodeLoad {
    int offering;
    QString zone;
    PodSet pods;
};

/// How many nodes each pool needs for the usual load. Unless the plan asks for pins, the workloads stay as they are.
struct Proposal {
    Plan given;
    /// It is that plan with the proposal's pools.
    Plan adopted;
    /// It is the model of that plan.
    ClusterModel model;
    Sizing sizing;
    /// Only those that have nodes, at least at the peak.
    QList<ProposedPool> pools;
    QList<PoolChange> changes;
    std::vector<NodeLoad> nodes;
    std::vector<NodeLoad> nodesToday;
    Bill bill;
    std::optional<Bill> today;
    /// The cheapest that was found with fewer pools, and how many it has.
    std::optional<std::pair<qsizetype, Bill>> simpler;
    /// Whether it has types that the plan has not, and so is only an alternative.
    bool usesCatalogue = false;
    /// The workloads that no menu offers yet, each with the pool that would.
    QList<std::pair<QString, QString>> newChoices;

    const QString& currency() const { return adopted.pricing.currency; }
    bool leavesWorkOut() const { return sizing.unplacedPods(model) > 0; }
    /// It is the model with the requests that run today.
    const ClusterModel& modelOfToday() const { return model.deployed ? *model.deployed : model; }
    /// Whether some nodes run today, and no pool gets another number of them.
    bool keepsToday() const;
    /// It is null for a pool that gets no nodes.
    const ProposedPool* find(const QString& pool) const;
    /// No nodes of these pools that hold the demand cost less an hour. It is unset if a price is not known.
    std::optional<double> lowerBound() const;
};

Bill billOf(const Plan& plan, const NodeCounts& counts);

/// Gives the proposal's own rehearsal, or else plays the drills now.
Rehearsal rehearsalOf(const Proposal& proposal, Progress& progress);

/// With a filter it may take the catalogue's types. It throws InputError.
Proposal propose(const Plan& stated, const std::optional<MachineFilter>& filter, Progress& progress);

} // namespace nodefit
