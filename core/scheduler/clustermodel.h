#pragma once

#include "core/workloads/resolve.h"

namespace nodefit {

/// A pool that could have nodes, with what the filter and the fit say of each workload on it.
struct Offering : TemplateNode {
    Pool pool;
    /// Whether it is one of the plan's own.
    bool isOwn = true;
    bool autoscales = false;
    /// What a search takes a node to cost. One without a price comes last, and among those the smaller one wins.
    double cost = 0;
    /// What a pod of each workload asks for here. It is unset where not even one fits.
    QList<std::optional<Resources>> requests;
    /// How many of each workload fit on an empty node.
    std::vector<qint64> perNode;
    /// The filter's results by workload, for those that it does not simply let onto every node.
    QMap<int, FilterResult> restrictions;
    /// The least part of its nominal memory that any workload gets here.
    std::optional<double> minShare;

    bool takes(int workload) const { return perNode[workload] > 0; }
    qint64 maxNodes() const { return pool.purchase.maxNodes.value_or(unlimited); }
};

Offering offeringOf(const Pool& pool, const QList<PlannedWorkload>& workloads, const Plan& plan);

/// A disruption budget, with the workloads that it selects.
struct Budget {
    DisruptionBudget stated;
    std::vector<int> workloads;
    /// How many of their pods run at the usual load, and how many of those must keep running.
    qint64 pods = 0;
    qint64 mustRun = 0;

    bool allowsNothing() const { return mustRun >= pods; }
};

/// The one table of workloads against pools. The proposal, the ranking and the forecast each place pods by one.
struct ClusterModel {
    QList<PlannedWorkload> workloads;
    QList<Offering> offerings;
    /// Their requests are in the pools' room already, but rules between pods count them too.
    QList<Workload> daemons;
    QList<Budget> budgets;
    /// It is the same with the workloads as they are deployed, and null if the plan does not change them.
    std::shared_ptr<const ClusterModel> deployed;

    bool runsToday() const;
    /// Whether no drain can ever move a pod of this workload.
    bool isUnevictable(int workload) const;
    /// Gives a workload that may run on the pool's nodes today, and whose rules are not all modelled. No drill can tell
    /// whether it survives their removal, as a pod with a disk inside its node does not.
    std::optional<int> unjudgedOn(int pool) const;
    /// Gives the usual pods of all the workloads that some pool takes.
    PodSet placeablePods() const;
    /// Gives the usual pods of the workloads that this pool takes.
    PodSet podsFor(const Offering& offering) const;
};

/// The offerings are the plan's pools, in their order.
ClusterModel modelOf(const Plan& plan, const QList<PlannedWorkload>& workloads);

} // namespace nodefit
