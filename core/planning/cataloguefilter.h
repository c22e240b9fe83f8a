#pragma once

#include "core/catalogue/machinefilter.h"
#include "core/model/plan.h"

namespace nodefit {

/// The plan's catalogue settings. By default: its own cloud and architecture, without burstable types, and without GPUs
/// unless the demand needs them.
MachineFilter filterOf(const Plan& plan);
/// Keeps in the plan how the filter differs from that default.
void setFilter(Plan& plan, const MachineFilter& filter);

} // namespace nodefit
