#include "core/scheduler/clustermodel.h"

#include "core/fit/bill.h"
#include "core/fit/daemonsets.h"

namespace nodefit {

Offering offeringOf(const Pool& pool, const QList<PlannedWorkload>& workloads, const Plan& plan)
{
    Offering offering{templateOf(pool, plan), pool};
    const Resources& size = offering.room.advertised;
    const double bulk = inCores(size.cpu()) + double(size[Resource::Mhz]) / 2500 + inGibibytes(size.memory()) / 6;
    // Even a free node costs a little, so that no search buys more than it needs.
    offering.cost = perHour(priceWithDisk(pool, plan.pricing)).value_or(100 * bulk) + 1e-7;
    offering.requests.resize(workloads.size());
    offering.perNode.resize(workloads.size());
    for (int index = 0; index < workloads.size(); ++index) {
        std::optional<Workload> sized = sizedOn(workloads[index], pool, offering, plan);
        if (!sized)
            continue;
        const WorkloadFit row = fitOn(offering, std::move(*sized));
        if (const FilterResult& result = row.fit.filtered;
            !result.admits() || !result.onlyZones.isEmpty() || !result.unknownLabels.isEmpty())
            offering.restrictions.insert(index, result);
        if (row.fit.count == 0)
            continue;
        offering.requests[index] = row.workload.request;
        offering.perNode[index] = row.fit.count;
        if (const std::optional<Bytes> nominal = workloads[index].nominalMemory) {
            const qint64 memory = row.workload.limits.memory.value_or(row.workload.request[Resource::Memory]);
            offering.minShare = std::min(offering.minShare.value_or(1), double(memory) / double(nominal->value));
        }
    }
    return offering;
}

PodSet ClusterModel::podsFor(const Offering& offering) const
{
    PodSet pods;
    for (int index = 0; index < workloads.size(); ++index) {
        if (offering.takes(index) && workloads[index].count > 0)
            pods.push_back({index, workloads[index].count});
    }
    return pods;
}

ClusterModel modelOf(const Plan& plan, const QList<PlannedWorkload>& workloads)
{
    ClusterModel model{workloads};
    for (const Pool& pool : plan.nodes)
        model.offerings.append(offeringOf(pool, workloads, plan));
    for (const DaemonSet& set : plan.daemonSets)
        model.daemons.append(workloadOf(set, plan));
    return model;
}

} // namespace nodefit
