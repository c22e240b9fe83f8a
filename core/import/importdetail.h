#pragma once

#include "core/plan/plan.h"

namespace nodefit {

// How the preview of an import words a record.

QString describeSize(const Resources& amounts);

QString describeNew(const NodeType& node);
QString describeNew(const Pod& pod);
QString describeNew(const SparkApp& app);

/// `node` with the estimates that stand in for what it leaves out, since those are what `after` replaces.
NodeType spelledOut(NodeType node, const NodeType& after);

} // namespace nodefit
