#pragma once

#include "core/io/progress.h"
#include "core/plan/sizing.h"

#include <QPointF>

namespace nodefit {

struct YarnReadings {
    /// The last reading. Only its figures of the cluster are set, and its node if the file names one.
    Backlog latest;
    /// Each reading's time and free memory, if there are several. Without times in the file, they count from 0.
    QList<QPointF> freeMemory;
    bool hasTimes = false;

    /// Replaces the cluster's figures, and keeps the bounds and factors.
    void applyTo(Backlog& backlog) const;
    /// When the last hour's trend will have used up the free memory; empty if it will not.
    QString describeTrend() const;
};

/// YARN's cluster metrics or Dataproc's description: one, several in a row, or a CSV with their names as its titles.
YarnReadings readYarn(const QString& path, Progress& progress);

} // namespace nodefit
