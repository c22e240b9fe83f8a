#pragma once

#include "core/fit/finding.h"
#include "core/fleet/proposal.h"

namespace nodefit {

/// What it leaves out, and what its promise does not cover. The gravest come first.
QList<Finding> proposalFindings(const Proposal& proposal);

} // namespace nodefit
