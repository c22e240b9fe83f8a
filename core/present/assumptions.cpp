#include "core/present/assumptions.h"

#include "core/base/wording.h"
#include "core/planfile/codecs.h"
#include "core/units/display.h"

#include <set>

namespace nodefit {
namespace {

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
    for (const Pool& node : evaluation.plan.nodes)
        byOrigin[node.purchase.price ? Tr::tr("Typed prices")
                 : evaluation.plan.pricing.listed(node)
                     ? Tr::tr("List prices (%1)").arg(evaluation.plan.pricing.listed(node)->origin)
                     : Tr::tr("No price")]
            .append(node.name);
    for (const QString& origin : byOrigin.keys())
        lines.append(origin + ": " + allOf(byOrigin[origin]) + u'.');
    if (const Ratio discount = evaluation.plan.pricing.discount; discount.value > 0)
        lines.append(
            Tr::tr("A discount of %1 is taken off every price.").arg(formatPercent(discount, Notation::file())));
    return lines;
}

} // namespace

QStringList nodesWhere(const Evaluation& evaluation, const std::function<bool(const Room&)>& test)
{
    QStringList names;
    for (int node = 0; node < evaluation.nodes.size(); ++node) {
        if (test(evaluation.nodes[node].room))
            names.append(evaluation.plan.nodes[node].name);
    }
    return names;
}

QStringList assumptionsOf(const ReportData& report)
{
    const Plan& plan = report.plan();
    const Sharing& sharing = plan.sharing;
    QStringList lines =
        provenanceOf(plan.nodes.isEmpty() && report.audit ? report.audit->evaluation : *report.evaluation);
    lines.append(
        Tr::tr("A count is what the scheduler places on an otherwise empty node, going by requests and not by use. An "
               "estimate follows the cloud's rules and is taken at its low end. A month is 730 hours, and sizes are "
               "binary."));
    if (report.proposal && !report.proposal->bill.origins.isEmpty() && !plan.report.shows(ReportPart::Fleet))
        lines.append(Tr::tr("The bill's prices, with their dates: %1.").arg(report.proposal->bill.origins.join("; ")));
    if (report.ranking) {
        QStringList origins;
        for (const Offering& candidate : report.ranking->model.offerings) {
            if (!candidate.isOwn && candidate.price)
                origins.append(plan.pricing.listed(candidate.pool)->origin);
        }
        origins.removeDuplicates();
        origins.sort();
        if (!origins.isEmpty())
            lines.append(
                Tr::tr("The alternatives are estimated, at on-demand list prices (%1).").arg(origins.join("; ")));
    }
    if (plan.cutsChoices(Policy::Proportional)) {
        lines.append(
            Tr::tr("Under the proportional policy a choice gets its share of what is available: allocatable, "
                   "less daemons, less %1 headroom (at most %2 and %3).")
                .arg(formatPercent(sharing.headroom, Notation::file()), displayBytes(sharing.headroomMemoryCap),
                     describeAmount(Resource::Cpu, sharing.headroomCpuCap.value)) +
            u' ' +
            (sharing.oversubscribe == unity ? Tr::tr("Its memory guarantee is also its limit.")
                                            : Tr::tr("Guarantees are that share divided by %1.")
                                                  .arg(formatFactor(sharing.oversubscribe, Notation::file()))));
    }
    if (plan.hasChoiceWithOwnFactor())
        lines.append(Tr::tr("A choice with a factor of its own has its guarantees divided by that instead."));
    if (plan.cutsChoices(Policy::Classic))
        lines.append(Tr::tr("Under the classic policy a choice gets its share of allocatable memory less 1 GiB and a "
                            "tenth of its share of CPU, with no limits."));
    if (!plan.flavours.isEmpty())
        lines.append(
            Tr::tr("A Nomad node offers its total less what it reserves. A flavour that names no disk takes 300 MiB."));
    return lines + report.gaps;
}

} // namespace nodefit
