#pragma once

#include "core/fit/evaluation.h"

namespace nodefit {

/// What is in doubt about the workloads that may use one pool.
QList<Finding> poolPlacementFindings(const Plan& plan, int nodeIndex, const PoolResult& result);
/// Workloads with nowhere to go, constraints that are not modelled, and menus that stray. The pools must be done.
QList<Finding> placementFindings(const Evaluation& evaluation);

/// Gives what restricts the workload and is not judged, in words.
QStringList unmodelledRulesOf(const Workload& workload);

} // namespace nodefit
