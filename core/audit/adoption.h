#pragma once

#include "core/audit/audit.h"

namespace nodefit {

/// A plan with the audited nodes, and on each the choices that come closest to its selections.
/// Selections with no known node become plain pods.
Plan adopt(const Audit& audit);

} // namespace nodefit
