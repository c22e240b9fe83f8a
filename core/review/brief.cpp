#include "core/review/brief.h"

#include "core/audit/auditlisting.h"
#include "core/plan/codecs.h"
#include "core/units/display.h"

#include <QSet>

#include <set>

namespace nodefit {
namespace {

/// At most a few, so that a large plan's first page stays one page.
QString someOf(const QStringList& names)
{
    constexpr qsizetype most = 6;
    return allOf(names.size() <= most ? names
                                      : names.first(most - 1) << Tr::tr("%1 more").arg(names.size() - most + 1));
}

QStringList nodesWhere(const Evaluation& evaluation, const std::function<bool(const Room&)>& test)
{
    QStringList names;
    for (int node = 0; node < evaluation.nodes.size(); ++node) {
        if (test(evaluation.nodes[node].room))
            names.append(evaluation.plan.nodes[node].name);
    }
    return names;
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
    const bool areUsers =
        std::ranges::all_of(fleet.market->lines, [](const DemandLine& line) { return line.choice.has_value(); });
    brief.figures = {{QString::number(pods), areUsers ? Tr::tr("users at once") : Tr::tr("pods or tasks at once")},
                     {QString::number(fleet.nodes()), Tr::tr("nodes at the peak")},
                     {displayCost(fleet.costPerHour * hoursPerMonth, plan.pricing.currency, 0),
                      Tr::tr("a month, if always at the peak")}};
    brief.proposal =
        Tr::tr(
            "Run up to %1, for %2 an hour. That is the cheapest mix found of the plan's node types for a peak of %3.")
            .arg(nodes.isEmpty() ? Tr::tr("no nodes") : someOf(nodes),
                 displayCost(fleet.costPerHour, plan.pricing.currency, 2), describeDemand(plan).left(400));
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
    risks += review.evaluation->findings + (review.audit ? locatedFindings(*review.audit) : QList<Finding>());
    risks.removeIf(
        [](const Finding& finding) { return finding.severity == Severity::Info && finding.code != "oversubscribed"; });
    if (review.comparison && !review.comparison->felt.isEmpty())
        add(Severity::Warning, "felt",
            Tr::tr("Against the baseline: %1. %2").arg(review.comparison->summary(), review.comparison->felt.first()));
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
            Tr::tr("A live scheduler places pods as they come, and may need more nodes than this."));
    if (review.fleet && review.plan().fleet.spareNodes == 0)
        add(Severity::Info, "spare",
            Tr::tr("There is no spare node: if one fails at the peak, its pods wait for another."));
    std::ranges::stable_sort(risks, {}, &Finding::severity);
    QSet<QString> kinds;
    risks.removeIf(
        [&](const Finding& risk) { return std::exchange(kinds, kinds + QSet{risk.code}).contains(risk.code); });
    return risks.mid(0, 3);
}

QStringList provenanceOf(const Evaluation& evaluation)
{
    QStringList lines;
    for (const Source source : {Source::Measured, Source::Typed, Source::Estimated}) {
        const QStringList rooms =
            nodesWhere(evaluation, [&](const Room& room) { return overallSource(room) == source; });
        const QStringList daemons = nodesWhere(evaluation, [&](const Room& room) {
            return room.processor == Resource::Cpu && room.daemonsSource[Resource::Memory] == source;
        });
        QStringList parts;
        if (!rooms.isEmpty())
            parts.append(Tr::tr("the room on %1").arg(allOf(rooms)));
        if (!daemons.isEmpty())
            parts.append(daemons == rooms ? Tr::tr("their daemons") : Tr::tr("the daemons on %1").arg(allOf(daemons)));
        if (!parts.isEmpty())
            lines.append(asSentence(sourceName(source) + ": " + parts.join("; ")));
    }
    QMap<QString, QStringList> byOrigin;
    for (const NodeType& node : evaluation.plan.nodes)
        byOrigin[node.price         ? Tr::tr("Typed prices")
                 : node.listPrice() ? Tr::tr("List prices (%1)").arg(node.machine()->priceOrigin())
                                    : Tr::tr("No price")]
            .append(node.name);
    for (const QString& origin : byOrigin.keys())
        lines.append(origin + ": " + allOf(byOrigin[origin]) + u'.');
    if (const Ratio discount = evaluation.plan.pricing.discount; discount.value > 0)
        lines.append(
            Tr::tr("A discount of %1 is taken off every price.").arg(spellPercent(discount, Notation::file())));
    return lines;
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
    return brief;
}

QStringList assumptionsOf(const Review& review)
{
    const Plan& plan = review.plan();
    const Sharing& sharing = plan.sharing;
    QStringList lines =
        provenanceOf(plan.nodes.isEmpty() && review.audit ? review.audit->evaluation : *review.evaluation);
    lines.append(
        Tr::tr("A count is what the scheduler places on an otherwise empty node, going by requests and not by use. An "
               "estimate follows the cloud's rules and errs low. A month is 730 hours, and sizes are binary."));
    if (review.ranking) {
        std::set<QDate> dates;
        for (const Candidate& candidate : review.ranking->market.candidates) {
            if (!candidate.isOwn && candidate.price)
                dates.insert(candidate.node.machine()->date);
        }
        if (!dates.empty())
            lines.append(Tr::tr("The alternatives are estimated, at on-demand list prices of %1.")
                             .arg(fromTo(dates.begin()->toString(Qt::ISODate), dates.rbegin()->toString(Qt::ISODate))));
    }
    if (plan.cutsChoices(Policy::Proportional)) {
        lines.append(Tr::tr("Under the proportional policy a choice gets its share of what is available: allocatable, "
                            "less daemons, less %1 headroom (at most %2 and %3).")
                         .arg(spellPercent(sharing.headroom, Notation::file()), displayBytes(sharing.headroomMemoryCap),
                              describeAmount(Resource::Cpu, sharing.headroomCpuCap.value)) +
                     u' ' +
                     (sharing.oversubscribe == unity ? Tr::tr("Its memory guarantee is also its limit.")
                                                     : Tr::tr("Guarantees are that share divided by %1.")
                                                           .arg(spellFactor(sharing.oversubscribe, Notation::file()))));
    }
    if (plan.cutsChoices(Policy::Classic))
        lines.append(Tr::tr("Under the classic policy a choice gets its share of allocatable memory less 1 GiB and a "
                            "tenth of its share of CPU, with no limits."));
    if (!plan.flavours.isEmpty())
        lines.append(
            Tr::tr("A Nomad node offers its total less what it reserves. A flavour that names no disk takes 300 MiB."));
    return lines + review.gaps;
}

} // namespace nodefit
