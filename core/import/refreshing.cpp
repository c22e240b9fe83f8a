#include "core/import/refreshing.h"

namespace nodefit {

Pool refreshed(Pool node, const Pool& seen)
{
    // A pool may have no node in one of its zones today.
    const QStringList zones = std::exchange(node.placement, seen.placement).zones;
    node.purchase.running = seen.purchase.running;
    node.purchase.runningByZone = seen.purchase.runningByZone;
    node.purchase.hasEphemeralDisk = seen.purchase.hasEphemeralDisk;
    node.purchase.autoscales = node.purchase.autoscales ? node.purchase.autoscales : seen.purchase.autoscales;
    node.replaces.clear();
    addZones(node, zones);
    if (node.purchase.minNodes == 0)
        node.purchase.minNodes = std::min(seen.purchase.minNodes, node.purchase.maxNodes.value_or(unlimited));
    if (seen.purchase.buy == Buy::Spot)
        node.purchase.buy = Buy::Spot;
    node.hardware.gpuResource = seen.hardware.gpuResource;
    const bool isWorseThanKnown =
        seen.daemons.source == Source::Estimated && !node.daemons.isEmpty() && node.daemons.source != Source::Estimated;
    const bool takesDaemons = !seen.daemons.isEmpty() && !isWorseThanKnown;
    if (takesDaemons) {
        overlay(node.daemons, seen.daemons);
        node.daemons.source = seen.daemons.source;
    }
    if (node.hardware.instance.isEmpty())
        node.hardware.instance = seen.hardware.instance;
    if (seen.scheduler() == Scheduler::Nomad) {
        overlay(node.hardware.advertised, seen.hardware.advertised);
        // A list of nodes gives no meta, and hardly any attributes.
        NomadClient client = node.client();
        client.meta.insert(seen.client().meta);
        client.attributes.insert(seen.client().attributes);
        node.agent = NomadClient{seen.client().reserved,
                                 seen.client().source,
                                 seen.client().datacenter,
                                 seen.client().nodeClass,
                                 client.meta,
                                 client.attributes,
                                 seen.client().coreMhz,
                                 seen.client().isMetaKnown || !client.meta.isEmpty()};
        if (!seen.placement.hostPorts.isEmpty())
            node.placement.hostPorts = seen.placement.hostPorts;
        return node;
    }
    if (seen.platform() != Platform::Kubernetes)
        node.setPlatform(seen.platform());
    for (const Resource resource : {Resource::Cpu, Resource::Memory, Resource::Gpus}) {
        if (node.size()[resource].value_or(0) < seen.kubelet().allocatable[resource].value_or(0))
            node.hardware.advertised[resource] = seen.hardware.advertised[resource];
    }
    auto& kubelet = std::get<Kubelet>(node.agent);
    for (const Resource resource : resourcesIn(kubelet.allocatable)) {
        if (resource == Resource::Gpus || !isStandard(resource))
            kubelet.allocatable[resource].reset();
    }
    overlay(kubelet.allocatable, seen.kubelet().allocatable);
    kubelet.allocatable.source = Source::Measured;
    kubelet.nodeGroup = seen.kubelet().nodeGroup;
    kubelet.os = seen.kubelet().os;
    if (takesDaemons)
        node.placement.hostPorts = seen.placement.hostPorts;
    return node;
}

Pool redefined(Pool pool, const Pool& definition, std::optional<qint64> others)
{
    pool.definition = definition.definition;
    pool.replaces.clear();
    pool.purchase.running = pool.purchase.running.value_or(0);
    if (pool.isKarpenter())
        return pool;
    Purchase& bought = pool.purchase;
    const Purchase& defined = definition.purchase;
    bought.autoscales = defined.autoscales;
    bought.bootDisk = defined.bootDisk ? defined.bootDisk : bought.bootDisk;
    // The bounds of a fixed pool are its count, which is for the proposal to change.
    if (defined.autoscales == true && bought.maxNodes != 0) {
        bought.minNodes = others ? std::max<qint64>(0, defined.minNodes - *others) : 0;
        bought.maxNodes = others ? std::max(bought.minNodes, *defined.maxNodes - *others) : bought.running;
    }
    addZones(pool, definition.placement.zones);
    return pool;
}

void addZones(Pool& pool, const QStringList& zones)
{
    QStringList& all = pool.placement.zones;
    QMap<QString, qint64>& running = pool.purchase.runningByZone;
    const qint64 nodes = pool.purchase.running.value_or(0);
    for (qsizetype index = running.isEmpty() ? 0 : all.size(); index < all.size(); ++index)
        running[all[index]] = (nodes + all.size() - 1 - index) / all.size();
    all += zones;
    all.removeDuplicates();
    all.sort();
    running.removeIf([](QMap<QString, qint64>::iterator zone) { return zone.value() == 0; });
    if (std::ranges::all_of(all,
                            [&](const QString& zone) { return running.value(zone) == running.value(all.first()); }))
        running.clear();
}

Pool relisted(Pool node, const Pool& listed)
{
    if (listed.purchase.price)
        node.purchase.price = listed.purchase.price;
    if (node.scheduler() != listed.scheduler())
        return node;
    overlay(node.hardware.advertised, listed.hardware.advertised);
    if (node.scheduler() == Scheduler::Nomad)
        return node;
    if (!node.kubelet().maxPods)
        std::get<Kubelet>(node.agent).maxPods = listed.kubelet().maxPods;
    if (!node.kubelet().reservedPods)
        std::get<Kubelet>(node.agent).reservedPods = listed.kubelet().reservedPods;
    return node;
}

} // namespace nodefit
