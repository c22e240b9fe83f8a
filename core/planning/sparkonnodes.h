#pragma once

#include "core/base/progress.h"
#include "core/fit/evaluation.h"

namespace nodefit {

/// One Spark application on one of the plan's node types.
struct SparkOnNode {
    int node;
    QString name;
    WorkloadFit executor;
    /// For the driver and the executors at their peak; unset if either does not fit.
    std::optional<qint64> nodes;
    std::optional<double> costPerHour;
    /// It is set if the application says how long it runs.
    std::optional<double> costPerRun;
    /// With executors that fill this node, and how many of those it holds.
    std::optional<SparkApp> filling;
    qint64 fillingCount = 0;
};

QList<SparkOnNode> sparkOnNodes(const Evaluation& evaluation, int app, Progress& progress);

/// Whether all that the plan runs is Spark applications, whose nodes are paid for only while they run.
bool runsOnlySpark(const Plan& plan);
/// The length of the longest of those, if each says its own.
std::optional<Seconds> lengthOfRun(const Plan& plan);

} // namespace nodefit
