#pragma once

#include "core/model/plan.h"

namespace nodefit {

/// A node of the plan after its machines were seen again: what was measured is new, and what the user chose stays.
Pool refreshed(Pool node, const Pool& seen);
/// The same after its definition was read. `others` are the nodes that run of the pool's other types, which share its
/// bounds, and it is unset for those others.
Pool redefined(Pool pool, const Pool& definition, std::optional<qint64> others);

/// Adds zones to a pool, which keeps its nodes where they run. It says how many each zone has only if they differ.
void addZones(Pool& pool, const QStringList& zones);

/// The same after its type was found in a list.
Pool relisted(Pool node, const Pool& listed);

} // namespace nodefit
