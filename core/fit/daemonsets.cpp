#include "core/fit/daemonsets.h"

#include "core/fit/poolfilter.h"
#include "core/kube/estimate.h"
#include "core/kube/podselection.h"

namespace nodefit {

Workload workloadOf(const DaemonSet& set, const Plan& plan)
{
    Constraints constraints = set.constraints;
    if (const auto own = std::ranges::find(plan.namespaces, namespaceOf(constraints), &Namespace::name);
        own != plan.namespaces.end())
        constraints.namespaceLabels = own->labels;
    Resources request;
    request[Resource::Pods] = 1;
    // The slash keeps its key apart from that of a pod with the same name.
    return {.id = {WorkloadKind::Pod, "DaemonSet//" + set.name},
            .label = set.name,
            .request = request.overriddenBy(set.request),
            .constraints = std::make_shared<Constraints>(constraints)};
}

TemplateNode templateBeside(const DaemonSet& prePuller, Pool pool, const Plan& plan)
{
    TemplateNode plain = templateOf(pool, plan);
    // The daemons that are assumed on a cloud leave a pod slot for it, but none of what it may request.
    const bool isCovered = plain.room.daemons[Resource::Pods] > 0 &&
                           prePuller.request[Resource::Cpu].value_or(0) == 0 &&
                           prePuller.request[Resource::Memory].value_or(0) == 0;
    if (isCovered || !pool.daemons.isEmpty() || !plan.daemonSets.isEmpty())
        return plain;
    addDaemonSets(pool, {prePuller}, plan);
    return templateOf(pool, plan);
}

void addDaemonSets(Pool& pool, const QList<DaemonSet>& sets, const Plan& plan)
{
    if (pool.scheduler() != Scheduler::Kubernetes)
        return;
    const NodeTraits traits = traitsOf(pool, plan);
    for (const DaemonSet& set : sets) {
        const Workload workload = workloadOf(set, plan);
        if (!filterOn(workload, traits).admits())
            continue;
        if (pool.daemons.isEmpty() && cloudOf(pool.platform()))
            pool.daemons.source = Source::Estimated;
        const Resources sum = usualDaemons(pool.platform()).overriddenBy(pool.daemons).plus(workload.request);
        for (const Resource resource : {Resource::Cpu, Resource::Memory, Resource::Pods, Resource::Disk}) {
            if (sum[resource] > 0)
                pool.daemons[resource] = sum[resource];
        }
        pool.placement.addHostPorts(set.constraints.hostPorts);
    }
}

} // namespace nodefit
