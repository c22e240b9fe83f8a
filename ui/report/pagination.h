#pragma once

#include "ui/report/reportblocks.h"

#include <QSizeF>

#include <memory>

namespace nodefit {

/// A piece of a page that is never split: a paragraph, a row of a table, a figure.
struct Strip {
    qreal height = 0;
    /// Dropped at the top of a page.
    qreal spaceAbove = 0;
    bool keepWithNext = false;
    bool endsPage = false;
    std::function<void(QPainter&, const QRectF&)> paint;
    /// For a row: the titles to repeat above it if it starts a page.
    std::shared_ptr<const Strip> header;
};

using Page = QList<Strip>;

/// `size` is that of a page's body, at 96 units an inch.
QList<Page> paginate(const QList<Chapter>& chapters, QSizeF size);

} // namespace nodefit
