#pragma once

#include "core/menu/menustudy.h"
#include "ui/charts/chart.h"

namespace nodefit {

// These keep their own copies of what they show.

/// It has a point for each setting that has a price, and is unset without any.
std::optional<Chart> harmChart(const MenuStudy& study, int selected);
/// It shows what the fullest node's users want over time, against its room.
std::optional<Chart> fullestNodeChart(const MenuStudy& study, int setting);
/// It shows how many stays peak at each size, with today's sizes and those that suit them marked.
std::optional<Chart> peakHistogram(const MenuStudy& study, int setting);

} // namespace nodefit
