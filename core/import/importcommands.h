#pragma once

#include "core/model/plan.h"

namespace nodefit {

/// What to call each file that this plan may want, and the command that fetches it.
QList<std::pair<QString, QString>> importCommands(const Plan& plan);

} // namespace nodefit
