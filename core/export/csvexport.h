#pragma once

#include "core/export/exportfile.h"

namespace nodefit {

/// The fit table: a row for each shape on each node.
ExportFiles exportCsv(const Evaluation& evaluation, const ExportOptions& options);

} // namespace nodefit
