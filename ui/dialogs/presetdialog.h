#pragma once

#include "core/workloads/presets.h"
#include "ui/document/document.h"

class QWidget;

namespace nodefit {

/// Asks who comes, and fills the plan's periods with a common case.
bool askForPreset(QWidget* parent, Document& document);

} // namespace nodefit
