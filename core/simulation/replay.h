#pragma once

#include "core/simulation/activity.h"

#include <QHash>
#include <QSet>

namespace nodefit {

/// What an autoscaler makes of some activity.
struct Replay {
    /// The highest figure in each of equal stretches of time, so that no peak is lost.
    struct Timeline {
        double start = 0;
        double step = 1;
        /// Memory: asked for, on nodes that are ready, and with those that still boot.
        std::vector<double> asked;
        std::vector<double> ready;
        std::vector<double> billed;
        std::vector<double> queue;
    };

    struct PoolUse {
        QString name;
        double nodeHours = 0;
        qint64 peakNodes = 0;
    };

    /// In seconds, over the starts that ran.
    struct Waits {
        double mean = 0;
        double p95 = 0;
        double max = 0;
        /// That of the plan's target share.
        double atTarget = 0;
    };

    struct WorkloadWaits : Waits {
        QString name;
        qint64 starts = 0;
    };

    /// Where a stay first ran, and from when. A node's number is used again once the node has gone.
    struct Seat {
        /// It is -1 if the stay never ran.
        int node = -1;
        double since = 0;
    };

    /// The names of the pools that had nodes.
    QString node;
    QList<PoolUse> pools;
    qint64 placeholders = 0;
    double nodeHours = 0;
    /// Of the nodes; unset if any has no price.
    std::optional<double> cost;
    /// How long it all lasted.
    double hours = 0;
    qint64 peakNodes = 0;
    qint64 scaleUps = 0;
    qint64 starts = 0;
    /// The starts that found no room at once.
    qint64 waited = 0;
    double secondsWaited = 0;
    Waits waits;
    /// It has one for each workload of which a start ran.
    QList<WorkloadWaits> waitsByWorkload;
    qint64 peakQueue = 0;
    qint64 neverStarted = 0;
    /// Users who waited past the hub's timeout.
    qint64 failed = 0;
    qint64 evictions = 0;
    /// The workloads that fit no pool.
    QStringList homeless;
    /// The pools that are warmed up, although they take none of the workloads.
    QStringList idlePools;
    Timeline timeline;
    /// It has one for each stay, if the activity wants them.
    std::vector<Seat> seats;

    double waitedShare() const { return double(waited) / double(std::max<qint64>(1, starts)); }
    /// If it went on at this rate.
    std::optional<double> costPerMonth() const
    {
        return cost ? std::optional(*cost / std::max(hours, 1e-3) * hoursPerMonth) : std::nullopt;
    }
};

/// What a proposal means for the bounds of the pools, which it names.
struct StandingPools {
    /// These nodes hold the work that runs all the time, so they stay.
    QHash<QString, qint64> kept;
    /// Where the proposal says so, these are the zones of those nodes, by the groups of its scheduling table.
    std::vector<qint64> keptInGroups;
    /// These do not grow, unless they are warmed up or nothing else takes a workload.
    QSet<QString> unused;
    /// These have no autoscaler, and so always this many nodes.
    QHash<QString, qint64> fixed;
};

/// It throws InputError.
Replay replay(const Activity& activity, const Plan& plan, const StandingPools& pools, Progress& progress);

} // namespace nodefit
