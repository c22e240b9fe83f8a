#pragma once

#include "core/import/importpreview.h"

namespace nodefit {

/// The task groups of an inventory's jobs and allocations, each matched with the plan's flavour for it.
QList<ImportItem> flavoursToImport(const Inventory& inventory, const Plan& plan, QStringList& notes);

} // namespace nodefit
