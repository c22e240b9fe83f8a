#pragma once

#include "core/import/importpreview.h"

namespace nodefit {

/// Adds the lists for the regions that the plan has once the preview's pools are in it.
void proposePrices(const BroughtPrices& prices, const Plan& before, ImportPreview& preview);
/// A list may be partial, so an older one keeps the types that it lacks.
void storePrices(const PriceList& list, const QList<Machine>& machines, Pricing& pricing);

} // namespace nodefit
