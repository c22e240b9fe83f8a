#pragma once

#include "core/fit/candidate.h"
#include "core/simulation/activity.h"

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
    qint64 peakQueue = 0;
    qint64 neverStarted = 0;
    /// Users who waited past the hub's timeout.
    qint64 failed = 0;
    qint64 evictions = 0;
    /// The shapes that fit no pool.
    QStringList homeless;
    Timeline timeline;

    double waitedShare() const { return double(waited) / double(std::max<qint64>(1, starts)); }
    /// If it went on at this rate.
    std::optional<double> costPerMonth() const
    {
        return cost ? std::optional(*cost / std::max(hours, 1e-3) * hoursPerMonth) : std::nullopt;
    }
};

/// On all the plan's pools. Throws InputError.
Replay replay(const Activity& activity, const Plan& plan, Progress& progress);
/// On this pool alone. What does not fit it never starts; requireAllToFit() refuses that beforehand.
Replay replay(Activity activity, const Pool& pool, const Plan& plan, Progress& progress);
/// Each of the plan's pools that holds every shape, with the plan's number of placeholders and with others.
QList<Replay> replayAlternatives(const Activity& activity, const Plan& plan, Progress& progress);

/// The plan's pools as the simulation has them, with a request for each shape that may go there.
QList<Candidate> simulatedPools(const QList<DemandLine>& shapes, const Plan& plan);
/// The most common one, which placeholders stand for.
int mainShapeOf(const Activity& activity);

} // namespace nodefit
