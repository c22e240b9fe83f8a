#pragma once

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
    qint64 desired;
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
};

struct CloudPools {
    QList<CloudPool> pools;
    /// Empty if it is not known.
    QString region;
    QStringList warnings;

    /// What the file is, and the warnings.
    void writeHead(LineWriter& writer) const;
};

/// Of its findings, those that are errors or warnings.
QStringList warningsOf(const Proposal& proposal);

/// The Kubernetes pools of the proposal. A tool for AWS names the kind of node group that it makes, and takes no other
/// cloud's pools. Throws InputError if that leaves none.
CloudPools cloudPoolsOf(const Proposal& proposal, std::optional<NodeGroupKind> awsKind = {});

inline const QString blankToFill = QStringLiteral("FILL-IN");

} // namespace nodefit
