#include "core/hub/selectedpools.h"
#include "core/base/wording.h"
#include "core/fit/daemonsets.h"
#include "core/kube/implied.h"
#include "core/kube/matching.h"

namespace nodefit {

namespace {

bool passesByLabels(const FilterResult& filtered)
{
    return std::ranges::all_of(filtered.obstacles,
                               [](const Obstacle& each) { return each.kind == Obstacle::Kind::Taint; });
}

/// Those on the system or the processor single out no pool.
SelectorTerm aimingRequirements(const Workload& workload)
{
    SelectorTerm aiming;
    for (Requirement each : workload.restrictions().requirements()) {
        each.key = currentLabelKey(each.key);
        if (each.key != osLabel && each.key != architectureLabel)
            aiming.append(each);
    }
    return aiming;
}

bool isKnownToMeetAny(const NodeTraits& traits, const SelectorTerm& requirements)
{
    return std::ranges::any_of(requirements, [&](const Requirement& each) {
        const auto label = traits.labels.constFind(each.key);
        return label != traits.labels.cend() && satisfies(*label, each);
    });
}

} // namespace

TemplateNode auditedTemplate(const Pool& pool, const Plan& plan, const std::optional<DaemonSet>& prePuller)
{
    const Plan bare{.sharing = {.headroom = Ratio(), .volumesPerUser = plan.sharing.volumesPerUser},
                    .pricing = plan.pricing,
                    .gpuResource = plan.gpuResource,
                    .daemonSets = plan.daemonSets,
                    .namespaces = plan.namespaces};
    TemplateNode node = prePuller ? templateBeside(*prePuller, pool, bare) : templateOf(pool, bare);
    if (!node.traits.labels.contains(instanceLabel))
        node.traits.labels.insert(instanceLabel, pool.name);
    return node;
}

PoolSelector::PoolSelector(const Plan& plan) : m_pricing(plan.pricing)
{
    for (const Pool& pool : plan.nodes) {
        if (pool.scheduler() == Scheduler::Kubernetes)
            m_known.append({pool, auditedTemplate(pool, plan).traits});
    }
}

SelectedPools PoolSelector::poolsFor(const Workload& workload) const
{
    const SelectorTerm aiming = aimingRequirements(workload);
    QList<Pool> pools = poolsWhere([&](const Known& each) {
        return isKnownToMeetAny(each.traits, aiming) && passesByLabels(filterOn(workload, each.traits));
    });
    if (pools.isEmpty())
        pools = poolsOfTypes(workload);
    if (!pools.isEmpty() ||
        !std::ranges::all_of(workload.restrictions().requirements(), isOnAllUserNodes, &Requirement::key))
        return {pools};
    return {poolsForAnyNode(workload), true};
}

bool PoolSelector::isAdmittedToday(const Workload& workload) const
{
    return std::ranges::any_of(
        m_known, [&](const Known& each) { return each.pool.exists() && filterOn(workload, each.traits).admits(); });
}

QList<Pool> PoolSelector::poolsWhere(const std::function<bool(const Known&)>& test) const
{
    QList<Pool> pools;
    for (const Known& each : m_known) {
        if (test(each))
            pools.append(each.pool);
    }
    return pools;
}

/// The plan's pools of a type that is asked for, though their labels refuse the pod; or else the catalogue's.
QList<Pool> PoolSelector::poolsOfTypes(const Workload& workload) const
{
    const QStringList instances = instancesNamedBy(workload.restrictions());
    QList<Pool> pools = poolsWhere([&](const Known& each) {
        // It may name a pool that has no node today, and so was in no import.
        const auto wantsOtherPool = [&](const Obstacle& obstacle) {
            const auto* requirement = std::get_if<Requirement>(&obstacle.subject);
            return requirement && requirement->key == each.pool.poolSelector();
        };
        return instances.contains(each.traits.labels[instanceLabel]) &&
               std::ranges::none_of(filterOn(workload, each.traits).obstacles, wantsOtherPool);
    });
    if (!pools.isEmpty())
        return pools;
    for (const QString& instance : instances) {
        if (const Machine* machine = m_pricing.machineNamed(instance))
            pools.append(nodeOf(*machine));
    }
    return pools;
}

/// Gives every pool of the cluster that admits the pod. Of pools that are only planned it gives the only one, or the
/// only one that admits the pod, if the plan says what is allocatable there.
QList<Pool> PoolSelector::poolsForAnyNode(const Workload& workload) const
{
    if (isAdmittedToday(workload))
        return poolsWhere(
            [&](const Known& each) { return each.pool.exists() && filterOn(workload, each.traits).admits(); });
    const QList<Pool> pools =
        poolsWhere([&](const Known& each) { return m_known.size() == 1 || filterOn(workload, each.traits).admits(); });
    const bool isKnown = pools.size() == 1 &&
                         (pools.first().kubelet().allocatable[Resource::Memory] || cloudOf(pools.first().platform()));
    return isKnown ? pools : QList<Pool>();
}

QList<Pool> poolsNamed(const Plan& plan, const QString& name)
{
    QList<Pool> ofType;
    QStringList names;
    for (const Pool& pool : plan.nodes) {
        if (pool.scheduler() != Scheduler::Kubernetes)
            continue;
        if (pool.name == name)
            return {pool};
        if (pool.hardware.instance == name)
            ofType.append(pool);
        names.append(pool.name);
    }
    if (!ofType.isEmpty())
        return ofType;
    if (const Machine* machine = plan.pricing.machineNamed(name))
        return {nodeOf(*machine)};
    throw InputError(Tr::tr("neither the plan nor the catalogue has %1; the nearest is %2")
                         .arg(cited(name), cited(nearestWord(name, names << nearestMachine(name)))));
}

} // namespace nodefit
