#include "core/fit/room.h"

#include "core/base/wording.h"
#include "core/kube/bootdisk.h"
#include "core/kube/estimate.h"

#include <algorithm>

namespace nodefit {
namespace {

using enum Resource;

Resources advertisedBy(const Pool& node)
{
    Resources unstated;
    unstated[Pods] =
        node.scheduler() == Scheduler::Nomad ? unlimited : node.kubelet().maxPods.value_or(kubeletPodLimit);
    unstated[Volumes] = unlimited;
    unstated[Disk] = unlimited;
    Resources advertised = unstated.overriddenBy(node.size());
    if (node.scheduler() == Scheduler::Nomad && !node.hardware.advertised[Cores] && node.hardware.advertised[Cpu])
        advertised[Cores] = advertised[Cpu] / milliPerCore;
    return advertised;
}

void allocateOnNomad(Room& room, const Pool& node)
{
    room.processor = Mhz;
    room.coreMhz = node.client().coreMhz;
    room.advertised[Cpu] = 0;
    Resources withheld = Resources().overriddenBy(node.client().reserved);
    if (!node.hardware.advertised[Memory] && node.machine()) // Nomad sees only what the kernel leaves.
        withheld[Memory] += kernelShare(node.machine()->cloud, node).value;
    withheld[Mhz] += megahertzOf(withheld[Cores], room);
    room.allocatable = room.advertised.less(withheld);
    for (const Resource resource : standardResources) {
        if (isCountedInBytes(resource) && room.allocatable[resource] != unlimited)
            room.allocatable[resource] -= room.allocatable[resource] % mebibyte; // Nomad counts whole MiB.
        room.allocatableSource[resource] =
            node.hardware.advertised[resource] ? node.client().source : Source::Estimated;
        room.daemonsSource[resource] = node.daemons.source;
    }
    room.daemons = Resources().overriddenBy(node.daemons);
    room.daemons[Mhz] += megahertzOf(room.daemons[Cores], room);
    room.highSchedulable = room.allocatable.less(room.daemons);
    if (!node.hardware.advertised[Memory] && node.machine())
        room.highSchedulable[Memory] += kernelShare(node.machine()->cloud, node).value -
                                        kernelShare(node.machine()->cloud, node, RangeEnd::High).value;
}

Resources allocatableAt(RangeEnd end, const Pool& node, const Resources& advertised, bool countsVolumes)
{
    const PartialResources& stated = node.kubelet().allocatable;
    Resources assumed = advertised;
    const bool isKnown = stated[Cpu] && stated[Memory] && stated[Pods];
    if (const std::optional<Estimate> estimate = isKnown ? std::nullopt : estimateOf(node, end)) {
        assumed.set(estimate->cpu);
        assumed.set(estimate->memory);
        assumed[Pods] = estimate->pods;
    }
    if (const Machine* machine = countsVolumes && assumed[Volumes] == unlimited ? node.machine() : nullptr)
        assumed[Volumes] = end == RangeEnd::Low ? machine->minVolumes : machine->maxVolumes;
    // A boot disk that the plan does not give may be larger than its cloud's default.
    if (assumed[Disk] == unlimited && cloudOf(node.platform()) && (end == RangeEnd::Low || node.purchase.bootDisk))
        assumed[Disk] = ephemeralStorageOn(*bootDiskOf(node), node.platform()).value;
    Resources allocatable = assumed.overriddenBy(stated);
    // A node may report more volumes than it can attach, so a lower limit that the user knows of holds.
    for (const Resource resource : {Volumes, Disk})
        allocatable[resource] = std::min(allocatable[resource], node.hardware.advertised[resource].value_or(unlimited));
    return allocatable;
}

void allocateOnKubernetes(Room& room, const Pool& node, bool countsVolumes)
{
    const SourcedResources& stated = node.kubelet().allocatable;
    room.allocatable = allocatableAt(RangeEnd::Low, node, room.advertised, countsVolumes);
    room.daemons = usualDaemons(node.platform()).overriddenBy(node.daemons);
    // Guessed daemons may be none at all.
    room.highSchedulable =
        allocatableAt(RangeEnd::High, node, room.advertised, countsVolumes)
            .less(node.daemons.source == Source::Estimated ? Resources() : Resources().overriddenBy(node.daemons));
    room.advertised[Pods] = room.allocatable[Pods];
    if (const Machine* machine = room.allocatable[Volumes] == unlimited ? node.machine() : nullptr)
        room.uncountedVolumes = machine->minVolumes;
    forEachResource(room.allocatable, [&](Resource resource) {
        room.allocatableSource[resource] = stated[resource] ? stated.source : Source::Estimated;
        room.daemonsSource[resource] = node.daemons[resource] ? node.daemons.source : Source::Estimated;
    });
    if (!stated[Pods] && node.kubelet().maxPods)
        room.allocatableSource[Pods] = Source::Typed;
}

Resources headroomOf(const Resources& schedulable, const Sharing& sharing)
{
    Resources headroom;
    const auto keep = [&]<class Amount>(Amount room, Amount cap) {
        // Rounded up, so that the shares, which are the rest, round down.
        headroom.set(std::min(Amount(scaled(room.value, sharing.headroom.value, unity.value, Rounding::Up)), cap));
    };
    keep(schedulable.cpu(), sharing.headroomCpuCap);
    keep(schedulable.memory(), sharing.headroomMemoryCap);
    return headroom;
}

} // namespace

Room roomOf(const Pool& node, const Sharing& sharing)
{
    Room room{.advertised = advertisedBy(node)};
    if (node.scheduler() == Scheduler::Nomad)
        allocateOnNomad(room, node);
    else
        allocateOnKubernetes(room, node, sharing.volumesPerUser.has_value());
    room.schedulable = room.allocatable.less(room.daemons);
    if (node.scheduler() == Scheduler::Kubernetes && sharing.policyOf(node) == Policy::Proportional)
        room.headroom = headroomOf(room.schedulable, sharing);
    room.available = room.schedulable.less(room.headroom);
    return room;
}

bool isEstimated(const Room& room, Resource resource)
{
    return room.allocatableSource[resource] == Source::Estimated ||
           (room.daemonsSource[resource] == Source::Estimated && room.daemons[resource] > 0);
}

bool mayExceedVolumes(const Pool& node, const Room& room, qint64 volumes)
{
    constexpr qint64 lowestUsualLimit = 15;
    return volumes > room.uncountedVolumes.value_or(lowestUsualLimit) && room.schedulable[Volumes] == unlimited &&
           cloudOf(node.platform());
}

// Without -X GET, Nomad sends a POST whenever its input is not a terminal.
QString measuringCommand(Scheduler scheduler)
{
    return scheduler == Scheduler::Nomad
               ? QString("nomad operator api -X GET '/v1/nodes?resources=true' > nodes.json")
               : QString("kubectl get nodes,csinodes,ns,pods,deploy,sts,ds,jobs,cronjobs,hpa,pdb,pv,pvc,limits,quota,"
                         "priorityclasses,runtimeclasses -A -o json > cluster.json");
}

QString allocationsCommand()
{
    return "nomad operator api -X GET '/v1/allocations?resources=true&namespace=*' > allocations.json";
}

Source overallSource(const Room& room)
{
    return std::max(room.allocatableSource[room.processor], room.allocatableSource[Memory]);
}

QList<WaterfallStep> waterfallOf(const Room& room, Resource resource)
{
    using Kind = WaterfallStep::Kind;
    const qint64 allocatable = room.allocatable[resource];
    const qint64 schedulable = room.schedulable[resource];
    const qint64 available = room.available[resource];
    const qint64 system = room.advertised.less(room.allocatable)[resource];
    const Source source = room.allocatableSource[resource];
    if (room.processor == Mhz)
        return {{Kind::Advertised, Tr::tr("Total"), 0, room.advertised[resource], source},
                {Kind::System, Tr::tr("Reserved"), allocatable, system, source},
                {Kind::Daemons, Tr::tr("System jobs"), schedulable, allocatable - schedulable,
                 room.daemonsSource[resource]},
                {Kind::Available, Tr::tr("Available"), 0, available, {}}};
    return {{Kind::Advertised, Tr::tr("Advertised"), 0, room.advertised[resource], Source::Typed},
            {Kind::System, Tr::tr("System"), allocatable, system, {}},
            {Kind::Allocatable, Tr::tr("Allocatable"), 0, allocatable, source},
            {Kind::Daemons, Tr::tr("Daemons"), schedulable, allocatable - schedulable, room.daemonsSource[resource]},
            {Kind::Headroom, Tr::tr("Headroom"), available, schedulable - available, Source::Typed},
            {Kind::Available, Tr::tr("Available"), 0, available, {}}};
}

qint64 megahertzOf(qint64 cores, const Room& room)
{
    if (room.coreMhz)
        return scaled(*room.coreMhz, cores, 1);
    return room.advertised[Cores] > 0 ? scaled(room.advertised[Mhz], cores, room.advertised[Cores]) : 0;
}

} // namespace nodefit
