#pragma once

#include "core/planning/forecast.h"
#include "core/planning/proposal.h"
#include "core/planning/ranking.h"
#include "core/planning/targetsearch.h"
#include "core/simulation/replay.h"
#include "ui/charts/chart.h"

namespace nodefit {

// These keep their own copies of what they show. A row to stress is -1 if there is none.

enum class TradeOff { ScaleUps, LoneUser };
/// Unset if nothing has a price.
std::optional<Chart> rankingChart(const Ranking& ranking, TradeOff against, int selectedRow = -1);

Chart replayChart(const Forecast& replay);
Chart queueChart(const Forecast& replay);
/// Cost against waiting. Unset if nothing has a price.
std::optional<Chart> waitingChart(const TargetSearch& search, const QString& currency, int selectedRow = -1);

/// A bar for each pool, of what its nodes cost today and as proposed; or without prices, of their number.
std::optional<Chart> proposalChart(const Proposal& proposal);

} // namespace nodefit
