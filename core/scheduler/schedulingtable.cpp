#include "core/scheduler/schedulingtable.h"

#include "core/kube/matching.h"

#include <set>

namespace nodefit {
namespace {

std::vector<Resource> requestedResources(const ClusterModel& model)
{
    std::set<Resource> asked;
    for (const Offering& offering : model.offerings) {
        for (const std::optional<Resources>& request : offering.requests) {
            if (!request)
                continue;
            forEachResource(*request, [&](Resource resource) {
                if ((*request)[resource] > 0)
                    asked.insert(resource);
            });
        }
    }
    std::vector<Resource> resources{Resource::Cpu, Resource::Memory};
    std::ranges::copy_if(asked, std::back_inserter(resources),
                         [](Resource each) { return each > Resource::Memory && !isSlot(each); });
    return resources;
}

Resource resourceOn(const Offering& offering, Resource resource)
{
    return resource == Resource::Cpu ? offering.room.processor : resource;
}

SchedulingTable::Standing standingOf(const Constraints& constraints, const NodeTraits& traits, const QString& zone)
{
    SchedulingTable::Standing standing{true};
    for (const Taint& taint : traits.taints)
        standing.softTaints += !taint.repels() && !tolerates(constraints.tolerations, taint) ? 1 : 0;
    for (const auto& [weight, term] : constraints.preferences)
        standing.preference += meetsNodeAffinity({.selector = term}, traits, zone) ? int(weight) : 0;
    return standing;
}

} // namespace

SchedulingTable::SchedulingTable(const ClusterModel& cluster) : model(cluster), resources(requestedResources(cluster))
{
    for (int pool = 0; pool < model.offerings.size(); ++pool)
        addPool(pool);
    for (int index = 0; index < model.workloads.size(); ++index)
        addWorkload(index);
    relations = relationsOf(model, groups);
    if (!workloads.empty()) {
        lowestPriority = std::ranges::min_element(workloads, {}, &WorkloadRow::priority)->priority;
        highestPriority = std::ranges::max_element(workloads, {}, &WorkloadRow::priority)->priority;
    }
}

void SchedulingTable::addPool(int pool)
{
    const Offering& offering = model.offerings[pool];
    const Room& room = offering.room;
    PoolRow& row = pools.emplace_back();
    for (const QString& zone : offering.traits.zones.isEmpty() ? QStringList{QString()} : offering.traits.zones) {
        row.groups.push_back(int(groups.size()));
        groups.push_back({pool, zone});
    }
    for (const Resource each : resources) {
        const Resource resource = resourceOn(offering, each);
        const qint64 most = std::max(room.highSchedulable[resource], room.allocatable[resource]);
        row.room.push_back(room.schedulable[resource]);
        // Machines of one type differ by up to a hundredth of their memory.
        row.slack.push_back(most - room.schedulable[resource] + (resource == Resource::Memory ? most / 100 : 0));
    }
    row.smallest.assign(resources.size(), unlimited);
    row.perAllocatable = {1 / std::max(1.0, double(room.allocatable[room.processor])),
                          1 / std::max(1.0, double(room.allocatable[Resource::Memory]))};
}

void SchedulingTable::addWorkload(int index)
{
    constexpr std::array<qint64, 2> kubernetesAssumes{100, 200 * mebibyte};
    const Constraints& constraints = model.workloads[index].restrictions();
    WorkloadRow& row = workloads.emplace_back();
    row.priority = constraints.priority;
    for (int pool = 0; pool < model.offerings.size(); ++pool) {
        const Offering& offering = model.offerings[pool];
        const std::optional<Resources>& asked = offering.requests[index];
        for (size_t column = 0; column < resources.size(); ++column) {
            const qint64 amount =
                m_requests.emplace_back(asked ? (*asked)[resourceOn(offering, resources[column])] : 0);
            if (asked)
                pools[pool].smallest[column] = std::min(pools[pool].smallest[column], amount);
            if (asked && amount == 0 && column <= Memory)
                row.assumed[column] = kubernetesAssumes[column];
        }
        const QStringList onlyZones = asked ? offering.restrictions.value(index).onlyZones : QStringList();
        for (const int group : pools[pool].groups) {
            const QString& zone = groups[group].zone;
            m_standings.push_back(asked && (onlyZones.isEmpty() || onlyZones.contains(zone))
                                      ? standingOf(constraints, offering.traits, zone)
                                      : Standing());
        }
        if (asked)
            row.pools.push_back(pool);
    }
}

} // namespace nodefit
