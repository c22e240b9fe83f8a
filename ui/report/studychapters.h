#pragma once

#include "ui/report/reportblocks.h"

namespace nodefit {

Chapter comparisonChapter(const Comparison& comparison);
Chapter scenarioChapter(const QList<ScenarioResult>& scenarios);
/// The proposal, the forecast, alternatives, Spark, usage, backlog and audit: those that the review has.
QList<Chapter> studyChapters(const ReportData& report);

/// The lines of the forecast's budget, if it has a total.
Chapter budgetBlocks(const ReportData& report);

} // namespace nodefit
