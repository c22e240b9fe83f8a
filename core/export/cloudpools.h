#pragma once

#include "core/kube/bootdisk.h"

#include "core/export/exportfile.h"
#include "core/fit/evaluation.h"
#include "core/formats/linewriter.h"
#include "core/planning/proposal.h"

namespace nodefit {

/// A pool as every tool that makes pools needs it.
struct CloudPool {
    /// By its cloud's rules.
    QString name;
    Cloud cloud;
    Pool source;
    /// Empty if it is not known.
    QString instance;
    qint64 min;
    /// It starts with the first of these, and the proposal has the second.
    qint64 desired;
    qint64 proposed;
    qint64 max;
    QStringList zones;
    /// Only those that a pool's definition may set.
    Labels labels;
    QList<Taint> taints;
    bool isSpot;
    /// The limit that was counted with, and whether the plan chose it.
    qint64 maxPods;
    bool isPodLimitUnusual;
    qint64 diskGibibytes;
    /// Whether it runs a hub's users, or other pods that nothing would start again.
    bool keepsItsPods;

    /// Gives the ephemeral storage of a node, as a quantity.
    QString storageForPods() const
    {
        return QString::number(ephemeralStorageOn(Bytes(diskGibibytes * gibibyte), source.platform()).value /
                               gibibyte) +
               "Gi";
    }
};

struct CloudPools {
    /// Only pools that do not exist yet get a whole definition.
    QList<CloudPool> pools;
    QList<PoolChange> existing;
    QStringList steps;
    /// Empty if it is not known.
    QString region;
    QStringList warnings;

    /// What the file is, the steps and the warnings.
    void writeHead(LineWriter& writer) const;
};

/// Gives the pool's name in the cluster. A new one gets a name that its cloud takes, and that no other pool has.
QString cloudNameOf(const Plan& plan, int pool);
inline QString cloudNameOf(const Proposal& proposal, const PoolChange& change)
{
    return cloudNameOf(proposal.adopted, change.offerings.first());
}

/// Of its findings, those that are errors or warnings.
QStringList warningsOf(const Proposal& proposal);

/// The Kubernetes pools of the proposal. A tool for AWS names the kind of node group that it makes, and takes no other
/// cloud's pools. Throws InputError if that leaves none.
CloudPools cloudPoolsOf(const Proposal& proposal, std::optional<NodeGroupKind> awsKind = {});

/// Without this tag, the autoscaler starts no first node for a pod that asks for ephemeral storage.
inline const QString storageTag = QStringLiteral("k8s.io/cluster-autoscaler/node-template/resources/ephemeral-storage");
inline const QString blankToFill = QStringLiteral("FILL-IN");

} // namespace nodefit
