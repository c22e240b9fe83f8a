#pragma once

#include "core/planning/proposal.h"

namespace nodefit {

/// A pool's count and bounds as its definition gives them. What is unset is not known, or need not change.
struct PoolSizes {
    std::optional<qint64> nodes;
    std::optional<qint64> min;
    std::optional<qint64> max;

    bool operator==(const PoolSizes&) const = default;
};

/// Gives what must change in the definition of a pool that exists. It never turns autoscaling off, and lowers a maximum
/// only where the plan does.
PoolSizes changedSizes(const Proposal& proposal, const PoolChange& change, const PoolSizes& defined);
/// Does the same for the definition that the plan knows.
PoolSizes changedSizes(const Proposal& proposal, const PoolChange& change);

/// Gives the nodes that a new pool is made with. Where people or jobs come and go, that is its minimum.
qint64 startingNodes(const Proposal& proposal, const PoolChange& change);

/// Gives the CPU limit that a NodePool needs, if the one that it has is too low.
std::optional<Millicores> raisedCpuLimit(const PoolChange& change, std::optional<Millicores> limit);

/// Gives the pods whose requests or pins differ from what is deployed.
QList<Pod> changedWorkloads(const Proposal& proposal);

/// Gives what must be done to get from today's cluster to the proposal, in this order: create, change, drain, remove.
QStringList stepsOf(const Proposal& proposal);

/// Gives words such as "2 in us-east-1a and 1 in us-east-1b".
QString describeZones(const QMap<QString, qint64>& zones);

} // namespace nodefit
