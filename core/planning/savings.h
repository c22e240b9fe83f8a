#pragma once

#include "core/fit/message.h"
#include "core/planning/proposal.h"
#include "core/usage/usage.h"

namespace nodefit {

/// One way to pay less, which has been rehearsed by itself.
struct Saving {
    enum class Kind { FewerNodes, Autoscaler, LowerMinimum, Consolidation, NewerType, Arm, Spot, Commitment, Requests };
    enum class Risk { Low, Medium, High };

    Kind kind;
    /// It is empty for one that is about no single pool.
    QString pool;
    /// Fewer nodes are measured against today, and all else against the proposal.
    double perMonth;
    Risk risk;
    Message change;
    /// It is the plan with this saving taken.
    Plan plan;
};

/// Other types and spot are tried for this many pools, the dearest first, since each takes a rehearsal.
inline constexpr int poolsWithOtherMachines = 4;

/// Gives the savings for a cluster that runs today, the largest first. `usage` may be null.
QList<Saving> savingsOf(const Proposal& proposal, const std::shared_ptr<const Usage>& usage, Progress& progress);

} // namespace nodefit
