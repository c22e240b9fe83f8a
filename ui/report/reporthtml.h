#pragma once

#include "core/review/review.h"

namespace nodefit {

/// One file with inline SVG, which loads nothing and runs nothing.
QByteArray reportHtml(const Review& review);

} // namespace nodefit
