#pragma once

#include "core/fit/workloadfit.h"
#include "core/model/plan.h"
#include "core/model/workload.h"

namespace nodefit {

Workload workloadOf(const DaemonSet& set, const Plan& plan);

/// Gives a node of the pool with a hub's pre-puller on it. Daemons that the plan knows are taken to include that.
TemplateNode templateBeside(const DaemonSet& prePuller, Pool pool, const Plan& plan);

/// Adds to the pool's daemons those of these that it admits. If it states none, they come on top of the usual guess.
void addDaemonSets(Pool& pool, const QList<DaemonSet>& sets, const Plan& plan);

} // namespace nodefit
