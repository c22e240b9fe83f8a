#pragma once

#include "core/planning/proposal.h"
#include "core/simulation/activity.h"

namespace nodefit {

// These errors about input quote a finding or an obstacle, so they are thrown from the folder that has those words.

/// The plan that the proposal becomes. Throws InputError if the proposal leaves work out.
const Plan& adoptable(const Proposal& proposal);

/// Throws InputError if a workload of the activity, other than a job, cannot run on this pool.
void requireAllToFit(const Activity& activity, const Pool& pool, const Plan& plan);

} // namespace nodefit
