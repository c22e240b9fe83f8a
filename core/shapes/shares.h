#pragma once

#include "core/nodes/room.h"
#include "core/shapes/shape.h"

namespace nodefit {

/// Cuts a choice from a Kubernetes node by the node's policy.
Shape shareOf(const Choice& choice, const NodeType& node, const Room& room, const Sharing& sharing);

/// "mem_8", or "mem_0_500" for 0.5 GiB. Helm sorts runs of digits as numbers, so these sort by size.
QString choiceKey(Bytes memory);

/// What the hub's menu shows: the choice's own name, or "~8 GB, ~1 CPU".
QString menuName(const Choice& choice, const Room& room, Policy policy);

} // namespace nodefit
