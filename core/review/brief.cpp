#include "core/review/brief.h"

#include "core/audit/auditlisting.h"
#include "core/review/assumptions.h"
#include "core/units/display.h"

#include <QSet>

namespace nodefit {
namespace {

/// At most a few, so that a large plan's first page stays one page.
QString someOf(const QStringList& names)
{
    constexpr qsizetype most = 6;
    return allOf(names.size() <= most ? names
                                      : names.first(most - 1) << Tr::tr("%1 more").arg(names.size() - most + 1));
}

QString describePeak(const Plan& plan)
{
    QStringList parts;
    for (const Demand& demand : plan.demand) {
        const qint64 count = demand.count.value_or(0);
        if (demand.choice)
            parts.append(Tr::tr("%1 on the %2 choice")
                             .arg(counted(count, Tr::tr("user"), Tr::tr("users")), displayBytes(*demand.choice)));
        else
            parts.append(Tr::tr("%1 of %2").arg(counted(count, Tr::tr("run"), Tr::tr("runs")), demand.shape));
    }
    return someOf(parts);
}

QString wordForPods(const QList<DemandLine>& lines)
{
    if (std::ranges::all_of(lines, [](const DemandLine& line) { return line.choice.has_value(); }))
        return Tr::tr("users at once");
    const auto tasks = std::ranges::count(lines, Scheduler::Nomad, &DemandLine::scheduler);
    return tasks == 0              ? Tr::tr("pods at once")
           : tasks == lines.size() ? Tr::tr("tasks at once")
                                   : Tr::tr("pods and tasks at once");
}

void proposeFleet(Brief& brief, const Fleet& fleet, const Plan& plan)
{
    QMap<int, qint64> byType;
    for (const NodeGroup& group : fleet.groups)
        byType[group.candidate] += group.nodes;
    QStringList nodes;
    for (const int type : byType.keys())
        nodes.append(QString::number(byType[type]) + " × " + fleet.market->candidates[type].node.name);
    qint64 pods = -podCount(fleet.unplaced);
    for (const DemandLine& line : fleet.market->lines)
        pods += line.count;

    brief.figures = {{QString::number(pods), wordForPods(fleet.market->lines)},
                     {QString::number(fleet.nodes()), Tr::tr("nodes at the peak")},
                     {displayCost(fleet.costPerHour * hoursPerMonth, plan.pricing.currency, 0),
                      Tr::tr("a month, if always at the peak")}};
    brief.proposal =
        Tr::tr(
            "Run up to %1, for %2 an hour. That is the cheapest mix found of the plan's node types for a peak of %3.")
            .arg(nodes.isEmpty() ? Tr::tr("no nodes") : someOf(nodes),
                 displayCost(fleet.costPerHour, plan.pricing.currency, 2), describePeak(plan));
    if (const qint64 left = podCount(fleet.unplaced); left > 0)
        brief.proposal += u' ' + Tr::tr("It holds only %1 of those %2.").arg(pods).arg(pods + left);
}

void nameCheaperType(Brief& brief, const Ranking& ranking, const Fleet& fleet)
{
    const auto isRanked = [&](const DemandLine& line) {
        return line.scheduler == ranking.market.lines.first().scheduler;
    };
    if (ranking.ranked.isEmpty() || !std::ranges::all_of(ranking.market.lines, isRanked) ||
        std::ranges::any_of(fleet.groups, &NodeGroup::isSpare))
        return; // The two costs are not for the same thing.
    const Ranked& best = ranking.ranked.first();
    if (!best.costPerHour || *best.costPerHour >= 0.95 * fleet.costPerHour || ranking.candidateOf(best).isOwn)
        return;
    const QString offer = Tr::tr("The cheapest type outside the plan, %1, would come to %2 a month.")
                              .arg(ranking.candidateOf(best).node.name,
                                   displayCost(*best.costPerHour * hoursPerMonth, ranking.market.currency, 0));
    brief.proposal = QStringList{brief.proposal, offer, volumeDoubt(ranking, best)}.join(u' ').trimmed();
}

void proposeNodes(Brief& brief, const Evaluation& evaluation)
{
    qint64 most = 0;
    std::optional<Price> cheapest;
    for (const NodeResult& node : evaluation.nodes) {
        for (const ShapeFit& row : node.allFits())
            most = std::max(most, row.fit.count);
        if (node.price)
            cheapest = std::min(*node.price, cheapest.value_or(*node.price));
    }
    brief.figures = {
        {QString::number(evaluation.nodes.size()), Tr::tr("node types")},
        {QString::number(most), Tr::tr("users or tasks on one node, at most")},
        {cheapest ? displayCost(perHour(*cheapest) * hoursPerMonth, evaluation.plan.pricing.currency, 0) : QString("–"),
         Tr::tr("a month for the cheapest node")}};
    brief.proposal = Tr::tr("Offer the sizes below on %1. The plan gives no priced demand, so it does not say how many "
                            "nodes that takes.")
                         .arg(someOf(nodesWhere(evaluation, [](const Room&) { return true; })));
}

void proposeRepairs(Brief& brief, const Audit& audit)
{
    const auto count = [&](Severity severity) {
        return QString::number(std::ranges::count(audit.findings, severity, &AuditFinding::severity));
    };
    brief.figures = {{QString::number(audit.selections.size()), Tr::tr("selections on the menu")},
                     {count(Severity::Error), Tr::tr("errors")},
                     {count(Severity::Warning), Tr::tr("warnings")}};
    brief.proposal = Tr::tr("Correct the hub's values where the audit says. An error keeps some users from starting "
                            "their server, or has a setting ignored.");
}

QList<Finding> risksOf(const Review& review)
{
    QList<Finding> risks;
    const auto add = [&](Severity severity, const QString& code, const QString& text) {
        risks.append({severity, code, {}, text});
    };
    for (const QString& note : review.fleet ? review.fleet->notes : QStringList())
        add(podCount(review.fleet->unplaced) > 0 ? Severity::Error : Severity::Warning, "fleet", note);
    for (const QString& gap : review.gaps)
        add(Severity::Warning, "gap", Tr::tr("A part of this report is missing. %1").arg(gap));
    risks += review.evaluation->findings;
    const QList<Finding> audited = review.audit ? locatedFindings(*review.audit) : QList<Finding>();
    if (review.plan().nodes.isEmpty())
        risks += audited;
    else if (!audited.isEmpty())
        add(std::ranges::min(audited, {}, &Finding::severity).severity, "audit",
            Tr::tr("The audit of the hub's values finds %1.").arg(findingsSummary(audited)));
    risks.removeIf(
        [](const Finding& finding) { return finding.severity == Severity::Info && finding.code != "oversubscribed"; });
    if (review.comparison && !review.comparison->felt.isEmpty())
        add(Severity::Warning, "felt",
            Tr::tr("Users would feel %1 from the baseline. %2")
                .arg(counted(review.comparison->felt.size(), Tr::tr("change"), Tr::tr("changes")),
                     review.comparison->felt.first()));
    if (const Replay replay = review.replays.value(review.mainReplay()); replay.waitedShare() >= 0.02)
        add(replay.waitedShare() >= 0.2 ? Severity::Warning : Severity::Info, "waiting",
            Tr::tr("In %1 on %2, %3 of the starts wait for a node to boot.")
                .arg(review.activity.name, replay.node, displayPercent(replay.waitedShare())));
    if (const QStringList names =
            nodesWhere(*review.evaluation, [](const Room& room) { return overallSource(room) == Source::Estimated; });
        !names.isEmpty())
        add(Severity::Info, "estimated", Tr::tr("The room on %1 is estimated, not measured.").arg(someOf(names)));
    if (review.fleet)
        add(Severity::Info, "packing",
            Tr::tr("A live scheduler places work as it comes, and may need more nodes than this."));
    if (review.fleet && review.plan().fleet.spareNodes == 0)
        add(Severity::Info, "spare",
            Tr::tr("There is no spare node: if one fails at the peak, its work waits for another."));
    std::ranges::stable_sort(risks, {}, &Finding::severity);
    QSet<QString> kinds;
    risks.removeIf(
        [&](const Finding& risk) { return std::exchange(kinds, kinds + QSet{risk.code}).contains(risk.code); });
    return risks.mid(0, 3);
}

} // namespace

Brief briefOf(const Review& review)
{
    Brief brief{.risks = risksOf(review)};
    if (review.fleet)
        proposeFleet(brief, *review.fleet, review.plan());
    else if (review.audit && review.plan().nodes.isEmpty())
        proposeRepairs(brief, *review.audit);
    else
        proposeNodes(brief, *review.evaluation);
    if (review.fleet && review.ranking)
        nameCheaperType(brief, *review.ranking, *review.fleet);
    return brief;
}

} // namespace nodefit
