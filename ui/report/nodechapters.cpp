#include "ui/report/nodechapters.h"

#include "core/base/wording.h"
#include "core/fit/fitgrid.h"
#include "core/planfile/codecs.h"
#include "core/present/explain.h"
#include "core/present/fitcolumns.h"
#include "core/units/display.h"

namespace nodefit {
namespace {

using enum Resource;

TextTable nodeOverview(const Evaluation& evaluation)
{
    TextTable table{.titles = {Tr::tr("Node type"), Tr::tr("Platform"), Tr::tr("CPU"), Tr::tr("Memory"),
                               Tr::tr("Available CPU"), Tr::tr("Available memory"), Tr::tr("Pod slots"),
                               Tr::tr("Source"), Tr::tr("Price/h")},
                    .numeric = {false, false, true, true, true, true, true, false, true}};
    for (int index = 0; index < evaluation.nodes.size(); ++index) {
        const Pool& node = evaluation.plan.nodes[index];
        const Room& room = evaluation.nodes[index].room;
        const std::optional<Price> price = evaluation.nodes[index].price;
        table.rows.append({node.name, platformName(node.platform()),
                           displayAmount(room.processor, room.advertised[room.processor]), displayBytes(node.memory()),
                           displayAmount(room.processor, room.available[room.processor]),
                           displayBytes(room.available.memory()), displayAmount(Pods, room.available[Pods]),
                           sourceName(overallSource(room)),
                           price ? displayPrice(*price, evaluation.plan.pricing.currency) : QString("–")});
    }
    return table;
}

bool isMostlyZeros(const FitGrid& grid)
{
    qsizetype zeros = 0;
    for (const int node : grid.nodes()) {
        for (int column = 0; column < grid.labels().size(); ++column)
            zeros += grid.cell(node, column).value_or(FitGrid::Cell()).fit.count == 0 ? 1 : 0;
    }
    return 2 * zeros >= grid.nodes().size() * grid.labels().size();
}

} // namespace

Chapter overviewChapter(const Evaluation& evaluation)
{
    Chapter blocks{Heading{Tr::tr("Node types")}, withOneUnitEach(nodeOverview(evaluation))};
    for (const WorkloadKind kind : allWorkloadKinds) {
        const FitGrid grid(evaluation, kind);
        // The heat map of a whole cluster's pods would fill pages, and each pool's own table has its counts.
        if (kind != WorkloadKind::Choice &&
            (grid.labels().size() > qsizetype(2) * columnsPerChart || isMostlyZeros(grid)))
            continue;
        const int columns =
            kind == WorkloadKind::Choice ? columnsPerChart : columnsPerChart / 2; // Names are longer than sizes.
        for (int column = 0; column < grid.labels().size(); column += columns) {
            for (int row = 0; row < grid.nodes().size(); row += rowsPerChart) {
                blocks.append(ChartBlock{{heatMap(evaluation, {-1, {kind}}, {row, rowsPerChart}, {column, columns})}});
            }
        }
    }
    return blocks;
}

Chapter nodeChapter(const Evaluation& evaluation, int index)
{
    const Pool& node = evaluation.plan.nodes[index];
    const PoolResult& result = evaluation.nodes[index];
    const Resource processor = result.room.processor;
    const QString policy = node.menu.choices.isEmpty()
                               ? QString()
                               : u' ' + Tr::tr("Policy: %1.").arg(policyName(evaluation.plan.sharing.policyOf(node)));
    Chapter blocks{
        Heading{node.name},
        Paragraph{(QStringList{describeNode(evaluation, index)} + describePlacement(evaluation, index)).join(". ") +
                      u'.' + policy,
                  true},
        ChartBlock{{waterfallChart(evaluation, index, Memory), waterfallChart(evaluation, index, processor)}}};
    for (const WorkloadKind kind : result.kinds()) {
        TextTable table = withOneUnitEach(fitTable(evaluation, index, kind));
        QStringList elsewhere;
        for (const WorkloadFit& row : result.fitsOf(kind)) {
            if (!row.fit.filtered.admits())
                elsewhere.append(row.workload.label);
        }
        table.rows.removeIf([&](const QStringList& cells) { return elsewhere.contains(cells.first()); });
        if (!table.rows.isEmpty())
            blocks << table;
        // Those rows would only be in the way, and so would their empty bars.
        if (!elsewhere.isEmpty()) {
            blocks << Paragraph{
                Tr::tr("Not for this pool, by their selectors or its taints: %1.").arg(someOf(elsewhere)), true};
            continue;
        }
        blocks << fillFigures(evaluation, index, kind, Memory);
        if (std::ranges::any_of(result.fitsOf(kind), [&](const WorkloadFit& row) {
                return row.fit.shortfall[processor] > 0 && row.fit.shortfall[Memory] == 0;
            }))
            blocks += fillFigures(evaluation, index, kind, processor);
    }
    return blocks;
}

Chapter fillFigures(const Evaluation& evaluation, int node, WorkloadKind kind, Resource resource)
{
    Chapter blocks;
    for (int row = 0; row < std::ssize(evaluation.nodes[node].fitsOf(kind)); row += rowsPerChart)
        blocks.append(ChartBlock{{fillChart(evaluation, {node, {kind}}, resource, {row, rowsPerChart})}});
    return blocks;
}

} // namespace nodefit
