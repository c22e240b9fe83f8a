#pragma once

#include "core/units/resources.h"
#include "ui/charts/canvas.h"

namespace nodefit {

/// Amounts of one resource, from 0 to `total`, laid along a horizontal run.
struct Axis {
    Resource resource;
    qint64 total;
    qreal left;
    qreal width;

    qreal at(qint64 amount) const { return left + width * double(amount) / double(std::max<qint64>(1, total)); }

    /// A line at `top`, with round amounts under it.
    void paint(Canvas& canvas, qreal top) const;
};

} // namespace nodefit
