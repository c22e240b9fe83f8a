#pragma once

#include "core/formats/textsource.h"
#include "core/import/inventory.h"

namespace nodefit {

/// Adds what a dump holds, whichever of the known kinds it is. Throws InputError.
void addToInventory(TextSource& source, Inventory& inventory);
/// A bad file among several gets a note, unless the others are dumps of a cluster.
Inventory takeInventory(const QStringList& paths, Progress& progress, Inventory inventory = {});

} // namespace nodefit
