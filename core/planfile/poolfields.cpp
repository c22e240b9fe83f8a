#include "core/planfile/fieldbuilder.h"

#include "core/base/wording.h"
namespace nodefit {
namespace {

using enum Resource;
using PoolFields = QList<Field<Pool>>;

// only() sees to it that a pool is changed through these only if it has such an agent.
constexpr struct {
    const Kubelet& operator()(const Pool& pool) const { return pool.kubelet(); }
    Kubelet& operator()(Pool& pool) const { return std::get<Kubelet>(pool.agent); }
} theKubelet;
constexpr struct {
    const NomadClient& operator()(const Pool& pool) const { return pool.client(); }
    NomadClient& operator()(Pool& pool) const { return std::get<NomadClient>(pool.agent); }
} theClient;

Field<Pool> poolField(const FieldKey& key, auto part, auto member, const auto& codec)
{
    return field<Pool>(key, into(part, member), codec);
}

InputError wrongScheduler(const FieldKey& key, Scheduler needed)
{
    return InputError((needed == Scheduler::Kubernetes
                           ? Tr::tr("%1 is for Kubernetes nodes, and this one has platform: nomad")
                           : Tr::tr("%1 is for nodes with platform: nomad"))
                          .arg(key.path()));
}

/// A pool of the other scheduler takes only the default value.
PoolFields only(Scheduler scheduler, PoolFields fields)
{
    for (Field<Pool>& each : fields) {
        each.scheduler = scheduler;
        each.write = [scheduler, own = each](Pool& pool, const YamlNode& value, Notation notation) {
            if (pool.scheduler() == scheduler) {
                own.write(pool, value, notation);
                return;
            }
            Pool other;
            other.setPlatform(scheduler == Scheduler::Nomad ? Platform::Nomad : Platform::Kubernetes);
            own.write(other, value, notation);
            if (!own.isDefault(other))
                throw wrongScheduler(own.key, scheduler);
        };
    }
    return fields;
}

Field<Pool> platformField()
{
    Field<Pool> platform = poolField("platform", theKubelet, &Kubelet::platform, platformCodec());
    platform.text = [](const Pool& pool, Notation notation) {
        return platformCodec().format(pool.platform(), notation);
    };
    platform.yaml = [text = platform.text](const Pool& pool) { return text(pool, Notation::file()); };
    platform.isDefault = [](const Pool& pool) { return pool.platform() == Platform::Kubernetes; };
    platform.write = [write = platform.write](Pool& pool, const YamlNode& value, Notation notation) {
        Pool parsed;
        write(parsed, value, notation);
        const bool changesScheduler = (parsed.platform() == Platform::Nomad) != (pool.scheduler() == Scheduler::Nomad);
        for (const Field<Pool>& other : fieldsOf<Pool>()) {
            if (changesScheduler && other.scheduler && !other.isDefault(pool))
                throw wrongScheduler(other.key, *other.scheduler);
        }
        pool.setPlatform(parsed.platform());
    };
    return platform;
}

/// A figure that is changed in a cell is no longer the measured one.
PoolFields retyping(PoolFields fields, const std::function<void(Pool&)>& markTyped)
{
    for (Field<Pool>& each : fields) {
        each.write = [=, write = each.write](Pool& pool, const YamlNode& value, Notation notation) {
            const Pool before = pool;
            write(pool, value, notation);
            if (notation.inCell && pool != before)
                markTyped(pool);
        };
    }
    return fields;
}

/// A group of figures with its `source`.
PoolFields sourced(const QString& group, auto access, const PoolFields& amounts)
{
    const auto markTyped = [=](Pool& pool) {
        const Pool blank;
        SourcedResources& changed = std::invoke(access, pool);
        changed.source = changed.isEmpty() ? std::invoke(access, blank).source : Source::Typed;
    };
    return retyping(amounts, markTyped) << poolField({group, "source"}, access, &SourcedResources::source,
                                                     sourceCodec());
}

PoolFields asClientFigures(const PoolFields& fields)
{
    return retyping(fields, [](Pool& pool) {
        if (pool.scheduler() == Scheduler::Nomad)
            theClient(pool).source = Source::Typed;
    });
}

PoolFields advertised(const QList<Resource>& resources)
{
    return asClientFigures(
        amountFields<Pool>({}, into(&Pool::hardware, &Hardware::advertised), resources, Rounding::Down));
}

PoolFields identityFields()
{
    return PoolFields{field<Pool>("name", &Pool::name, nameCodec()), platformField(),
                      poolField("instance", &Pool::hardware, &Hardware::instance,
                                patternCodec(R"([A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?)",
                                             Tr::tr("a label value such as r5.xlarge: letters, digits and . - _"))),
                      poolField("pool", &Pool::placement, &Placement::pool, nameCodec())}
           << only(Scheduler::Kubernetes,
                   {poolField("pool_label", &Pool::placement, &Placement::poolLabel, nameCodec())})
           << poolField("gpu_resource", &Pool::hardware, &Hardware::gpuResource, gpuResourceCodec());
}

PoolFields sizeFields()
{
    return advertised({Cpu}) << only(Scheduler::Nomad, advertised({Mhz, Cores})) << advertised({Memory, Gpus, Disk})
                             << only(Scheduler::Kubernetes, advertised({Volumes}));
}

PoolFields kubeletFields()
{
    const auto allocatable = into(theKubelet, &Kubelet::allocatable);
    return PoolFields{poolField("rule", theKubelet, &Kubelet::rule, ruleCodec()),
                      poolField("max_pods", theKubelet, &Kubelet::maxPods, amountCodec(Pods)),
                      poolField("reserved_pods", theKubelet, &Kubelet::reservedPods, amountCodec(Pods)),
                      poolField("prefix_delegation", theKubelet, &Kubelet::prefixDelegation, flagCodec()),
                      poolField("node_group", theKubelet, &Kubelet::nodeGroup,
                                wordCodec<NodeGroupKind>({"managed", "self-managed", "Karpenter"})),
                      poolField("os", theKubelet, &Kubelet::os,
                                wordCodec<NodeOs>(
                                    {"Linux", "Bottlerocket", "Ubuntu", "Windows", "Auto-Mode", "OpenShift", "k3s"}))}
           << sourced("allocatable", allocatable,
                      amountFields<Pool>("allocatable", allocatable, {Cpu, Memory, Pods, Gpus, Volumes, Disk},
                                         Rounding::Down)
                          << extendedField<Pool>("allocatable", allocatable, Rounding::Down));
}

PoolFields daemonFields()
{
    const auto amounts = [](const QList<Resource>& resources) {
        return amountFields<Pool>("daemons", &Pool::daemons, resources, Rounding::Up);
    };
    return sourced("daemons", &Pool::daemons,
                   only(Scheduler::Kubernetes, amounts({Cpu}))
                       << only(Scheduler::Nomad, amounts({Mhz, Cores})) << amounts({Memory, Pods, Gpus})
                       << only(Scheduler::Kubernetes, amounts({Volumes})) << amounts({Disk})
                       << only(Scheduler::Kubernetes, {extendedField<Pool>("daemons", &Pool::daemons, Rounding::Up)}))
           << poolField({"daemons", "host_ports"}, &Pool::placement, &Placement::hostPorts, hostPortsCodec());
}

PoolFields clientFields()
{
    return asClientFigures(amountFields<Pool>("reserved", into(theClient, &NomadClient::reserved),
                                              {Mhz, Cores, Memory, Disk}, Rounding::Up))
           << poolField("core_mhz", theClient, &NomadClient::coreMhz, amountCodec(Mhz))
           << poolField("source", theClient, &NomadClient::source, sourceCodec())
           << poolField("max_allocs", into(&Pool::hardware, &Hardware::advertised), amountOf(Pods), amountCodec(Pods));
}

PoolFields placementFields()
{
    return only(Scheduler::Kubernetes,
                {poolField("labels", &Pool::placement, &Placement::labels, labelsCodec()),
                 poolField("varying_labels", &Pool::placement, &Placement::varyingLabels, labelKeysCodec()),
                 poolField("missing_labels", &Pool::placement, &Placement::missingLabels, labelKeysCodec()),
                 poolField("taints", &Pool::placement, &Placement::taints, taintsCodec()),
                 poolField("implied_taints", &Pool::placement, &Placement::hasImpliedTaints, flagCodec())})
           << only(Scheduler::Nomad, {poolField("datacenter", theClient, &NomadClient::datacenter,
                                                patternCodec(R"([\p{L}\w.-]+)", Tr::tr("a datacenter such as dc1"))),
                                      poolField("class", theClient, &NomadClient::nodeClass, nameCodec()),
                                      poolField("meta", theClient, &NomadClient::meta, nomadMetaCodec()),
                                      poolField("meta_known", theClient, &NomadClient::isMetaKnown, flagCodec()),
                                      poolField("attributes", theClient, &NomadClient::attributes, nomadMetaCodec())})
           << poolField("zones", &Pool::placement, &Placement::zones, zonesCodec());
}

/// A tick could not say that the value is left to its default.
Codec<bool> yesOrNoCodec()
{
    return {.kind = ValueKind::Word,
            .parse = flagCodec().parse,
            .format =
                [](bool flag, Notation notation) {
                    return notation.inCell ? (flag ? QString("yes") : QString("no"))
                                           : flagCodec().format(flag, notation);
                },
            .words = {"yes", "no"}};
}

PoolFields purchaseFields()
{
    return {
        poolField("price", &Pool::purchase, &Purchase::price, Codec<Price>{ValueKind::Number, parsePrice, formatPrice}),
        poolField("buy", &Pool::purchase, &Purchase::buy, buyCodec()),
        poolField("boot_disk", &Pool::purchase, &Purchase::bootDisk, bytesCodec()),
        poolField("ephemeral_disk", &Pool::purchase, &Purchase::hasEphemeralDisk, flagCodec()),
        poolField("running", &Pool::purchase, &Purchase::running, amountCodec(Pods)),
        poolField("running_in", &Pool::purchase, &Purchase::runningByZone, nodesByZoneCodec()),
        poolField("autoscales", &Pool::purchase, &Purchase::autoscales, yesOrNoCodec()),
        poolField("commit", &Pool::purchase, &Purchase::commitment, amountCodec(Pods)),
        poolField("min_nodes", &Pool::purchase, &Purchase::minNodes, amountCodec(Pods)),
        poolField("max_nodes", &Pool::purchase, &Purchase::maxNodes, amountCodec(Pods))};
}

PoolFields definitionFields()
{
    const auto of = [](const QString& name, auto member, const auto& codec) {
        return poolField({"defined", name}, &Pool::definition, member, codec);
    };
    return {of("min_nodes", &Definition::minNodes, amountCodec(Pods)),
            of("max_nodes", &Definition::maxNodes, amountCodec(Pods)),
            of("per_zone", &Definition::isPerZone, flagCodec()),
            of("address", &Definition::address, nameCodec()),
            of("cpu_limit", &Definition::cpuLimit, cpuCodec()),
            of("memory_limit", &Definition::memoryLimit, bytesCodec()),
            of("consolidates", &Definition::consolidates, flagCodec()),
            field<Pool>("replaces", &Pool::replaces, nameCodec())};
}

PoolFields menuFields()
{
    return {poolField("policy", &Pool::menu, &Menu::policy, policyCodec()),
            poolField("default", &Pool::menu, &Menu::isDefault, flagCodec())};
}

} // namespace

template <>
const QList<Field<Pool>>& fieldsOf()
{
    static const PoolFields fields = identityFields()
                                     << sizeFields() << only(Scheduler::Kubernetes, kubeletFields()) << daemonFields()
                                     << only(Scheduler::Nomad, clientFields()) << placementFields() << purchaseFields()
                                     << definitionFields() << only(Scheduler::Kubernetes, menuFields());
    return fields;
}

} // namespace nodefit
