#include "core/base/wording.h"
#include "core/present/explain.h"
#include "core/present/fitcolumns.h"
#include "core/units/display.h"
#include "ui/charts/axis.h"
#include "ui/charts/chart.h"

#include <QSizeF>

#include "core/present/reasons.h"
#include "core/present/workloadwords.h"
#include <cmath>
#include <span>

namespace nodefit {
namespace {

constexpr qreal footerLines = 3.2;

QString countText(const Evaluation& evaluation, const WorkloadFit& row)
{
    const WorkloadFit* before = baselineFit(evaluation, row);
    const QString change = before ? displayChange(double(before->fit.count), double(row.fit.count), true) : QString();
    return countedPods(row.workload.id.kind, row.fit.count) + change;
}

QString systemLabel(const Room& room)
{
    return room.processor == Resource::Mhz ? Tr::tr("Reserved") : Tr::tr("System");
}

QString daemonsLabel(const Room& room)
{
    return room.processor == Resource::Mhz ? Tr::tr("System jobs") : Tr::tr("Daemons");
}

/// With the first of the labels that there is room for.
void paintUnused(Canvas& canvas, const QRectF& area, const QStringList& labels, bool isLoss)
{
    const Theme& theme = canvas.theme();
    canvas.hatch(area, blend(theme.warningTint, theme.warning, 0.55));
    for (const QString& label : labels) {
        const qreal width = canvas.widthOf(label) + labelGap;
        if (width + 4 > area.width() || canvas.lineHeight() > area.height())
            continue;
        const QRectF plate(area.center() - QPointF(width, canvas.lineHeight()) / 2, QSizeF(width, canvas.lineHeight()));
        canvas.fill(plate, theme.warningTint, 3);
        canvas.text(plate, Qt::AlignHCenter, label, theme.warning, isLoss);
        return;
    }
}

void paintBar(Canvas& canvas, const QRectF& bar, const Axis& axis, const Room& room, const WorkloadFit& row,
              bool stressed)
{
    const Theme& theme = canvas.theme();
    const Resource resource = axis.resource;
    const Breakdown parts = breakdownOf(row.fit, room, resource);
    qint64 position = 0;
    const auto next = [&](qint64 amount, const QString& label) {
        const qreal left = axis.at(position);
        position += amount;
        const QRectF area(left, bar.top(), axis.at(position) - left, bar.height());
        if (amount > 0 && !label.isEmpty())
            canvas.hotspots.append({area.adjusted(-1, 0, 1, 0),
                                    [=] { return label + ": " + describeAmount(resource, amount); }, row.place});
        return area;
    };
    canvas.fill(next(parts.system, systemLabel(room)), theme.system);
    canvas.fill(next(parts.daemons, daemonsLabel(room)), theme.daemons);
    canvas.fill(next(parts.headroom, Tr::tr("Headroom")), theme.headroom);
    canvas.tiles(next(parts.used, {}), row.fit.count, stressed ? theme.accent : theme.tile);
    if (const QRectF unused = next(parts.unused, Tr::tr("Unused")); unused.width() >= 0.5) {
        const QString amount =
            resource == Resource::Cpu ? describeAmount(resource, parts.unused) : displayAmount(resource, parts.unused);
        paintUnused(canvas, unused,
                    row.fit.filtered.admits()
                        ? QStringList{Tr::tr("%1 unused").arg(amount), amount}
                        : QStringList{describeObstacles(row.fit.filtered), Tr::tr("may not use this pool")},
                    fallsShort(row.workload, row.fit));
    }
}

QList<LegendEntry> legendOf(const Theme& theme, const Room& room, WorkloadKind kind)
{

    QList<LegendEntry> entries{{systemLabel(room), theme.system}};
    if (room.processor == Resource::Cpu || !room.daemons.isEmpty())
        entries.append({daemonsLabel(room), theme.daemons});
    if (room.processor == Resource::Cpu)
        entries.append({Tr::tr("Headroom"), theme.headroom});
    entries.append({{wordsFor(kind).one, theme.tile},
                    {Tr::tr("Unused"), blend(theme.warningTint, theme.warning, 0.7), LegendEntry::Look::Hatched}});
    return entries;
}

void paintFill(Canvas& canvas, const QRectF& area, const Evaluation& evaluation, std::span<const WorkloadFit> rows,
               const FitId& selected, Resource resource)
{
    const Room& room = evaluation.nodes[selected.node].room;
    const Theme& theme = canvas.theme();
    const qreal line = canvas.lineHeight();
    qreal labelWidth = 0;
    qreal countWidth = 2.4 * line; // The axis's last label hangs into it.
    for (const WorkloadFit& row : rows) {
        labelWidth = std::max(labelWidth, std::min(canvas.widthOf(row.workload.label), area.width() / 4));
        countWidth = std::max(countWidth, canvas.widthOf(countText(evaluation, row)));
    }
    const Axis axis{resource, breakdownOf(rows.front().fit, room, resource).total,
                    std::round(area.left() + labelWidth + labelGap),
                    std::round(area.width() - labelWidth - countWidth - 2 * labelGap)};
    const qreal pitch = std::floor(std::min((area.height() - footerLines * line) / qreal(rows.size()), 4.6 * line));
    const qreal margin = std::round(pitch * 0.15);
    qreal top = std::round(area.top());
    for (const WorkloadFit& row : rows) {
        const QRectF band(area.left(), top, area.width(), pitch);
        top += pitch;
        if (!band.intersects(canvas.visible()))
            continue;
        const bool stressed = row.workload.id == selected.workload;
        const bool isLoss = fallsShort(row.workload, row.fit);
        canvas.hotspots.append(
            {band, [&room, &row] { return row.workload.label + u'\n' + explainCount(room, row.workload, row.fit); },
             row.place});
        canvas.rowName({band.left(), band.top(), labelWidth, pitch}, row.workload.label, stressed);
        paintBar(canvas, band.adjusted(0, margin, 0, -margin), axis, room, row, stressed);
        canvas.text({band.right() - countWidth, band.top(), countWidth, pitch}, Qt::AlignLeft,
                    countText(evaluation, row), isLoss ? theme.warning : theme.text, stressed || isLoss);
    }
    axis.paint(canvas, top + 2);
    canvas.legend({area.left(), top + 1.9 * line, area.width(), line}, legendOf(theme, room, selected.workload.kind));
}

} // namespace

Chart fillChart(const Evaluation& evaluation, const FitId& selected, Resource resource, Slice rows)
{
    const PoolResult& node = evaluation.nodes[selected.node];
    const std::span<const WorkloadFit> all = node.fitsOf(selected.workload.kind);
    const auto shown = std::make_shared<std::vector<WorkloadFit>>();
    std::ranges::copy_if(all.subspan(rows.first, rows.countIn(qsizetype(all.size()))), std::back_inserter(*shown),
                         [&](const WorkloadFit& row) {
                             return !evaluation.isMeantForOthers(row) || row.workload.id == selected.workload;
                         });
    const auto count = qreal(shown->size());
    return {Tr::tr("How each size fills the %1 of %2")
                .arg(resourceName(resource), evaluation.plan.nodes[selected.node].name),
            {22, footerLines + 1.25 * count},
            {52, footerLines + 2.1 * count},
            [&evaluation, shown, selected, resource](Canvas& canvas, const QRectF& area) {
                if (!shown->empty())
                    paintFill(canvas, area, evaluation, *shown, selected, resource);
            }};
}

} // namespace nodefit
