#pragma once

#include "core/fit/finding.h"
#include "core/fit/workloadfit.h"

namespace nodefit {

/// The change that removes the first obstacle of a pod, a flavour or a Spark role, if one does.
std::optional<Fix> placementFix(const Plan& plan, const WorkloadFit& row);

} // namespace nodefit
