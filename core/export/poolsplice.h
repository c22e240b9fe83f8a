#pragma once

#include "core/planning/proposal.h"

namespace nodefit {

/// Makes the proposal's changes in a file of eksctl or of Karpenter, and leaves every other byte. A new pool is a copy
/// of the one that it replaces. It adds to `notes` what is left to do, and throws InputError.
QString splicePools(const QString& text, const Proposal& proposal, QStringList& notes);

} // namespace nodefit
