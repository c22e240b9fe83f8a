#pragma once

#include "core/planning/forecast.h"
#include "core/planning/targetsearch.h"
#include "core/present/messages.h"
#include "core/present/proposaloutput.h"

namespace nodefit {

/// "none", "45 s", "5.5 min" or "2.1 h".
QString displayWait(double seconds);
/// "412 node-hours for $103.82, 25 nodes at the peak; 25 of 200 starts waited".
QString replayHeadline(const Replay& replay, const QString& currency);
/// "2 days".
QString describeSpan(const Replay& replay);
struct ForecastFigures {
    KeyFigure whole;
    /// It is the cost for each person, or of a month where nobody is counted.
    KeyFigure share;
    KeyFigure wait;

    QList<KeyFigure> all() const { return {whole, share, wait}; }
};

ForecastFigures forecastFigures(const Forecast& forecast, const QString& currency);
/// The waits and the queue, beside those of a record, and what that cannot tell.
QStringList forecastRemarks(const Forecast& forecast, const Plan& plan);
QJsonObject replayJson(const Replay& replay);
QJsonObject forecastJson(const Forecast& forecast, const Plan& plan);

/// "3 × r5.xlarge and 1 × m5.large".
QString describePeakPools(const Replay& replay);
/// "r5.xlarge with 20 nodes warmed up".
QString describeTrial(const Trial& trial);
/// What adopting it does to the plan.
QString describeChanges(const Plan& plan, const Trial& trial);
Listing trialListing(const TargetSearch& search, const QString& currency);
/// The cheapest setting that meets the target, or that none does.
QString searchVerdict(const TargetSearch& search, const Plan& plan, const Activity& activity);
QJsonObject searchJson(const TargetSearch& search);

} // namespace nodefit
