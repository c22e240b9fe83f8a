#pragma once

#include "core/export/exportfile.h"

namespace nodefit {

/// KubeSpawner's profile_list: a profile for each node type, whose one option holds its choices.
ExportFiles exportProfileList(const Evaluation& evaluation, const ExportOptions& options);

/// The same list where the JupyterHub chart takes it.
ExportFiles exportHelmValues(const Evaluation& evaluation, const ExportOptions& options);

/// The bare map of choices.
ExportFiles exportChoices(const Evaluation& evaluation, const ExportOptions& options);

} // namespace nodefit
