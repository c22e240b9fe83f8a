#include "core/scheduler/preemption.h"

#include "core/scheduler/nodefilter.h"

namespace nodefit {
namespace {

/// As kube-scheduler does, it takes all the lower pods off and then spares each one that it can, the highest first.
std::optional<Preemption> preemptionOn(Cluster& cluster, int workload, int node)
{
    const SchedulingTable& table = cluster.table();
    const auto priorityOf = [&](const Cluster::BoundPod& pod) { return table.workloads[pod.workload].priority; };
    std::vector<Cluster::BoundPod> lower = cluster[node].pods;
    std::erase_if(lower,
                  [&](const Cluster::BoundPod& pod) { return priorityOf(pod) >= table.workloads[workload].priority; });
    if (lower.empty())
        return {};
    std::ranges::sort(lower, {}, [&](const Cluster::BoundPod& pod) { return std::pair(-priorityOf(pod), pod.id); });

    for (const Cluster::BoundPod& pod : lower)
        cluster.unbind(pod, node);
    const bool helps = NodeFilter(cluster, workload).passes(node);
    Preemption preemption{node};
    for (const Cluster::BoundPod& pod : lower) {
        cluster.bind(pod, node);
        if (helps && !NodeFilter(cluster, workload).passes(node))
            cluster.unbind(preemption.victims.emplace_back(pod), node);
    }
    qint64 sum = 0;
    for (const Cluster::BoundPod& victim : preemption.victims) {
        cluster.bind(victim, node);
        // The offset makes every victim add to the sum, also one of a negative priority.
        sum += priorityOf(victim) + (qint64(1) << 31);
    }
    if (preemption.victims.empty())
        return {};
    preemption.harm = {priorityOf(preemption.victims.front()), sum, preemption.victims.size()};
    return preemption;
}

} // namespace

std::vector<Preemption> preemptionsFor(Cluster& cluster, int workload, bool wantsAll)
{
    const SchedulingTable& table = cluster.table();
    std::vector<Preemption> all;
    if (!cluster.hasOutrankedPods() || table.workloads[workload].priority == table.lowestPriority ||
        !table.model.workloads[workload].restrictions().preempts)
        return all;
    for (int node = 0; node < cluster.places(); ++node) {
        const Cluster::Node& state = cluster[node];
        if (state.outrankedPods == 0 || !state.isReady || state.isCordoned ||
            !table.standing(workload, state.group).isAdmitted)
            continue;
        if (const std::optional<Preemption> found = preemptionOn(cluster, workload, node)) {
            all.push_back(*found);
            if (!wantsAll && found->victims.size() == 1 && std::get<0>(found->harm) == table.lowestPriority)
                break;
        }
    }
    std::ranges::stable_sort(all, {}, &Preemption::harm);
    return all;
}

} // namespace nodefit
