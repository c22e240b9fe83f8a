#pragma once

#include "ui/charts/canvas.h"

namespace nodefit {

/// One direction of a plot.
struct Scale {
    QString title;
    std::function<QString(double)> label;
    double min = 0;
    double max = 1;
    bool isLogarithmic = false;
    /// Round steps are multiples of this, such as a GiB.
    double unit = 1;
    /// In place of steps of 1, 2 and 5 units: the steps to choose from, rising.
    QList<double> steps;

    /// In place of round ticks. Those that would crowd the one before are left out.
    QList<double> marks;

    /// Widens it to hold these values, with some air. A linear scale starts at zero.
    Scale& cover(double lowest, double highest);
    QList<double> ticks(int count) const;
    /// From 0 to 1.
    double position(double value) const;
};

Scale bytesScale(const QString& title);
Scale countScale(const QString& title);
Scale costScale(const QString& title, const QString& currency);
/// In UTC. Without dates, times count from the midnight of a weekday, of which Monday is 0.
Scale timeScale(double start, double end, bool hasDates, int firstWeekday = 0);

/// A grid with its labels and its legend, and the way from values to points on it.
class Plot {
public:
    Plot(Canvas& canvas, const QRectF& area, const Scale& x, const Scale& y, const QList<LegendEntry>& legend);

    const QRectF& frame() const { return m_frame; }
    QPointF at(QPointF value) const
    {
        return {m_frame.left() + m_frame.width() * m_x.position(value.x()),
                m_frame.bottom() - m_frame.height() * m_y.position(value.y())};
    }

private:
    const Scale& m_x;
    const Scale& m_y;
    QRectF m_frame;
};

} // namespace nodefit
