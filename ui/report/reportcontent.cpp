#include "ui/report/reportcontent.h"

#include "core/fit/explain.h"
#include "core/fit/fitgrid.h"
#include "core/io/wording.h"
#include "core/plan/codecs.h"
#include "core/units/display.h"

#include <QDate>

namespace nodefit {
namespace {

using enum Resource;

// What one chart can hold on the smallest page.
constexpr int rowsPerChart = 18;
constexpr int columnsPerChart = 11;

TextTable nodeOverview(const Evaluation& evaluation)
{
    TextTable table{.titles = {Tr::tr("Node type"), Tr::tr("Platform"), Tr::tr("CPU"), Tr::tr("Memory"),
                               Tr::tr("Available CPU"), Tr::tr("Available memory"), Tr::tr("Pod slots"),
                               Tr::tr("Source"), Tr::tr("Price/h")},
                    .numeric = {false, false, true, true, true, true, true, false, true}};
    for (int index = 0; index < evaluation.nodes.size(); ++index) {
        const NodeType& node = evaluation.plan.nodes[index];
        const Room& room = evaluation.nodes[index].room;
        const std::optional<Price> price = evaluation.nodes[index].price;
        table.rows.append({node.name, platformName(node.platform),
                           displayAmount(room.processor, room.advertised[room.processor]), displayBytes(node.memory()),
                           displayAmount(room.processor, room.available[room.processor]),
                           displayBytes(room.available.memory()), displayAmount(Pods, room.available[Pods]),
                           sourceName(overallSource(room)),
                           price ? displayPrice(*price, evaluation.plan.pricing.currency) : QString("–")});
    }
    return table;
}

Chapter overview(const Evaluation& evaluation)
{
    const QString date = QDate::currentDate().toString(Qt::ISODate);
    Chapter blocks{Heading{reportTitle(evaluation.plan), Heading::Level::Title},
                   Paragraph{Tr::tr("Capacity report of %1: %2, %3.")
                                 .arg(date, counted(evaluation.nodes.size(), Tr::tr("node type"), Tr::tr("node types")),
                                      findingsSummary(evaluation.findings)),
                             true},
                   nodeOverview(evaluation)};
    const QList<std::pair<Section, QString>> maps{{Section::Choices, Tr::tr("Users per node, by memory choice")},
                                                  {Section::Flavours, Tr::tr("Tasks per node, by flavour")},
                                                  {Section::Pods, Tr::tr("Pods per node")}};
    for (const auto& [section, title] : maps) {
        const FitGrid grid(evaluation, section);
        for (int column = 0; column < grid.labels().size(); column += columnsPerChart) {
            for (int row = 0; row < grid.nodes().size(); row += rowsPerChart) {
                Chart map = heatMap(evaluation, {section}, {row, rowsPerChart}, {column, columnsPerChart});
                map.title = title;
                blocks.append(Figure{{map}});
            }
        }
    }
    return blocks;
}

Chapter findings(const Evaluation& evaluation)
{
    Chapter blocks{Heading{Tr::tr("Findings")}};
    const QStringList severities{Tr::tr("Error"), Tr::tr("Warning"), Tr::tr("Note")};
    for (const Finding& finding : evaluation.findings)
        blocks.append(
            Paragraph{severities[qsizetype(finding.severity)] + ". " + finding.message, false, finding.severity});
    if (evaluation.findings.isEmpty())
        blocks.append(Paragraph{Tr::tr("None: everything fits as intended.")});
    return blocks;
}

Chapter assumptions(const Evaluation& evaluation)
{
    const Plan& plan = evaluation.plan;
    const Sharing& sharing = plan.sharing;
    QStringList lines{
        Tr::tr("A count is what the scheduler places on an otherwise empty node, going by requests and not by "
               "use. A cost is the node's price divided by that count. Sizes are binary.")};
    if (plan.cutsChoices(Policy::Proportional)) {
        lines.append(
            Tr::tr("Under the proportional policy a choice gets its share of what is available: allocatable, less "
                   "daemons, less %1 headroom (at most %2 and %3).")
                .arg(spellPercent(sharing.headroom, Notation::file()), displayBytes(sharing.headroomMemoryCap),
                     describeAmount(Cpu, sharing.headroomCpuCap.value)) +
            u' ' +
            (sharing.oversubscribe == unity ? Tr::tr("Its memory guarantee is also its limit.")
                                            : Tr::tr("Guarantees are that share divided by %1.")
                                                  .arg(spellFactor(sharing.oversubscribe, Notation::file()))));
    }
    if (plan.cutsChoices(Policy::Classic))
        lines.append(
            Tr::tr("Under the classic policy a choice gets its share of allocatable memory less 1 GiB and a tenth of "
                   "its share of CPU, with no limits."));
    if (!evaluation.nodesOf(Scheduler::Kubernetes).isEmpty())
        lines.append(Tr::tr("Each node's waterfall says which figures were measured, typed or estimated. An estimated "
                            "allocatable follows the cloud's rules and errs low, but on plain Kubernetes is the "
                            "advertised size; estimated daemons are the platform's usual ones."));
    if (!plan.flavours.isEmpty())
        lines.append(
            Tr::tr("A Nomad node offers its total less what it reserves. A flavour that names no disk takes 300 MiB."));
    Chapter blocks{Heading{Tr::tr("Assumptions")}};
    for (const QString& line : std::as_const(lines))
        blocks.append(Paragraph{line});
    return blocks;
}

void appendShapes(Chapter& blocks, const Evaluation& evaluation, int node, Section section)
{
    const NodeResult& result = evaluation.nodes[node];
    const QList<ShapeFit>& rows = result.fits(section);
    const Resource processor = result.room.processor;
    const bool cpuMatters = std::ranges::any_of(
        rows, [&](const ShapeFit& row) { return row.fit.shortfall[processor] > 0 && row.fit.shortfall[Memory] == 0; });
    blocks.append(fitTable(evaluation, node, section));
    for (const Resource resource : cpuMatters ? QList{Memory, processor} : QList{Memory}) {
        for (int row = 0; row < rows.size(); row += rowsPerChart)
            blocks.append(Figure{{fillChart(evaluation, {section, -1, node}, resource, {row, rowsPerChart})}});
    }
}

Chapter nodeChapter(const Evaluation& evaluation, int index)
{
    const NodeType& node = evaluation.plan.nodes[index];
    const NodeResult& result = evaluation.nodes[index];
    const QString policy = node.choices.isEmpty()
                               ? QString()
                               : u' ' + Tr::tr("Policy: %1.").arg(policyName(evaluation.plan.sharing.policyOf(node)));
    Chapter blocks{
        Heading{node.name}, Paragraph{describeNode(evaluation, index) + u'.' + policy, true},
        Figure{{waterfallChart(evaluation, index, Memory), waterfallChart(evaluation, index, result.room.processor)}}};
    for (const Section section : result.sections())
        appendShapes(blocks, evaluation, index, section);
    return blocks;
}

} // namespace

QString reportTitle(const Plan& plan)
{
    return plan.name.isEmpty() ? Tr::tr("Capacity plan") : plan.name;
}

QList<Chapter> reportContent(const Evaluation& evaluation)
{
    QList<Chapter> chapters{overview(evaluation), findings(evaluation), assumptions(evaluation)};
    for (int node = 0; node < evaluation.nodes.size(); ++node)
        chapters.append(nodeChapter(evaluation, node));
    return chapters;
}

} // namespace nodefit
