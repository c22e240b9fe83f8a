#include "core/nodes/room.h"

#include "core/io/wording.h"

#include <algorithm>

namespace nodefit {
namespace {

using enum Resource;

constexpr qint64 kubeletPodLimit = 110;

/// The top of the range seen on 2i2c's clusters from 2024 to 2026, so that the room errs low.
Resources usualDaemons(Platform platform)
{
    const auto daemons = [](qint64 milli, qint64 mebibytes, qint64 pods) {
        Resources amounts;
        amounts.set(Millicores(milli));
        amounts.set(Bytes(mebibytes * mebibyte));
        amounts[Pods] = pods;
        return amounts;
    };
    switch (platform) {
    case Platform::Gke:
        return daemons(472, 774, 12);
    case Platform::Eks:
        return daemons(225, 328, 5);
    case Platform::Aks:
        return daemons(226, 300, 7);
    case Platform::Kubernetes:
    case Platform::Nomad:
        break;
    }
    return {};
}

Resources advertisedBy(const NodeType& node)
{
    Resources unstated;
    unstated[Pods] = node.scheduler() == Scheduler::Nomad ? unlimited : kubeletPodLimit;
    unstated[Volumes] = unlimited;
    unstated[Disk] = unlimited;
    return unstated.overriddenBy(node.advertised);
}

void allocateOnNomad(Room& room, const NodeType& node)
{
    room.processor = Mhz;
    room.advertised[Cpu] = 0;
    room.allocatable = room.advertised.less(Resources().overriddenBy(node.reserved));
    for (const Resource resource : allResources) {
        if (isCountedInBytes(resource) && room.allocatable[resource] != unlimited)
            room.allocatable[resource] -= room.allocatable[resource] % mebibyte; // Nomad counts whole MiB.
        room.allocatableSource[resource] = Source::Typed;
        room.daemonsSource[resource] = Source::Typed;
    }
}

void allocateOnKubernetes(Room& room, const NodeType& node)
{
    room.allocatable = room.advertised.overriddenBy(node.allocatable);
    room.daemons = usualDaemons(node.platform).overriddenBy(node.daemons);
    for (const Resource resource : allResources) {
        room.allocatableSource[resource] = node.allocatable[resource] ? node.allocatableSource : Source::Estimated;
        room.daemonsSource[resource] = node.daemons[resource] ? node.daemonsSource : Source::Estimated;
    }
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

Room roomOf(const NodeType& node, const Sharing& sharing)
{
    Room room{.advertised = advertisedBy(node)};
    if (node.scheduler() == Scheduler::Nomad)
        allocateOnNomad(room, node);
    else
        allocateOnKubernetes(room, node);
    room.schedulable = room.allocatable.less(room.daemons);
    if (node.scheduler() == Scheduler::Kubernetes && sharing.policyOf(node) == Policy::Proportional)
        room.headroom = headroomOf(room.schedulable, sharing);
    room.available = room.schedulable.less(room.headroom);
    return room;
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
        return {{Kind::Advertised, Tr::tr("Total"), 0, room.advertised[resource], Source::Typed},
                {Kind::System, Tr::tr("Reserved"), allocatable, system, source},
                {Kind::Available, Tr::tr("Available"), 0, available, {}}};
    return {{Kind::Advertised, Tr::tr("Advertised"), 0, room.advertised[resource], Source::Typed},
            {Kind::System, Tr::tr("System"), allocatable, system, {}},
            {Kind::Allocatable, Tr::tr("Allocatable"), 0, allocatable, source},
            {Kind::Daemons, Tr::tr("Daemons"), schedulable, allocatable - schedulable, room.daemonsSource[resource]},
            {Kind::Headroom, Tr::tr("Headroom"), available, schedulable - available, Source::Typed},
            {Kind::Available, Tr::tr("Available"), 0, available, {}}};
}

} // namespace nodefit
