#include "core/planfile/fields.h"

#include "core/planfile/activitycodecs.h"
#include "core/planfile/fieldbuilder.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"

namespace nodefit {
namespace {

using enum Resource;

template <class Part, class Stored, class Value>
Field<Plan> setting(const FieldKey& key, Part Plan::* part, Stored Part::* member, const Codec<Value>& codec)
{
    return field<Plan>(key, [=](auto& plan) -> auto& { return plan.*part.*member; }, codec);
}

template <class Part>
Field<Plan> figureSetting(const FieldKey& key, Part Plan::* part, PartialResources Part::* member, Resource resource)
{
    return field<Plan>(key, into(into(part, member), amountOf(resource)), amountCodec(resource));
}

QList<Field<Plan>> catalogueFields()
{
    using Settings = CatalogueSettings;
    const auto of = [](const QString& name, auto member, const auto& codec) {
        return setting({"catalogue", name}, &Plan::catalogue, member, codec);
    };
    QList<Field<Plan>> fields{
        of("ranking", &Settings::inRanking, flagCodec()),
        of("fleet", &Settings::inFleet, flagCodec()),
        of("scheduler", &Settings::scheduler, wordCodec<Scheduler>({"Kubernetes", "Nomad"})),
        of("match", &Settings::words, textCodec()),
        of("cloud", &Settings::cloud, wordCodec<CloudWish>({"any", "AWS", "GCP", "Azure"})),
        of("family", &Settings::family, nameCodec()),
        of("architecture", &Settings::architecture, wordCodec<ArchitectureWish>({"any", "amd64", "arm64"})),
        of("gpus", &Settings::gpus, wordCodec<GpuWish>({"any", "none", "some"})),
        of("burstable", &Settings::burstable, flagCodec())};
    for (const Resource resource : {Cpu, Memory})
        fields << figureSetting({"catalogue", "min_" + resourceKey(resource)}, &Plan::catalogue, &Settings::min,
                                resource)
               << figureSetting({"catalogue", "max_" + resourceKey(resource)}, &Plan::catalogue, &Settings::max,
                                resource);
    return fields;
}

QList<Field<Plan>> reportFields()
{
    QList<Field<Plan>> fields{setting({"report", "author"}, &Plan::report, &ReportSettings::author, nameCodec()),
                              setting({"report", "notes"}, &Plan::report, &ReportSettings::notes, textCodec()),
                              setting({"report", "paper"}, &Plan::report, &ReportSettings::paper, paperCodec())};
    for (size_t part = 0; part < reportPartKeys.size(); ++part)
        fields.append(field<Plan>(
            {"report", QString::fromLatin1(reportPartKeys[part])},
            [=](auto& plan) -> auto& { return plan.report.shown[part]; }, flagCodec()));
    return fields;
}

/// A bare number is GiB in a cell, but Nomad's users think in MiB, so a large one is probably not meant.
QList<Field<Flavour>> askingAboutBareSizes(QList<Field<Flavour>> fields)
{
    for (Field<Flavour>& each : fields) {
        if (!QStringList{"memory", "disk", "secrets"}.contains(each.key.name))
            continue;
        each.write = [write = each.write](Flavour& flavour, const YamlNode& value, Notation notation) {
            if (notation.inCell && value.text.toInt() >= 100)
                throw InputError(Tr::tr("a bare number is GiB here; write %1 MiB or %1 GiB").arg(value.text.trimmed()));
            write(flavour, value, notation);
        };
    }
    return fields;
}

} // namespace

template <>
const QList<Field<Plan>>& fieldsOf()
{
    static const QList<Field<Plan>> fields =
        QList<Field<Plan>>{
            field<Plan>("name", &Plan::name, nameCodec()),
            setting("policy", &Plan::sharing, &Sharing::policy, policyCodec()),
            setting("headroom", &Plan::sharing, &Sharing::headroom, percentCodec()),
            setting({"headroom_cap", "cpu"}, &Plan::sharing, &Sharing::headroomCpuCap, cpuCodec()),
            setting({"headroom_cap", "memory"}, &Plan::sharing, &Sharing::headroomMemoryCap, bytesCodec()),
            setting("oversubscribe", &Plan::sharing, &Sharing::oversubscribe,
                    Codec<Ratio>{ValueKind::Number, parseFactor, formatFactor}),
            setting("memory_use", &Plan::sharing, &Sharing::use, useMixCodec()),
            setting("volumes_per_user", &Plan::sharing, &Sharing::volumesPerUser, amountCodec(Volumes)),
            field<Plan>("gpu_resource", &Plan::gpuResource, gpuResourceCodec()),
            setting("menu", &Plan::menu, &MenuStyle::layout, wordCodec<MenuLayout>({"by-node", "single"})),
            setting("menu_labels", &Plan::menu, &MenuStyle::labels, wordCodec<MenuLabels>({"nominal", "actual"})),
            setting("region", &Plan::pricing, &Pricing::region, regionCodec()),
            setting("discount", &Plan::pricing, &Pricing::discount, percentCodec()),
            setting("currency", &Plan::pricing, &Pricing::currency,
                    patternCodec(R"([\p{L}\p{Sc}.]{1,8})", Tr::tr("a currency such as $, € or CHF"))),
            setting({"job", "name"}, &Plan::job, &Job::name, nameCodec()),
            setting({"job", "driver"}, &Plan::job, &Job::driver, driverCodec()),
            setting({"job", "image"}, &Plan::job, &Job::image, nameCodec()),
            setting({"job", "command"}, &Plan::job, &Job::command, textCodec()),
            setting({"job", "datacenters"}, &Plan::job, &Job::datacenters, datacentersCodec()),
            setting({"job", "node_pool"}, &Plan::job, &Job::nodePool, nodePoolCodec()),
            setting({"job", "meta"}, &Plan::job, &Job::meta,
                    listCodec(patternCodec(R"([A-Za-z_]\w*)", Tr::tr("a key of letters, digits and underscores")))),
            setting({"job", "cpu_hard_limit"}, &Plan::job, &Job::cpuHardLimit, flagCodec()),
            setting({"fleet", "spare_nodes"}, &Plan::fleet, &FleetRules::spareNodes, amountCodec(Pods)),
            setting({"fleet", "survive"}, &Plan::fleet, &FleetRules::survive, wordCodec<Loss>({"node", "zone"})),
            setting({"fleet", "max_pools"}, &Plan::fleet, &FleetRules::maxPools, amountCodec(Pods)),
            setting({"fleet", "pin"}, &Plan::fleet, &FleetRules::pins, flagCodec()),
            setting({"fleet", "consolidate"}, &Plan::fleet, &FleetRules::consolidates, flagCodec()),
            setting({"fleet", "least_share"}, &Plan::fleet, &FleetRules::minShare, percentCodec()),
            setting({"autoscaler", "boot"}, &Plan::autoscaler, &Autoscaler::boot, durationCodec()),
            setting({"autoscaler", "pull"}, &Plan::autoscaler, &Autoscaler::pull, durationCodec()),
            setting({"autoscaler", "idle"}, &Plan::autoscaler, &Autoscaler::idle, durationCodec()),
            setting({"autoscaler", "min_nodes"}, &Plan::shorthands, &Shorthands::minNodes, amountCodec(Pods)),
            setting({"autoscaler", "placeholders"}, &Plan::autoscaler, &Autoscaler::placeholders, amountCodec(Pods)),
            setting({"autoscaler", "placement"}, &Plan::autoscaler, &Autoscaler::placement, scoringCodec()),
            setting({"autoscaler", "delay_after_add"}, &Plan::autoscaler, &Autoscaler::delayAfterAdd, durationCodec()),
            setting({"autoscaler", "kind"}, &Plan::autoscaler, &Autoscaler::kind,
                    wordCodec<AutoscalerKind>({"cluster-autoscaler", "Karpenter"})),
            setting({"autoscaler", "start_timeout"}, &Plan::autoscaler, &Autoscaler::startTimeout, durationCodec()),
            setting({"target", "wait"}, &Plan::target, &WaitTarget::wait, durationCodec()),
            setting({"target", "share"}, &Plan::target, &WaitTarget::share, percentCodec()),
            setting({"activity", "cull"}, &Plan::use, &SyntheticUse::cull, durationCodec()),
            setting({"activity", "pattern"}, &Plan::shorthands, &Shorthands::pattern, usePatternCodec()),
            setting({"activity", "users"}, &Plan::shorthands, &Shorthands::users, amountCodec(Pods)),
            setting({"activity", "days"}, &Plan::use, &SyntheticUse::days, amountCodec(Pods)),
            setting({"activity", "stay"}, &Plan::shorthands, &Shorthands::stay, durationCodec()),
            setting({"activity", "arrival"}, &Plan::shorthands, &Shorthands::arrival, durationCodec()),
            setting({"activity", "seed"}, &Plan::use, &SyntheticUse::seed, amountCodec(Pods)),
            setting({"activity", "start"}, &Plan::use, &SyntheticUse::start, dateCodec()),
            setting({"activity", "time_zone"}, &Plan::use, &SyntheticUse::timeZone, timeZoneCodec()),
            setting({"activity", "people"}, &Plan::use, &SyntheticUse::people, amountCodec(Pods)),
            setting({"activity", "attendance"}, &Plan::use, &SyntheticUse::attendance, attendanceCodec()),
            setting({"activity", "uncertainty"}, &Plan::use, &SyntheticUse::uncertainty, percentCodec()),
            setting({"advice", "rule"}, &Plan::advice, &AdviceRules::rule, adviceRuleCodec()),
            setting({"advice", "memory_margin"}, &Plan::advice, &AdviceRules::memoryMargin, percentCodec()),
            setting({"advice", "cpu_percentile"}, &Plan::advice, &AdviceRules::cpuPercentile, amountCodec(Pods)),
            figureSetting({"advice", "request_cpu"}, &Plan::advice, &AdviceRules::request, Cpu),
            figureSetting({"advice", "request_memory"}, &Plan::advice, &AdviceRules::request, Memory),
            setting({"advice", "keep_cache"}, &Plan::advice, &AdviceRules::keepCache, bytesCodec()),
            setting({"advice", "harm"}, &Plan::advice, &AdviceRules::harm, percentCodec()),
            setting({"backlog", "workers"}, &Plan::backlog, &Backlog::workers, amountCodec(Pods)),
            figureSetting({"backlog", "worker_memory"}, &Plan::backlog, &Backlog::worker, Memory),
            figureSetting({"backlog", "worker_cores"}, &Plan::backlog, &Backlog::worker, Cpu),
            figureSetting({"backlog", "allocated_memory"}, &Plan::backlog, &Backlog::allocated, Memory),
            figureSetting({"backlog", "allocated_cores"}, &Plan::backlog, &Backlog::allocated, Cpu),
            figureSetting({"backlog", "allocated_containers"}, &Plan::backlog, &Backlog::allocated, Pods),
            figureSetting({"backlog", "pending_memory"}, &Plan::backlog, &Backlog::pending, Memory),
            figureSetting({"backlog", "pending_cores"}, &Plan::backlog, &Backlog::pending, Cpu),
            figureSetting({"backlog", "pending_containers"}, &Plan::backlog, &Backlog::pending, Pods),
            setting({"backlog", "container_memory"}, &Plan::backlog, &Backlog::containerMemory, bytesCodec()),
            setting({"backlog", "min"}, &Plan::backlog, &Backlog::min, amountCodec(Pods)),
            setting({"backlog", "max"}, &Plan::backlog, &Backlog::max, amountCodec(Pods)),
            setting({"backlog", "preemptible"}, &Plan::backlog, &Backlog::preemptible, percentCodec()),
            setting({"backlog", "up_factor"}, &Plan::backlog, &Backlog::upFactor, fractionCodec()),
            setting({"backlog", "down_factor"}, &Plan::backlog, &Backlog::downFactor, fractionCodec()),
            setting({"backlog", "node"}, &Plan::backlog, &Backlog::node, nameCodec()),
            setting({"backlog", "preemptible_price"}, &Plan::backlog, &Backlog::preemptiblePrice,
                    Codec<Price>{ValueKind::Number, parsePrice, formatPrice}),
        } +
        catalogueFields() + reportFields();
    return fields;
}

template <>
const QList<Field<Choice>>& fieldsOf()
{
    static const QList<Field<Choice>> fields{
        field<Choice>("memory", &Choice::memory, bytesCodec()),
        field<Choice>("name", &Choice::name, nameCodec()),
        field<Choice>("key", &Choice::key,
                      patternCodec(R"([\w.-]{1,63})", Tr::tr("a key of letters, digits and . - _"))),
        field<Choice>("description", &Choice::description, textCodec()),
        field<Choice>("oversubscribe", &Choice::oversubscribe,
                      Codec<Ratio>{ValueKind::Number, parseFactor, formatFactor}),
        field<Choice>("gpus", &Choice::gpus, amountCodec(Gpus)),
        extendedField<Choice>({}, &Choice::extended, Rounding::Up),
        field<Choice>("default", &Choice::isDefault, flagCodec()),
    };
    return fields;
}

template <>
const QList<Field<Flavour>>& fieldsOf()
{
    const auto need = [](const QString& key, auto member, const auto& codec) {
        return field<Flavour>(key, into(&Flavour::constraints, member), codec);
    };
    static const QList<Field<Flavour>> fields =
        QList{field<Flavour>("name", &Flavour::name, nameCodec())}
        << askingAboutBareSizes(
               amountFields<Flavour>({}, &Flavour::request, {Mhz, Cores, Memory, Disk, Gpus}, Rounding::Up)
               << field<Flavour>("secrets", &Flavour::secrets, bytesCodec())
               << amountFields<Flavour>("beside", &Flavour::beside, {Mhz, Cores, Memory, Gpus}, Rounding::Up)
               << amountFields<Flavour>("at_least", &Flavour::atLeast, {Mhz, Memory}, Rounding::Up))
        << need("gpu_resource", &Constraints::gpuResource, gpuResourceCodec())
        << need("constraints", &Constraints::nomad, nomadConstraintsCodec())
        << need("host_ports", &Constraints::hostPorts, hostPortsCodec())
        << need("drivers", &Constraints::drivers,
                listCodec(patternCodec(R"([\w-]{1,60})", Tr::tr("a driver such as docker"))))
        << need("datacenters", &Constraints::datacenters, datacentersCodec())
        << need("node_pool", &Constraints::nodePool, nodePoolCodec())
        << need("not_modelled", &Constraints::unmodelled, listCodec(nameCodec(), u';'))
        << field<Flavour>("job", &Flavour::job, nameCodec()) << field<Flavour>("key", &Flavour::key, nameCodec())
        << field<Flavour>("runs_for", &Flavour::runsFor, durationCodec())
        << field<Flavour>("default", &Flavour::isDefault, flagCodec());
    return fields;
}

template <>
const QList<Field<Pod>>& fieldsOf()
{
    static const QList<Field<Pod>> fields =
        QList{field<Pod>("name", &Pod::name, nameCodec())}
        << amountFields<Pod>({}, &Pod::request, {Cpu, Memory, Gpus, Volumes, Disk}, Rounding::Up)
        << extendedField<Pod>({}, &Pod::request, Rounding::Up) << constraintFields<Pod>({}, &Pod::constraints)
        << field<Pod>("cpu_limit", into(&Pod::limits, amountOf(Cpu)), amountCodec(Cpu, Rounding::Up))
        << field<Pod>("memory_limit", into(&Pod::limits, amountOf(Memory)), amountCodec(Memory, Rounding::Up))
        << field<Pod>("movable", &Pod::isMovable, flagCodec()) << field<Pod>("spot", &Pod::allowsSpot, flagCodec())
        << field<Pod>("runs_for", &Pod::runsFor, durationCodec()) << field<Pod>("object", &Pod::object, nameCodec())
        << field<Pod>("owner", &Pod::owner, nameCodec())
        << field<Pod>("max_surge", &Pod::maxSurge, podsOrPercentCodec())
        << field<Pod>("max_unavailable", &Pod::maxUnavailable, podsOrPercentCodec())
        << field<Pod>("cpu_target", &Pod::cpuTarget, percentCodec())
        << field<Pod>("memory_target", &Pod::memoryTarget, percentCodec());
    return fields;
}

template <>
const QList<Field<Container>>& fieldsOf()
{
    static const QList<Field<Container>> fields = [] {
        QList all{field<Container>("name", &Container::name, namespaceCodec()),
                  field<Container>("kind", &Container::kind, wordCodec<Container::Kind>({"app", "sidecar", "init"}))};
        for (const auto& [form, member] : {std::pair("%1", &Container::request),
                                           {"%1_limit", &Container::limits},
                                           {"new_%1", &Container::newRequest}}) {
            for (const Resource resource : {Cpu, Memory})
                all.append(field<Container>(QString::fromLatin1(form).arg(resourceKey(resource)),
                                            into(member, amountOf(resource)), amountCodec(resource, Rounding::Up)));
        }
        return all;
    }();
    return fields;
}

template <>
const QList<Field<DisruptionBudget>>& fieldsOf()
{
    using Budget = DisruptionBudget;
    static const QList<Field<Budget>> fields{
        field<Budget>("name", &Budget::name, nameCodec()),
        field<Budget>("namespace", &Budget::podNamespace, namespaceCodec()),
        field<Budget>("selector", &Budget::selector, selectorCodec()),
        field<Budget>("min_available", &Budget::minAvailable, podsOrPercentCodec()),
        field<Budget>("max_unavailable", &Budget::maxUnavailable, podsOrPercentCodec())};
    return fields;
}

template <>
const QList<Field<Demand>>& fieldsOf()
{
    static const QList<Field<Demand>> fields{
        field<Demand>("shape", &Demand::shape, nameCodec()),
        field<Demand>("choice", &Demand::choice, bytesCodec()),
        field<Demand>("hub", &Demand::hub, nameCodec()),
        field<Demand>("profile", &Demand::profile, nameCodec()),
        field<Demand>("options", &Demand::options, optionsCodec()),
        field<Demand>("node", &Demand::node, nameCodec()),
        field<Demand>("count", &Demand::count, amountCodec(Pods)),
        field<Demand>("usual", &Demand::usual, amountCodec(Pods)),
        field<Demand>("min_count", &Demand::minCount, amountCodec(Pods)),
    };
    return fields;
}

template <>
const QList<Field<HubSource>>& fieldsOf()
{
    static const QList<Field<HubSource>> fields{
        field<HubSource>("name", &HubSource::name, nameCodec()),
        field<HubSource>("values", &HubSource::values, listCodec(textCodec(), u';')),
        field<HubSource>("base", &HubSource::base, listCodec(textCodec(), u';'))};
    return fields;
}

template <>
const QList<Field<HubPool>>& fieldsOf()
{
    static const QList<Field<HubPool>> fields{
        field<HubPool>("hub", &HubPool::hub, nameCodec()),
        field<HubPool>("label", &HubPool::label,
                       patternCodec(R"([\w./-]+=[\w.-]*)", Tr::tr("a label such as pool=users"))),
        field<HubPool>("node", &HubPool::node, nameCodec())};
    return fields;
}

template <>
const QList<Field<Namespace>>& fieldsOf()
{
    static const QList<Field<Namespace>> fields =
        QList{field<Namespace>("name", &Namespace::name, namespaceCodec()),
              field<Namespace>("labels", &Namespace::labels, labelsCodec())}
        << amountFields<Namespace>("quota", &Namespace::quota, {Cpu, Memory, Pods, Gpus, Disk}, Rounding::Down)
        << extendedField<Namespace>("quota", &Namespace::quota, Rounding::Down)
        << amountFields<Namespace>("limit_quota", &Namespace::limitQuota, {Cpu, Memory}, Rounding::Down);
    return fields;
}

template <>
const QList<Field<DaemonSet>>& fieldsOf()
{
    static const QList<Field<DaemonSet>> fields =
        QList{field<DaemonSet>("name", &DaemonSet::name, nameCodec())}
        << amountFields<DaemonSet>({}, &DaemonSet::request, {Cpu, Memory, Disk}, Rounding::Up)
        << constraintFields<DaemonSet>({}, &DaemonSet::constraints);
    return fields;
}

} // namespace nodefit
