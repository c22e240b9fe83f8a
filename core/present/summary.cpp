#include "core/present/summary.h"

#include "core/base/wording.h"
#include "core/model/hub.h"
#include "core/present/assumptions.h"
#include "core/units/display.h"

#include "core/present/deployment.h"
#include "core/present/headline.h"
#include "core/present/replayoutput.h"
#include "core/workloads/demand.h"
#include <QSet>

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

void proposeFleet(Summary& summary, const ReportData& report)
{
    const Proposal& proposal = *report.proposal;
    QList<KeyFigure> figures = proposalFigures(proposal);
    if (!proposal.today && proposal.bill.total())
        figures = {{QString::number(proposal.bill.nodeCount), Tr::tr("nodes at the peak")}, figures[1]};
    if (!report.forecast)
        summary.figures.append(figures);
    summary.recommendation =
        (proposal.today && !report.forecast
             ? Tr::tr("Run %1.").arg(describePools(proposal))
             : Tr::tr("Run up to %1, for a peak of %2.").arg(describePools(proposal), describePeak(report.plan()))) +
        u' ' + proposalReasons(proposal).join(u' ');
    if (const ResultPart<Proposal>& other = report.alternative; other && other->usesCatalogue)
        summary.recommendation +=
            u' ' + Tr::tr("An alternative from the catalogue, %1, would cost %2 a month.")
                       .arg(describePools(*other), monthlyCost(other->bill.total(), other->currency()));
}

void addForecast(Summary& summary, const ReportData& report)
{
    const Plan& plan = report.plan();
    summary.figures.append(forecastFigures(*report.forecast, plan.pricing.currency).all());
    if (report.search)
        summary.recommendation += u' ' + searchVerdict(*report.search, plan, report.forecast->activity);
}

void proposeNodes(Summary& summary, const Evaluation& evaluation)
{
    qint64 max = 0;
    std::optional<Price> cheapest;
    for (const PoolResult& node : evaluation.nodes) {
        for (const WorkloadFit& row : node.fits)
            max = std::max(max, row.fit.count);
        if (node.price)
            cheapest = std::min(*node.price, cheapest.value_or(*node.price));
    }
    summary.figures << QList<KeyFigure>{
        {QString::number(evaluation.nodes.size()), Tr::tr("node types")},
        {QString::number(max), Tr::tr("users or tasks on one node, at most")},
        {cheapest ? displayCost(perHour(*cheapest) * hoursPerMonth, evaluation.plan.pricing.currency, 0) : QString("–"),
         Tr::tr("a month for the cheapest node")}};
    summary.recommendation =
        Tr::tr("Offer the sizes below on %1. The plan gives no priced demand, so it does not say how many "
               "nodes that takes.")
            .arg(someOf(nodesWhere(evaluation, [](const Room&) { return true; })));
}

void proposeRepairs(Summary& summary, const RepositoryAudit& audit)
{
    const auto count = [&](Severity severity) {
        return QString::number(std::ranges::count(audit.findings, severity, &AuditFinding::severity));
    };
    summary.figures << QList<KeyFigure>{
        audit.hubs.size() > 1
            ? KeyFigure{QString::number(audit.hubs.size()), Tr::tr("hubs")}
            : KeyFigure{QString::number(audit.hubs.first().selections.size()), Tr::tr("selections on the menu")},
        {count(Severity::Error), Tr::tr("errors")},
        {count(Severity::Warning), Tr::tr("warnings")}};
    summary.recommendation =
        Tr::tr("Correct the hub's values where the audit says. An error keeps some users from starting "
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
        return finding.severity == Severity::Info && finding.code != "oversubscribed";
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

    if (report.proposal && !report.proposal->sizing.rehearsal && report.plan().fleet.spareNodes == 0 &&
        !report.plan().fleet.survive)
        add(Severity::Info, "spare",
            Tr::tr("There is no spare node: if one fails at the peak, its work waits for another. Let the fleet "
                   "survive a node to cover that."));
    std::ranges::stable_sort(risks, {}, &WordedFinding::severity);
    QSet<QString> kinds;
    risks.removeIf(
        [&](const WordedFinding& risk) { return std::exchange(kinds, kinds + QSet{risk.code}).contains(risk.code); });
    return risks.mid(0, 3);
}

} // namespace

Summary summaryOf(const ReportData& report)
{
    Summary summary{.noticed = whatUsersNotice(report), .risks = risksOf(report)};
    if (report.proposal)
        proposeFleet(summary, report);
    else if (report.forecast)
        summary.recommendation = Tr::tr("Run %1 under an autoscaler.").arg(report.forecast->node);
    else if (report.hubs && (report.plan().nodes.isEmpty() || report.hubs->hubs.size() > 1))
        proposeRepairs(summary, *report.hubs);
    else
        proposeNodes(summary, *report.evaluation);

    if (report.forecast)
        addForecast(summary, report);
    return summary;
}

} // namespace nodefit
