#pragma once

#include "core/fit/evaluation.h"
#include "core/spark/sparkpods.h"

namespace nodefit {

/// The evaluation's nodes must be done.
QList<Finding> sparkFindings(const Evaluation& evaluation);
/// "1408 MiB, 1 CPU". Sizes that are spelt alike are the same to the scheduler.
QString sparkPodSize(const SparkApp& app, SparkPart part);

} // namespace nodefit
