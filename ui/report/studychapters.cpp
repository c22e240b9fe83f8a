#include "ui/report/studychapters.h"

#include "core/audit/auditlisting.h"
#include "core/fleet/fleetoutput.h"
#include "core/fleet/rankingoutput.h"
#include "core/fleet/replayoutput.h"
#include "core/fleet/sparkonnodes.h"
#include "core/units/notation.h"
#include "core/usage/usageoutput.h"
#include "ui/charts/fleetcharts.h"
#include "ui/charts/sizingcharts.h"
#include "ui/report/nodechapters.h"

namespace nodefit {
namespace {

Chapter figureIfAny(const std::optional<Chart>& chart)
{
    return chart ? Chapter{Figure{{*chart}}} : Chapter();
}

Chapter alternativesChapter(const Ranking& ranking)
{
    constexpr int cheapest = 8;
    Ranking shown = ranking;
    int row = 0;
    shown.ranked.removeIf(
        [&](const Ranked& each) { return row++ >= cheapest && !each.isOnFront && !ranking.candidateOf(each).isOwn; });
    return Chapter{Heading{Tr::tr("Alternatives considered")},
                   Paragraph{Tr::tr("Each of %1 types holds the whole demand alone. The table has the cheapest, the "
                                    "Pareto front and the plan's own.")
                                 .arg(ranking.ranked.size()),
                             true}}
           << figureIfAny(rankingChart(ranking, TradeOff::ScaleUps)) << explainedTable(rankingListing(shown))
           << paragraphsOf(ranking.notes);
}

Chapter fleetChapter(const Fleet& fleet)
{
    Chapter blocks{Heading{Tr::tr("The fleet")}, Paragraph{fleetHeadline(fleet) + u'.', true}};
    blocks += explainedTable(fleetListing(fleet));
    for (int row = 0; row < fleet.groups.size(); row += rowsPerChart)
        blocks.append(Figure{{nodeMapChart(fleet, false, -1, {row, rowsPerChart})}});
    return blocks << paragraphsOf(fleetRemarks(fleet));
}

Chapter replayChapter(const Review& review)
{
    const Autoscaler& rules = review.plan().autoscaler;
    const QString& currency = review.plan().pricing.currency;
    const Replay& main = review.replays[review.mainReplay()];
    const QString text =
        Tr::tr("Replayed: %1, with %2 to boot and %3 of idling. On %4: %5.")
            .arg(review.activity.name, spellDuration(rules.boot, Notation::cell()),
                 spellDuration(rules.idle, Notation::cell()), main.node, replayHeadline(main, currency));
    return Chapter{Heading{Tr::tr("Under an autoscaler")}, Paragraph{text, true},
                   Figure{{replayChart(main, review.activity.isRecorded)}}}
           << figureIfAny(waitingChart(review.replays, currency, review.mainReplay()))
           << explainedTable(replayListing(review.replays, currency));
}

Chapter sparkChapter(const Evaluation& evaluation, int index)
{
    const SparkApp& app = evaluation.plan.spark[index];
    const QString text = Tr::tr("Driver: %1. %2 at the peak, each %3.")
                             .arg(describeSparkPod(app, SparkPart::Driver),
                                  counted(peakExecutors(app), Tr::tr("executor"), Tr::tr("executors")),
                                  describeSparkPod(app, SparkPart::Executor));
    return {Heading{Tr::tr("Spark: %1").arg(app.name)}, Paragraph{text, true}, Figure{{sparkChart(app)}},
            sparkListing(sparkOnNodes(evaluation, index), evaluation.plan.pricing.currency).table()};
}

Chapter usageChapter(const Rightsizing& sizing)
{
    constexpr int mostRows = 200;
    Listing listing = adviceListing(sizing);
    listing.columns.removeLast(); // Remarks are too long for a cell on paper.
    QStringList remarks;
    for (const Advice& advice : sizing.advice.mid(0, mostRows)) {
        if (!advice.remarks.isEmpty())
            remarks.append(sizing.usage->series[advice.series].name + ": " + advice.remarks.join(u' '));
    }
    if (listing.rows > mostRows)
        remarks.append(Tr::tr("These are the first %1 of %2 series.").arg(mostRows).arg(listing.rows));
    return Chapter{Heading{Tr::tr("Measured usage")}} << paragraphsOf(usageRemarks(sizing), true)
                                                      << figureIfAny(peaksChart(sizing))
                                                      << explainedTable(listing, mostRows) << paragraphsOf(remarks);
}

Chapter auditChapter(const Audit& audit)
{
    Chapter blocks{Heading{Tr::tr("Audit")}, Paragraph{auditSummary(audit) + u'.', true},
                   selectionListing(audit).table()};
    blocks += findingBlocks(locatedFindings(audit));
    for (int node = 0; node < audit.evaluation.nodes.size(); ++node)
        blocks += fillFigures(audit.evaluation, node, Section::Choices, Resource::Memory);
    return blocks;
}

} // namespace

Chapter comparisonChapter(const Comparison& comparison)
{
    Chapter blocks{Heading{Tr::tr("Against the baseline")}, Paragraph{comparison.summary() + u'.'}};
    for (const QString& felt : comparison.felt)
        blocks.append(Paragraph{felt, false, Severity::Warning});
    if (!comparison.shapes.isEmpty())
        blocks.append(comparison.listing().table());
    return blocks << paragraphsOf(comparison.other);
}

QList<Chapter> studyChapters(const Review& review)
{
    const Plan& plan = review.plan();
    QList<Chapter> chapters;
    if (review.ranking)
        chapters.append(alternativesChapter(*review.ranking));
    if (review.fleet && plan.report.shows(ReportPart::Fleet))
        chapters.append(fleetChapter(*review.fleet));
    if (!review.replays.isEmpty())
        chapters.append(replayChapter(review));
    for (int app = 0; plan.report.shows(ReportPart::Spark) && app < plan.spark.size(); ++app)
        chapters.append(sparkChapter(*review.evaluation, app));
    if (review.sizing)
        chapters.append(usageChapter(*review.sizing));
    if (const std::optional<Scaling>& scaling = review.scaling)
        chapters.append(
            Chapter{Heading{Tr::tr("YARN backlog")},
                    Paragraph{scalingHeadline(*scaling, plan.pricing.currency) + ". " + scaling->reason, true},
                    Figure{{scalingChart(*scaling, plan.backlog)}}}
            << paragraphsOf(scaling->notes));
    if (review.audit)
        chapters.append(auditChapter(*review.audit));
    return chapters;
}

} // namespace nodefit
