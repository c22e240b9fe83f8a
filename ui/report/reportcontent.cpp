#include "ui/report/reportcontent.h"

#include "core/plan/defaults.h"
#include "core/review/assumptions.h"
#include "ui/charts/fleetcharts.h"
#include "ui/report/nodechapters.h"
#include "ui/report/studychapters.h"

namespace nodefit {
namespace {

std::optional<Chart> leadChart(const Review& review)
{
    constexpr int mostRows = 8;
    const Evaluation& evaluation = *review.evaluation;
    if (review.fleet && !review.fleet->groups.isEmpty()) {
        Chart map = nodeMapChart(*review.fleet, false, -1, {0, mostRows});
        if (review.fleet->groups.size() > mostRows)
            map.title += Tr::tr(" (the first %1 of %2 groups)").arg(mostRows).arg(review.fleet->groups.size());
        return map;
    }
    for (const Evaluation* each : {&evaluation, review.audit ? &review.audit->evaluation : &evaluation}) {
        for (int node = std::max(0, defaultNode(each->plan)); node < each->nodes.size(); ++node) {
            if (const QList<Section> sections = each->nodes[node].sections(); !sections.isEmpty())
                return fillChart(*each, {sections.first(), -1, node}, Resource::Memory, {0, mostRows + 2});
        }
    }
    return {};
}

/// It stands alone, so notes that would push it over its end get a section of their own.
QList<Chapter> firstPage(const Review& review)
{
    constexpr qsizetype mostNoteLetters = 700;
    const ReportSettings& settings = review.plan().report;
    const Brief brief = briefOf(review);
    const QString date = QDate::currentDate().toString(Qt::ISODate);
    const Chapter notes = paragraphsOf(settings.notes.split(u'\n', Qt::SkipEmptyParts));
    const bool hasShortNotes = settings.notes.size() <= mostNoteLetters && notes.size() <= 5;
    Chapter page{Heading{reportTitle(review), Heading::Level::Title},
                 Paragraph{settings.author.isEmpty() ? date : settings.author + " · " + date, true}, brief.figures,
                 Heading{Tr::tr("What is proposed")}, Paragraph{brief.proposal}};
    if (hasShortNotes)
        page += notes;
    if (std::optional<Chart> chart = leadChart(review)) {
        chart->leastSize = chart->idealSize *= 1.25;
        page.append(Figure{{*chart}});
    }
    page << Heading{Tr::tr("Main risks")} << findingBlocks(brief.risks) << PageBreak();
    return hasShortNotes ? QList<Chapter>{page} : QList<Chapter>{page, Chapter{Heading{Tr::tr("Notes")}} + notes};
}

} // namespace

QString reportTitle(const Review& review)
{
    if (!review.plan().name.isEmpty())
        return review.plan().name;
    return review.audit && review.plan().nodes.isEmpty() ? Tr::tr("Audit of a hub") : Tr::tr("Capacity plan");
}

QList<Chapter> reportContent(const Review& review)
{
    const Evaluation& evaluation = *review.evaluation;
    const ReportSettings& settings = review.plan().report;
    QList<Chapter> chapters = firstPage(review);
    if (review.comparison)
        chapters.append(comparisonChapter(*review.comparison));
    if (settings.shows(ReportPart::HeatMap) && !evaluation.nodes.isEmpty())
        chapters.append(overviewChapter(evaluation));
    for (int node = 0; settings.shows(ReportPart::Nodes) && node < evaluation.nodes.size(); ++node)
        chapters.append(nodeChapter(evaluation, node));
    chapters += studyChapters(review);
    if (settings.shows(ReportPart::Findings) && !evaluation.nodes.isEmpty())
        chapters.append(Chapter{Heading{Tr::tr("Findings")}} + findingBlocks(evaluation.findings));
    if (settings.shows(ReportPart::Assumptions))
        chapters.append(Chapter{Heading{Tr::tr("Assumptions")}} + paragraphsOf(assumptionsOf(review)));
    return chapters;
}

} // namespace nodefit
