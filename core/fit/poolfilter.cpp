#include "core/fit/poolfilter.h"
#include "core/base/wording.h"
#include "core/kube/implied.h"
#include "core/kube/matching.h"
#include "core/nomad/feasibility.h"

namespace nodefit {

namespace {

using Kind = Obstacle::Kind;

/// Judges a workload's selector and affinity on the nodes of one zone.
class LabelMatch {
public:
    LabelMatch(const NodeTraits& traits, QString zone) : m_traits(traits), m_zone(std::move(zone)) {}

    FilterResult judge(const Constraints& constraints) const
    {
        FilterResult filtered = judge(constraints.selector, Kind::Selector, constraints.assumesLabels);
        std::optional<FilterResult> nearest;
        for (const SelectorTerm& term : constraints.affinity) {
            const FilterResult each = judge(term, Kind::Affinity, constraints.assumesLabels);
            const auto distance = [](const FilterResult& one) {
                return std::pair(one.obstacles.size(), one.unknownLabels.size());
            };
            if (!nearest || distance(each) < distance(*nearest))
                nearest = each;
        }
        if (nearest) {
            filtered.obstacles += nearest->obstacles;
            filtered.unknownLabels += nearest->unknownLabels;
        }
        return filtered;
    }

private:
    FilterResult judge(const SelectorTerm& term, Kind kind, bool assumesLabels) const
    {

        FilterResult filtered;
        for (const Requirement& requirement : term) {
            std::optional<QString> value = labelOf(m_traits, m_zone, requirement.key);
            const QString& key = currentLabelKey(requirement.key);
            if (!value && assumesLabels && key == instanceLabel)
                value = m_traits.poolName;
            const bool isUnnamed = !value && m_traits.unknownValues.contains(key);
            const bool isAssumed = !value && assumesLabels && !m_traits.statesLabels;
            const bool mayExclude = !value && m_traits.varyingLabels.contains(key) && satisfies({}, requirement);
            if (isAssumed || mayExclude || (isUnnamed && requirement.op == Requirement::Operator::NotIn)) {
                filtered.unknownLabels.append(key);
            } else if (!satisfies(isUnnamed ? std::optional(QString("?")) : value, requirement)) {
                filtered.obstacles.append({kind, requirement, value});
            }
        }
        return filtered;
    }

    const NodeTraits& m_traits;
    QString m_zone;
};

FilterResult filterByLabels(const Constraints& constraints, const NodeTraits& traits)
{
    if (constraints.selector.isEmpty() && constraints.affinity.isEmpty())
        return {};
    FilterResult best = LabelMatch(traits, traits.zones.value(0)).judge(constraints);
    QStringList zones;
    for (const QString& zone : traits.zones) {
        if (const FilterResult each = LabelMatch(traits, zone).judge(constraints); each.admits()) {
            best = each;
            zones.append(zone);
        }
    }
    if (zones.size() < traits.zones.size())
        best.onlyZones = zones;
    for (Obstacle& obstacle : best.obstacles) {
        if (traits.zones.size() > 1 && obstacle.actual == traits.zones.first())
            obstacle.actual = oneOf(traits.zones);
    }
    return best;
}

bool repels(const Taint& taint, const Workload& workload, const NodeTraits& traits)
{
    return taint.repels() && !tolerates(workload.restrictions().tolerations, taint) &&
           !isToleratedByRequest(taint, workload.request, traits);
}

/// A spread and an affinity hold only on a node that has their topology key.
void filterByTopologyKeys(FilterResult& filtered, const Constraints& constraints, const NodeTraits& traits)
{
    for (const PodRule& rule : constraints.podRules) {
        const QString& key = currentLabelKey(rule.topologyKey);
        if (!rule.isHard() || key == hostnameLabel || labelOf(traits, traits.zones.value(0), key))
            continue;
        if (traits.unknownValues.contains(key) || traits.varyingLabels.contains(key) ||
            (constraints.assumesLabels && !traits.statesLabels))
            filtered.unknownLabels.append(key);
        else if (rule.kind != PodRule::Kind::AntiAffinity)
            filtered.obstacles.append({Kind::TopologyKey, key});
    }
}

void filterByVolumes(FilterResult& filtered, const Constraints& constraints, const NodeTraits& traits)
{
    for (const auto& [wanted, pods] : constraints.volumeZones) {
        if (pods)
            continue; // It holds only some of the pods, which are resolved into a workload of their own.
        QStringList zones = filtered.onlyZones.isEmpty() ? traits.zones : filtered.onlyZones;
        zones.removeIf([&, &wanted = wanted](const QString& zone) { return !wanted.contains(zone); });
        if (traits.zones.isEmpty() && !traits.missingLabels.contains(zoneLabel))
            filtered.unknownLabels.append(zoneLabel);
        else if (zones.isEmpty())
            filtered.obstacles.append(
                {Kind::Volume, oneOf(wanted), traits.zones.isEmpty() ? Tr::tr("no zone") : oneOf(traits.zones)});
        else if (zones.size() < traits.zones.size())
            filtered.onlyZones = zones;
    }
}

FilterResult filterOnKubernetes(const Workload& workload, const NodeTraits& traits)
{
    const Constraints& constraints = workload.restrictions();
    FilterResult filtered = filterByLabels(constraints, traits);
    for (const Taint& taint : traits.taints) {
        if (repels(taint, workload, traits))
            filtered.obstacles.append({Kind::Taint, taint});
    }
    filterByTopologyKeys(filtered, constraints, traits);
    filterByVolumes(filtered, constraints, traits);
    if (const QStringList& known = constraints.architectures;
        !known.isEmpty() && !known.contains(traits.labels.value(architectureLabel)))
        filtered.obstacles.append({Kind::Architecture, oneOf(known), traits.labels.value(architectureLabel)});
    if (!constraints.diskKind.isEmpty() && traits.machine && traits.machine->diskKind() != constraints.diskKind)
        filtered.obstacles.append({Kind::DiskKind, constraints.diskKind});
    filtered.unknownLabels.removeDuplicates();
    return filtered;
}

FilterResult filterOnNomad(const Constraints& constraints, const NodeTraits& traits)
{
    const auto valueOf = [&](const QString& key) {
        return traits.labels.contains(key) ? std::optional(traits.labels[key]) : std::nullopt;
    };
    FilterResult filtered;
    if (!constraints.datacenters.isEmpty() && !constraints.datacenters.contains(u"*")) {
        const std::optional<QString> datacenter = valueOf("node.datacenter");
        if (!datacenter)
            filtered.unknownLabels.append("node.datacenter");
        else if (!isAmongDatacenters(*datacenter, constraints.datacenters))
            filtered.obstacles.append({Kind::Datacenter, constraints.datacenters.join(", "), datacenter});
    }
    if (const QString& wanted = constraints.nodePool;
        !wanted.isEmpty() && wanted != allNodePools && wanted != valueOf("node.pool"))
        filtered.obstacles.append({Kind::NodePool, wanted, valueOf("node.pool")});
    const auto firstDriver = traits.labels.lowerBound(driverAttribute);
    const bool knowsDrivers = firstDriver != traits.labels.end() && firstDriver.key().startsWith(driverAttribute);
    for (const QString& driver : constraints.drivers) {
        if (knowsDrivers && !valueOf(driverAttribute + driver))
            filtered.obstacles.append({Kind::Driver, driver});
    }
    for (const NomadConstraint& constraint : constraints.nomad) {
        if (constraint.attribute.isEmpty())
            continue;
        const QString key = targetKey(constraint);
        const std::optional<QString> value = valueOf(key);
        // A plan holds only a few of a client's attributes, and a list of clients has no meta.
        const bool isUnknown =
            key.startsWith(u"meta.") ? !traits.statesLabels
            : key.startsWith(driverAttribute) && key.count(u'.') == 2
                ? !knowsDrivers
                : key.startsWith(u"attr.") || satisfies({}, constraint) || constraint.op == u"distinct_property";
        if (!value && isUnknown && !(constraint.op == u"distinct_property" && key.contains(u"unique.")))
            filtered.unknownLabels.append(key);
        else if (!satisfies(value, constraint) && (value || !isUnknown))
            filtered.obstacles.append({Kind::Constraint, constraint, value});
    }
    return filtered;
}

} // namespace

bool isNewSpot(const Pool& pool)
{
    return pool.purchase.buy == Buy::Spot && !pool.exists();
}

NodeTraits traitsOf(const Pool& pool, const Plan& plan)
{
    NodeTraits traits{.poolName = pool.name,
                      .platform = pool.platform(),
                      .zones = pool.placement.zones,
                      .gpuResource = plan.gpuResourceOf(pool),
                      .hostPorts = pool.placement.hostPorts,
                      .statesLabels = !pool.placement.labels.isEmpty(),
                      .isNewSpot = isNewSpot(pool),
                      .machine = pool.machine()};
    if (pool.scheduler() == Scheduler::Nomad) {
        traits.labels = nomadTargets(pool);
        traits.statesLabels = pool.client().isMetaKnown;
        traits.gpuResource = nomadDevice(traits.gpuResource);
        return traits;
    }
    traits.labels = impliedLabels(pool);
    traits.labels.insert(pool.placement.labels);
    traits.taints = pool.placement.taints + impliedTaints(pool);
    traits.unknownValues = labelsOfUnknownValue(pool);
    traits.varyingLabels = pool.placement.varyingLabels;
    traits.missingLabels = pool.placement.missingLabels;
    return traits;
}

FilterResult filterOn(const Workload& workload, const NodeTraits& traits)
{
    const Constraints& constraints = workload.restrictions();
    FilterResult filtered =
        traits.platform == Platform::Nomad ? filterOnNomad(constraints, traits) : filterOnKubernetes(workload, traits);
    if (!constraints.onlyPool.isEmpty() && constraints.onlyPool != traits.poolName)
        filtered.obstacles.append({Kind::OtherPool, constraints.onlyPool});
    if (constraints.avoidsSpot && traits.isNewSpot)
        filtered.obstacles.append({Kind::Spot, QString()});
    return filtered;
}

std::optional<QString> labelOf(const NodeTraits& traits, const QString& zone, const QString& key)
{
    for (const QString& name : {key, currentLabelKey(key)}) {
        if (const auto found = traits.labels.constFind(name); found != traits.labels.cend())
            return *found;
    }
    return currentLabelKey(key) == zoneLabel && !zone.isEmpty() ? std::optional(zone) : std::nullopt;
}

bool meetsNodeAffinity(const Constraints& constraints, const NodeTraits& traits, const QString& zone)
{
    return LabelMatch(traits, zone).judge(constraints).admits();
}

bool toleratesTaints(const Workload& workload, const NodeTraits& traits)
{
    return std::ranges::none_of(traits.taints, [&](const Taint& taint) { return repels(taint, workload, traits); });
}

// Of the clouds, only GKE is known to run the ExtendedResourceToleration plug-in.
bool isToleratedByRequest(const Taint& taint, const Resources& request, const NodeTraits& traits)
{
    if (traits.platform != Platform::Gke || taint.effect != TaintEffect::NoSchedule)
        return false;
    return (taint.key == traits.gpuResource && request[Resource::Gpus] > 0) ||
           std::ranges::any_of(request.others(), [&](const auto& entry) {
               return entry.second > 0 && resourceKey(entry.first) == taint.key;
           });
}

} // namespace nodefit
