#pragma once

#include "core/hub/repository.h"

namespace nodefit {

/// Each source is a stack of values files, or else cluster.yaml files and folders. Throws InputError.
Repository readRepository(const QList<HubSource>& sources);

/// Every file that the sources lead to, and so no output may replace: also lists, secrets and what cannot be read.
QStringList filesListedBy(const QList<HubSource>& sources);

} // namespace nodefit
