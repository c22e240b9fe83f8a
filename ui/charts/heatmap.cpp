#include "core/base/wording.h"
#include "core/fit/fitgrid.h"
#include "core/present/explain.h"
#include "core/present/fitcolumns.h"
#include "core/units/display.h"
#include "ui/charts/chart.h"

#include <QSizeF>

#include "core/present/workloadwords.h"
#include <cmath>
#include <memory>

namespace nodefit {
namespace {

constexpr qreal headerLines = 1.6;
constexpr qreal mapFooterLines = 2;
constexpr qreal nameLines = 7;

/// Each doubling is one step darker, up to 256: a fixed scale, so that two maps can be compared.
double heatOf(qint64 count)
{
    return 0.12 + 0.88 * std::min(1.0, std::log2(double(count)) / 8);
}

struct HeatMap {
    const Evaluation& evaluation;
    FitGrid grid;
    FitId selected;
    Slice rows;
    Slice columns;

    int rowCount() const { return rows.countIn(grid.nodes().size()); }
    int columnCount() const { return columns.countIn(grid.labels().size()); }
    int nodeAt(int row) const { return grid.nodes()[rows.first + row]; }

    void paintCell(Canvas& canvas, const QRectF& area, int node, const FitGrid::Cell& cell) const
    {
        const Theme& theme = canvas.theme();
        const qint64 count = cell.fit.count;
        if (cell.row && evaluation.isMeantForOthers(*cell.row))
            return;
        QColor ink = theme.muted;
        if (!cell.row) {
            canvas.outline(area, theme.border, 3);
        } else if (count == 0) {
            canvas.fill(area, theme.warningTint, 3);
            ink = theme.warning;
        } else {
            canvas.fill(area, blend(theme.card, theme.accent, heatOf(count)), 3);
            ink = heatOf(count) > 0.7 ? theme.onAccent : theme.text;
        }
        const WorkloadFit* before = cell.row ? baselineFit(evaluation, *cell.row) : nullptr;
        const bool stressed = cell.row && FitId{node, cell.workload.id} == selected;
        if (stressed)
            canvas.outline(area, theme.text, 3, 1.5);
        const QString mark = count > 0 && fallsShort(cell.workload, cell.fit) ? QString("*") : QString();
        canvas.text(area, Qt::AlignHCenter,
                    QString::number(count) + mark +
                        (before ? displayChange(double(before->fit.count), double(count), true) : QString()),
                    ink, stressed);
        const auto text = [this, node, cell] {
            const QString head = cell.row ? Tr::tr("%1 on %2") : Tr::tr("%1 on %2, if it were offered");
            return head.arg(cell.workload.label, evaluation.plan.nodes[node].name) + u'\n' +
                   explainCount(evaluation.nodes[node].room, cell.workload, cell.fit);
        };
        canvas.hotspots.append({area, text, cell.row ? cell.row->place : Place::ofNode(node)});
    }

    QList<LegendEntry> legend(const Theme& theme) const
    {
        QList<LegendEntry> entries;
        for (const qint64 count : {1, 16, 256})
            entries.append({QString::number(count), blend(theme.card, theme.accent, heatOf(count))});
        if (selected.workload.kind == WorkloadKind::Choice)
            entries.append({{Tr::tr("Not offered"), theme.system, LegendEntry::Look::Outline},
                            {Tr::tr("* Fewer than intended"), Qt::transparent}});
        return entries;
    }

    void paint(Canvas& canvas, const QRectF& area) const
    {
        if (rowCount() == 0 || columnCount() == 0)
            return;
        const Theme& theme = canvas.theme();
        const qreal line = canvas.lineHeight();
        QString longest;
        for (int row = 0; row < rowCount(); ++row)
            longest = std::ranges::max(longest, evaluation.plan.nodes[nodeAt(row)].name, {}, &QString::size);
        const qreal nameWidth = std::min(canvas.widthOf(longest) + 4, std::max(nameLines * line, area.width() / 4));
        const qreal left = std::round(area.left() + nameWidth + labelGap);
        const qreal width = std::floor(std::min((area.right() - left) / columnCount(), 9 * line));
        const qreal pitch =
            std::floor(std::min((area.height() - (headerLines + mapFooterLines) * line) / rowCount(), 3.4 * line));
        const qreal top = std::round(area.top() + headerLines * line);

        for (int row = 0; row < rowCount(); ++row) {
            const int node = nodeAt(row);
            const qreal y = top + row * pitch;
            if (y > canvas.visible().bottom() || y + pitch < canvas.visible().top())
                continue;
            const QRectF name(area.left(), y, nameWidth, pitch);
            canvas.rowName(name, evaluation.plan.nodes[node].name, node == selected.node);
            canvas.hotspots.append(
                {name,
                 [this, node] { return evaluation.plan.nodes[node].name + u'\n' + describeNode(evaluation, node); },
                 Place::ofNode(node)});
            for (int column = 0; column < columnCount(); ++column) {
                const QRectF box(left + column * width + 1, y + 1, width - 2, pitch - 2);
                if (const auto cell =
                        box.intersects(canvas.visible()) ? grid.cell(node, columns.first + column) : std::nullopt)
                    paintCell(canvas, box, node, *cell);
            }
        }
        canvas.legend({area.left(), top + rowCount() * pitch + 0.7 * line, area.width(), line}, legend(theme));

        // The sizes stay in view while the rows scroll under them.
        const QRectF header(area.left(), std::max(area.top(), canvas.visible().top()), area.width(),
                            headerLines * line);
        canvas.fill(header, theme.card);
        canvas.hotspots.append({header, [] { return QString(); }});
        for (int column = 0; column < columnCount(); ++column) {
            const QRectF box(left + column * width, header.top(), width, header.height());
            if (box.intersects(canvas.visible()))
                canvas.text(box, Qt::AlignHCenter, grid.labels()[columns.first + column], theme.muted);
        }
    }
};

} // namespace

Chart heatMap(const Evaluation& evaluation, const FitId& selected, Slice rows, Slice columns)
{
    const auto map = std::make_shared<HeatMap>(
        HeatMap{evaluation, FitGrid(evaluation, selected.workload.kind), selected, rows, columns});
    const auto sizeFor = [&](qreal cellWidth, qreal cellHeight) {
        return QSizeF(nameLines + 0.6 + cellWidth * map->columnCount(),
                      headerLines + mapFooterLines + cellHeight * map->rowCount());
    };
    return {wordsFor(selected.workload.kind).perNode, sizeFor(2.8, 1.5), sizeFor(4.2, 2.1).expandedTo({40, 0}),
            [map](Canvas& canvas, const QRectF& area) { map->paint(canvas, area); }};
}

} // namespace nodefit
