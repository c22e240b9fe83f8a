#pragma once

#include "core/catalogue/machinefilter.h"
#include "core/scheduler/clustermodel.h"

namespace nodefit {

/// The plan's catalogue settings. By default: its own cloud and architecture, without burstable types, and without GPUs
/// unless the demand needs them.
MachineFilter filterOf(const Plan& plan);
/// Keeps in the plan how the filter differs from that default.
void setFilter(Plan& plan, const MachineFilter& filter);

/// An image that runs on the plan's processors and GPUs may not run on others, and a volume may not attach. This keeps
/// each workload to the kinds that the plan's pools give it, unless the filter asks for an architecture.
QList<PlannedWorkload> keptToKnownHardware(const ClusterModel& model, const MachineFilter& filter);

} // namespace nodefit
