#pragma once

#include "core/fit/finding.h"

#include "core/planning/proposal.h"
#include "core/simulation/activity.h"

namespace nodefit {

// These errors about input quote a finding or an obstacle, so they are thrown from the folder that has those words.

/// Gives the finding for which the proposal must not be deployed, if there is one.
std::optional<Finding> gravestFaultOf(const Proposal& proposal);

/// The plan that the proposal becomes. Throws InputError if the proposal leaves work out, or fails a drill that today's
/// nodes pass.
const Plan& adoptable(const Proposal& proposal);

/// Throws InputError if a workload of the activity, other than a job, cannot run on this pool.
void requireAllToFit(const Activity& activity, const Pool& pool, const Plan& plan);

} // namespace nodefit
