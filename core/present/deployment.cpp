#include "core/present/deployment.h"

#include "core/base/wording.h"
#include "core/model/calendar.h"
#include "core/present/hubreview.h"
#include "core/present/replayoutput.h"
#include "core/present/steps.h"
#include "core/present/summary.h"

namespace nodefit {

QStringList changesToDeploy(const ReportData& report)
{
    const Plan& plan = report.plan();
    constexpr qsizetype maxSteps = 12;
    QStringList steps = report.comparison ? report.comparison->steps : QStringList();
    if (questionOf(report) == Summary::Question::Move)
        return numberedSteps(steps);
    steps += report.proposal ? stepsOf(*report.proposal) : QStringList();
    if (steps.size() > maxSteps)
        steps = steps.first(maxSteps) << Tr::tr("The export of the pools lists %n more step(s).", nullptr,
                                                int(steps.size() - maxSteps));
    if (std::ranges::any_of(plan.nodes, [](const Pool& pool) { return !pool.menu.choices.isEmpty(); }))
        steps.append(plan.hubs.isEmpty() ? Tr::tr("Give the hub its menu, as Helm values.")
                                         : Tr::tr("Write the menu into the hub's own files."));
    if (!plan.flavours.isEmpty())
        steps.append(Tr::tr("Give the Nomad job its flavours."));
    if (!plan.spark.isEmpty())
        steps.append(Tr::tr("Give Spark its settings."));
    if (plan.autoscaler.placeholders > 0 || (plan.autoscaler.placeholders && !plan.hubs.isEmpty()))
        steps.append(Tr::tr("Keep %n placeholder(s) on the hub.", nullptr, pluralFor(*plan.autoscaler.placeholders)));
    for (const WarmUp& each : plan.warmUp.mid(0, 8))
        steps.append(Tr::tr("Keep %1 of %2 running from %3 to %4 (days: %5).")
                         .arg(Tr::tr("%n node(s)", nullptr, pluralFor(each.nodes)), each.node, formatClock(each.from),
                              formatClock(each.to), formatDays(each.days)));
    return numberedSteps(steps);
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
        QStringList changed;
        std::ranges::transform(changedWorkloads(*proposal), std::back_inserter(changed), &Pod::name);
        if (proposal->today && !changed.isEmpty())
            notices.append(Tr::tr("The pods of %1 restart once, as they are patched.").arg(someOf(changed)));
    }
    if (report.comparison)
        notices += report.comparison->userImpact.mid(0, 2);
    return notices;
}

} // namespace nodefit
