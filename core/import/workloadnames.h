#pragma once

#include "core/import/inventory.h"

namespace nodefit {

/// The inventory's workloads as a plan can hold them: each once, under a name of its own. What was left out or cannot
/// be counted goes into `notes`.
QList<FoundWorkload> distinctWorkloads(const Inventory& inventory, QStringList& notes);

} // namespace nodefit
