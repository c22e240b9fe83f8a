#include "core/export/nomadjob.h"

#include "core/base/wording.h"
#include "core/formats/hclwriter.h"
#include "core/formats/slugs.h"
#include "core/model/defaults.h"
#include "core/nomad/feasibility.h"
#include "core/nomad/taskgroups.h"
#include <functional>

namespace nodefit {
namespace {

/// The different values that the plan's Nomad nodes have of something.
QStringList acrossNodes(const Plan& plan, const std::function<std::optional<QString>(const Pool&)>& valueOf)
{
    QStringList values;
    for (const Pool& node : plan.nodes) {
        if (const std::optional<QString> value = node.scheduler() == Scheduler::Nomad ? valueOf(node) : std::nullopt)
            values.append(*value);
    }
    values.removeDuplicates();
    return values;
}

Job reachingAllNodes(const Plan& plan)
{
    Job job = plan.job;
    const QStringList pools = acrossNodes(plan, [](const Pool& node) { return nomadTargets(node)["node.pool"]; });
    if (job.nodePool.isEmpty())
        job.nodePool = pools.size() > 1 ? allNodePools : pools.value(0);
    if (job.nodePool == defaultNodePool)
        job.nodePool.clear();
    const QStringList datacenters = acrossNodes(plan, [](const Pool& node) { return node.client().datacenter; });
    if (job.datacenters == Job().datacenters && !datacenters.isEmpty() && !datacenters.contains(QString()))
        job.datacenters = datacenters;
    return job;
}

QString datacenterPattern(const QStringList& datacenters)
{
    return "^(" + datacenters.join(u'|').replace(u'.', "[.]").replace(u'*', ".*") + ")$";
}

QString usualDevice(const Plan& plan)
{
    const QStringList devices = acrossNodes(plan, [&](const Pool& node) {
        return node.size()[Resource::Gpus] > 0 ? std::optional(nomadDevice(plan.gpuResourceOf(node))) : std::nullopt;
    });
    return devices.size() > 1 ? QString("gpu") : devices.value(0, nomadDevice(plan.gpuResource));
}

} // namespace

NomadJob::NomadJob(const Plan& plan, const ExportOptions& options)
    : settings(reachingAllNodes(plan)), id(slugOf(plan.job.name, "job")),
      defaultSize(options.flavour.value_or(defaultFlavour(plan)))
{
    if (plan.flavours.isEmpty())
        throw InputError(Tr::tr("the plan has no flavours to export"));
    QStringList names;
    for (const Flavour& flavour : plan.flavours)
        names.append(flavour.name);
    const QString device = usualDevice(plan);
    const QStringList slugs = uniqueSlugs(names, "flavour");
    for (qsizetype index = 0; index < names.size(); ++index) {
        const Flavour& flavour = plan.flavours[index];
        const Constraints& constraints = flavour.constraints;
        NomadSize size{.name = names[index],
                       .slug = slugs[index],
                       .gpuDevice = constraints.gpuResource.isEmpty() ? device : nomadDevice(constraints.gpuResource),
                       .constraints = constraints.nomad,
                       .secretsMib = scaled(flavour.secrets.value_or(Bytes()).value, 1, mebibyte, Rounding::Up)};
        size.take(groupRequestOf({.request = flavour.request}));
        for (const QString& port : constraints.hostPorts)
            size.staticPorts.append(port.section(u'/', 0, 0).toInt());
        if (!constraints.datacenters.isEmpty() && !constraints.datacenters.contains(u"*"))
            size.constraints.append({"${node.datacenter}", "regexp", datacenterPattern(constraints.datacenters)});
        if (!constraints.nodePool.isEmpty() && constraints.nodePool != allNodePools &&
            settings.nodePool == allNodePools)
            size.constraints.append({"${node.pool}", "=", constraints.nodePool});
        leavesTasksOut |= !flavour.beside.isEmpty() || !flavour.atLeast.isEmpty();
        sizes.append(size);
    }
}

void NomadSize::take(const Resources& request)
{
    mhz = request[Resource::Mhz];
    cores = request[Resource::Cores];
    gpus = request[Resource::Gpus];
    memoryMib = request[Resource::Memory] / mebibyte;
    diskMib = request[Resource::Disk] / mebibyte;
}

QList<std::pair<QString, QVariant>> NomadJob::taskConfig() const
{
    QList<std::pair<QString, QVariant>> config;
    QString command = settings.command;
    if (settings.effectiveDriver() == Driver::Docker) {
        if (settings.image.isEmpty())
            throw PlanError(Place::setting({"job", "driver"}),
                            Tr::tr("the job's driver is docker, but it has no image"));
        config.append({"image", withoutTemplates(settings.image)});
        if (settings.cpuHardLimit)
            config.append({"cpu_hard_limit", true});
    } else if (command.isEmpty()) {
        command = "echo cpu=$NOMAD_CPU_LIMIT memory=$NOMAD_MEMORY_LIMIT";
    }
    if (!command.isEmpty()) {
        config.append({"command", QString("/bin/sh")});
        config.append({"args", QStringList{"-c", withoutTemplates(command)}});
    }
    return config;
}

} // namespace nodefit
