#pragma once

#include "core/fit/finding.h"
#include "core/planning/proposal.h"

namespace nodefit {

/// Gives what it leaves out, and what its promise does not cover. The gravest come first.
QList<Finding> proposalFindings(const Proposal& proposal);

/// Gives the names of the workloads for which the promise is withheld, since something that bears on them is not known.
QStringList unjudgedWorkloads(const Proposal& proposal);

} // namespace nodefit
