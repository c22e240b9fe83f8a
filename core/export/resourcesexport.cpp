#include "core/export/cloudpools.h"
#include "core/export/exporters.h"
#include "core/export/workloadpatch.h"
#include "core/formats/yamlwriter.h"
#include "core/kube/podspecwriter.h"
#include "core/model/nomadsyntax.h"
#include "core/nomad/taskgroups.h"
#include "core/planning/pins.h"
#include "core/present/steps.h"
#include "core/workloads/resolve.h"
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "core/base/wording.h"
namespace nodefit {

namespace {

void writePodResources(YamlWriter& yaml, const Resources& request, const QString& gpuResource)
{
    QList<std::pair<QString, QString>> requests;
    QList<std::pair<QString, QString>> limits;
    for (const Resource resource : resourcesIn(request)) {
        if (request[resource] == 0 || resource == Resource::Pods || resource == Resource::Volumes || isSlot(resource))
            continue;
        const QString key = resource == Resource::Gpus   ? gpuResource
                            : resource == Resource::Disk ? QString("ephemeral-storage")
                                                         : resourceKey(resource);
        requests.append({key, yamlText(quantityText(resource, request[resource]))});
        if (resource == Resource::Gpus || isExtended(resource))
            limits.append(requests.last());
    }
    yaml.begin("resources");
    yaml.entry("requests", yamlFlowMap(requests));
    if (!limits.isEmpty())
        yaml.entry("limits", yamlFlowMap(limits));
    yaml.end();
}

void writePatch(YamlWriter& yaml, const Pod& pod)
{
    const std::optional<WorkloadPatch> patch = patchFor(pod);
    if (!patch) {
        yaml.comment(describeUnpatched(pod));
        return;
    }
    const QJsonDocument body =
        patch->body.isArray() ? QJsonDocument(patch->body.toArray()) : QJsonDocument(patch->body.toObject());
    yaml.comment("kubectl patch " + patch->kind.toLower() + u' ' + patch->name +
                 (patch->podNamespace.isEmpty() ? QString() : " -n " + patch->podNamespace) +
                 (body.isArray() ? QString(" --type json") : QString()) + " -p " +
                 shellWord(QString::fromUtf8(body.toJson(QJsonDocument::Compact))));
}

void writeTaskResources(YamlWriter& yaml, const Resources& request, const Constraints& constraints)
{
    const bool hasCores = request[Resource::Cores] > 0;
    yaml.entry("resources", yamlFlowMap({{hasCores ? QString("cores") : QString("cpu"),
                                          QString::number(request[hasCores ? Resource::Cores : Resource::Mhz])},
                                         {"memory", QString::number(request[Resource::Memory] / mebibyte)}}));
    QStringList items;
    for (const NomadConstraint& each : constraints.nomad)
        items.append(yamlFlowMap({{"attribute", yamlText(each.attribute)},
                                  {"operator", yamlText(each.op)},
                                  {"value", yamlText(each.value)}}));
    yaml.entry("constraints", yamlFlowList(items));
}

void writePlacement(YamlWriter& yaml, const Constraints& constraints, bool isImported)
{
    // The plan lacks some of an object's tolerations, and their seconds, so a list from it would lose those.
    for (const auto& [key, value] : placementFields(constraints)) {
        if (!isImported || key != u"tolerations")
            yaml.entry(key, value);
    }
    if (isImported)
        yaml.comment("Keep its tolerations, and all its other fields.");
    else if (!constraints.podRules.isEmpty() || !constraints.preferences.isEmpty() || constraints.perNode ||
             !constraints.hostPorts.isEmpty())
        yaml.comment("Keep its own spread, pod affinity, anti-affinity, preferences and host ports.");
}

} // namespace

ExportFiles exportResources(const Evaluation& evaluation, const ExportOptions& options)
{
    const Proposal& proposal = *options.proposal;
    const ClusterModel& model = proposal.model;
    const QStringList warnings = warningsOf(proposal);
    YamlWriter yaml;
    yaml.comment(
        "What each workload asks for, and what keeps it to its pools. The requests are those of its whole pod.");
    for (const QString& warning : warnings)
        yaml.comment("WARNING: " + warning);
    const qsizetype headSize = yaml.text().size();
    const QList<Pod> changed = changedWorkloads(proposal);
    for (int index = 0; index < model.workloads.size(); ++index) {
        const PlannedWorkload& workload = model.workloads[index];
        const auto home = std::ranges::find_if(
            proposal.pools, [&](const ProposedPool& each) { return model.offerings[each.offering].takes(index); });
        // The parts of a workload whose volumes are in different zones follow each other, and make one entry.
        if (workload.isUsersServer() || home == proposal.pools.end() ||
            (index > 0 && model.workloads[index - 1].isSameAs(workload)))
            continue;
        qint64 replicas = 0;
        for (int part = index; part < model.workloads.size() && model.workloads[part].isSameAs(workload); ++part)
            replicas += model.workloads[part].peak();
        Constraints constraints = workload.restrictions();
        const bool isParted = std::ranges::any_of(model.workloads, [&](const PlannedWorkload& each) {
            return each.id == workload.id && !each.isSameAs(workload);
        });
        if (proposal.adopted.fleet.pins)
            setPin(constraints, workload.scheduler, pinOf(home->pool));

        yaml.begin(isParted ? workload.label : workload.id.key);
        const bool scales = std::ranges::any_of(
            evaluation.plan.demand, [&](const Demand& each) { return each.shape == workload.id.key && each.minCount; });
        const bool isImported =
            workload.source.section == Section::Pods && !proposal.adopted.pods[workload.source.index].object.isEmpty();
        if (const auto pod = std::ranges::find(changed, workload.id.key, &Pod::name);
            pod != changed.end() && (isImported || !pod->owner.isEmpty()))
            writePatch(yaml, *pod);
        yaml.entry("replicas", QString::number(replicas),
                   scales ? QString("Its autoscaler's maximum: leave the field to that.") : QString());
        const Offering& offering = model.offerings[home->offering];
        if (workload.scheduler == Scheduler::Nomad)
            writeTaskResources(yaml,
                               groupRequestOf({.request = proposal.adopted.flavours[workload.source.index].request}),
                               constraints);
        else
            writePodResources(yaml, *offering.requests[index], offering.traits.gpuResource);
        writePlacement(yaml, constraints, isImported);
        yaml.end();
    }
    if (yaml.text().size() == headSize)
        throw InputError(Tr::tr("the proposal has no pods or flavours. For a hub's choices, export profile-list"));
    return {{"resources.yaml", yaml.text(), warnings}};
}

} // namespace nodefit
