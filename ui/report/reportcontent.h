#pragma once

#include "ui/report/reportblocks.h"

namespace nodefit {

QString reportTitle(const Review& review);
/// The charts in it borrow the review.
QList<Chapter> reportContent(const Review& review);

// What one chart can hold on the smallest page.
inline constexpr int rowsPerChart = 18;
inline constexpr int columnsPerChart = 11;

/// Paragraphs, none of them longer than a page.
Chapter paragraphsOf(const QStringList& texts, bool muted = false);
Chapter findingBlocks(const QList<Finding>& findings);

} // namespace nodefit
