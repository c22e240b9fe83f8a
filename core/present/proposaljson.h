#pragma once

#include "core/planning/proposal.h"
#include "core/planning/ranking.h"

#include <QJsonObject>

namespace nodefit {

/// Gives all the fields of the command fleet. The ranking is that of the same plan, for the best single type.
QJsonObject proposalJson(const Proposal& proposal, const Ranking& ranking);

} // namespace nodefit
