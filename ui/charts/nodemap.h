#pragma once

#include "core/planning/proposal.h"
#include "ui/charts/chart.h"

namespace nodefit {

/// Draws each node as a column of its pods, pool by pool, today beside the proposal. Pods of the namespace `stressed`
/// stand out. It borrows the proposal.
Chart nodeMap(const Proposal& proposal, Resource resource, const QString& stressed = {});

} // namespace nodefit
