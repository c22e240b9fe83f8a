#pragma once

#include "core/plan/plan.h"

namespace nodefit {

/// Sets those of `figures` that `fresh` has.
void overlay(Figures& figures, const Figures& fresh);

/// A node of the plan after its machines were seen again: what was measured is new, and what the user chose stays.
NodeType refreshed(NodeType node, const NodeType& seen);
/// The same after its type was found in a list.
NodeType relisted(NodeType node, const NodeType& listed);

} // namespace nodefit
