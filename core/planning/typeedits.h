#pragma once

#include "core/model/place.h"
#include "core/model/plan.h"

namespace nodefit {

/// The next larger or smaller type of a pool's family that has as much memory for each CPU. It is null if there is
/// none.
const Machine* nextType(const Machine& machine, bool isLarger, const Pricing& pricing);

/// Makes a pool one of this type, without the choices that are too large for that. A pool that the cluster has today
/// cannot change its type, so it gets an heir. Gives the position of the pool that has the type.
int changeType(Plan& plan, int position, const Machine& machine);

/// Takes what is typed into a cell. The name of a machine type, as a pool's name or as its type, fills that row.
void typeIntoCell(Plan& plan, const Place& place, const QString& text);

} // namespace nodefit
