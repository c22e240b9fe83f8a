#pragma once

#include "core/base/progress.h"
#include "core/catalogue/machinefilter.h"
#include "core/model/plan.h"

namespace nodefit {

/// Gives the plan with the catalogue's types where they hold the demand for less, and with new pools for the workloads
/// that have none. A pool is replaced by a copy on the new type, and stays in the plan with a maximum of 0.
Plan withBestTypes(const Plan& plan, const MachineFilter& filter, Progress& progress);

} // namespace nodefit
