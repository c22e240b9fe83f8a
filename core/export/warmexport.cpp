#include "core/export/exporters.h"
#include "core/fit/menuplacement.h"
#include "core/formats/yamlwriter.h"
#include "core/model/calendar.h"
#include "core/model/defaults.h"
#include "core/scheduler/clustermodel.h"
#include "core/simulation/minimums.h"
#include "core/simulation/replay.h"
#include "core/workloads/demand.h"

#include "core/base/wording.h"
namespace nodefit {

namespace {

/// The pool and the request of what placeholders stand for.
std::pair<int, Resources> placeholderIn(const Evaluation& evaluation)
{
    const Plan& plan = evaluation.plan;
    if (!hasDemand(plan) && defaultNode(plan) >= 0)
        return {defaultNode(plan), evaluation.nodes[defaultNode(plan)]
                                       .choices()[defaultChoice(plan.nodes[defaultNode(plan)])]
                                       .workload.request};
    QList<PlannedWorkload> workloads = syntheticActivity(plan).workloads;
    workloads.removeIf([](const PlannedWorkload& each) { return each.scheduler != Scheduler::Kubernetes; });
    if (workloads.isEmpty())
        throw InputError(Tr::tr("placeholders are pods, and the plan has no demand for Kubernetes"));
    const ClusterModel model = modelOf(plan, {workloads[mainWorkloadOf(workloads)]});
    const auto pool = std::ranges::find_if(model.offerings, [](const Offering& each) { return each.takes(0); });
    if (pool == model.offerings.end())
        throw InputError(Tr::tr("%1 fits no pool, so no placeholder would").arg(model.workloads.first().label));
    return {int(pool - model.offerings.begin()), *pool->requests.first()};
}

} // namespace

ExportFiles exportPlaceholders(const Evaluation& evaluation, const ExportOptions& options)
{
    const auto [pool, request] = placeholderIn(evaluation);
    const Plan& plan = evaluation.plan;
    YamlWriter yaml;
    for (const WarmUp& each : plan.warmUp)
        yaml.comment(QString("Also keep %1 nodes of %2 from %3 to %4 (%5): see nodefit export schedule.")
                         .arg(QString::number(each.nodes), each.node, formatClock(each.from), formatClock(each.to),
                              formatDays(each.days)));
    for (const QString& key : options.prefix.split(u'.', Qt::SkipEmptyParts))
        yaml.begin(key.trimmed());
    yaml.begin("scheduling");
    yaml.begin("podPriority");
    yaml.entry("enabled", "true", "Without it, placeholders do not give way to users.");
    yaml.end();
    yaml.begin("userPlaceholder");
    yaml.entry("enabled", "true");
    yaml.entry("replicas", QString::number(plan.autoscaler.placeholders));
    yaml.begin("resources");
    yaml.entry("requests", yamlFlowMap({{"cpu", QString::number(request[Resource::Cpu]) + u'm'},
                                        {"memory", doubleQuoted(QString::number(request[Resource::Memory]))}}));
    if (request[Resource::Gpus] > 0)
        yaml.entry("limits", yamlFlowMap({{evaluation.nodes[pool].traits.gpuResource,
                                           QString::number(request[Resource::Gpus])}}));
    yaml.end();
    yaml.end();
    yaml.end();
    const QList<std::pair<QString, QString>> selector = MenuPlacer(evaluation).placementOf(pool).selector;
    if (plan.nodes.size() > 1 && !selector.isEmpty()) {
        yaml.comment(
            "Placeholders go where this says, and not where a profile does. A profile that sets the same keys wins.");
        yaml.begin("singleuser");
        yaml.begin("nodeSelector");
        for (const auto& [key, value] : selector)
            yaml.entry(key, yamlText(value));
    }
    return {{"placeholders.values.yaml", yaml.text()}};
}

ExportFiles exportSchedule(const Evaluation& evaluation, const ExportOptions& /*options*/)
{
    const Plan& plan = evaluation.plan;
    if (plan.warmUp.isEmpty())
        throw InputError(Tr::tr("the plan has no warm_up. To find one, run: nodefit replay --target 1m --adopt"));
    const bool isWeekly = daysOf(plan) >= 7 && std::ranges::all_of(plan.warmUp, [](const WarmUp& each) {
                              return each.days.numbered.isEmpty();
                          });
    // Of three weeks it takes the second, into which Sunday night runs on.
    constexpr double week = 7 * secondsPerDay;
    std::vector<MinimumChange> changes =
        minimumChanges(plan, {.days = isWeekly ? 21 : std::min(daysOf(plan), maxDays)});
    std::erase_if(changes,
                  [&](const MinimumChange& each) { return isWeekly && (each.time < week || each.time >= 2 * week); });
    YamlWriter yaml;
    yaml.comment(isWeekly
                     ? QString("Each week, set these pools' minimums at these local times.")
                     : QString("Set these pools' minimums at these local times. Day 1 is the first of the activity."));
    yaml.comment("Resize the pool too: the cluster autoscaler does not grow one just to reach its minimum.");
    for (auto change = changes.begin(); change != changes.end(); ++change) {
        if (change + 1 != changes.end() && change[1].time == change->time && change[1].pool == change->pool)
            continue;
        const qint64 day = qint64(change->time) / secondsPerDay;
        const Pool& pool = plan.nodes[change->pool];
        yaml.item(
            yamlFlowMap({{"day", isWeekly ? formatDays({1 << day % 7}) : QString::number(day + 1)},
                         {"time", doubleQuoted(formatClock(Seconds(qint64(change->time) % secondsPerDay)))},
                         {"pool", yamlText(pool.name)},
                         {"min_nodes", QString::number(std::clamp(change->nodes, pool.purchase.minNodes,
                                                                  pool.purchase.maxNodes.value_or(unlimited)))}}));
    }
    return {{"schedule.yaml", yaml.text()}};
}

} // namespace nodefit
