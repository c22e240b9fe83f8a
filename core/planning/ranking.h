#pragma once

#include "core/base/progress.h"
#include "core/catalogue/machinefilter.h"
#include "core/scheduler/clustermodel.h"

#include <QPointF>

namespace nodefit {

/// One node type that holds the whole demand alone.
struct Ranked {
    /// Its position in the model.
    int offering;
    qint64 nodes;
    /// Whether that is the count which is proved for any order, and not the scheduler's, which may be lower.
    bool isUpperBound = false;
    std::optional<double> costPerHour;
    /// The part of the nodes' memory that no pod asks for.
    double unusedShare = 0;
    /// What the fleet has least of to spare.
    QList<Resource> binding;
    /// Whether no other is as cheap at the peak with fewer nodes, or cheaper with as few.
    bool isOnFront = false;
};

struct Ranking {
    ClusterModel model;
    QString currency;
    Scheduler scheduler = Scheduler::Kubernetes;
    qint64 pods = 0;
    /// The cheapest comes first, and those without a price come last.
    QList<Ranked> ranked;
    /// The offerings on which some pods would stay Pending.
    QList<int> excluded;
    /// How many dear types were left out, since only the scheduler could have sized them.
    qsizetype untried = 0;

    const Offering& offeringOf(const Ranked& row) const { return model.offerings[row.offering]; }
    bool hasOtherScheduler() const
    {
        return std::ranges::count(model.workloads, scheduler, &PlannedWorkload::scheduler) < model.workloads.size();
    }
};

/// Ranks the plan's pools, and with a filter the catalogue's types, by what the proposal would be on each alone. Nodes
/// of two schedulers cannot be compared, so it takes those of one: by default that of the first workload.
Ranking rank(const Plan& plan, const std::optional<MachineFilter>& filter, std::optional<Scheduler> scheduler,
             Progress& progress);

/// Gives the positions of the points that no other beats in one coordinate without losing in the other, by rising x.
QList<int> paretoFront(const QList<QPointF>& points);

} // namespace nodefit
