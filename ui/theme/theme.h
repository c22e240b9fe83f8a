#pragma once

#include "core/fit/finding.h"

#include <QColor>
#include <QFont>
#include <QPalette>
#include <QPointF>
#include <QRect>

class QPainter;

namespace nodefit {

/// Every colour that the window, the charts and the report use.
struct Theme {
    QColor window;
    QColor card;
    QColor border;
    QColor text;
    QColor muted;
    QColor accent;
    QColor onAccent;
    /// Behind the current row.
    QColor tint;
    QColor warning;
    QColor warningTint;
    QColor error;
    QColor system;
    QColor daemons;
    QColor headroom;
    QColor tile;

    static const Theme& light();
    static const Theme& dark();
    /// Light or dark, as the palette is.
    static const Theme& of(const QPalette& palette);

    QPalette palette() const;
};

/// `from`, moved towards `to` by a fraction.
QColor blend(const QColor& from, const QColor& to, double amount);

QFont emphasized(QFont font);
/// For code, in a size that goes with `beside`.
QFont fixedFont(const QFont& beside);

/// The desktop's font; Inter, if it is there, where the desktop names none.
QFont interfaceFont();

/// A box with round corners and a thin border.
void paintPanel(QPainter& painter, const QRect& area, int radius, const QColor& fill, const QColor& border);

/// A square, a triangle or a disc, so that severity does not rest on colour.
void paintSeverityMark(QPainter& painter, QPointF centre, Severity severity, const Theme& theme);

/// Plain text as a tooltip, which Qt would otherwise search for HTML.
QString plainToolTip(const QString& text);

} // namespace nodefit
