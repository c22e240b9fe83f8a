#include "ui/report/studychapters.h"

#include "core/present/costoutput.h"
#include "core/present/drilloutput.h"
#include "core/present/savingsoutput.h"
#include "ui/charts/nodemap.h"

#include "core/base/wording.h"
#include "core/planning/sparkonnodes.h"
#include "core/present/auditoutput.h"
#include "core/present/hubsettings.h"
#include "core/present/menuoutput.h"
#include "core/present/rankingoutput.h"
#include "core/present/replayoutput.h"
#include "core/present/scalingoutput.h"
#include "core/present/sparkoutput.h"
#include "core/present/summary.h"
#include "core/present/usageoutput.h"
#include "core/units/notation.h"
#include "ui/charts/fleetcharts.h"
#include "ui/charts/menucharts.h"
#include "ui/charts/sizingcharts.h"
#include "ui/report/nodechapters.h"

namespace nodefit {
namespace {

Chapter figureIfAny(const std::optional<Chart>& chart)
{
    return chart ? Chapter{ChartBlock{{*chart}}} : Chapter();
}

QStringList someSentences(const QList<WordedFinding>& findings, qsizetype most)
{
    QStringList sentences;
    std::ranges::transform(findings.mid(0, most), std::back_inserter(sentences), &WordedFinding::message);
    if (findings.size() > most)
        sentences.append(Tr::tr("%1 more are held up in this drill.").arg(findings.size() - most));
    return sentences;
}

Chapter alternativesChapter(const Ranking& ranking, bool isHourly)
{
    constexpr int cheapest = 8;
    Ranking shown = ranking;
    int row = 0;
    shown.ranked.removeIf(
        [&](const Ranked& each) { return row++ >= cheapest && !each.isOnFront && !ranking.offeringOf(each).isOwn; });
    Listing listing = rankingListing(shown);
    listing.columns.removeIf(
        [&](const Listing::Column& column) { return isHourly && column.title == Tr::tr("Month"); });
    return Chapter{Heading{Tr::tr("Alternatives considered")},
                   Paragraph{Tr::tr("Each of %1 types could hold the whole demand alone. The table has the cheapest, "
                                    "the plan's own, and those that nothing beats in cost without needing more nodes.")
                                 .arg(ranking.ranked.size()),
                             true}}
           << figureIfAny(rankingChart(ranking, TradeOff::ScaleUps)) << explainedTable(listing)
           << paragraphsOf(rankingNotes(shown));
}

Chapter fleetChapter(const ReportData& report)
{
    const Proposal& proposal = *report.proposal;
    Chapter blocks;
    // A forecast has its own count and its budget, and these would be a second answer.
    if (!report.forecast)
        blocks << Heading{Tr::tr("The pools")} << explainedTable(proposalListing(proposal))
               << explainedTable(billListing(proposal))
               << paragraphsOf(proposalRemarks(proposal).mid(proposalReasons(proposal).size()));
    if (report.alternative && report.alternative->usesCatalogue)
        blocks << Heading{Tr::tr("An alternative from the catalogue")} << proposalListing(*report.alternative).table()
               << paragraphsOf(proposalRemarks(*report.alternative, &proposal));
    return blocks;
}

QList<Chapter> clusterChapters(const ReportData& report)
{
    constexpr int maxBlockers = 6;
    constexpr int maxNamespaces = 15;
    constexpr qsizetype maxMappedPools = 5;
    const Proposal& proposal = *report.proposal;
    const Rehearsal& rehearsal = *proposal.sizing.rehearsal;
    Chapter blockers;
    for (const Drill drill : allDrills)
        blockers += paragraphsOf(someSentences(blockFindings(rehearsal, proposal.model, drill), maxBlockers));
    QList<Chapter> chapters;
    if (!blockers.isEmpty())
        chapters.append(Chapter{Heading{Tr::tr("What holds up the drills")}} + blockers);
    if (!proposal.today)
        return chapters;
    if (report.savings && !report.savings->isEmpty() && &report.shown() == &report.proposal) {
        constexpr int maxSavings = 12;
        chapters.append(Chapter{Heading{Tr::tr("Savings")}, Paragraph{savingsRemark(proposal), true}}
                        << paragraphsOf(describeSavings(report.savings->mid(0, maxSavings), proposal.currency())));
    }
    if (proposal.changes.size() <= maxMappedPools)
        chapters.append({ChartBlock{{nodeMap(proposal, Resource::Cpu)}}});
    if (const Listing costs = costListing(proposal, CostGrouping::Namespace); costs.rows > 1)
        chapters.append(Chapter{Heading{Tr::tr("Today's cost by namespace")}} << explainedTable(costs, maxNamespaces));
    return chapters;
}

Chapter replayChapter(const ReportData& report)
{
    const Plan& plan = report.plan();
    const Forecast& forecast = *report.forecast;
    const QString text = Tr::tr("Replayed: %1, with %2 to boot, %3 to pull an image and %4 of idling.")
                             .arg(forecast.activity.name, formatDuration(plan.autoscaler.bootTime(), Notation::cell()),
                                  formatDuration(plan.autoscaler.pullTime(), Notation::cell()),
                                  formatDuration(plan.autoscaler.idle, Notation::cell()));
    Chapter blocks{Heading{Tr::tr("Cost and waiting over time")},
                   Paragraph{text + u' ' + forecastRemarks(forecast, plan).join(u' '), true}};
    if (questionOf(report) != Summary::Question::Event)
        blocks << budgetBlocks(report) << ChartBlock{{replayChart(forecast)}};
    if (const Listing settings = settingsListing(settingsUsedBy(forecast.activity.workloads, plan)); settings.rows > 0)
        blocks.append(settings.table());
    if (forecast.peakQueue > 0)
        blocks.append(ChartBlock{{queueChart(forecast)}});
    if (report.search)
        blocks << Paragraph{searchVerdict(*report.search, plan, forecast.activity)}
               << figureIfAny(waitingChart(*report.search, plan.pricing.currency))
               << explainedTable(trialListing(*report.search, plan.pricing.currency), 12);
    return blocks;
}

Chapter sparkChapter(const Evaluation& evaluation, int index)
{
    const SparkApp& app = evaluation.plan.spark[index];
    const QString text =
        Tr::tr("Driver: %1. %2 at the peak, each %3.")
            .arg(describeSparkPod(app, SparkPart::Driver), Tr::tr("%n executor(s)", nullptr, int(peakExecutors(app))),
                 describeSparkPod(app, SparkPart::Executor));
    Progress progress;
    return {Heading{Tr::tr("Spark: %1").arg(app.name)}, Paragraph{text, true}, ChartBlock{{sparkChart(app)}},
            sparkListing(sparkOnNodes(evaluation, index, progress), evaluation.plan.pricing.currency).table()};
}

Chapter usageChapter(const Rightsizing& sizing)
{
    constexpr int maxRows = 200;
    if (sizing.matchesWorkloads())
        return Chapter{Heading{Tr::tr("Measured usage")}} << paragraphsOf(usageRemarks(sizing), true)
                                                          << explainedTable(workloadAdviceListing(sizing), maxRows);
    Listing listing = adviceListing(sizing);
    listing.columns.removeLast(); // Remarks are too long for a cell on paper.
    QStringList remarks;
    for (const Advice& advice : sizing.advice.mid(0, maxRows)) {
        if (const QStringList own = adviceRemarks(advice, *sizing.usage); !own.isEmpty())
            remarks.append(sizing.usage->series[advice.series].name + ": " + own.join(u' '));
    }
    if (listing.rows > maxRows)
        remarks.append(Tr::tr("These are the first %1 of %2 series.").arg(maxRows).arg(listing.rows));
    return Chapter{Heading{Tr::tr("Measured usage")}} << paragraphsOf(usageRemarks(sizing), true)
                                                      << figureIfAny(peaksChart(sizing))
                                                      << explainedTable(listing, maxRows) << paragraphsOf(remarks);
}

Chapter menuChapter(const MenuStudy& study)
{
    QList<int> shown{0};
    for (const std::optional<int> position : {study.recommended, study.byPeak}) {
        if (position && !shown.contains(*position))
            shown.append(*position);
    }
    const QStringList remarks = menuRemarks(study);
    return Chapter{Heading{Tr::tr("Guarantee and limit")}, Paragraph{remarks.mid(0, 2).join(u' ')},
                   settingListing(study, shown).table()}
           << figureIfAny(study.recommended ? harmChart(study, -1) : fullestNodeChart(study, 0))
           << paragraphsOf({remarks.mid(2).join(u' ')}, true);
}

Chapter auditChapter(const Audit& audit)
{
    Chapter blocks{Heading{Tr::tr("Audit")}, Paragraph{auditSummary(audit) + u'.', true},
                   selectionListing(audit).table()};
    blocks += findingBlocks(locatedFindings(audit));
    for (int node = 0; node < audit.evaluation.nodes.size(); ++node)
        blocks += fillFigures(audit.evaluation, node, WorkloadKind::Selection, Resource::Memory);
    return blocks;
}

Chapter repositoryChapter(const RepositoryAudit& audit)
{
    QList<WordedFinding> findings = locatedFindings({.findings = {audit.findings.begin(), audit.findings.end()}});
    for (qsizetype index = 0; index < findings.size(); ++index) {
        QStringList names;
        std::ranges::transform(audit.findings[index].hubs, std::back_inserter(names),
                               [&](int hub) { return audit.hubs[hub].name; });
        findings[index].message += " (" + someOf(names) + u')';
    }
    findings.removeIf([](const WordedFinding& each) { return each.severity == Severity::Info; });
    return Chapter{Heading{Tr::tr("The hubs")}, Paragraph{auditSummary(audit) + u'.', true},
                   hubListing(audit).table()} +
           findingBlocks(findings);
}

} // namespace

Chapter comparisonChapter(const Comparison& comparison)
{
    Chapter blocks{Heading{Tr::tr("What has changed")}, Paragraph{comparison.summary() + u'.'}};
    for (const QString& userImpact : comparison.userImpact)
        blocks.append(Paragraph{userImpact, false, Severity::Warning});
    if (!comparison.shapes.isEmpty())
        blocks.append(comparison.listing().table());
    return blocks << paragraphsOf(comparison.other);
}

Chapter scenarioChapter(const QList<ScenarioResult>& scenarios)
{
    const QList<WordedFinding> findings = scenarioFindings(scenarios);
    return Chapter{Heading{Tr::tr("The scenarios side by side")}}
           << explainedTable(scenarioListing(scenarios)) << (findings.isEmpty() ? Chapter() : findingBlocks(findings));
}

Chapter budgetBlocks(const ReportData& report)
{
    const Forecast& forecast = *report.forecast;
    return forecast.budget.total ? Chapter{budgetListing(forecast.budget, report.plan().pricing.currency).table(),
                                           Paragraph{budgetRemarks(forecast, report.plan()).join(u' '), true}}
                                 : Chapter();
}

QList<Chapter> studyChapters(const ReportData& report)
{
    const Plan& plan = report.plan();
    QList<Chapter> chapters;

    if (report.proposal && plan.report.shows(ReportPart::Fleet))
        chapters.append(fleetChapter(report));
    if (report.proposal && plan.report.shows(ReportPart::Fleet) && report.proposal->sizing.rehearsal &&
        !report.forecast)
        chapters += clusterChapters(report);
    if (report.forecast && plan.report.shows(ReportPart::Replay))
        chapters.append(replayChapter(report));
    if (report.ranking)
        chapters.append(alternativesChapter(*report.ranking, isPricedByTheHour(plan)));
    for (int app = 0; plan.report.shows(ReportPart::Spark) && app < plan.spark.size(); ++app)
        chapters.append(sparkChapter(*report.evaluation, app));
    if (report.menu)
        chapters.append(menuChapter(*report.menu));
    if (report.sizing)
        chapters.append(usageChapter(*report.sizing));
    if (const std::optional<Scaling>& scaling = report.scaling)
        chapters.append(
            Chapter{Heading{Tr::tr("YARN backlog")},
                    Paragraph{scalingHeadline(*scaling, plan.pricing.currency) + ". " + scalingReason(*scaling), true},
                    ChartBlock{{scalingChart(*scaling, plan.backlog)}}}
            << paragraphsOf(scalingNotes(*scaling)));
    if (report.hubs && report.hubs->hubs.size() > 1)
        chapters.append(repositoryChapter(*report.hubs));
    if (report.audit)
        chapters.append(auditChapter(*report.audit));
    chapters.removeIf([](const Chapter& chapter) { return chapter.isEmpty(); });
    return chapters;
}

} // namespace nodefit
