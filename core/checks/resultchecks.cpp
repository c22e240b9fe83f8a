#include "core/checks/resultchecks.h"

#include "core/base/wording.h"
#include "core/checks/proposalchecks.h"
#include "core/model/calendar.h"
#include "core/model/defaults.h"
#include "core/model/hub.h"
#include "core/simulation/placeholders.h"
#include "core/units/notation.h"
#include "core/workloads/demand.h"

#include <cmath>

namespace nodefit {

QList<Finding> forecastFindings(const Forecast& forecast, const Plan& plan)
{
    QList<Finding> findings;
    const auto add = [&](bool applies, Severity severity, const Message& message) {
        if (applies)
            findings.append({severity, {Section::Periods, 0}, message});
    };
    const QList<PlannedWorkload>& workloads = forecast.activity.workloads;
    add(!forecast.homeless.isEmpty(), Severity::Error, Message("never-starts", SomeOf{forecast.homeless}));
    add(forecast.neverStarted > 0 && forecast.homeless.isEmpty(), Severity::Warning,
        Message("gave-up", forecast.neverStarted, forecast.starts));
    add(forecast.failed > 0, Severity::Warning,
        Message("starts-fail", forecast.failed, forecast.starts,
                formatDuration(workloads[mainWorkloadOf(workloads)].startTimeout.value_or(usualStartTimeout),
                               Notation::cell())));
    for (const PlannedWorkload& placeholder : placeholdersBeside(workloads, plan)) {
        if (placeholder.hub && !plan.autoscaler.placeholders)
            add(!placeholder.hub->hasPriority.value, Severity::Warning,
                Message("placeholders-never-yield", placeholder.hub->name));
    }
    const qint64 days = forecast.activity.days;
    for (const Period& period : forecast.activity.isRecorded ? QList<Period>() : plan.periods)
        add(std::ranges::any_of(period.days.numbered, [&](const auto& run) { return run.second > days; }),
            Severity::Warning,
            Message("past-the-end", cited(period.name.isEmpty() ? formatDays(period.days) : period.name), days));
    add(days > 0 && forecast.hours > double(24 * days), Severity::Warning,
        Message("long-queue", qint64(std::ceil(forecast.hours))));

    const PlannedWorkload& common = workloads[mainWorkloadOf(workloads)];
    for (const Pool& pool : plan.nodes) {
        if (pool.name != common.restrictions().onlyPool || !common.nominalMemory || pool.menu.choices.isEmpty())
            continue;
        const Bytes first = pool.menu.choices[defaultChoice(pool)].memory;
        add(first != common.nominalMemory, Severity::Info,
            Message("other-default", *common.nominalMemory, pool.name, first));
    }
    for (const QString& pool : forecast.idlePools)
        findings.append(
            {Severity::Warning,
             {Section::WarmUp, int(std::ranges::find(plan.warmUp, pool, &WarmUp::node) - plan.warmUp.begin())},
             Message("idle-warm-up", pool)});
    for (const PlannedWorkload& workload : workloads)
        add(!workload.isConstant && std::ranges::any_of(workload.restrictions().volumeZones,
                                                        [](const VolumeZones& each) { return each.pods.has_value(); }),
            Severity::Warning, Message("not-modelled.volumes", workload.label));
    add(!forecast.cost, Severity::Warning, Message("no-price.forecast", forecast.node));
    add(plan.autoscaler.kind == AutoscalerKind::Karpenter, Severity::Info, Message("not-checked.karpenter"));
    add(std::ranges::count(workloads, Scheduler::Nomad, &PlannedWorkload::scheduler) > 0 && forecast.scaleUps > 0,
        Severity::Info, Message("not-checked.nomad"));
    add(std::ranges::any_of(plan.nodes, [](const Pool& pool) { return pool.purchase.buy > Buy::Spot; }), Severity::Info,
        Message("not-modelled.commitment"));
    return findings;
}

QList<Finding> resultFindings(const Result& result)
{
    QList<Finding> findings = result.proposal ? proposalFindings(*result.proposal) : QList<Finding>();
    for (const Finding& finding :
         result.forecast ? forecastFindings(*result.forecast, result.plan()) : QList<Finding>()) {
        if (finding.code() != u"no-price" || !result.proposal || result.proposal->bill.nodes)
            findings.append(finding);
    }
    for (const auto& [error, place] : result.errors())
        findings.append({Severity::Error, place, Message("gap", asSentence(error.message()))});
    return findings;
}

} // namespace nodefit
