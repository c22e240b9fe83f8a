#include "ui/report/reportcontent.h"

#include "core/base/wording.h"
#include "core/model/defaults.h"
#include "core/present/assumptions.h"
#include "core/present/budgetoutput.h"
#include "core/present/deployment.h"
#include "core/present/headline.h"
#include "core/present/summary.h"
#include "ui/charts/fleetcharts.h"
#include "ui/report/nodechapters.h"
#include "ui/report/studychapters.h"

namespace nodefit {
namespace {

std::optional<Chart> leadChart(const ReportData& report)
{
    constexpr int maxRows = 8;
    const Evaluation& evaluation = *report.evaluation;
    if (report.proposal && !report.proposal->pools.isEmpty())
        return proposalChart(*report.proposal);
    for (const Evaluation* each : {&evaluation, report.audit ? &report.audit->evaluation : &evaluation}) {
        for (int node = std::max(0, defaultNode(each->plan)); node < each->nodes.size(); ++node) {
            if (const QList<WorkloadKind> kinds = each->nodes[node].kinds(); !kinds.isEmpty())
                return fillChart(*each, {node, {kinds.first()}}, Resource::Memory, {0, maxRows + 2});
        }
    }
    return {};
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
    for (const QList<KeyFigure>& row : summary.figures)
        page.append(row);
    page << Heading{Tr::tr("What is proposed")} << Paragraph{summary.recommendation};
    if (hasShortNotes)
        page += notes;
    if (report.forecast && report.forecast->budget.total) {
        page << budgetListing(report.forecast->budget, report.plan().pricing.currency).table()
             << Paragraph{budgetRemarks(*report.forecast, report.plan()).join(u' '), true};
    } else if (std::optional<Chart> chart = leadChart(report)) {
        chart->minSize = chart->idealSize = (chart->idealSize * 1.25).boundedTo({100, 14});
        page.append(ChartBlock{{*chart}});
    }
    if (!summary.noticed.isEmpty())
        page << Heading{Tr::tr("What users will notice")} << Paragraph{summary.noticed.join(u' ')};
    page << Heading{Tr::tr("Main risks")} << findingBlocks(summary.risks) << PageBreak();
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
    if (const QStringList steps = changesToDeploy(report); !steps.isEmpty())
        chapters.append(Chapter{Heading{Tr::tr("The changes to deploy")}} + paragraphsOf(steps));
    if (settings.shows(ReportPart::Assumptions))
        chapters.append(Chapter{Heading{Tr::tr("Assumptions")}} + paragraphsOf(assumptionsOf(report)));
    chapters += studyChapters(report);
    if (settings.shows(ReportPart::Findings) && !evaluation.nodes.isEmpty())
        chapters.append(Chapter{Heading{Tr::tr("Findings")}} +
                        findingBlocks(headlineOf(report, report.ofHubs).findings));
    const QList<Chapter> details = appendix(*report.inUse, settings);
    if (!details.isEmpty() && !std::holds_alternative<PageBreak>(chapters.last().last()))
        chapters.last().append(PageBreak());
    return chapters + details;
}

} // namespace nodefit
