#pragma once

#include "core/planning/forecast.h"

namespace nodefit {

/// A long forecast, folded into one week from Monday.
struct TypicalWeek {
    /// The median of the weeks, at each time of the week.
    std::vector<double> asked;
    std::vector<double> billed;
    std::vector<double> longestQueue;
    /// What is asked for on the day with the highest peak, in that weekday's place. The other days are NaN.
    std::vector<double> busiestDay;
    double busiestDayStart = 0;
};

/// It is unset for two weeks or less.
std::optional<TypicalWeek> typicalWeekOf(const Forecast& forecast);

} // namespace nodefit
