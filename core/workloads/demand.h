#pragma once

#include "core/workloads/resolve.h"

namespace nodefit {

/// Whether the same people come on each of a period's days, and so find their servers if those still run.
bool keepsServers(const Period& period, const PlannedWorkload& workload);

/// Gives about the most that are there at once, for each workload that the periods name. It errs on the high side.
QList<Demand> peaksOfPeriods(const Plan& plan);
/// Gives the plan's demand, and the peaks of the periods for the workloads that the demand does not name.
QList<Demand> wholeDemand(const Plan& plan);

/// Gives every workload that has pods, if only at the peak. Pods whose volumes are in different zones are different
/// workloads with one id. It throws PlanError, also if there is none.
QList<PlannedWorkload> demandOf(const Plan& plan);

/// Gives the position of the most common workload, which placeholders stand for. People's servers come before jobs, and
/// those before all else.
int mainWorkloadOf(const QList<PlannedWorkload>& workloads);

/// Gives the most users who come on one day.
qint64 peopleOfPeriods(const Plan& plan);

/// Gives `activity.days`, or else enough for every period, and at least a week if any goes by the week.
qint64 daysOf(const Plan& plan);

} // namespace nodefit
