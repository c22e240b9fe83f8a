#include "core/base/wording.h"
#include "core/catalogue/machinefilter.h"
#include "core/formats/yamltree.h"
#include "core/import/readers.h"
#include "core/kube/matching.h"
#include "core/kube/quantity.h"
#include "core/model/constraintobjects.h"
#include "core/model/labelsyntax.h"
#include "core/planfile/placementcodecs.h"
#include "core/units/recordnumber.h"

// These files may hold secrets, so only the fields that are named here are kept, or cited in a message.

namespace nodefit {

namespace {

/// Terraform gives each block as a list of one.
YamlNode blockOf(const YamlNode& parent, QStringView key)
{
    return parent[key].kind == YamlNode::Kind::List ? parent[key].children.value(0) : parent[key];
}

QStringList textsOf(const YamlNode& list)
{
    QStringList texts;
    std::ranges::transform(list.children, std::back_inserter(texts), &YamlNode::text);
    return texts;
}

std::optional<qint64> nodeCountIn(const YamlNode& field)
{
    const std::optional<qint64> nodes = numberIn(field);
    if (nodes > million)
        throw InputError(Tr::tr("%1 is more than %2 nodes").arg(field.key).arg(million), field.line);
    return nodes;
}

/// The clouds write NO_SCHEDULE, Azure writes a taint as one text, and eksctl also takes a map.
QList<Taint> taintsIn(const YamlNode& list)
{
    QList<Taint> taints;
    for (const YamlNode& each : list.children) {
        static const QHash<QString, QString> effects{
            {"NO_SCHEDULE", "NoSchedule"}, {"PREFER_NO_SCHEDULE", "PreferNoSchedule"}, {"NO_EXECUTE", "NoExecute"}};
        const QString& effect = each[u"effect"].text;
        const QString text = each.kind == YamlNode::Kind::Map
                                 ? each[u"key"].text + u'=' + each[u"value"].text + u':' + effects.value(effect, effect)
                             : each.key.isEmpty() ? each.text
                                                  : each.key + u'=' + each.text;
        taints.append(onLine(each.line, [&] { return parseTaint(QString(text).replace("=:", ":")); }));
    }
    return taints;
}

struct PoolFields {
    Platform platform;
    YamlNode name;
    QString instance;
    YamlNode labels;
    YamlNode taints;
    QStringList zones;
    bool isSpot = false;
    YamlNode maxPods;
    YamlNode diskGibibytes;
};

Pool poolOf(const PoolFields& fields)
{
    Pool pool{parseScalar(fields.name, [](const QString& text) { return nameCodec().parse(text, {}); }),
              {fields.instance},
              Kubelet{.platform = fields.platform, .maxPods = positiveIn(fields.maxPods)}};
    if (pool.name.isEmpty())
        throw InputError(Tr::tr("this pool has no name"), fields.name.line);
    pool.placement = {
        .pool = pool.name, .labels = labelsIn(fields.labels), .taints = taintsIn(fields.taints), .zones = fields.zones};
    pool.purchase.buy = fields.isSpot ? Buy::Spot : Buy::OnDemand;
    if (const std::optional<qint64> size = positiveIn(fields.diskGibibytes, gibibyte))
        pool.purchase.bootDisk = Bytes(*size);
    return pool;
}

/// Without a maximum above its minimum, it is fixed at `count`.
Pool bounded(Pool pool, std::optional<qint64> min, std::optional<qint64> max, std::optional<qint64> count)
{
    const bool autoscales = max > min.value_or(0);
    pool.purchase.autoscales = autoscales;
    pool.purchase.running = count.value_or(min.value_or(0));
    pool.definition.minNodes = autoscales ? min.value_or(0) : *pool.purchase.running;
    pool.definition.maxNodes = autoscales ? max : pool.purchase.running;
    if (autoscales)
        std::tie(pool.purchase.minNodes, pool.purchase.maxNodes) = std::pair(min.value_or(0), max);
    return pool;
}

/// For a NodePool without nodes, the cheapest type of at least 4 CPUs that its requirements allow stands in.
QString typeAllowedBy(const SelectorTerm& requirements)
{
    const Machine* best = nullptr;
    const auto cost = [](const Machine* machine) {
        return std::tuple(machine->architecture != u"amd64",
                          machine->cpu.value < 4 * milliPerCore || machine->isBurstable(),
                          machine->price.value_or(Price(unlimited)));
    };
    for (const Machine* machine : MachineFilter{.cloud = Cloud::Aws}.matches()) {
        const QString prefix = "karpenter.k8s.aws/instance-";
        const Labels labels{{instanceLabel, machine->name},
                            {architectureLabel, machine->architecture},
                            {prefix + "family", machine->family},
                            {prefix + "category", machine->family.section(QRegularExpression("\\d"), 0, 0)},
                            {prefix + "generation", QString::number(machine->generation())},
                            {prefix + "size", machine->name.section(u'.', 1)},
                            {prefix + "cpu", QString::number(machine->cpu.value / milliPerCore)},
                            {prefix + "memory", QString::number(machine->memory.value / mebibyte)}};
        const bool isAllowed = std::ranges::all_of(requirements, [&](const Requirement& each) {
            return !labels.contains(each.key) || satisfies(labels[each.key], each);
        });
        if (isAllowed && (!best || cost(machine) < cost(best)))
            best = machine;
    }
    return best ? best->name : QString();
}

/// The keys are in Terraform's spelling, or in that of the cloud's own command.
class Spelling {
public:
    explicit Spelling(bool isTerraform) : m_isTerraform(isTerraform) {}

    YamlNode operator()(const YamlNode& parent, const QString& key) const
    {
        QStringList words = key.split(u'_');
        for (qsizetype index = 1; index < words.size(); ++index)
            words[index][0] = words[index][0].toUpper();
        return parent[m_isTerraform ? key : words.join(QString())];
    }
    /// For the few that differ in more than their case.
    YamlNode operator()(const YamlNode& parent, QStringView inTerraform, QStringView inCommand) const
    {
        return parent[m_isTerraform ? inTerraform : inCommand];
    }

private:
    bool m_isTerraform;
};

Pool gkePool(const YamlNode& fields, bool isTerraform)
{
    const Spelling at(isTerraform);
    const YamlNode config = isTerraform ? blockOf(fields, u"node_config") : fields[u"config"];
    const YamlNode scaling = blockOf(fields, u"autoscaling");
    const YamlNode disk = at(config, "disk_size_gb");
    Pool pool = poolOf({Platform::Gke, fields[u"name"], at(config, "machine_type").text, config[u"labels"],
                        at(config, u"taint", u"taints"), textsOf(at(fields, u"node_locations", u"locations")),
                        config[u"spot"].text == u"true" || config[u"preemptible"].text == u"true",
                        at(isTerraform ? fields : fields[u"maxPodsConstraint"], "max_pods_per_node"),
                        disk.isNull() ? blockOf(config, u"boot_disk")[u"size_gb"] : disk});
    if (const YamlNode gpu = at(config, u"guest_accelerator", u"accelerators").children.value(0); !gpu.isNull()) {
        pool.hardware.advertised[Resource::Gpus] = positiveIn(at(gpu, u"count", u"acceleratorCount"));
        pool.placement.labels.insert("cloud.google.com/gke-accelerator", at(gpu, u"type", u"acceleratorType").text);
    }
    // The pair of bounds that is not in use is missing, or has zeros.
    const bool isInAll = nodeCountIn(at(scaling, "total_max_node_count")) > 0;
    const qint64 zones = std::max<qsizetype>(1, pool.placement.zones.size());
    const auto bound = [&](const QString& key) {
        return nodeCountIn(at(scaling, isInAll ? "total_" + key : key)).value_or(0) * (isInAll ? 1 : zones);
    };
    const bool isOn = bound("max_node_count") > 0 && scaling[u"enabled"].text != u"false";
    const qint64 count = nodeCountIn(at(fields, u"node_count", u"initialNodeCount")).value_or(0) * zones;
    pool = isOn ? bounded(pool, bound("min_node_count"), bound("max_node_count"),
                          isTerraform ? std::optional(count) : std::nullopt)
                : bounded(pool, {}, {}, count);
    pool.definition.isPerZone = !isInAll;
    return pool;
}

Pool eksPool(const YamlNode& fields, bool isTerraform)
{
    const Spelling at(isTerraform);
    const YamlNode scaling = isTerraform ? blockOf(fields, u"scaling_config") : fields[u"scalingConfig"];
    Pool pool = poolOf({Platform::Eks,
                        at(fields, u"node_group_name", u"nodegroupName"),
                        textsOf(at(fields, "instance_types")).value(0),
                        fields[u"labels"],
                        at(fields, u"taint", u"taints"),
                        {},
                        at(fields, "capacity_type").text == u"SPOT",
                        {},
                        at(fields, "disk_size")});
    const QString image = at(fields, "ami_type").text;
    std::get<Kubelet>(pool.agent).os = image.startsWith(u"WINDOWS")        ? NodeOs::Windows
                                       : image.startsWith(u"BOTTLEROCKET") ? NodeOs::Bottlerocket
                                                                           : NodeOs::Linux;
    return bounded(pool, nodeCountIn(at(scaling, "min_size")), nodeCountIn(at(scaling, "max_size")),
                   nodeCountIn(at(scaling, "desired_size")));
}

/// Its zones are bare numbers until the region is known.
Pool aksPool(const YamlNode& fields, bool isTerraform)
{
    const Spelling at(isTerraform);
    Pool pool = poolOf({Platform::Aks, fields[u"name"], at(fields, "vm_size").text, at(fields, "node_labels"),
                        at(fields, "node_taints"), textsOf(at(fields, u"zones", u"availabilityZones")),
                        at(fields, u"priority", u"scaleSetPriority").text == u"Spot", at(fields, "max_pods"),
                        at(fields, "os_disk_size_gb")});
    pool.purchase.hasEphemeralDisk = at(fields, "os_disk_type").text == u"Ephemeral";
    std::get<Kubelet>(pool.agent).os = at(fields, "os_type").text == u"Windows" ? NodeOs::Windows : NodeOs::Linux;
    if (fields[u"mode"].text == u"System" || (isTerraform && !fields.find(u"mode")))
        pool.placement.labels.insert("kubernetes.azure.com/mode", "system");
    const bool isOn =
        at(fields, "enable_auto_scaling").text == u"true" || fields[u"auto_scaling_enabled"].text == u"true";
    const std::optional<qint64> count = nodeCountIn(at(fields, u"node_count", u"count"));
    return isOn ? bounded(pool, nodeCountIn(at(fields, "min_count")), nodeCountIn(at(fields, "max_count")), count)
                : bounded(pool, {}, {}, count);
}

QString addressOf(const YamlNode& resource, const QString& module)
{
    const YamlNode& index = resource[u"index"];
    const QString own =
        resource[u"type"].text + u'.' + resource[u"name"].text +
        (index.isNull() ? QString() : (index.quoted ? QString("[\"%1\"]") : QString("[%1]")).arg(index.text));
    return resource.find(u"address") ? resource[u"address"].text : module.isEmpty() ? own : module + u'.' + own;
}

void addTerraformPools(const YamlNode& module, QList<Pool>& pools)
{
    for (const YamlNode& resource : module[u"resources"].children) {
        const QString type = resource[u"mode"].text == u"data" ? QString() : resource[u"type"].text;
        const YamlNode& values = resource[u"values"];
        if (type == u"google_container_node_pool")
            pools.append(gkePool(values, true));
        else if (type == u"aws_eks_node_group" && values.find(u"node_group_name"))
            pools.append(eksPool(values, true));
        else if (type == u"azurerm_kubernetes_cluster_node_pool" || type == u"azurerm_kubernetes_cluster")
            pools.append(
                aksPool(values.find(u"default_node_pool") ? blockOf(values, u"default_node_pool") : values, true));
        else
            continue;
        pools.last().definition.address =
            onLine(resource.line, [&] { return nameCodec().parse(addressOf(resource, module[u"address"].text), {}); });
    }
    for (const YamlNode& child : module[u"child_modules"].children)
        addTerraformPools(child, pools);
}

} // namespace

Pool eksctlPool(const YamlNode& group, const YamlNode& config, bool isManaged)
{
    const YamlNode& mix = group[u"instancesDistribution"];
    const QStringList types = textsOf(group[u"instanceTypes"]) + textsOf(mix[u"instanceTypes"]);
    const QStringList zones = textsOf(group[u"availabilityZones"]);
    Pool pool = poolOf({Platform::Eks, group[u"name"],
                        types.value(0, group.find(u"instanceType") ? group[u"instanceType"].text : QString("m5.large")),
                        group[u"labels"], group[u"taints"],
                        zones.isEmpty() && !group.find(u"subnets") ? textsOf(config[u"availabilityZones"]) : zones,
                        group[u"spot"].text == u"true" || mix[u"onDemandPercentageAboveBaseCapacity"].text == u'0',
                        group[u"maxPodsPerNode"], group[u"volumeSize"]});
    if (const QString& region = config[u"metadata"][u"region"].text; pool.region().isEmpty() && !region.isEmpty())
        pool.placement.labels.insert(regionLabel, region);
    auto& kubelet = std::get<Kubelet>(pool.agent);
    const QString& family = group[u"amiFamily"].text;
    kubelet.os = family.startsWith(u"Windows") ? NodeOs::Windows
                 : family == u"Bottlerocket"   ? NodeOs::Bottlerocket
                                               : NodeOs::Linux;
    if (!isManaged)
        std::tie(kubelet.nodeGroup, pool.placement.poolLabel) =
            std::pair(NodeGroupKind::SelfManaged, QString("alpha.eksctl.io/nodegroup-name"));
    // eksctl fills in each of the three from the others, and takes two nodes if none is given.
    const std::optional<qint64> min = nodeCountIn(group[u"minSize"]);
    const qint64 count = nodeCountIn(group[u"desiredCapacity"]).value_or(min.value_or(2));
    return bounded(pool, min.value_or(count), nodeCountIn(group[u"maxSize"]).value_or(count), count);
}

Pool karpenterPool(const YamlNode& object)
{
    const YamlNode& spec = object[u"spec"];
    SelectorTerm requirements;
    for (const YamlNode& each : spec[u"template"][u"spec"][u"requirements"].children) {
        if (const QString& op = each[u"operator"].text; op != u"Gte" && op != u"Lte")
            requirements.append(
                {each[u"key"].text, onLine(each.line, [&] { return parseOperator(op); }), textsOf(each[u"values"])});
    }
    const auto valuesOf = [&](const QString& key) {
        const auto found = std::ranges::find_if(requirements, [&](const Requirement& each) {
            return each.key == key && each.op == Requirement::Operator::In;
        });
        return found == requirements.end() ? QStringList() : found->values;
    };
    Pool pool = poolOf({Platform::Eks, object[u"metadata"][u"name"], typeAllowedBy(requirements),
                        spec[u"template"][u"metadata"][u"labels"], spec[u"template"][u"spec"][u"taints"],
                        valuesOf(zoneLabel), valuesOf("karpenter.sh/capacity-type").contains(u"spot")});
    std::get<Kubelet>(pool.agent).nodeGroup = NodeGroupKind::Karpenter;
    if (spec[u"template"][u"spec"][u"nodeClassRef"][u"group"].text == u"eks.amazonaws.com")
        std::get<Kubelet>(pool.agent).os = NodeOs::AutoMode;
    pool.purchase.running = 0;
    if (const std::optional<qint64> limit =
            kubernetesAmounts(mapWith("cpu", spec[u"limits"][u"cpu"]), Rounding::Down)[Resource::Cpu])
        pool.definition.cpuLimit = Millicores(*limit);
    if (const std::optional<qint64> limit =
            kubernetesAmounts(mapWith("memory", spec[u"limits"][u"memory"]), Rounding::Down)[Resource::Memory])
        pool.definition.memoryLimit = Bytes(*limit);
    pool.definition.consolidates = spec[u"disruption"][u"consolidationPolicy"].text != u"WhenEmpty" &&
                                   spec[u"disruption"][u"consolidateAfter"].text != u"Never";
    return pool;
}

bool readPoolDefinitions(const DumpRecord& record, Inventory& inventory)
{
    const YamlNode& fields = record.fields;
    const QString& kind = fields[u"kind"].text;
    const QString group = fields[u"apiVersion"].text.section(u'/', 0, 0);
    QList<Pool> pools;
    if (kind == u"ClusterConfig" && group == u"eksctl.io") {
        for (const QStringView list : {u"managedNodeGroups", u"nodeGroups"}) {
            for (const YamlNode& each : fields[list].children)
                pools.append(eksctlPool(each, fields, list != u"nodeGroups"));
        }
    } else if (kind == u"NodePool" && group == u"karpenter.sh") {
        pools.append(karpenterPool(fields));
    } else if (fields.find(u"format_version") && (fields.find(u"values") || fields.find(u"planned_values"))) {
        addTerraformPools((fields.find(u"values") ? fields[u"values"] : fields[u"planned_values"])[u"root_module"],
                          pools);
    } else if (fields[u"config"].find(u"machineType")) {
        pools.append(gkePool(fields, false));
    } else if (fields[u"nodegroup"].find(u"nodegroupName")) {
        pools.append(eksPool(fields[u"nodegroup"], false));
    } else if (fields.find(u"vmSize") && fields.find(u"osType")) {
        pools.append(aksPool(fields, false));
    } else {
        return kind == u"EC2NodeClass";
    }
    if (pools.isEmpty())
        inventory.addNote(Tr::tr("A file of eksctl or Terraform has no node pool."));
    for (const Pool& pool : std::as_const(pools)) {
        if (const QString other = inventory.definitions.value(pool.name).definition.address;
            !other.isEmpty() && !pool.definition.address.isEmpty() && other != pool.definition.address)
            throw InputError(Tr::tr("%1 and %2 both define a pool named %3. Give the state of one cluster")
                                 .arg(other, pool.definition.address, cited(pool.name)),
                             fields.line);
        inventory.definitions.insert(pool.name, pool);
    }
    if (inventory.definitions.size() > maxNodeTypes)
        throw InputError(Tr::tr("more than %1 pools").arg(maxNodeTypes), fields.line);
    return true;
}

} // namespace nodefit
