#pragma once

#include "ui/document/document.h"

class QWidget;

namespace nodefit {

/// Lets the user pick machine types, and adds them to the plan as one undo step.
void addFromCatalogue(QWidget* parent, Document& document, Scheduler scheduler);

/// Lets the user pick one type, starting among those that are like `present`. It gives null if they cancel.
const Machine* pickFromCatalogue(QWidget* parent, Document& document, const Machine* present);

} // namespace nodefit
