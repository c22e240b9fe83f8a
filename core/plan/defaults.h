#pragma once

#include "core/plan/place.h"
#include "core/plan/plan.h"

namespace nodefit {

// The position of the record that an export marks as the default: the one that the user marked, if any.

/// Or else the first. Only a node with choices counts; -1 if there is none.
int defaultNode(const Plan& plan);
/// Or else the smallest.
int defaultChoice(const NodeType& node);
/// Or else the first.
int defaultFlavour(const Plan& plan);

bool isDefault(const Plan& plan, const Place& record);

} // namespace nodefit
