#include "core/fit/workloadfit.h"
#include "core/base/wording.h"
#include "core/fit/daemonsets.h"
#include "core/kube/implied.h"
#include "core/kube/podselection.h"

namespace nodefit {

namespace {

Resource perNodeSlot(const Workload& workload)
{
    return slotResource(Tr::tr("its limit per node"), workload.id.key);
}

/// Anti-affinity to its own pods allows one in each domain, and so on each node that is in one.
std::optional<qint64> limitPerNode(const Workload& workload, const NodeTraits& traits)
{
    const auto repelsItself = [&](const PodRule& rule) {
        return rule.kind == PodRule::Kind::AntiAffinity && rule.isHard() && selects(rule, workload, workload) &&
               (labelOf(traits, traits.zones.value(0), rule.topologyKey) ||
                (traits.unknownValues + traits.varyingLabels).contains(currentLabelKey(rule.topologyKey)));
    };
    return std::ranges::any_of(workload.restrictions().podRules, repelsItself) ? 1 : workload.restrictions().perNode;
}

Resource portSlot(const QString& port)
{
    return slotResource(Tr::tr("host port %1").arg(port));
}

/// `Gpus` always means the pool's own GPUs, under whichever name they are asked for.
void nameGpusAsOn(const TemplateNode& node, Workload& workload)
{
    Resources& request = workload.request;
    const QString& wanted = workload.restrictions().gpuResource;
    if (!wanted.isEmpty() && wanted != node.traits.gpuResource && request[Resource::Gpus] > 0) {
        const qint64 gpus = std::exchange(request[Resource::Gpus], 0);
        request[extendedResource(wanted)] += gpus;
    }
    if (request.others().isEmpty())
        return;
    const Resource own = extendedResource(node.traits.gpuResource);
    if (std::as_const(request)[own] > 0) {
        const qint64 gpus = std::exchange(request[own], 0);
        request[Resource::Gpus] += gpus;
    }
}

/// The same for the node's own amounts.
void foldGpusIn(Room& room, const QString& gpuResource)
{
    const Resource own = extendedResource(gpuResource);
    if (std::as_const(room.allocatable)[own] == 0)
        return;
    for (Resources* amounts : {&room.allocatable, &room.schedulable, &room.highSchedulable, &room.available}) {
        const qint64 gpus = std::exchange((*amounts)[own], 0);
        (*amounts)[Resource::Gpus] = gpus;
    }
}

} // namespace

TemplateNode templateOf(const Pool& pool, const Plan& plan)
{
    std::optional<Pool> withSets;
    if (pool.daemons.isEmpty() && !plan.daemonSets.isEmpty())
        addDaemonSets(withSets.emplace(pool), plan.daemonSets, plan);
    const Pool& running = withSets ? *withSets : pool;
    // Spark's claims are always disks of their own, so the machine's limit on those counts.
    Sharing sharing = plan.sharing;
    if (std::ranges::any_of(plan.spark, [](const SparkApp& app) { return app.executor.volumes > 0; }) &&
        pool.menu.choices.isEmpty())
        sharing.volumesPerUser = sharing.volumesPerUser.value_or(1);
    TemplateNode result{roomOf(running, sharing), traitsOf(running, plan), plan.pricing.of(pool)};
    if (!result.room.allocatable.others().isEmpty())
        foldGpusIn(result.room, result.traits.gpuResource);
    return result;
}

WorkloadFit fitOn(const TemplateNode& node, Workload workload, const Place& place)
{
    FilterResult filtered = filterOn(workload, node.traits);
    const Constraints& constraints = workload.restrictions();
    Resources& request = workload.request;
    nameGpusAsOn(node, workload);
    if (request[Resource::Cores] > 0)
        request[Resource::Mhz] = megahertzOf(request[Resource::Cores], node.room) + workload.mhzBesideCores;
    if (limitPerNode(workload, node.traits))
        request[perNodeSlot(workload)] = 1;
    for (const QString& port : constraints.hostPorts)
        request[portSlot(port)] = 1;

    const qint64 atMost =
        filtered.admits() ? countOf(request, withSlots(node.room.highSchedulable, workload, node.traits)) : 0;
    Fit fit = fitOf(request, withSlots(node.room.schedulable, workload, node.traits), std::move(filtered));
    const qint64 count = fit.count;
    return {place, std::move(workload), std::move(fit), std::max(count, atMost),
            node.price && count > 0 ? std::optional(perHour(*node.price) / double(count)) : std::nullopt};
}

Resources withSlots(Resources room, const Workload& workload, const NodeTraits& traits)
{
    const Constraints& constraints = workload.restrictions();
    if (const std::optional<qint64> limit = limitPerNode(workload, traits))
        room[perNodeSlot(workload)] = *limit;
    for (const QString& port : constraints.hostPorts)
        room[portSlot(port)] = traits.hostPorts.contains(port) ? 0 : 1;
    return room;
}

} // namespace nodefit
