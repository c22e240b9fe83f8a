#pragma once

#include "core/fit/evaluation.h"

#include <QPageRanges>
#include <QPagedPaintDevice>

namespace nodefit {

void setUpPage(QPagedPaintDevice& device, QPageSize::PageSizeId paper);

/// With no `ranges`, every page.
void printReport(const Evaluation& evaluation, QPagedPaintDevice& device, const QPageRanges& ranges = {});

QByteArray reportPdf(const Evaluation& evaluation, QPageSize::PageSizeId paper);

} // namespace nodefit
