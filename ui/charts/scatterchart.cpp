#include "ui/charts/scatterchart.h"

#include "core/base/wording.h"
#include "core/planning/ranking.h"

#include <QLineF>
#include <QSet>
#include <QSizeF>

namespace nodefit {
namespace {

/// Puts names beside points, and leaves out those that would cover something.
class Namer {
public:
    Namer(Canvas& canvas, const QRectF& frame) : m_canvas(canvas), m_frame(frame) {}

    void avoid(QPointF point) { m_taken.append({point - QPointF(5, 5), QSizeF(10, 10)}); }

    /// What a name covers only if there is no other place.
    void spare(QPointF from, QPointF to)
    {
        const int steps = 1 + int(QLineF(from, to).length() / 5);
        for (int step = 0; step <= steps; ++step)
            m_spared.append(from + (to - from) * step / steps);
    }

    bool name(QPointF point, const QString& text, bool bold)
    {
        const QSizeF size(m_canvas.widthOf(text) + 2, m_canvas.lineHeight() - 2);
        const qreal left = -size.width() - 10;
        const qreal above = -size.height() - 9;
        QList<QRectF> boxes;
        for (const QPointF offset :
             {QPointF(10, -size.height() / 2), QPointF(5, above + 2), QPointF(left, -size.height() / 2), QPointF(5, 7),
              QPointF(left + 5, 7), QPointF(left + 5, above + 2), QPointF(-size.width() / 2, above),
              QPointF(-size.width() / 2, 9)}) {
            const QRectF box(point + offset, size);
            if (m_frame.contains(box) &&
                std::ranges::none_of(m_taken, [&](const QRectF& other) { return other.intersects(box); }))
                boxes.append(box);
        }
        if (boxes.isEmpty())
            return false;
        const QRectF box = std::ranges::min(boxes, {}, [&](const QRectF& each) {
            return std::ranges::count_if(m_spared, [&](QPointF mark) { return each.contains(mark); });
        });
        m_canvas.fill(box, m_canvas.theme().card);
        m_canvas.text(box, Qt::AlignHCenter, text, m_canvas.theme().text, bold);
        m_taken.append(box);
        return true;
    }

private:
    Canvas& m_canvas;
    QRectF m_frame;
    QList<QRectF> m_taken;
    QList<QPointF> m_spared;
};

QList<LegendEntry> scatterLegend(const Scatter& scatter, const Theme& theme)
{
    using enum LegendEntry::Look;
    QList<LegendEntry> legend;
    if (!std::ranges::all_of(scatter.points, &ScatterPoint::isMarked))
        legend.append({scatter.plain, scatter.trails.isEmpty() ? theme.tile : theme.accent, Dot});
    if (std::ranges::any_of(scatter.points, &ScatterPoint::isMarked))
        legend.append({scatter.marked, theme.text, Diamond});
    if (scatter.trails.isEmpty())
        legend.append({Tr::tr("Pareto front"), theme.accent, Line});
    return legend;
}

/// The marked points, or the others.
void paintPoints(Canvas& canvas, const Plot& plot, Namer& namer, const Scatter& scatter, bool marked)
{
    for (const ScatterPoint& point : scatter.points) {
        if (point.isMarked != marked)
            continue;
        const QPointF centre = plot.at(point.value);
        canvas.dot(centre, marked ? 6 : 2.5, marked ? canvas.theme().text : canvas.theme().tile, marked);
        canvas.hotspots.append({{centre - QPointF(5, 5), QSizeF(10, 10)},
                                [&point] { return point.name + u'\n' + point.text(); },
                                ChartRow{point.row}});
        if (marked)
            namer.avoid(centre);
        else
            namer.spare(centre, centre);
    }
}

void paintScatter(Canvas& canvas, const QRectF& area, const Scatter& scatter, const QList<QList<int>>& trails)
{
    const Theme& theme = canvas.theme();
    const Plot plot(canvas, area, scatter.x, scatter.y, scatterLegend(scatter, theme));
    Namer namer(canvas, plot.frame().adjusted(0, -canvas.lineHeight() / 2, canvas.lineHeight(), 0));
    paintPoints(canvas, plot, namer, scatter, false);
    for (const QList<int>& trail : trails) {
        QPolygonF line;
        for (const int point : trail) {
            line.append(plot.at(scatter.points[point].value));
            canvas.dot(line.last(), 3.5, theme.accent);
            namer.avoid(line.last());
            namer.spare(line.value(line.size() - 2, line.last()), line.last());
        }
        canvas.polyline(line, theme.accent, 1.5);
    }
    paintPoints(canvas, plot, namer, scatter, true);
    QSet<QString> named;
    int triesLeft = 300; // No chart has room for more names than that.
    const auto nameOnce = [&](const ScatterPoint& point, bool bold) {
        if (!named.contains(point.name) && triesLeft-- > 0 && namer.name(plot.at(point.value), point.name, bold))
            named.insert(point.name);
    };
    if (const auto chosen = std::ranges::find(scatter.points, scatter.selectedRow, &ScatterPoint::row);
        chosen != scatter.points.end()) {
        canvas.outline({plot.at(chosen->value) - QPointF(9, 9), QSizeF(18, 18)}, theme.accent, 9, 2);
        nameOnce(*chosen, true);
    }
    for (const ScatterPoint& point : scatter.points) {
        if (point.isMarked)
            nameOnce(point, false);
    }
    for (const QList<int>& trail : scatter.trails) { // One whose head is crowded is named further along.
        for (const int point : trail)
            nameOnce(scatter.points[point], false);
    }
    for (const int point : scatter.trails.isEmpty() ? trails.first() : QList<int>())
        nameOnce(scatter.points[point], false);
}

} // namespace

Chart scatterChart(Scatter scatter)
{
    QList<QPointF> values;
    for (const ScatterPoint& point : std::as_const(scatter.points))
        values.append(point.value);
    const QRectF bounds = QPolygonF(values).boundingRect();
    scatter.x.cover(bounds.left(), bounds.right());
    scatter.y.cover(bounds.top(), bounds.bottom());
    const QList<QList<int>> trails = scatter.trails.isEmpty() ? QList<QList<int>>{paretoFront(values)} : scatter.trails;
    return {scatter.title, {18, 11}, {48, 26}, [scatter, trails](Canvas& canvas, const QRectF& area) {
                paintScatter(canvas, area, scatter, trails);
            }};
}

} // namespace nodefit
