#pragma once

#include "core/model/workload.h"

namespace nodefit {

/// Gives the placeholders that run beside these workloads, with their counts: those that the plan states, which have
/// the size of the most common workload, or else each hub's own.
QList<PlannedWorkload> placeholdersBeside(const QList<PlannedWorkload>& workloads, const Plan& plan);

/// Gives the plan's, or else that of the most common workload's hub. Only the user scheduler packs a hub's pods.
Scoring scoringOf(const QList<PlannedWorkload>& workloads, const Plan& plan);

} // namespace nodefit
