#pragma once

#include "core/model/plan.h"

namespace nodefit {

/// Gives the CPU and the memory that a pod of these containers asks for.
Resources requestOfContainers(const QList<Container>& containers);

/// Gives the pod's containers with the requests that make it ask for what the plan says. What their new requests leave
/// of a change is shared out in proportion.
QList<Container> containersAsPlanned(const Pod& pod);

/// Whether the plan gives the pod another request than it is deployed with.
bool hasNewRequest(const Pod& pod);

} // namespace nodefit
