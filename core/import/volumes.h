#pragma once

#include "core/import/inventory.h"

namespace nodefit {

/// Gives the names of the PersistentVolumeClaims that a pod's spec mounts.
QStringList claimsIn(const YamlNode& spec);

/// Holds a workload's pods to the zones of their volumes. If the files have no volumes, a pod that runs with one is
/// held to the zone of its node.
void keepToVolumes(FoundWorkload& workload, const Inventory& inventory);

} // namespace nodefit
