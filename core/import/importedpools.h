#pragma once

#include "core/import/importpreview.h"

namespace nodefit {

/// Begins a preview with the inventory's machines, daemons and definitions, each matched with the plan's pool.
ImportPreview previewOfPools(const Inventory& inventory, const Plan& plan, const QMap<QString, Pool>& earlierHosts);

} // namespace nodefit
