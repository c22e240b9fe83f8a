#pragma once

#include "core/model/plan.h"
#include "core/model/workload.h"

namespace nodefit {

Workload workloadOf(const DaemonSet& set, const Plan& plan);

/// Adds to the pool's daemons those of these that it admits. If it states none, they come on top of the usual guess.
void addDaemonSets(Pool& pool, const QList<DaemonSet>& sets, const Plan& plan);

} // namespace nodefit
