#pragma once

#include "core/hub/audit.h"

namespace nodefit {

/// What is wrong with one selection's amounts, and with where it goes.
void checkSelection(const AuditedSelection& selection, const Evaluation& evaluation, const Plan& plan,
                    const HubValues& values, AuditFindings& findings);

} // namespace nodefit
