#pragma once

#include "core/export/exportfile.h"

namespace nodefit {

// Each gives a file for each application, or for the one that the options name.

/// Lines for spark-defaults.conf.
ExportFiles exportSparkConf(const Evaluation& evaluation, const ExportOptions& options);
/// The sizing fields of a SparkApplication, with overheads spelt out so that the operator's forecast is right.
ExportFiles exportSparkApplication(const Evaluation& evaluation, const ExportOptions& options);
/// The driver's annotations for YuniKorn's gang scheduling.
ExportFiles exportTaskGroups(const Evaluation& evaluation, const ExportOptions& options);

/// The settings of Spark that size its pods, each with its field in a plan.
const QList<std::pair<QString, QString>>& sparkSettings();

} // namespace nodefit
