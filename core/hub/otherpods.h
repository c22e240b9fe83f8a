#pragma once

#include "core/hub/selections.h"
#include "core/model/plan.h"

namespace nodefit {

// What runs on a hub's nodes besides its users. Each is given as a selection, so that it is fitted as they are.

qint64 placeholderCountOf(const HubValues& values);
/// Gives the pod that its placeholders would be, whether or not it has any.
Selection placeholderOf(const HubValues& values);

/// It is the DaemonSet that pulls the images to each node, and unset if the hub has turned that off.
std::optional<DaemonSet> prePullerOf(const HubValues& values);

/// Unset unless it has dask-gateway's workers.
std::optional<Selection> daskWorkerOf(const HubValues& values);

} // namespace nodefit
