#include "core/import/hostgroups.h"

#include "core/import/hostlabels.h"
#include "core/import/refreshing.h"
#include "core/kube/implied.h"
#include "core/model/labelsyntax.h"
#include "core/planfile/codecs.h"
#include "core/units/decimal.h"

namespace nodefit {
namespace {

/// Machines of one type differ by a little memory, and on Nomad by a few MHz.
QString roughSize(const Pool& host)
{
    const PartialResources size = host.size();
    const QString memory = decimalText(host.memory().value, gibibyte, 0) + "gi";
    const QString gpus =
        size[Resource::Gpus].value_or(0) > 0 ? QString("-%1gpu").arg(*size[Resource::Gpus]) : QString();
    return (host.scheduler() == Scheduler::Nomad ? decimalText(*size[Resource::Mhz], 1000, 0) + "ghz-"
                                                 : decimalText(*size[Resource::Cpu], milliPerCore, 0) + "cpu-") +
           memory + gpus;
}

void lowerTo(PartialResources& figures, const PartialResources& other)
{
    for (const Resource resource : resourcesIn(other)) {
        if (other[resource])
            figures[resource] = std::min(*other[resource], figures[resource].value_or(unlimited));
    }
}

void coverHost(Pool& type, const Pool& host)
{
    keepCommonLabels(type, host);
    for (const QString& zone : host.placement.zones) {
        if (!type.placement.zones.contains(zone))
            type.placement.zones.insert(std::ranges::upper_bound(type.placement.zones, zone), zone);
    }
    // A machine that has only just booted offers no GPUs yet.
    const auto offered =
        std::pair(type.kubelet().allocatable[Resource::Gpus], host.kubelet().allocatable[Resource::Gpus]);
    lowerTo(type.hardware.advertised, host.hardware.advertised);
    if (auto* client = std::get_if<NomadClient>(&type.agent)) {
        for (const Resource resource : standardResources)
            client->reserved[resource] = std::max(client->reserved[resource], host.client().reserved[resource]);
        client->coreMhz = std::max(client->coreMhz, host.client().coreMhz);
        return;
    }
    lowerTo(std::get<Kubelet>(type.agent).allocatable, host.kubelet().allocatable);
    if (type.kubelet().allocatable[Resource::Gpus] == 0)
        std::get<Kubelet>(type.agent).allocatable[Resource::Gpus] = std::max(offered.first, offered.second);
    if (type.hardware.gpuResource.isEmpty())
        type.hardware.gpuResource = host.hardware.gpuResource;
}

/// Besides their labels, what machines must share for one count to hold on them all.
QStringList placementSignature(const Pool& host)
{
    QStringList signature{host.purchase.buy == Buy::Spot ? QString("spot") : QString(), host.client().nodeClass,
                          host.client().datacenter};
    std::ranges::transform(host.placement.taints, std::back_inserter(signature), formatTaint);
    for (const auto& [resource, amount] : host.kubelet().allocatable.others())
        signature.append(resourceKey(resource));
    signature.removeAll(QString());
    return signature;
}

/// `keys` are those of the inventory's machines of one type and pool.
QList<HostGroup> splitByPlacement(const QStringList& keys, const Inventory& inventory)
{
    QList<Pool> hosts;
    for (const QString& key : keys) {
        Pool& host = hosts.emplace_back(inventory.hosts[key]);
        if (auto* kubelet = std::get_if<Kubelet>(&host.agent); kubelet && inventory.volumeLimits.contains(key))
            kubelet->allocatable[Resource::Volumes] = inventory.volumeLimits[key];
    }
    const LabelSplit split(hosts, inventory);
    QMap<QStringList, HostGroup> groups;
    for (qsizetype index = 0; index < hosts.size(); ++index) {
        const Pool& host = hosts.at(index);
        HostGroup& group = groups[placementSignature(host) + split.signatureOf(host)];
        if (group.hosts++ == 0)
            group.type = host;
        coverHost(group.type, host);
        for (const QString& zone : host.placement.zones)
            ++group.type.purchase.runningByZone[zone];
        if (inventory.daemonPods.contains(keys[index]))
            coverDaemons(group.type, inventory.daemonPods[keys[index]]);
    }
    const QList<QStringList> signatures = groups.keys();
    for (const QStringList& signature : signatures) {
        HostGroup& group = groups[signature];
        group.type.purchase.running = group.hosts;
        // No workload asks for these nodes, so a proposal would otherwise count their removal as a saving.
        if (isControlPlane(group.type))
            group.type.purchase.minNodes = group.hosts;
        else if (inventory.hasClusterAutoscaler && !group.type.isKarpenter())
            group.type.purchase.autoscales = true;
        addZones(group.type, {});
        dropImplied(group.type, inventory);
        const auto own = std::ranges::find_if(signature, [&](const QString& part) {
            return std::ranges::any_of(signatures, [&](const QStringList& other) { return !other.contains(part); });
        });
        group.difference = own == signature.end() ? QString() : own->section(u':', 0, 0).section(u'/', -1);
    }
    return groups.values();
}

void nameGroups(QList<HostGroup>& groups)
{
    QHash<QString, int> ofInstance;
    for (const HostGroup& group : std::as_const(groups))
        ++ofInstance[group.type.hardware.instance];
    for (auto& [type, hosts, difference] : groups) {
        const QString pool = type.placement.pool.left(100);
        const bool isWhole = std::ranges::count(groups, type.placement.pool,
                                                [](const HostGroup& each) { return each.type.placement.pool; }) == 1;
        if (!pool.isEmpty() && type.scheduler() == Scheduler::Kubernetes)
            type.name =
                isWhole ? pool
                        : pool + u' ' + (type.hardware.instance.isEmpty() ? roughSize(type) : type.hardware.instance);
        else if (!type.hardware.instance.isEmpty())
            type.name = ofInstance[type.hardware.instance] == 1
                            ? type.hardware.instance
                            : type.hardware.instance + u' ' + (pool.isEmpty() ? roughSize(type) : pool);
        else if (hosts > 1)
            type.name = (pool + u' ' + roughSize(type)).trimmed();
    }
    QHash<QString, int> ofName;
    for (const HostGroup& group : std::as_const(groups))
        ++ofName[group.type.name];
    QHash<QString, int> seen;
    for (HostGroup& group : groups) {
        if (QString& name = group.type.name; ofName[name] > 1) {
            name = (name + u' ' + group.difference.left(30)).trimmed();
            if (const int number = ++seen[name]; number > 1)
                name += u' ' + QString::number(number);
        }
    }
}

} // namespace

QList<HostGroup> groupHosts(const Inventory& inventory)
{
    // Some distributions give every machine the same instance type, so the size counts too.
    QMap<QStringList, QStringList> byKind;
    for (const auto& [key, host] : inventory.hosts.asKeyValueRange())
        byKind[{platformName(host.platform()), host.hardware.instance, host.placement.pool, roughSize(host)}].append(
            key);
    QList<HostGroup> groups;
    for (const QStringList& keys : std::as_const(byKind))
        groups += splitByPlacement(keys, inventory);
    std::ranges::stable_sort(groups, {}, [](const HostGroup& group) {
        return std::pair(group.type.memory(), group.type.kubelet().allocatable[Resource::Memory]);
    });
    // A file in which no node has a zone may only have left the labels out.
    const auto hasZones = [](const HostGroup& group) { return !group.type.placement.zones.isEmpty(); };
    for (HostGroup& group : groups) {
        if (!hasZones(group) && cloudOf(group.type.platform()) && group.type.kubelet().allocatable[Resource::Memory] &&
            std::ranges::any_of(groups, hasZones))
            group.type.placement.missingLabels = {zoneLabel};
    }
    nameGroups(groups);
    return groups;
}

void coverDaemons(Pool& node, const DaemonPods& daemonPods)
{
    Resources sum;
    for (const Resources& request : daemonPods.daemons)
        sum = sum.plus(request);
    node.daemons.source = node.daemons.isEmpty() ? daemonPods.source : std::max(node.daemons.source, daemonPods.source);
    node.placement.addHostPorts(daemonPods.hostPorts);
    const Resource processor = node.scheduler() == Scheduler::Nomad ? Resource::Mhz : Resource::Cpu;
    for (const Resource resource : resourcesIn(sum)) {
        const bool isAlwaysGiven = resource == processor || resource == Resource::Memory ||
                                   (resource == Resource::Pods && daemonPods.daemons.isEmpty());
        if (isAlwaysGiven || sum[resource] > 0)
            node.daemons[resource] = std::max(sum[resource], node.daemons[resource].value_or(0));
    }
}

} // namespace nodefit
