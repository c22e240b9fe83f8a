#include "core/fit/menuplacement.h"
#include "core/kube/implied.h"
#include "core/kube/matching.h"

namespace nodefit {

MenuPlacer::MenuPlacer(const Evaluation& evaluation)
    : m_evaluation(evaluation), m_all(evaluation.nodesOf(Scheduler::Kubernetes))
{
    m_byInstance.reserve(m_all.size());
    for (const int index : std::as_const(m_all)) {
        const Pool& node = evaluation.plan.nodes[index];
        m_byInstance[node.hardware.instance].append(index);
        m_byPool[node.placement.pool].append(index);
    }
}

MenuPlacement MenuPlacer::placementOf(int node) const
{
    const Pool& pool = m_evaluation.plan.nodes[node];
    const QList<int>& neighbours = neighboursOf(node);
    const bool hasInstance = !pool.hardware.instance.isEmpty();
    MenuPlacement placement;
    const auto select = [&](const QString& key) {
        placement.selector.append({key, m_evaluation.nodes[node].traits.labels[key]});
    };
    if (hasInstance)
        select(instanceLabel);
    if (pool.placement.labels.contains(pinLabel))
        select(pinLabel);
    // Pools are renamed at upgrades, so one is named only if its type alone would let users land where it matters.
    const auto matters = [&](int other) { return other != node && (!hasInstance || differs(node, other)); };
    if (const QString key = pool.poolSelector();
        !key.isEmpty() && (!hasInstance || std::ranges::any_of(neighbours, matters)))
        select(key);

    for (const int other : neighbours) {
        if (other == node || ((hasInstance || !pool.poolSelector().isEmpty()) && !differs(node, other)) ||
            !admits(node, other, placement))
            continue;
        if (const QString key = distinguishingLabel(node, other); !key.isEmpty())
            select(key);
        else if (!placement.strayPool)
            placement.strayPool = other;
        if (placement.strayPool && pool.placement.labels.isEmpty())
            break;
    }
    // The cluster may have pools that the plan does not list.
    if (placement.selector.isEmpty() && !pool.placement.labels.isEmpty()) {
        const QStringList keys = pool.placement.labels.keys();
        select(std::ranges::min(keys, {}, [](const QString& key) { return key.contains(u"kubernetes.io/"); }));
    }
    return placement;
}

QList<Toleration> MenuPlacer::tolerationsOf(const WorkloadFit& choice) const
{
    const Pool& pool = m_evaluation.plan.nodes[choice.place.node];
    const PoolResult& result = m_evaluation.nodes[choice.place.node];
    const Resources& request = choice.workload.request;
    QList<Toleration> needed;
    for (const Taint& taint : result.traits.taints) {
        if (taint.repels() &&
            (pool.placement.taints.contains(taint) || !isToleratedByRequest(taint, request, result.traits)))
            needed.append(Toleration::of(taint));
    }
    // GPU pools are mostly tainted, and only pods that ask for a GPU get the toleration by themselves.
    const bool areTaintsKnown =
        !result.traits.taints.isEmpty() || !pool.placement.hasImpliedTaints || !pool.kubelet().allocatable.isEmpty();
    if (!areTaintsKnown && result.room.schedulable[Resource::Gpus] > 0 && request[Resource::Gpus] == 0)
        needed.append(Toleration::of({result.traits.gpuResource}));
    if (needed.isEmpty())
        return {};
    QList<Toleration> all = hubUserTolerations();
    std::ranges::copy_if(needed, std::back_inserter(all),
                         [](const Toleration& each) { return !hubUserTolerations().contains(each); });
    return all;
}

const QList<int>& MenuPlacer::neighboursOf(int node) const
{
    const Pool& pool = m_evaluation.plan.nodes[node];
    if (!pool.hardware.instance.isEmpty())
        return *m_byInstance.constFind(pool.hardware.instance);
    return pool.poolSelector().isEmpty() ? m_all : *m_byPool.constFind(pool.placement.pool);
}

bool MenuPlacer::differs(int node, int other) const
{
    const auto isSpot = [&](int index) { return m_evaluation.plan.nodes[index].purchase.buy == Buy::Spot; };
    return isSpot(node) != isSpot(other) || m_evaluation.countsDiffer(node, other);
}

bool MenuPlacer::admits(int node, int other, const MenuPlacement& placement) const
{
    return std::ranges::any_of(m_evaluation.nodes[node].choices(), [&](const WorkloadFit& choice) {
        Constraints exported{.tolerations = hubUserTolerations() + tolerationsOf(choice)};
        for (const auto& [key, value] : placement.selector)
            exported.selector.append({key, Requirement::Operator::In, {value}});
        Workload workload = choice.workload;
        workload.constraints = std::make_shared<Constraints>(exported);
        return filterOn(workload, m_evaluation.nodes[other].traits).admits();
    });
}

QString MenuPlacer::distinguishingLabel(int node, int other) const
{
    const Pool& pool = m_evaluation.plan.nodes[node];
    const Labels& own = m_evaluation.nodes[node].traits.labels;
    const Labels& theirs = m_evaluation.nodes[other].traits.labels;
    QStringList keys = pool.placement.labels.keys();
    if (pool.purchase.buy != m_evaluation.plan.nodes[other].purchase.buy)
        keys.append(purchaseLabel(pool));
    const auto found = std::ranges::find_if(keys, [&](const QString& key) {
        return own.contains(key) && (!theirs.contains(key) || theirs[key] != own[key]);
    });
    return found == keys.end() ? QString() : *found;
}

} // namespace nodefit
