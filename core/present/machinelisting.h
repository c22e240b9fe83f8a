#pragma once

#include "core/model/plan.h"
#include "core/present/listing.h"

namespace nodefit {

/// Catalogue entries with what each would offer as a node of `scheduler`, under the plan's headroom and prices.
Listing machineListing(const QList<const Machine*>& machines, const Plan& plan, Scheduler scheduler);

/// "16 CPU, 128 GiB, $1.008 an hour".
QString describeMachine(const Machine& machine, const Plan& plan);

} // namespace nodefit
