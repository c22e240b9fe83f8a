#pragma once

#include "core/planning/sizing.h"

namespace nodefit {

/// What becomes of one pool as its owner knows it. A pool of several types, such as a Karpenter NodePool, is several of
/// the plan's entries.
struct PoolChange {
    QString name;
    /// The positions of those entries.
    QList<int> offerings;
    qint64 today = 0;
    qint64 nodes = 0;
    qint64 atPeak = 0;
    /// These two are empty if its zones are not known.
    QMap<QString, qint64> zonesToday;
    QMap<QString, qint64> zones;
    /// The bounds that it should have. A maximum that the plan does not give leaves room above the peak.
    qint64 minNodes = 0;
    qint64 maxNodes = 0;
    /// The CPUs of its nodes at the peak, by which Karpenter is limited.
    Millicores cpuAtPeak;
    bool exists = false;
    /// A pool that was only compared with the others is not.
    bool isToBeCreated = false;
    bool autoscales = false;

    bool isRetired() const { return maxNodes == 0; }
};

/// Gives the maximum of a pool that is seen to need so many nodes.
qint64 withRoomAbove(qint64 nodes);

/// Gives a change for each of the model's pools, in their order. `groups` are the sizing's nodes by the table's groups.
QList<PoolChange> poolChangesOf(const SchedulingTable& table, const Sizing& sizing, const GroupCounts& groups,
                                const Plan& plan);

} // namespace nodefit
