#pragma once

#include "core/fit/evaluation.h"

namespace nodefit {

/// What can be said of one node without looking at any other.
QList<Finding> nodeFindings(const Plan& plan, int nodeIndex, const NodeResult& result);

} // namespace nodefit
