#include "core/fit/room.h"
#include "core/import/readers.h"
#include "core/model/labelsyntax.h"
#include "core/nomad/feasibility.h"
#include "core/units/recordnumber.h"

#include "core/base/wording.h"
namespace nodefit {
namespace {

PartialResources nomadAmounts(const YamlNode& resources)
{
    PartialResources figures;
    figures[Resource::Mhz] = positiveIn(resources[u"Cpu"][u"CpuShares"]);
    figures[Resource::Memory] = positiveIn(resources[u"Memory"][u"MemoryMB"], mebibyte);
    if (const qsizetype cores = std::max(resources[u"Cpu"][u"ReservableCpuCores"].children.size(),
                                         resources[u"Cpu"][u"ReservedCpuCores"].children.size());
        cores > 0)
        figures[Resource::Cores] = cores;
    figures[Resource::Disk] = positiveIn(resources[u"Disk"][u"DiskMB"], mebibyte);
    return figures;
}

/// As a plan names it: amd.com/gpu for Nomad's amd/gpu.
QString gpuDeviceIn(const YamlNode& devices)
{
    for (const YamlNode& device : devices.children) {
        if (device[u"Type"].text == u"gpu" && !device[u"Vendor"].text.isEmpty())
            return device[u"Vendor"].text.toLower() + ".com/gpu";
    }
    return {};
}

bool isCountedGpu(const YamlNode& device, const YamlNode& devices)
{
    const QString& vendor = device[u"Vendor"].text;
    return device[u"Type"].text == u"gpu" &&
           (vendor.isEmpty() || gpuDeviceIn(devices) == vendor.toLower() + ".com/gpu");
}

/// That of the fastest core, if cpu_total_compute or slower cores set it apart from its share of the total.
std::optional<qint64> unusualCoreMhz(const YamlNode& resources)
{
    std::optional<qint64> fastest;
    for (const YamlNode& core : resources[u"Processors"][u"Topology"][u"Cores"].children) {
        std::optional<qint64> speed;
        for (const QStringView key : {u"MaxSpeed", u"BaseSpeed", u"GuessSpeed"})
            speed = speed ? speed : positiveIn(core[key]);
        fastest = std::max(fastest, speed);
    }
    const PartialResources total = nomadAmounts(resources);
    return total[Resource::Cores] && fastest != total[Resource::Mhz].value_or(0) / *total[Resource::Cores]
               ? fastest
               : std::nullopt;
}

void readClientPlacement(Pool& host, const YamlNode& node)
{
    // Of a hundred attributes, those that jobs are constrained by and that hold for a whole pool.
    static const QRegularExpression lasting(R"(^(kernel\.name|cpu\.arch|os\.(name|version)|driver\.[\w-]+)$)");
    static const QRegularExpression ownKey(R"(^(?!connect\.)[\w.-]+$)");
    auto& client = std::get<NomadClient>(host.agent);
    host.placement.pool = node[u"NodePool"].text == defaultNodePool ? QString() : node[u"NodePool"].text;
    client.datacenter = node[u"Datacenter"].text;
    client.nodeClass = node[u"NodeClass"].text;
    client.coreMhz = unusualCoreMhz(node[u"NodeResources"]);
    client.isMetaKnown = node.find(u"Meta") != nullptr;
    for (const YamlNode& entry : node[u"Meta"].children) {
        if (entry.key.contains(ownKey) && !entry.text.contains(u';'))
            client.meta.insert(entry.key, entry.text.simplified());
    }
    for (const YamlNode& entry : node[u"Attributes"].children) {
        if (entry.key.contains(lasting))
            client.attributes.insert(entry.key, entry.text.simplified());
    }
    for (const YamlNode& driver : node[u"Drivers"].children) {
        const QString key = "driver." + driver.key;
        if (driver[u"Detected"].text != u"true" || driver[u"Healthy"].text != u"true")
            client.attributes.remove(key);
        else if (key.contains(lasting) && !client.attributes.contains(key))
            client.attributes.insert(key, driver[u"Attributes"][key].text == u"true" ? QString("true") : QString("1"));
    }
}

void readReservedPorts(Pool& host, const YamlNode& ports, Inventory& inventory)
{
    for (const QString& range : ports.text.split(u',', Qt::SkipEmptyParts)) {
        const int first = range.section(u'-', 0, 0).toUShort();
        const int last = range.section(u'-', -1).toUShort();
        if (first == 0 || host.placement.hostPorts.size() + last - first > 200) {
            inventory.addWarning(Tr::tr("The reserved ports %1 are not counted.").arg(cited(range)));
            continue;
        }
        for (int port = first; port <= last; ++port)
            host.placement.hostPorts.append(parseHostPort(QString::number(port)));
    }
}

/// Those of one vendor, since a task asks for them by its name.
qint64 healthyGpus(const YamlNode& devices)
{
    qint64 count = 0;
    for (const YamlNode& device : devices.children) {
        if (isCountedGpu(device, devices))
            count += std::ranges::count_if(device[u"Instances"].children, [](const YamlNode& instance) {
                return instance[u"Healthy"].text == u"true";
            });
    }
    return count;
}

} // namespace

bool readNomadNode(const DumpRecord& record, Inventory& inventory)
{
    const YamlNode& node = record.fields;
    if (!node.find(u"SchedulingEligibility"))
        return false;
    if (node[u"NodeResources"].isNull())
        throw InputError(
            Tr::tr(
                "this list of Nomad nodes has no sizes. Use nomad node status -json NODE for one node, or for all: %1")
                .arg(measuringCommand(Scheduler::Nomad)),
            node.line);
    Pool host{.name = node[u"Name"].text,
              .hardware = {.advertised = nomadAmounts(node[u"NodeResources"])},
              .agent = NomadClient{nomadAmounts(node[u"ReservedResources"]), Source::Measured}};
    for (const QStringView key :
         {u"platform.aws.instance-type", u"platform.gce.machine-type", u"platform.azure.vm-size"})
        host.hardware.instance += node[u"Attributes"][key].text;
    readClientPlacement(host, node);
    readReservedPorts(host, node[u"ReservedResources"][u"Networks"][u"ReservedHostPorts"], inventory);
    host.hardware.advertised[Resource::Pods] = positiveIn(node[u"NodeMaxAllocs"]);
    if (const qint64 gpus = healthyGpus(node[u"NodeResources"][u"Devices"]);
        gpus != host.size()[Resource::Gpus].value_or(0))
        host.hardware.advertised[Resource::Gpus] = gpus;
    host.hardware.gpuResource = gpuDeviceIn(node[u"NodeResources"][u"Devices"]);
    const YamlNode& devices = node[u"NodeResources"][u"Devices"];
    for (const YamlNode& device : devices.children) {
        if (!isCountedGpu(device, devices))
            inventory.addNote(Tr::tr("The devices %1 are not counted: a Nomad pool has the GPUs of one vendor only.")
                                  .arg(cited(device[u"Vendor"].text + u'/' + device[u"Type"].text)));
    }
    if (node[u"Status"].text == u"down" || node[u"SchedulingEligibility"].text == u"ineligible")
        inventory.addNote(
            Tr::tr("Some clients are down or take no work just now. They count as running all the same."));
    checkImported(host, node.line);
    inventory.hosts.insert(host.name + u' ' + node[u"ID"].text, host); // Nomad's names need not be unique.
    return true;
}

bool readNomadAllocation(const DumpRecord& record, Inventory& inventory)
{
    const YamlNode& allocation = record.fields;
    if (!allocation.find(u"NodeID") || !allocation.find(u"ClientStatus"))
        return false;
    const QString& status = allocation[u"ClientStatus"].text;
    const QString& type = (allocation.find(u"JobType") ? allocation[u"JobType"] : allocation[u"Job"][u"Type"]).text;
    if (status != u"running" && status != u"pending")
        return true;
    const YamlNode& resources = allocation[u"AllocatedResources"];
    if (resources.isNull())
        throw InputError(Tr::tr("this list of allocations has no sizes. Use: %1").arg(allocationsCommand()),
                         allocation.line);
    Resources request;
    request[Resource::Pods] = 1;
    request[Resource::Disk] = numberIn(resources[u"Shared"][u"DiskMB"], mebibyte).value_or(0);
    for (const YamlNode& task : resources[u"Tasks"].children) {
        PartialResources amounts = nomadAmounts(task);
        if (const qsizetype cores = task[u"Cpu"][u"ReservedCores"].children.size(); cores > 0) {
            amounts[Resource::Cores] = cores;
            amounts[Resource::Mhz].reset(); // It follows from the cores.
        }
        for (const YamlNode& device : task[u"Devices"].children) {
            if (device[u"Type"].text == u"gpu")
                request[Resource::Gpus] += device[u"DeviceIDs"].children.size();
        }
        request = request.plus(Resources().overriddenBy(amounts));
    }
    if (type != u"system") {
        static const QRegularExpression run("/(dispatch|periodic)-.*");
        const QString job = QString(allocation[u"JobID"].text).remove(run);
        const QString& name = allocation[u"TaskGroup"].text;
        TaskGroup& group = inventory.taskGroups[(job == name || name.isEmpty() ? job : job + u'/' + name)
                                                    .left(150)
                                                    .removeIf(isControl)
                                                    .simplified()
                                                    .leftJustified(1, u'?')];
        group.request = greaterOf(group.request, request);
        group.allocations.insert(allocation[u"ID"].text);
        return true;
    }
    DaemonPods& onNode = inventory.daemonPods[allocation[u"NodeName"].text + u' ' + allocation[u"NodeID"].text];
    onNode.daemons.insert(allocation[u"ID"].text, request);
    for (const YamlNode& port : resources[u"Shared"][u"Ports"].children) {
        // Nomad hands out the dynamic ports from 20000 to 32000.
        if (const int number = port[u"Value"].text.toUShort(); number > 0 && (number < 20000 || number > 32000))
            onNode.hostPorts.append(parseHostPort(QString::number(number)));
    }
    return true;
}

} // namespace nodefit
