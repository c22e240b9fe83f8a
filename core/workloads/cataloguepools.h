#pragma once

#include "core/catalogue/machinefilter.h"
#include "core/model/plan.h"

namespace nodefit {

/// Gives a pool of this type as the plan's cluster would have it: with its zones, its kind of node group, its
/// daemons and its reservations.
Pool poolLikeThePlans(const Machine& machine, Scheduler scheduler, const Plan& plan);
/// Gives a new pool the labels that the plan's Spark applications select, and a boot disk for their scratch space.
void suitToSpark(Pool& pool, const Plan& plan);
/// Gives a pool that does not exist yet, and whose nodes are like those of `pool`. It has no menu and no bounds.
Pool copyOf(Pool pool, const QString& name);
/// Gives such a copy on another type, under the same name.
Pool asType(const Pool& pool, const Machine& machine);
/// The same, but it is unset if the plan has no price for it.
std::optional<Pool> retyped(const Pool& pool, const Machine& machine, const Plan& plan);
/// Gives the plan with `heir` after the pool at this position. The pool's menu, its bounds and all that names it go to
/// the heir, where they stand for as much memory as before. The pool itself gets a maximum of 0.
Plan withReplacement(Plan plan, int position, Pool heir);

/// Gives the types that pass the filter and that this scheduler can be sized on.
QList<const Machine*> machinesFor(const MachineFilter& filter, Scheduler scheduler);

/// Adds a pool to the plan, with the choices that the demand names and a ladder above them.
void addWithLadder(Plan& plan, Pool pool);

} // namespace nodefit
