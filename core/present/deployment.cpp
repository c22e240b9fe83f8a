#include "core/present/deployment.h"

#include "core/base/wording.h"
#include "core/model/calendar.h"
#include "core/planning/pins.h"
#include "core/present/replayoutput.h"

namespace nodefit {

namespace {

QStringList poolChanges(const Proposal& proposal)
{
    QStringList steps;
    for (const ProposedPool& each : proposal.pools) {
        const qint64 today = each.pool.purchase.running.value_or(0);
        const QString nodes = Tr::tr("%n node(s)", nullptr, pluralFor(each.count));
        if (today == 0)
            steps.append(Tr::tr("Create %1, with up to %2.").arg(each.pool.name, nodes));
        else if (today != each.count)
            steps.append(Tr::tr("Take %1 from %2 to %3.").arg(each.pool.name, QString::number(today), nodes));
    }
    QStringList forMenus;
    for (const Pool& pool : proposal.adopted.nodes) {
        if (!pool.menu.choices.isEmpty() && !pool.purchase.running && !proposal.find(pool.name))
            forMenus.append(pool.name);
    }
    if (!forMenus.isEmpty())
        steps.append(Tr::tr("Create %1 for the rest of the menu.").arg(someOf(forMenus)));
    const bool isInCloud = std::ranges::any_of(
        proposal.pools, [](const ProposedPool& each) { return cloudOf(each.pool.platform()).has_value(); });
    return steps.isEmpty()
               ? steps
               : QStringList{steps.mid(0, 12).join(u' ') +
                             (isInCloud ? u' ' + Tr::tr("The file for that is: nodefit export pools.") : QString())};
}

QStringList pinnedWorkloads(const Proposal& proposal)
{
    QStringList names;
    for (const ProposedPool& each : proposal.pools) {
        for (const int index : each.workloads) {
            if (const PlannedWorkload& workload = proposal.model.workloads[index];
                proposal.adopted.fleet.pins && !pinOf(each.pool).isEmpty() && !workload.nominalMemory)
                names.append(workload.label);
        }
    }
    names.removeDuplicates();
    return names;
}

} // namespace

QStringList changesToDeploy(const ReportData& report)
{
    const Plan& plan = report.plan();
    QStringList steps = report.proposal ? poolChanges(*report.proposal) : QStringList();
    if (const QStringList pinned = report.proposal ? pinnedWorkloads(*report.proposal) : QStringList();
        !pinned.isEmpty())
        steps.append(Tr::tr("Pin %1 to their pools: nodefit export resources.").arg(someOf(pinned)));
    if (std::ranges::any_of(plan.nodes, [](const Pool& pool) { return !pool.menu.choices.isEmpty(); }))
        steps.append(plan.hubs.isEmpty() ? Tr::tr("Give the hub its menu: nodefit export helm-values.")
                                         : Tr::tr("Bring the hub's own files up to date: nodefit resize."));
    if (!plan.flavours.isEmpty())
        steps.append(Tr::tr("Give the Nomad job its flavours: nodefit export nomad."));
    if (!plan.spark.isEmpty())
        steps.append(Tr::tr("Give Spark its settings: nodefit export spark."));
    if (plan.autoscaler.placeholders > 0)
        steps.append(Tr::tr("Keep %n placeholder(s): nodefit export placeholders.", nullptr,
                            pluralFor(plan.autoscaler.placeholders)));
    for (const WarmUp& each : plan.warmUp.mid(0, 8))
        steps.append(Tr::tr("Keep %1 of %2 running from %3 to %4 (days: %5): nodefit export schedule.")
                         .arg(Tr::tr("%n node(s)", nullptr, pluralFor(each.nodes)), each.node, formatClock(each.from),
                              formatClock(each.to), formatDays(each.days)));
    QStringList retired;
    for (const Pool& pool : report.proposal ? report.proposal->adopted.nodes : QList<Pool>()) {
        if (pool.purchase.running > 0 && pool.purchase.maxNodes == 0)
            retired.append(pool.name);
    }
    if (!retired.isEmpty())
        steps.append(Tr::tr("Last, drain and delete %1.").arg(someOf(retired)));
    for (qsizetype index = 0; index < steps.size(); ++index)
        steps[index].prepend(QString("%1. ").arg(index + 1));
    return steps;
}

QStringList whatUsersNotice(const ReportData& report)
{
    QStringList notices;
    if (const ResultPart<Forecast>& forecast = report.forecast)
        notices.append(forecast->waited == 0
                           ? Tr::tr("Nobody waits for a node.")
                           : Tr::tr("%1 of the starts wait for a node, the longest for %2.")
                                 .arg(displayPercent(forecast->waitedShare()), displayWait(forecast->waits.max)));
    if (const ResultPart<Proposal>& proposal = report.proposal) {
        QStringList sizes;
        for (const ProposedPool& each : proposal->pools) {
            for (const int index : each.workloads) {
                const std::optional<Bytes> size = proposal->model.workloads[index].nominalMemory;
                if (const Resources& request = *proposal->model.offerings[each.offering].requests[index]; size)
                    sizes.append(Tr::tr("The choice of %1 guarantees %2 and %3.")
                                     .arg(displayBytes(*size), displayBytes(request.memory()),
                                          describeAmount(Resource::Cpu, request[Resource::Cpu])));
            }
        }
        notices += sizes.mid(0, 3);
        if (const QStringList pinned = pinnedWorkloads(*proposal); proposal->today && !pinned.isEmpty())
            notices.append(Tr::tr("The pods of %1 restart once, as they are pinned.").arg(someOf(pinned)));
    }
    if (report.comparison)
        notices += report.comparison->userImpact.mid(0, 2);
    return notices;
}

} // namespace nodefit
