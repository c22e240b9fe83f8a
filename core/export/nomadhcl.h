#pragma once

#include "core/export/exportfile.h"

namespace nodefit {

/// One parameterized job, whose size `-var flavour=NAME` picks when it is registered.
ExportFiles exportNomadFile(const Evaluation& evaluation, const ExportOptions& options);

/// One batch job with a group for each flavour, of which `-var flavour=NAME` switches one on.
ExportFiles exportNomadGroups(const Evaluation& evaluation, const ExportOptions& options);

/// A parameterized job for each flavour, each in a file of its own.
ExportFiles exportNomadDispatch(const Evaluation& evaluation, const ExportOptions& options);

} // namespace nodefit
