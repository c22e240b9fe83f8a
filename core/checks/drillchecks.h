#pragma once

#include "core/fit/finding.h"
#include "core/planning/proposal.h"

namespace nodefit {

/// Gives "steady", "rollout", "drain", "peak", "node-loss", "zone-loss" or "move". Scripts go by these.
QString drillKey(Drill drill);

// Each gives sentences about the blocked workload, without its name.
Message whyBlocked(const ClusterModel& model, const Blockage& block, const BlockageCause& cause);
Message whatWouldHelp(const ClusterModel& model, const Blockage& block, const BlockageCause& cause);

/// Gives what the proposal's drills find, the budgets that can never be met, and what holds Karpenter back.
QList<Finding> drillFindings(const Proposal& proposal);

} // namespace nodefit
