#pragma once

#include "core/import/inventory.h"

namespace nodefit {

/// The machines of one type, pool and placement, as the node type that holds on all of them.
struct HostGroup {
    Pool type;
    int hosts = 0;
    /// What sets it apart from other machines of its type and pool, for its name.
    QString difference;
};

/// Each has the lowest allocatable and the highest daemons of its machines. The smallest come first.
QList<HostGroup> groupHosts(const Inventory& inventory);

/// Raises the node's daemons to those of one more machine.
void coverDaemons(Pool& node, const DaemonPods& daemonPods);

} // namespace nodefit
