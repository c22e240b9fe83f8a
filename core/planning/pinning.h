#pragma once

#include "core/catalogue/machinefilter.h"
#include "core/planning/sizing.h"

namespace nodefit {

struct Pinning {
    /// It has the new pools, and the labels and selectors that keep each group of workloads to its own.
    Plan plan;
    /// Its nodes are in step with that plan's pools, and its workloads with the plan's demand.
    Sizing sizing;
    /// For each new pool, the name of the plan's pool or of the type that it is a copy of.
    QHash<QString, QString> origins;
};

/// Parts the workloads onto pools of their own, which hold them in any order of arrival. It gives the best way, and
/// then the cheapest with fewer pools if there is one. It throws PlanError on a workload that has zones or rules
/// between pods.
QList<Pinning> pinned(const Plan& plan, const std::optional<MachineFilter>& filter, Progress& progress);

} // namespace nodefit
