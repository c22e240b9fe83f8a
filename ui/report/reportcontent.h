#pragma once

#include "ui/report/reportblocks.h"

namespace nodefit {

QString reportTitle(const Review& review);
/// The charts in it borrow the review.
QList<Chapter> reportContent(const Review& review);

} // namespace nodefit
