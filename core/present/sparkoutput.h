#pragma once

#include "core/planning/sparkonnodes.h"
#include "core/present/listing.h"
#include "core/spark/sparkpods.h"
#include <QJsonObject>

namespace nodefit {

Listing sparkListing(const QList<SparkOnNode>& rows, const QString& currency);

QJsonObject sparkJson(const Evaluation& evaluation, int app);

/// "heap 8192 + overhead 819 = 9011 MiB, 4 CPU".
QString describeSparkPod(const SparkApp& app, SparkPart part);

} // namespace nodefit
