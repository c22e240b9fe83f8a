#pragma once

#include "ui/document/document.h"

class QWidget;

namespace nodefit {

void saveReport(QWidget* parent, const Snapshot& snapshot);
void previewAndPrintReport(QWidget* parent, const Snapshot& snapshot);

} // namespace nodefit
