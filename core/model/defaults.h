#pragma once

#include "core/model/place.h"
#include "core/model/plan.h"

namespace nodefit {

/// Nomad gives a group this much if its job says nothing.
inline constexpr Bytes nomadDefaultDisk{300 * mebibyte};

// The position of the record that an export marks as the default: the one that the user marked, if any.

/// Without a mark, the first pool that has choices; -1 if there is none.
int defaultNode(const Plan& plan);
/// Without a mark, the smallest.
int defaultChoice(const Pool& node);
/// Without a mark, the first.
int defaultFlavour(const Plan& plan);

bool isDefault(const Plan& plan, const Place& record);

} // namespace nodefit
