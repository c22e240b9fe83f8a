#pragma once

#include "core/scheduler/clustermodel.h"

namespace nodefit {

/// Gives a line such as "8 GiB gets 7.1 GiB and 0.95 CPU; 16 per node" for each workload.
QString describeRequests(const ClusterModel& model, const Offering& offering);
/// Gives words such as "40 × 4 GiB and 2 × api".
QString describeDemand(const QList<Demand>& lines, const Plan& plan);
/// Gives a sentence, after a space, on the first pool that the workload may not use. It is empty if it may use all.
QString whyRefused(const ClusterModel& model, int workload);

} // namespace nodefit
