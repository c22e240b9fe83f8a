#include "core/export/cloudpools.h"
#include "core/export/exporters.h"
#include "core/formats/yamlwriter.h"
#include "core/kube/podspecwriter.h"
#include "core/model/nomadsyntax.h"
#include "core/planning/pins.h"
#include "core/workloads/resolve.h"
#include <QRegularExpression>

#include "core/base/wording.h"
namespace nodefit {

namespace {

/// Exact, so that no rounding makes it larger.
QString quantityOf(Resource resource, qint64 amount)
{
    if (resource == Resource::Cpu)
        return amount % milliPerCore == 0 ? doubleQuoted(QString::number(amount / milliPerCore))
                                          : QString::number(amount) + u'm';
    for (const auto& [unit, suffix] : {std::pair(gibibyte, "Gi"), {mebibyte, "Mi"}}) {
        if (isCountedInBytes(resource) && amount % unit == 0)
            return QString::number(amount / unit) + QLatin1String(suffix);
    }
    return doubleQuoted(QString::number(amount));
}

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
        requests.append({key, quantityOf(resource, request[resource])});
        if (resource == Resource::Gpus || isExtended(resource))
            limits.append(requests.last());
    }
    yaml.begin("resources");
    yaml.entry("requests", yamlFlowMap(requests));
    if (!limits.isEmpty())
        yaml.entry("limits", yamlFlowMap(limits));
    yaml.end();
}

/// A command that pins it, and changes nothing else.
void writePatch(YamlWriter& yaml, const QString& object, const Constraints& constraints)
{
    static const QRegularExpression form(R"(^(\w+)/([-a-z0-9]*)/([-.a-z0-9]+)\z)");
    const QRegularExpressionMatch match = form.match(object);
    const auto pin = std::ranges::find(constraints.selector, pinLabel, &Requirement::key);
    if (!match.hasMatch() || pin == constraints.selector.end())
        return;
    QString patch =
        QString("spec: {template: {spec: {nodeSelector: {%1: %2}}}}").arg(pinLabel, doubleQuoted(pin->values.first()));
    if (match.captured(1) == u"CronJob")
        patch = "spec: {jobTemplate: {" + patch + "}}";
    yaml.comment(QString("kubectl patch %1 %2%3 -p '%4'")
                     .arg(match.captured(1).toLower(), match.captured(3),
                          match.captured(2).isEmpty() ? QString() : " -n " + match.captured(2),
                          patch.replace(u'\'', R"('\'')")));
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
    for (int index = 0; index < model.workloads.size(); ++index) {
        const PlannedWorkload& workload = model.workloads[index];
        const auto home = std::ranges::find_if(
            proposal.pools, [&](const ProposedPool& each) { return model.offerings[each.offering].takes(index); });
        // The parts of a workload whose volumes are in different zones follow each other, and make one entry.
        if (workload.nominalMemory || home == proposal.pools.end() ||
            (index > 0 && model.workloads[index - 1].isSameAs(workload)))
            continue;
        qint64 replicas = 0;
        for (int part = index; part < model.workloads.size() && model.workloads[part].isSameAs(workload); ++part)
            replicas += model.workloads[part].count;
        Constraints constraints = workload.restrictions();
        const bool isParted = std::ranges::any_of(model.workloads, [&](const PlannedWorkload& each) {
            return each.id == workload.id && !each.isSameAs(workload);
        });
        if (proposal.adopted.fleet.pins)
            setPin(constraints, workload.scheduler, pinOf(home->pool));

        yaml.begin(isParted ? workload.label : workload.id.key);
        const bool scales = std::ranges::any_of(
            evaluation.plan.demand, [&](const Demand& each) { return each.shape == workload.id.key && each.minCount; });
        if (const auto pod = std::ranges::find(evaluation.plan.pods, workload.id.key, &Pod::name);
            pod != evaluation.plan.pods.end())
            writePatch(yaml, pod->object, constraints);
        yaml.entry("replicas", QString::number(replicas),
                   scales ? QString("Its autoscaler's maximum: leave the field to that.") : QString());
        const Offering& offering = model.offerings[home->offering];
        if (workload.scheduler == Scheduler::Nomad)
            writeTaskResources(yaml, *offering.requests[index], constraints);
        else
            writePodResources(yaml, *offering.requests[index], offering.traits.gpuResource);
        for (const auto& [key, value] : placementFields(constraints))
            yaml.entry(key, value);
        if (!constraints.podRules.isEmpty() || !constraints.preferences.isEmpty() || constraints.perNode ||
            !constraints.hostPorts.isEmpty())
            yaml.comment("Keep its own spread, pod affinity, anti-affinity, preferences and host ports.");
        yaml.end();
    }
    if (yaml.text().size() == headSize)
        throw InputError(Tr::tr("the proposal has no pods or flavours. For a hub's choices, export profile-list"));
    return {{"resources.yaml", yaml.text(), warnings}};
}

} // namespace nodefit
