#include "core/import/readers.h"
#include "core/units/recordnumber.h"
#include <QRegularExpression>

#include "core/base/wording.h"
namespace nodefit {
namespace {

struct CloudType {
    QString name;
    std::optional<qint64> millicores;
    std::optional<qint64> bytes;
    qint64 gpus = 0;
    std::optional<qint64> volumes;
    Kubelet kubelet;
    QString gpuResource;
    bool isArm = false;
};

bool addCloudType(Inventory& inventory, Cloud cloud, const CloudType& type, int line)
{
    Pool node{type.name, {type.name}, type.kubelet};
    node.setPlatform(platformOf(cloud));
    node.hardware.advertised[Resource::Cpu] = type.millicores;
    node.hardware.advertised[Resource::Memory] = type.bytes;
    node.hardware.advertised[Resource::Volumes] = type.volumes;
    if (type.gpus > 0)
        node.hardware.advertised[Resource::Gpus] = type.gpus;
    node.hardware.gpuResource = type.gpuResource;
    if (type.isArm && !findMachine(type.name))
        node.placement.labels.insert(architectureLabel, "arm64");
    checkImported(node, line);
    inventory.addListed(node);
    return true;
}

void noteOtherDevices(Inventory& inventory)
{
    inventory.addNote(
        Tr::tr("TPUs and other accelerators are not GPUs, and were left out. Give such a pool its devices "
               "under allocatable.extended."));
}

/// Standard_E8-2s_v3 has the memory of 8 CPUs, but offers only 2.
std::optional<qint64> azureCpus(const QString& name, std::optional<qint64> millicores)
{
    static const QRegularExpression constrained(R"(^Standard_[A-Z]+\d+-(\d{1,4}))");
    const QRegularExpressionMatch match = constrained.match(name);
    return match.hasMatch() ? match.captured(1).toLongLong() * milliPerCore : millicores;
}

qint64 sumOf(const YamlNode& list, QStringView key)
{
    qint64 sum = 0;
    for (const YamlNode& item : list.children)
        sum += std::min(numberIn(item[key]).value_or(0), million);
    return sum;
}

/// The default network card's interfaces keep one address each for themselves; two pods use the host's.
std::optional<qint64> addressPodsOf(const YamlNode& network)
{
    const YamlNode card = network[u"NetworkCards"].children.value(0, network);
    const std::optional<qint64> interfaces = positiveIn(card[u"MaximumNetworkInterfaces"]);
    const std::optional<qint64> addresses = positiveIn(network[u"Ipv4AddressesPerInterface"]);
    return interfaces && addresses ? std::optional(std::min(scaled(*interfaces, *addresses - 1, 1), million) + 2)
                                   : std::nullopt;
}

const YamlNode& capabilityOf(const YamlNode& sku, QStringView name)
{
    for (const YamlNode& capability : sku[u"capabilities"].children) {
        if (capability[u"name"].text == name)
            return capability[u"value"];
    }
    return sku[name];
}

} // namespace

bool readAwsType(const DumpRecord& record, Inventory& inventory)
{
    const YamlNode& type = record.fields;
    if (!type.find(u"InstanceType") || !type.find(u"MemoryInfo"))
        return false;
    const YamlNode& gpus = type[u"GpuInfo"][u"Gpus"];
    CloudType found{type[u"InstanceType"].text, numberIn(type[u"VCpuInfo"][u"DefaultVCpus"], milliPerCore),
                    numberIn(type[u"MemoryInfo"][u"SizeInMiB"],
                             mebibyte), // A part of a GPU has a count of 0, and is offered as one.
                    std::max(sumOf(gpus, u"Count"), sumOf(gpus, u"LogicalGpuCount"))};
    const QString maker = gpus.children.value(0)[u"Manufacturer"].text;
    const bool isOtherDevice = !maker.isEmpty() && maker != u"NVIDIA" && maker != u"AMD";
    if (maker == u"AMD")
        found.gpuResource = "amd.com/gpu";
    if (isOtherDevice)
        found.gpus = 0;
    if (isOtherDevice || type.find(u"NeuronInfo") || type.find(u"InferenceAcceleratorInfo") || type.find(u"FpgaInfo") ||
        type.find(u"MediaAcceleratorInfo"))
        noteOtherDevices(inventory);
    found.isArm = type[u"ProcessorInfo"][u"SupportedArchitectures"].children.value(0).text.startsWith(u"arm64");
    if (!findMachine(found.name))
        found.kubelet.maxPods = found.kubelet.reservedPods = addressPodsOf(type[u"NetworkInfo"]);
    return addCloudType(inventory, Cloud::Aws, found, type.line);
}

bool readGcpType(const DumpRecord& record, Inventory& inventory)
{
    const YamlNode& type = record.fields;
    if (!type.find(u"guestCpus"))
        return false;
    const std::optional<qint64> disks = positiveIn(type[u"maximumPersistentDisks"]);
    YamlNode gpus = type[u"accelerators"];
    if (gpus.children.removeIf([](const YamlNode& each) {
            static const QRegularExpression tpu(R"(^(ct\d|tpu|v\d))");
            return each[u"guestAcceleratorType"].text.contains(tpu);
        }) > 0)
        noteOtherDevices(inventory);
    CloudType found{type[u"name"].text, numberIn(type[u"guestCpus"], milliPerCore),
                    numberIn(type[u"memoryMb"], mebibyte), sumOf(gpus, u"guestAcceleratorCount")};
    if (disks)
        found.volumes = *disks - 1; // One is the boot disk.
    found.isArm = type[u"architecture"].text == u"ARM64";
    return addCloudType(inventory, Cloud::Gcp, found, type.line);
}

bool readAzureType(const DumpRecord& record, Inventory& inventory)
{
    const YamlNode& type = record.fields;
    const QString& name = type[u"name"].text;
    if (type.find(u"numberOfCores")) { // az vm list-sizes, whose spelling has changed.
        const YamlNode& memory = type.find(u"memoryInMB") ? type[u"memoryInMB"] : type[u"memoryInMb"];
        if (name.startsWith(u"Standard_N") && !findMachine(name))
            inventory.addNote(Tr::tr("az vm list-sizes does not give GPUs. Import az vm list-skus for the N series."));
        return addCloudType(inventory, Cloud::Azure,
                            {name, azureCpus(name, numberIn(type[u"numberOfCores"], milliPerCore)),
                             numberIn(memory, mebibyte), 0, positiveIn(type[u"maxDataDiskCount"])},
                            type.line);
    }
    if (type[u"resourceType"].text != u"virtualMachines")
        return type.find(u"resourceType");
    // A size with constrained cores offers fewer than it has.
    const std::optional<qint64> offered = positiveIn(capabilityOf(type, u"vCPUsAvailable"), milliPerCore);
    CloudType found{name, offered ? offered : azureCpus(name, numberIn(capabilityOf(type, u"vCPUs"), milliPerCore)),
                    numberIn(capabilityOf(type, u"MemoryGB"), gibibyte),
                    numberIn(capabilityOf(type, u"GPUs")).value_or(0),
                    positiveIn(capabilityOf(type, u"MaxDataDiskCount"))};
    found.isArm = capabilityOf(type, u"CpuArchitectureType").text == u"Arm64";
    // The list does not name the maker, and counts the NP series' FPGAs as GPUs.
    static const QRegularExpression withAmdGpu(R"(^Standard_(NV\d+ah?s_v4|NG|N\w+_(MI\d+|V[67]\d\d)))");
    if (name.contains(withAmdGpu))
        found.gpuResource = "amd.com/gpu";
    if (name.startsWith(u"Standard_NP") && std::exchange(found.gpus, 0) > 0)
        noteOtherDevices(inventory);
    if (!type[u"restrictions"].children.isEmpty())
        inventory.addNote(
            Tr::tr("Azure restricts some of these sizes for your subscription, in a region or a zone. Check "
                   "the ones that you pick."));
    return addCloudType(inventory, Cloud::Azure, found, type.line);
}

} // namespace nodefit
