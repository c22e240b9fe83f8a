#pragma once

#include "core/fit/evaluation.h"
#include "core/hub/hubvalues.h"

namespace nodefit {

/// What would be wrong with a values file once the plan's export is written into it: the audit's errors and warnings,
/// and counts that the file's own settings, such as a sidecar, would change.
QStringList problemsAfterWriteBack(const TextFile& values, const Evaluation& evaluation);

} // namespace nodefit
