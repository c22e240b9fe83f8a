#include "core/present/menusummary.h"

#include "core/base/wording.h"
#include "core/model/defaults.h"
#include "core/present/reasons.h"
#include "core/present/workloadwords.h"
#include "core/units/display.h"

namespace nodefit {
namespace {

struct MenuRow : WorkloadFit {
    QString pool;
    Resource processor;
    /// It is set if a disk for each user would leave fewer.
    std::optional<qint64> withDisks;
};

QList<MenuRow> menuRowsOn(const Evaluation& evaluation, int node, WorkloadKind kind)
{
    const Room& room = evaluation.nodes[node].room;
    QList<MenuRow> rows;
    for (const WorkloadFit& row : evaluation.nodes[node].fitsOf(kind)) {
        const qint64 each = row.workload.request[Resource::Volumes];
        const qint64 limit = room.uncountedVolumes && each > 0 ? *room.uncountedVolumes / each : unlimited;
        if (row.fit.count > 0)
            rows.append({row, evaluation.plan.nodes[node].name, room.processor,
                         limit < row.fit.count ? std::optional(limit) : std::nullopt});
    }
    return rows;
}

constexpr qsizetype maxMenuRows = 12;

/// It stops once they are too many for the page.
QList<MenuRow> firstMenuRows(const Evaluation& evaluation, WorkloadKind kind)
{
    QList<MenuRow> rows;
    for (int node = 0; node < evaluation.nodes.size() && rows.size() <= maxMenuRows; ++node)
        rows += menuRowsOn(evaluation, node, kind);
    return rows;
}

} // namespace

QList<KeyFigure> LeadMenu::figures() const
{
    const QList<MenuRow> rows = menuRowsOn(*evaluation, node, kind);
    const int first = kind == WorkloadKind::Choice    ? defaultChoice(evaluation->plan.nodes[node])
                      : kind == WorkloadKind::Flavour ? defaultFlavour(evaluation->plan)
                                                      : 0;
    const MenuRow row =
        rows.value(std::ranges::find(rows, first, [](const MenuRow& each) { return each.place.index; }) - rows.begin(),
                   rows.first());
    const qint64 count = row.withDisks.value_or(row.fit.count);
    QList<KeyFigure> figures{
        {displayBytes(row.workload.request.memory()), Tr::tr("guaranteed by %1").arg(cited(row.workload.label))},
        {QString::number(count),
         (row.withDisks ? Tr::tr("on one %1, with a disk each") : Tr::tr("on one %1")).arg(row.pool)}};
    if (row.costPerHour && count > 0)
        figures.append({displayCost(*row.costPerHour * double(row.fit.count) / double(count),
                                    evaluation->plan.pricing.currency, 3),
                        Tr::tr("an hour for each")});
    return figures;
}

bool LeadMenu::listsAll() const
{
    return firstMenuRows(*evaluation, kind).size() <= maxMenuRows;
}

Listing LeadMenu::listing() const
{
    const QList<MenuRow> rows =
        listsAll() ? firstMenuRows(*evaluation, kind) : menuRowsOn(*evaluation, node, kind).mid(0, maxMenuRows);
    const auto ownLimit = [](const MenuRow& row) {
        const std::optional<qint64> limit = row.workload.limits.memory;
        return limit == row.workload.request[Resource::Memory] ? std::nullopt : limit;
    };
    return ListingOf(rows)
        .text(Tr::tr("Node type"), &MenuRow::pool)
        .text(wordsFor(kind).column, [](const MenuRow& row) { return row.workload.label; })
        .number(
            Tr::tr("Memory"), [](const MenuRow& row) { return row.workload.request[Resource::Memory]; },
            [](qint64 bytes) { return displayBytes(Bytes(bytes)); })
        .number(Tr::tr("Limit"), ownLimit, [](qint64 bytes) { return displayBytes(Bytes(bytes)); })
        .count(Tr::tr("CPU"), [](const MenuRow& row) { return row.workload.request[row.processor]; })
        .worded([](const MenuRow& row) { return displayAmount(row.processor, row.workload.request[row.processor]); })
        .count(Tr::tr("Per node"), [](const MenuRow& row) { return row.fit.count; })
        .count(Tr::tr("With a disk each"), &MenuRow::withDisks)
        .help(Tr::tr("The node attaches no more disks than this, and each user then costs more."))
        .number(Tr::tr("An hour, each"), &MenuRow::costPerHour,
                [currency = evaluation->plan.pricing.currency](double cost) { return displayCost(cost, currency); });
}

std::optional<LeadMenu> leadMenuOf(const ReportData& report)
{
    for (const Evaluation* each : {report.audit ? &report.audit->evaluation : report.inUse.get(), report.inUse.get()}) {
        for (int step = 0; step < each->nodes.size(); ++step) {
            const int node = int((std::max(0, defaultNode(each->plan)) + step) % each->nodes.size());
            for (const WorkloadKind kind : each->nodes[node].kinds()) {
                if (!menuRowsOn(*each, node, kind).isEmpty())
                    return LeadMenu{each, node, kind};
            }
        }
    }
    return {};
}

} // namespace nodefit
