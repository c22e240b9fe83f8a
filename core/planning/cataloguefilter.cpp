#include "core/planning/cataloguefilter.h"
#include "core/kube/implied.h"
#include "core/model/edits.h"
#include "core/workloads/resolve.h"
#include <QSet>
#include <set>

namespace nodefit {

namespace {

/// By ArchitectureWish.
const QStringList architectureNames{QString(), "amd64", "arm64"};

MachineFilter usualFilter(const Plan& plan)
{
    std::set<Cloud> clouds;
    QSet<QString> architectures;
    for (const Pool& node : plan.nodes) {
        if (const std::optional<Cloud> cloud = cloudOfNode(node))
            clouds.insert(*cloud);
        if (node.machine())
            architectures.insert(node.machine()->architecture);
    }
    const QStringList names = shapeNames(plan);
    const Resolver resolver(plan);
    const auto needsGpus = [&](const Demand& demand) {
        return names.contains(demand.shape) && resolver.resolve(demand).last().request[Resource::Gpus] > 0;
    };
    const bool withGpus = std::ranges::any_of(plan.demand, needsGpus);
    return {.cloud = clouds.size() == 1 ? std::optional(*clouds.begin()) : std::nullopt,
            .architecture = architectures.size() > 1 ? QString() : architectures.values().value(0, "amd64"),
            .gpus = {0, withGpus ? unlimited : 0},
            .burstable = false,
            .added = plan.pricing.machines};
}

GpuWish gpuWishOf(const MachineFilter& filter)
{
    return filter.gpus.min > 0 ? GpuWish::Some : filter.gpus.max == 0 ? GpuWish::None : GpuWish::Any;
}

} // namespace

MachineFilter filterOf(const Plan& plan)
{
    const CatalogueSettings& settings = plan.catalogue;
    const auto range = [&](Resource resource) {
        return MachineFilter::Range{settings.min[resource].value_or(0), settings.max[resource].value_or(unlimited)};
    };
    MachineFilter filter = usualFilter(plan);
    if (settings.cloud)
        filter.cloud =
            settings.cloud == CloudWish::Any ? std::nullopt : std::optional(allClouds[size_t(*settings.cloud) - 1]);
    if (settings.architecture)
        filter.architecture = architectureNames[qsizetype(*settings.architecture)];
    if (settings.gpus)
        filter.gpus = {settings.gpus == GpuWish::Some ? 1 : 0, settings.gpus == GpuWish::None ? 0 : unlimited};
    filter.words = settings.words;
    filter.family = settings.family;
    filter.cpu = range(Resource::Cpu);
    filter.memory = range(Resource::Memory);
    filter.burstable = settings.burstable;
    return filter;
}

void setFilter(Plan& plan, const MachineFilter& filter)
{
    const MachineFilter usual = usualFilter(plan);
    const auto when = [](bool differs, auto value) { return differs ? std::optional(value) : std::nullopt; };
    CatalogueSettings& settings = plan.catalogue;
    settings.cloud =
        when(filter.cloud != usual.cloud, filter.cloud ? CloudWish(int(*filter.cloud) + 1) : CloudWish::Any);
    settings.architecture = when(filter.architecture != usual.architecture,
                                 ArchitectureWish(architectureNames.indexOf(filter.architecture)));
    settings.gpus = when(filter.gpus != usual.gpus, gpuWishOf(filter));
    settings.words = filter.words.trimmed();
    settings.family = filter.family;
    settings.burstable = filter.burstable;
    for (const auto& [resource, range] : {std::pair(Resource::Cpu, filter.cpu), {Resource::Memory, filter.memory}}) {
        settings.min[resource] = when(range.min > 0, range.min);
        settings.max[resource] = when(range.max != unlimited, range.max);
    }
}

QList<PlannedWorkload> keptToKnownHardware(const ClusterModel& model, const MachineFilter& filter)
{
    QList<PlannedWorkload> workloads = model.workloads;
    for (int index = 0; index < workloads.size(); ++index) {
        Constraints& constraints = workloads[index].ownConstraints();
        for (const Offering& offering : model.offerings) {
            const QString architecture = offering.traits.labels.value(architectureLabel);
            if (!offering.takes(index))
                continue;
            if (filter.architecture.isEmpty() && !architecture.isEmpty() &&
                !constraints.architectures.contains(architecture))
                constraints.architectures.append(architecture);
            if (constraints.gpuResource.isEmpty() && workloads[index].request[Resource::Gpus] > 0)
                constraints.gpuResource = offering.traits.gpuResource;
            const bool hasVolumes =
                (*offering.requests[index])[Resource::Volumes] > 0 || !constraints.volumeZones.isEmpty();
            if (const Machine* machine = offering.traits.machine;
                hasVolumes && machine && filter.cloud == machine->cloud &&
                (constraints.diskKind.isEmpty() || offering.pool.exists()))
                constraints.diskKind = machine->diskKind();
        }
    }
    return workloads;
}

} // namespace nodefit
