#pragma once

#include "core/planning/result.h"

namespace nodefit {

/// Gives what never starts or fails, and what the simulation leaves out.
QList<Finding> forecastFindings(const Forecast& forecast, const Plan& plan);

/// Gives the findings of the proposal and the forecast, and an error for each part that could not be worked out. Those
/// of the evaluation are not among them.
QList<Finding> resultFindings(const Result& result);

} // namespace nodefit
