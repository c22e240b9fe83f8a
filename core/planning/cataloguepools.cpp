#include "core/planning/cataloguepools.h"

#include "core/kube/implied.h"
#include "core/model/edits.h"
#include "core/workloads/demand.h"

#include <set>

namespace nodefit {

Pool poolLikeThePlans(const Machine& machine, Scheduler scheduler, const Plan& plan)
{
    Pool pool = nodeOf(machine, scheduler);
    // A pool that is set apart by a taint may have daemons of its own.
    const auto isApart = [&](const Pool& own) {
        return std::ranges::any_of(own.placement.taints, [](const Taint& taint) { return taint.key != pinLabel; }) &&
               own.menu.choices.isEmpty() && (own.size()[Resource::Gpus] <= 0 || machine.gpus == 0);
    };
    const bool areAllApart = std::ranges::all_of(plan.nodes, isApart);
    std::set<QString> zones;
    for (const Pool& own : plan.nodes) {
        if (own.scheduler() != scheduler || cloudOfNode(own).value_or(machine.cloud) != machine.cloud)
            continue;
        zones.insert(own.placement.zones.begin(), own.placement.zones.end());
        for (const Resource resource : {Resource::Cpu, Resource::Mhz, Resource::Memory, Resource::Pods}) {
            if (own.daemons[resource] && (areAllApart || !isApart(own))) {
                pool.daemons[resource] = std::max(pool.daemons[resource], own.daemons[resource]);
                pool.daemons.source = Source::Estimated;
            }
        }
        if (auto* kubelet = std::get_if<Kubelet>(&pool.agent)) {
            kubelet->nodeGroup = std::max(kubelet->nodeGroup, own.kubelet().nodeGroup);
            kubelet->hostPorts += own.kubelet().hostPorts;
            kubelet->hostPorts.removeDuplicates();
            kubelet->hostPorts.sort();
        }
    }
    pool.placement.zones = {zones.begin(), zones.end()};
    return pool;
}

Pool copyOf(Pool pool, const QString& name)
{
    pool.name = name;
    // A Nomad node pool and a Karpenter NodePool take nodes of any kind, but another node group needs another name.
    if (pool.scheduler() == Scheduler::Kubernetes && pool.kubelet().nodeGroup != NodeGroupKind::Karpenter)
        pool.placement.pool.clear();
    pool.purchase = {.price = pool.purchase.price, .buy = pool.purchase.buy, .bootDisk = pool.purchase.bootDisk};
    pool.menu = {.policy = pool.menu.policy};
    return pool;
}

std::optional<Pool> retyped(const Pool& pool, const Machine& machine, const Plan& plan)
{
    const Pool like = poolLikeThePlans(machine, pool.scheduler(), {.nodes = {pool}});
    Pool copy = copyOf(pool, pool.name);
    std::tie(copy.hardware, copy.daemons, copy.placement.zones) =
        std::tie(like.hardware, like.daemons, like.placement.zones);
    copy.purchase.price.reset();
    copy.placement.labels.removeIf([](Labels::iterator label) { return !isLabelSettable(label.key()); });
    copy.placement.varyingLabels.clear();
    if (auto* kubelet = std::get_if<Kubelet>(&copy.agent)) {
        *kubelet = like.kubelet();
        if (like.platform() == pool.platform())
            std::tie(kubelet->os, kubelet->maxPods, kubelet->rule, kubelet->prefixDelegation) = std::tie(
                pool.kubelet().os, pool.kubelet().maxPods, pool.kubelet().rule, pool.kubelet().prefixDelegation);
    } else {
        std::get<NomadClient>(copy.agent).coreMhz.reset();
    }
    return plan.pricing.of(copy) ? std::optional(copy) : std::nullopt;
}

QList<const Machine*> machinesFor(const MachineFilter& filter, Scheduler scheduler)
{
    QList<const Machine*> machines = filter.matches();
    machines.removeIf([&](const Machine* machine) { return scheduler == Scheduler::Nomad && !machine->coreMhz; });
    return machines;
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
        }
    }
    return workloads;
}

void addWithLadder(Plan& plan, Pool pool)
{
    std::set<Bytes> sizes;
    for (const PlannedWorkload& workload : demandOf(plan)) {
        if (workload.nominalMemory && workload.nominalMemory <= pool.memory() && workload.scheduler == pool.scheduler())
            sizes.insert(*workload.nominalMemory);
    }
    // It doubles from the smallest that is asked for, and so needs no rung that pod slots would cut short.
    for (Bytes rung = sizes.empty() ? pool.memory() : *sizes.begin(); rung < pool.memory(); rung.value *= 2)
        sizes.insert(rung);
    if (!sizes.empty())
        sizes.insert(pool.memory());
    for (const Bytes size : sizes)
        offerChoice(pool, size);
    addNode(plan, pool);
}

} // namespace nodefit
