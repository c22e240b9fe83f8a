#include "core/base/wording.h"
#include "core/export/exporters.h"
#include "core/formats/yamlwriter.h"
#include "core/kube/matching.h"
#include "core/kube/podspecwriter.h"
#include "core/model/defaults.h"
#include "core/model/hub.h"
#include "core/present/reasons.h"
#include "core/scheduler/clustermodel.h"
#include "core/simulation/activity.h"
#include "core/workloads/demand.h"

namespace nodefit {

namespace {

/// Gives the workload that placeholders stand for.
PlannedWorkload mostCommonPod(const Plan& plan)
{
    if (const int pool = defaultNode(plan); !hasDemand(plan) && pool >= 0)
        return Resolver(plan)
            .resolve({{}, plan.nodes[pool].menu.choices[defaultChoice(plan.nodes[pool])].memory})
            .first();
    if (!hasDemand(plan) && !plan.hubs.isEmpty())
        return Resolver(plan).resolve({.hub = hubNamed(plan, {})->name}).first();
    QList<PlannedWorkload> workloads = syntheticActivity(plan).workloads;
    workloads.removeIf([](const PlannedWorkload& each) { return each.scheduler != Scheduler::Kubernetes; });
    if (workloads.isEmpty())
        throw InputError(Tr::tr("placeholders are pods, and the plan has no demand for Kubernetes"));
    return workloads[mainWorkloadOf(workloads)];
}

/// The chart gives placeholders no selector of their own, and one under singleuser would reach into every profile.
QStringList warningsAbout(const Workload& placeholder, const ClusterModel& model, const Offering& home)
{
    if (const FilterResult filtered = filterOn(placeholder, home.traits); !filtered.admits())
        return {Tr::tr("Placeholders take singleuser's selector and no profile's, so they hold no room on %1: each %2.")
                    .arg(home.pool.name, describeObstacles(filtered))};
    QStringList others;
    for (const Offering& each : model.offerings) {
        if (&each != &home && !each.takes(0) && each.maxNodes() > 0 && fitOn(each, placeholder).fit.count > 0)
            others.append(each.pool.name);
    }
    if (others.isEmpty())
        return {};
    return {
        Tr::tr(
            "Placeholders may also land on %1, where they hold no room for these users. A taint there keeps them off.")
            .arg(someOf(others))};
}

/// The chart has one list of tolerations for placeholders and users, so more of them may open a pool to a profile.
void refuseToWiden(const Hub& hub, const QList<Toleration>& added, const Offering& home)
{
    for (const HubSelection& selection : hub.selections) {
        Workload widened = selection.workload;
        QList<Toleration>& own = widened.ownConstraints().tolerations;
        if (!std::ranges::all_of(hub.userTolerations, [&](const Toleration& each) { return own.contains(each); }))
            continue;
        own += added;
        if (filterOn(widened, home.traits).admits() && !filterOn(selection.workload, home.traits).admits())
            throw InputError(
                Tr::tr("placeholders would have to tolerate the taints of %1, and the chart would then let "
                       "%2 run there too. Give that profile a selector, or warm the pool up instead")
                    .arg(home.pool.name, cited(selection.workload.label)));
    }
}

} // namespace

ExportFiles exportPlaceholders(const Evaluation& evaluation, const ExportOptions& options)
{
    const PlannedWorkload user = mostCommonPod(evaluation.plan);
    const Plan plan = withSelectedTypes(evaluation.plan, {user});
    const ClusterModel model = modelOf(plan, {user});
    const auto home = std::ranges::find_if(model.offerings, [](const Offering& each) { return each.takes(0); });
    if (home == model.offerings.end())
        throw InputError(Tr::tr("%1 fits no pool, so no placeholder would").arg(user.label));

    Workload placeholder = user.hub ? Workload(placeholdersOf(user.hub, plan)) : Workload();
    const Resources& request = placeholder.request = *home->requests.first();
    QList<Toleration>& tolerated = placeholder.ownConstraints().tolerations += hubUserTolerations();
    QList<Toleration> added;
    for (const Taint& taint : home->traits.taints) {
        if (taint.repels() && !tolerates(tolerated, taint) && !isToleratedByRequest(taint, request, home->traits))
            added.append(Toleration::of(taint));
    }
    tolerated += added;
    if (user.hub)
        refuseToWiden(*user.hub, added, *home);
    const QStringList warnings = warningsAbout(placeholder, model, *home);

    YamlWriter yaml;
    if (user.hub)
        yaml.comment(QString("These values are for the hub %1.").arg(user.hub->name));
    for (const QString& warning : warnings)
        yaml.comment("WARNING: " + warning);
    if (!plan.warmUp.isEmpty())
        yaml.comment("The plan also warms nodes up: see nodefit export schedule.");
    const QString prefix = options.prefix.isEmpty() && user.hub ? user.hub->wrapperKeys.join(u'.') : options.prefix;
    for (const QString& key : prefix.split(u'.', Qt::SkipEmptyParts))
        yaml.begin(key.trimmed());
    yaml.begin("scheduling");
    yaml.begin("podPriority");
    yaml.entry("enabled", "true", "Without it, placeholders do not give way to users.");
    yaml.end();
    yaml.begin("userPlaceholder");
    yaml.entry("enabled", "true");
    yaml.entry("replicas",
               QString::number(plan.autoscaler.placeholders.value_or(user.hub ? user.hub->placeholders.value : 0)));
    yaml.begin("resources");
    const QList<std::pair<QString, QString>> sizes{
        {"cpu", QString::number(request[Resource::Cpu]) + u'm'},
        {"memory", doubleQuoted(QString::number(request[Resource::Memory]))}};
    yaml.entry("requests", yamlFlowMap(sizes));
    // Helm would keep the limits that the hub has, and one below its request stops the pod.
    QList<std::pair<QString, QString>> limits;
    if (placeholder.limits[Resource::Cpu] || placeholder.limits[Resource::Memory])
        limits = sizes;
    if (request[Resource::Gpus] > 0)
        limits.append({home->traits.gpuResource, QString::number(request[Resource::Gpus])});
    if (!limits.isEmpty())
        yaml.entry("limits", yamlFlowMap(limits));
    yaml.end();
    yaml.end();
    if (!added.isEmpty()) {
        yaml.comment("The chart gives these to placeholders, and to users whose profile has no tolerations.");
        yaml.begin("userPods");
        yaml.begin("tolerations");
        for (const Toleration& each : (user.hub ? user.hub->userTolerations : hubUserTolerations()) + added)
            yaml.item(tolerationYaml(each));
    }
    return {{"placeholders.values.yaml", yaml.text(), warnings}};
}

} // namespace nodefit
