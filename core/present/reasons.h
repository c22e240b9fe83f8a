#pragma once

#include "core/fit/workloadfit.h"

namespace nodefit {

/// "CPU, memory"; if none fits, why not.
QString describeLimits(const Fit& fit);
/// "CPU, memory".
QString describeResources(const QList<Resource>& resources);
/// "2 GiB of memory and 1 pod slot".
QString describeShortfall(const Fit& fit);
/// "does not tolerate sku=gpu and needs pool=general": what follows the workload's name.
QString describeObstacles(const FilterResult& filtered);
/// The same, or "is short of 2 GiB of memory", for a fit of none.
QString describeRefusal(const Fit& fit);
/// "32", or "32–33" if an estimate leaves that open.
QString describeCount(const WorkloadFit& row);

} // namespace nodefit
