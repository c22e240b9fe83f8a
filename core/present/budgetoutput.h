#pragma once

#include "core/planning/forecast.h"
#include "core/present/listing.h"

#include <QJsonObject>

namespace nodefit {

/// Gives whole units, or cents for a small amount.
QString roundCost(std::optional<double> cost, const QString& currency);

/// It has a row for each line, and one for the total.
Listing budgetListing(const CostBudget& budget, const QString& currency);
/// Says what the budget leaves out, and where its range comes from.
QStringList budgetRemarks(const Forecast& forecast, const Plan& plan);
QJsonObject budgetJson(const Forecast& forecast);

} // namespace nodefit
