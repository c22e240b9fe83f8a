#include "ui/report/reportcontent.h"

#include "core/base/wording.h"
#include "core/present/assumptions.h"
#include "core/present/auditoutput.h"
#include "core/present/budgetoutput.h"
#include "core/present/deployment.h"
#include "core/present/drilloutput.h"
#include "core/present/headline.h"
#include "core/present/menusummary.h"
#include "core/present/summary.h"
#include "ui/charts/fleetcharts.h"
#include "ui/report/nodechapters.h"
#include "ui/report/studychapters.h"

namespace nodefit {
namespace {

/// It takes at most this many lines of the page.
Chapter leadChart(std::optional<Chart> chart, qreal lines)
{
    if (!chart)
        return {};
    chart->minSize = chart->idealSize = (chart->idealSize * 1.25).boundedTo({100, lines});
    return {ChartBlock{{*chart}}};
}

Chapter menuBlocks(const ReportData& report)
{
    constexpr int maxRows = 10;
    const std::optional<LeadMenu> menu = leadMenuOf(report);
    return !menu
               ? Chapter()
               : explainedTable(menu->listing()) +
                     leadChart(fillChart(*menu->evaluation, {menu->node, {menu->kind}}, Resource::Memory, {0, maxRows}),
                               14);
}

/// What shows that the summary's answer is right.
Chapter evidenceFor(Summary::Question question, const ReportData& report)
{
    using enum Summary::Question;
    constexpr int maxRows = 10;
    switch (question) {
    case Event:
        return budgetBlocks(report) + leadChart(replayChart(*report.forecast), 12);
    case Move: {
        // The steps name the pools, and the chapter of changes has the rest.
        Listing sizes = report.comparison->listing();
        sizes.columns.removeFirst();
        return sizes.rows == 0 ? Chapter() : explainedTable(sizes, maxRows);
    }
    case Cluster: {
        Chapter blocks = leadChart(proposalChart(*report.proposal), 12);
        if (const std::optional<Rehearsal>& rehearsal = report.proposal->sizing.rehearsal) {
            // The next page says what blocks a drill.
            Listing drills = drillListing(*rehearsal, report.proposal->model);
            drills.columns.removeLast();
            blocks += explainedTable(drills);
        }
        return blocks;
    }
    case Audit:
        return report.hubs->hubs.size() > 1 ? explainedTable(hubListing(*report.hubs), maxRows) : Chapter();
    case Pools:
        if (!report.plan().cutsChoices(report.plan().sharing.policy))
            return explainedTable(proposalListing(*report.proposal), maxRows) +
                   leadChart(proposalChart(*report.proposal), 12);
        break;
    case Menu:
        break;
    }
    return menuBlocks(report);
}

/// It stands alone, so notes that would push it over its end get a section of their own.
QList<Chapter> firstPage(const ReportData& report)
{
    constexpr qsizetype maxNoteLetters = 700;
    const ReportSettings& settings = report.plan().report;
    const Summary summary = summaryOf(report);
    const QString date = QDate::currentDate().toString(Qt::ISODate);
    const Chapter notes = paragraphsOf(settings.notes.split(u'\n', Qt::SkipEmptyParts));
    const bool hasShortNotes = settings.notes.size() <= maxNoteLetters && notes.size() <= 5;
    Chapter page{Heading{reportTitle(report), Heading::Level::Title},
                 Paragraph{settings.author.isEmpty() ? date : settings.author + " · " + date, true}};
    if (!summary.figures.isEmpty())
        page.append(summary.figures);
    page << Heading{Tr::tr("What is proposed")} << Paragraph{summary.recommendation};
    if (hasShortNotes)
        page += notes;
    page += evidenceFor(summary.question, report);
    const auto addSection = [&](const QString& title, const Chapter& blocks) {
        if (!blocks.isEmpty())
            page << Heading{title} << blocks;
    };
    addSection(Tr::tr("The changes to deploy"), paragraphsOf(changesToDeploy(report)));
    addSection(Tr::tr("What users will notice"), paragraphsOf({summary.noticed.join(u' ')}));
    addSection(Tr::tr("Main risks"), findingBlocks(summary.risks));
    page << PageBreak();
    return hasShortNotes ? QList<Chapter>{page} : QList<Chapter>{page, Chapter{Heading{Tr::tr("Notes")}} + notes};
}

QList<Chapter> appendix(const Evaluation& evaluation, const ReportSettings& settings)
{
    QList<Chapter> chapters;
    if (settings.shows(ReportPart::HeatMap) && !evaluation.nodes.isEmpty())
        chapters.append(overviewChapter(evaluation));
    for (int node = 0; settings.shows(ReportPart::Nodes) && node < evaluation.nodes.size(); ++node)
        chapters.append(nodeChapter(evaluation, node));
    if (!chapters.isEmpty())
        chapters.first() = Chapter{Heading{Tr::tr("Appendix"), Heading::Level::Title}} + chapters.first();
    return chapters;
}

} // namespace

QString reportTitle(const ReportData& report)
{
    if (!report.plan().name.isEmpty())
        return report.plan().name;
    if (report.forecast && report.forecast->budget.total)
        return Tr::tr("Budget and capacity plan");
    if (report.hubs && report.hubs->hubs.size() > 1 && !report.proposal)
        return Tr::tr("Audit of hubs");
    return report.audit && report.plan().nodes.isEmpty() ? Tr::tr("Audit of a hub") : Tr::tr("Capacity plan");
}

QList<Chapter> reportContent(const ReportData& report)
{
    const Evaluation& evaluation = *report.evaluation;
    const ReportSettings& settings = report.plan().report;
    QList<Chapter> chapters = firstPage(report);
    if (report.comparison)
        chapters.append(comparisonChapter(*report.comparison));
    if (!report.scenarios.isEmpty())
        chapters.append(scenarioChapter(report.scenarios));
    chapters += studyChapters(report);
    if (const QList<WordedFinding> findings = headlineOf(report, report.ofHubs).findings;
        settings.shows(ReportPart::Findings) && !evaluation.nodes.isEmpty() && !findings.isEmpty())
        chapters.append(Chapter{Heading{Tr::tr("Findings")}} + findingBlocks(findings));
    if (settings.shows(ReportPart::Assumptions))
        chapters.append(Chapter{Heading{Tr::tr("Assumptions")}} + paragraphsOf(assumptionsOf(report)));
    const QList<Chapter> details = appendix(*report.inUse, settings);
    if (!details.isEmpty() && !std::holds_alternative<PageBreak>(chapters.last().last()))
        chapters.last().append(PageBreak());
    return chapters + details;
}

} // namespace nodefit
