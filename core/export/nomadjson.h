#pragma once

#include "core/export/exportfile.h"

namespace nodefit {

/// A body for POST /v1/jobs that runs the default flavour, with the other flavours' groups beside it.
ExportFiles exportNomadJson(const Evaluation& evaluation, const ExportOptions& options);

} // namespace nodefit
