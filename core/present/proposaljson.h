#pragma once

#include "core/planning/result.h"

#include "core/planning/proposal.h"
#include "core/planning/ranking.h"

#include <QJsonObject>

namespace nodefit {

/// Gives all the fields of the command fleet. It needs the proposal that is shown, the savings and the ranking.
QJsonObject proposalJson(const Result& result);

} // namespace nodefit
