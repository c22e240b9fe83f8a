#include "core/present/summary.h"

#include "core/base/wording.h"
#include "core/model/hub.h"
#include "core/present/assumptions.h"
#include "core/units/display.h"

#include "core/present/deployment.h"
#include "core/present/headline.h"
#include "core/present/menusummary.h"
#include "core/present/replayoutput.h"
#include "core/units/notation.h"
#include "core/workloads/demand.h"

namespace nodefit {
namespace {

QString describePeak(const Plan& plan)
{
    QStringList parts;
    for (const Demand& demand : wholeDemand(plan)) {
        const qint64 count = demand.count.value_or(0);
        if (demand.choice)
            parts.append(Tr::tr("%1 on the %2 choice")
                             .arg(Tr::tr("%n user(s)", nullptr, int(count)), displayBytes(*demand.choice)));
        else if (demand.namesSelection())
            parts.append(
                Tr::tr("%1 on %2").arg(Tr::tr("%n user(s)", nullptr, int(count)), cited(selectionLabel(plan, demand))));
        else
            parts.append(QString::number(count) + " × " + demand.shape);
    }
    return someOf(parts);
}

void proposePools(Summary& summary, const ReportData& report)
{
    const Proposal& proposal = *report.proposal;
    summary.figures = proposalFigures(proposal);
    summary.recommendation =
        (proposal.today ? Tr::tr("Run %1.").arg(describePools(proposal))
                        : Tr::tr("Run %1, for %2.").arg(describePools(proposal), describePeak(report.plan()))) +
        u' ' + proposalReasons(proposal).join(u' ');
    if (const ResultPart<Proposal>& other = report.alternative; other && other->usesCatalogue)
        summary.recommendation += u' ' + Tr::tr("An alternative from the catalogue, %1, would cost %2.")
                                             .arg(describePools(*other), describeRate(*other, other->bill.total()));
}

void proposeSetting(Summary& summary, const ReportData& report)
{
    const Forecast& forecast = *report.forecast;
    summary.figures = forecastFigures(forecast, report.plan().pricing.currency).all();
    QStringList sentences{Tr::tr("Run up to %1.").arg(describePeakPools(forecast))};
    if (const Trial* trial = report.recommended) {
        const Trial& asItIs = report.search->trials.first();
        sentences << Tr::tr("This report is for the cheapest setting found that keeps the waits short: %1.")
                         .arg(describeTrial(*trial))
                  << (asItIs.failed > 0
                          ? Tr::tr("The plan does not have it yet, and as it stands %n start(s) would fail.", nullptr,
                                   pluralFor(asItIs.failed))
                      : asItIs.neverStarted > 0
                          ? Tr::tr("The plan does not have it yet, and as it stands %n start(s) would never run.",
                                   nullptr, pluralFor(asItIs.neverStarted))
                          : Tr::tr("The plan does not have it yet, and as it stands the longest wait is %1.")
                                .arg(displayWait(asItIs.waits.max)));
    } else if (report.search && !report.search->best()) {
        sentences.append(searchVerdict(*report.search, report.plan(), forecast.activity));
    } else if (report.search && report.search->trials.first().meetsTarget()) {
        sentences.append((report.plan().warmUp.isEmpty()
                              ? Tr::tr("That keeps %1 of the waits under %2.")
                              : Tr::tr("With the warm-up, that keeps %1 of the waits under %2."))
                             .arg(formatPercent(report.plan().target.share, Notation::file()),
                                  formatDuration(targetWaitOf(report.plan(), forecast.activity), Notation::cell())));
    }
    if (report.comparison && report.comparison->cost)
        sentences << Tr::tr("This includes the edits to the hub's files.") << report.comparison->other.first();
    summary.recommendation = sentences.join(u' ');
}

void proposeMove(Summary& summary, const ReportData& report)
{
    const Comparison& review = *report.comparison;
    summary.recommendation =
        (QStringList{review.summary() + u'.'} + review.other.mid(review.cost ? 1 : 0, 2)).join(u' ');
    if (!review.cost)
        return;
    const double before = std::round(review.cost->first);
    const double after = std::round(review.cost->second);
    const auto money = [&](double cost) { return displayCost(cost, report.plan().pricing.currency, 0); };
    const QString span = report.forecast ? describeSpan(*report.forecast) : Tr::tr("a month");
    summary.figures = {{money(before), Tr::tr("before, for %1").arg(span)},
                       {money(after), Tr::tr("after")},
                       {money(std::abs(before - after)), after > before ? Tr::tr("more") : Tr::tr("saved")}};
}

void proposeMenu(Summary& summary, const ReportData& report)
{
    const std::optional<LeadMenu> menu = leadMenuOf(report);
    summary.figures = menu ? menu->figures() : QList<KeyFigure>();
    summary.recommendation =
        menu ? Tr::tr("Offer these sizes. Each cost is that of a full node, shared among those on it.")
             : Tr::tr("Nothing of the plan fits on a node yet, so nothing is proposed.");
    if (menu && !menu->listsAll())
        summary.recommendation += u' ' + Tr::tr("The menu has more, which the appendix lists.");
}

void proposeRepairs(Summary& summary, const RepositoryAudit& audit)
{
    const auto count = [&](Severity severity) {
        return QString::number(std::ranges::count(audit.findings, severity, &AuditFinding::severity));
    };
    summary.figures = {audit.hubs.size() > 1 ? KeyFigure{QString::number(audit.hubs.size()), Tr::tr("hubs")}
                                             : KeyFigure{QString::number(audit.hubs.first().selections.size()),
                                                         Tr::tr("selections on the menu")},
                       {count(Severity::Error), Tr::tr("errors")},
                       {count(Severity::Warning), Tr::tr("warnings")}};
    summary.recommendation =
        std::ranges::all_of(audit.findings, [](const AuditFinding& each) { return each.severity == Severity::Info; })
            ? Tr::tr("The audit found nothing to correct in what it could judge.")
            : Tr::tr("Correct the hub's values where the audit says. An error keeps some users from starting "
                     "their server, or has a setting ignored.");
}

QList<WordedFinding> risksOf(const ReportData& report)
{
    QList<WordedFinding> risks;
    const auto add = [&](Severity severity, const QString& code, const QString& text) {
        risks.append({severity, code, {}, text});
    };
    risks = headlineOf(report, report.ofHubs).findings;
    for (const QString& gap : report.gaps)
        add(Severity::Error, "gap", gap);
    for (WordedFinding& risk : risks)
        risk.message = withRemedy(risk);

    risks.removeIf([](const WordedFinding& finding) {
        return finding.severity == Severity::Info && finding.code != "oversubscribed" &&
               finding.code != "price-is-old" && finding.code != "none-judged";
    });
    if (report.comparison && !report.comparison->userImpact.isEmpty())
        add(Severity::Warning, "felt",
            Tr::tr("Users would feel %1 from the plan that this is compared with. %2")
                .arg(Tr::tr("%n change(s)", nullptr, int(report.comparison->userImpact.size())),
                     report.comparison->userImpact.first()));

    if (const QStringList names =
            nodesWhere(*report.evaluation, [](const Room& room) { return overallSource(room) == Source::Estimated; });
        !names.isEmpty())
        add(Severity::Info, "estimated",
            Tr::tr("The room on %1 is estimated. Import a running node to measure it.").arg(someOf(names)));

    if (report.proposal && !isPricedByTheHour(report.plan()) && !report.proposal->sizing.rehearsal &&
        report.plan().fleet.spareNodes == 0 && !report.plan().fleet.survive)
        add(Severity::Info, "spare",
            Tr::tr("There is no spare node: if one fails at the peak, its work waits for another. Let the fleet "
                   "survive a node to cover that."));
    std::ranges::stable_sort(risks, {}, &WordedFinding::severity);
    QList<WordedFinding> gravest;
    for (const WordedFinding& risk : std::as_const(risks)) {
        if (gravest.size() < 3 && std::ranges::count(gravest, risk.code, &WordedFinding::code) == 0)
            gravest.append(risk);
    }
    return gravest;
}

} // namespace

Summary::Question questionOf(const ReportData& report)
{
    using enum Summary::Question;
    if (report.comparison && !report.comparison->steps.isEmpty() && (report.comparison->isMove || !report.forecast))
        return Move;
    if (report.forecast)
        return Event;
    if (report.proposal)
        return report.proposal->today ? Cluster : Pools;
    return report.hubs && (report.hubs->hubs.size() > 1 || !leadMenuOf(report)) ? Audit : Menu;
}

Summary summaryOf(const ReportData& report)
{
    using enum Summary::Question;
    Summary summary{.question = questionOf(report), .noticed = whatUsersNotice(report), .risks = risksOf(report)};
    if (summary.question == Event)
        proposeSetting(summary, report);
    else if (summary.question == Move)
        proposeMove(summary, report);
    else if (summary.question == Menu)
        proposeMenu(summary, report);
    else if (summary.question == Audit)
        proposeRepairs(summary, *report.hubs);
    else
        proposePools(summary, report);
    return summary;
}

} // namespace nodefit
