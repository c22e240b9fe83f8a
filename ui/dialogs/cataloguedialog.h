#pragma once

#include "ui/document/document.h"

class QWidget;

namespace nodefit {

/// Lets the user pick machine types, and adds them to the plan as one undo step.
void addFromCatalogue(QWidget* parent, Document& document, Scheduler scheduler);

} // namespace nodefit
