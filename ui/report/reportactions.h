#pragma once

#include "ui/document/document.h"

class QWidget;

namespace nodefit {

enum class ReportFile { Pdf, Html };

void saveReport(QWidget* parent, const Document& document, ReportFile kind);
void previewAndPrintReport(QWidget* parent, const Document& document);

} // namespace nodefit
