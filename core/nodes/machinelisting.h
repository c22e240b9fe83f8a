#pragma once

#include "core/io/listing.h"
#include "core/plan/plan.h"

namespace nodefit {

/// Catalogue entries with what each would offer as a node of `scheduler`, under the plan's headroom and prices.
Listing machineListing(const QList<const Machine*>& machines, const Plan& plan, Scheduler scheduler);

} // namespace nodefit
