#pragma once

#include "core/fit/evaluation.h"
#include "core/io/listing.h"
#include "core/shapes/sparkpods.h"

#include <QJsonObject>

namespace nodefit {

/// One Spark application on one of the plan's node types.
struct SparkOnNode {
    int node;
    QString name;
    ShapeFit executor;
    /// For the driver and the executors at their peak; unset if either does not fit.
    std::optional<qint64> nodes;
    std::optional<double> costPerHour;
    /// With executors that fill this node, and how many of those it holds.
    std::optional<SparkApp> filling;
    qint64 fillingCount = 0;
};

QList<SparkOnNode> sparkOnNodes(const Evaluation& evaluation, int app);
Listing sparkListing(const QList<SparkOnNode>& rows, const QString& currency);
QJsonObject sparkJson(const Evaluation& evaluation, int app);
/// "heap 8192 + overhead 819 = 9011 MiB, 4 CPU".
QString describeSparkPod(const SparkApp& app, SparkPart part);

} // namespace nodefit
