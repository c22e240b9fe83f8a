#pragma once

#include "core/menu/menustudy.h"

namespace nodefit {

/// Gives at most three sizes, which hold each stay's peak plus the margin in the least memory over time.
SuitedSizes suitedSizes(const MeasuredStays& record, const MenuSetting& today, SettingTrials& trials, Ratio margin);

} // namespace nodefit
