#pragma once

#include "ui/document/document.h"

namespace nodefit {

/// Shows what the next larger or smaller type would change for a pool's workloads, and takes it if the user agrees.
void tryNextType(QWidget* parent, Document& document, int pool, WorkloadKind kind, bool isLarger);

} // namespace nodefit
