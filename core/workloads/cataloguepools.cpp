#include "core/workloads/cataloguepools.h"

#include "core/fit/poolfilter.h"
#include "core/fit/room.h"
#include "core/kube/bootdisk.h"
#include "core/kube/implied.h"
#include "core/model/edits.h"
#include "core/spark/sparkpods.h"
#include "core/workloads/demand.h"

#include <set>

namespace nodefit {

namespace {

Pool unmeasured(Pool pool)
{
    std::get<Kubelet>(pool.agent).allocatable = Kubelet().allocatable;
    return pool;
}

/// Where a measured node has less than its cloud's rules leave, a new type loses as much. Outside a managed Kubernetes
/// no rule is known, so a larger machine loses the same share of its memory.
void reserveAs(Pool& pool, const Pool& measured)
{
    const Room real = roomOf(measured, {});
    const Room expected = roomOf(unmeasured(measured), {});
    const Room own = roomOf(unmeasured(pool), {});
    SourcedResources& allocatable = std::get<Kubelet>(pool.agent).allocatable;
    for (const Resource resource : {Resource::Cpu, Resource::Memory}) {
        qint64 more = expected.allocatable[resource] - real.allocatable[resource];
        if (more <= 0)
            continue;
        if (resource == Resource::Memory && !cloudOf(pool.platform()))
            more = std::max(more, scaled(more, own.advertised[resource], real.advertised[resource], Rounding::Up));
        const qint64 left = std::max<qint64>(0, own.allocatable[resource] - more);
        allocatable[resource] = std::min(left, std::as_const(allocatable)[resource].value_or(unlimited));
        allocatable.source = Source::Estimated;
    }
}

/// On EKS a pool that keeps to the limit of its addresses does so on another type too.
std::optional<qint64> podLimitFor(const Pool& heir, const Pool& old)
{
    const std::optional<qint64> measured = old.kubelet().allocatable[Resource::Pods];
    const qint64 usual = roomOf(unmeasured(old), {}).allocatable[Resource::Pods];
    if (old.kubelet().maxPods || !measured || *measured == usual)
        return old.kubelet().maxPods;
    return old.platform() == Platform::Eks && *measured < usual
               ? std::min(*measured, roomOf(heir, {}).allocatable[Resource::Pods])
               : measured;
}

} // namespace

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
            if (own.kubelet().os >= NodeOs::AutoMode) {
                kubelet->os = own.kubelet().os;
                kubelet->platform = own.platform();
            }
        }
        pool.placement.addHostPorts(own.placement.hostPorts);
    }
    pool.placement.zones = {zones.begin(), zones.end()};
    for (const Pool& own : plan.nodes) {
        if (scheduler != Scheduler::Kubernetes || !own.isMeasured() || cloudOfNode(own) != machine.cloud)
            continue;
        pool.setPlatform(own.platform());
        reserveAs(pool, own);
    }
    suitToSpark(pool, plan);
    return pool;
}

void suitToSpark(Pool& pool, const Plan& plan)
{
    if (pool.scheduler() != Scheduler::Kubernetes || plan.spark.isEmpty())
        return;
    const Room room = roomOf(pool, plan.sharing);
    qint64 scratch = 0;
    for (const SparkApp& app : plan.spark) {
        for (const SparkPart part : {SparkPart::Driver, SparkPart::Executor}) {
            for (const Requirement& wanted : roleOf(app, part).constraints.selector) {
                if (wanted.isEquality() && wanted.key != pinLabel && isLabelSettable(wanted.key))
                    pool.placement.labels.insert(wanted.key, wanted.values.first());
            }
        }
        Resources executor = workloadOf(app, SparkPart::Executor).request;
        const qint64 disk = std::exchange(executor[Resource::Disk], 0);
        scratch = std::max(scratch, scaled(disk, countOf(executor, room.schedulable), 1) +
                                        app.driver.disk.value_or(Bytes()).value);
    }
    if (scratch > room.schedulable[Resource::Disk])
        pool.purchase.bootDisk = bootDiskHolding(Bytes(scratch + room.daemons[Resource::Disk]), pool.platform());
}

Pool copyOf(Pool pool, const QString& name)
{
    pool.name = name;
    // A Nomad node pool and a Karpenter NodePool take nodes of any kind, but another node group needs another name.
    if (pool.scheduler() == Scheduler::Kubernetes && pool.kubelet().nodeGroup != NodeGroupKind::Karpenter)
        pool.placement.pool.clear();
    pool.purchase = {.price = pool.purchase.price,
                     .buy = pool.purchase.buy,
                     .bootDisk = pool.purchase.bootDisk,
                     .hasEphemeralDisk = pool.purchase.hasEphemeralDisk,
                     .autoscales = pool.purchase.autoscales};
    pool.definition = {};
    pool.replaces.clear();
    pool.menu = {.policy = pool.menu.policy};
    return pool;
}

Pool asType(const Pool& pool, const Machine& machine)
{
    const Pool like = poolLikeThePlans(machine, pool.scheduler(), {.nodes = {pool}});
    Pool copy = copyOf(pool, pool.name);
    std::tie(copy.hardware, copy.daemons, copy.placement.zones) =
        std::tie(like.hardware, like.daemons, like.placement.zones);
    copy.purchase.price.reset();
    copy.placement.labels.removeIf(
        [](Labels::iterator label) { return !isLabelSettable(label.key()) || label.key().endsWith(u"/accelerator"); });
    // An ephemeral boot disk must fit on the local one, which on Azure has at least 37.5 GiB for each CPU.
    copy.purchase.hasEphemeralDisk &=
        machine.hasLocalDisk() && Bytes{(machine.cpu.value * 75 << 30) / 2000} >= bootDiskOf(pool);
    copy.placement.varyingLabels.clear();
    if (auto* kubelet = std::get_if<Kubelet>(&copy.agent)) {
        *kubelet = like.kubelet();
        if (like.platform() == pool.platform()) {
            std::tie(kubelet->os, kubelet->rule, kubelet->prefixDelegation) =
                std::tie(pool.kubelet().os, pool.kubelet().rule, pool.kubelet().prefixDelegation);
            kubelet->maxPods = podLimitFor(copy, pool);
            if (pool.exists() && bootDiskOf(pool) != bootDiskOf(copy))
                copy.purchase.bootDisk = bootDiskOf(pool);
        }
    } else {
        std::get<NomadClient>(copy.agent).coreMhz.reset();
    }
    return copy;
}

std::optional<Pool> retyped(const Pool& pool, const Machine& machine, const Plan& plan)
{
    const Pool copy = asType(pool, machine);
    return plan.pricing.of(copy) ? std::optional(copy) : std::nullopt;
}

Plan withReplacement(Plan plan, int position, Pool heir)
{
    const bool autoscales = plan.autoscales(plan.nodes[position]);
    Pool& old = plan.nodes[position];
    const bool isNamed = old.exists() && old.name != old.hardware.instance;
    const QString ending =
        heir.hardware.instance == old.hardware.instance ? buyName(heir.purchase.buy) : heir.machine()->family.toLower();
    heir.name = freeName(plan, isNamed ? old.nameInCluster() + u'-' + ending : heir.hardware.instance);
    heir.menu = std::exchange(old.menu, {.policy = old.menu.policy});
    heir.replaces = old.exists() ? old.name : std::exchange(old.replaces, {});
    if (old.exists()) {
        heir.purchase.autoscales = old.purchase.autoscales = autoscales;
        old.definition.maxNodes = old.definition.maxNodes ? old.definition.maxNodes : old.purchase.maxNodes;
    }
    const auto scaledNodes = [&](qint64 nodes) {
        return scaled(nodes, old.memory().value, heir.memory().value, Rounding::Up);
    };
    heir.purchase.minNodes = scaledNodes(std::exchange(old.purchase.minNodes, 0));
    if (const std::optional<qint64> most = std::exchange(old.purchase.maxNodes, 0))
        heir.purchase.maxNodes = scaledNodes(*most);
    forEachDemand(plan, [&](Demand& demand) { demand.node = demand.node == old.name ? heir.name : demand.node; });
    for (WarmUp& warmUp : plan.warmUp) {
        if (warmUp.node == old.name)
            std::tie(warmUp.node, warmUp.nodes) = std::pair(heir.name, scaledNodes(warmUp.nodes));
    }
    plan.nodes.insert(position + 1, heir);
    return plan;
}

QList<const Machine*> machinesFor(const MachineFilter& filter, Scheduler scheduler)
{
    QList<const Machine*> machines = filter.matches();
    machines.removeIf([&](const Machine* machine) { return scheduler == Scheduler::Nomad && !machine->coreMhz; });
    return machines;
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
