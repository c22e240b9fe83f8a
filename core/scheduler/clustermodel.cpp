#include "core/scheduler/clustermodel.h"

#include "core/kube/matching.h"
#include "core/kube/podselection.h"

#include "core/fit/bill.h"
#include "core/fit/daemonsets.h"
#include "core/model/hub.h"

namespace nodefit {

namespace {

QList<Budget> budgetsOf(const Plan& plan, const QList<PlannedWorkload>& workloads)
{
    QHash<QString, std::vector<int>> byNamespace;
    for (int index = 0; index < workloads.size() && !plan.budgets.isEmpty(); ++index) {
        if (workloads[index].scheduler == Scheduler::Kubernetes && workloads[index].count > 0)
            byNamespace[namespaceOf(workloads[index].restrictions())].push_back(index);
    }
    QList<Budget> budgets;
    for (const DisruptionBudget& stated : plan.budgets) {
        Budget budget{stated};
        for (const int index : byNamespace.value(namespaceOf({.podNamespace = stated.podNamespace}))) {
            if (!satisfiesAll(workloads[index].restrictions().labels, stated.selector))
                continue;
            budget.workloads.push_back(index);
            budget.pods += workloads[index].count;
        }
        budget.mustRun = stated.mustRunOf(budget.pods);
        if (budget.pods > 0)
            budgets.append(budget);
    }
    return budgets;
}

/// Machines that are yet to be bought, and that nothing will add to, must hold the peak. So must pinned pools.
void holdPeaksThatCannotGrow(ClusterModel& model, const Plan& plan)
{
    for (int index = 0; index < model.workloads.size(); ++index) {
        const auto leavesPeakOpen = [&](const Offering& each) {
            return each.takes(index) && (each.autoscales || each.pool.exists() || !each.pool.replaces.isEmpty());
        };
        if (model.workloads.at(index).moreAtPeak > 0 &&
            (plan.fleet.pins || std::ranges::none_of(std::as_const(model.offerings), leavesPeakOpen)) &&
            !model.offerings.isEmpty())
            model.workloads[index].count += std::exchange(model.workloads[index].moreAtPeak, 0);
    }
}

} // namespace

Offering offeringOf(const Pool& pool, const QList<PlannedWorkload>& workloads, const Plan& plan)
{
    const auto spawned = std::ranges::find_if(
        workloads, [](const PlannedWorkload& each) { return each.hub && each.hub->hasPrePuller.value; });
    Offering offering{spawned == workloads.end() ? templateOf(pool, plan)
                                                 : templateBeside(spawned->hub->prePuller, pool, plan),
                      pool};
    offering.autoscales = plan.autoscales(pool);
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

bool ClusterModel::runsToday() const
{
    return std::ranges::any_of(offerings, [](const Offering& each) { return each.pool.purchase.running > 0; });
}

bool ClusterModel::isUnevictable(int workload) const
{
    int selecting = 0;
    for (const Budget& budget : budgets)
        selecting += std::ranges::binary_search(budget.workloads, workload) ? (budget.allowsNothing() ? 2 : 1) : 0;
    return workloads[workload].hasNoController || selecting > 1;
}

std::optional<int> ClusterModel::unjudgedOn(int pool) const
{
    for (int index = 0; index < workloads.size() && offerings[pool].pool.purchase.running > 0; ++index) {
        if (workloads[index].count > 0 && !workloads[index].endsByItself() && offerings[pool].takes(index) &&
            !workloads[index].restrictions().unmodelled.isEmpty())
            return index;
    }
    return {};
}

PodSet ClusterModel::placeablePods() const
{
    PodSet pods;
    for (int index = 0; index < workloads.size(); ++index) {
        if (workloads[index].count > 0 &&
            std::ranges::any_of(offerings, [&](const Offering& each) { return each.takes(index); }))
            pods.push_back({index, workloads[index].count});
    }
    return pods;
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
    holdPeaksThatCannotGrow(model, plan);
    model.budgets = budgetsOf(plan, model.workloads);
    if (std::ranges::any_of(workloads, [](const PlannedWorkload& each) { return each.deployedRequest.has_value(); })) {
        QList<PlannedWorkload> deployed = model.workloads;
        for (PlannedWorkload& workload : deployed)
            workload.request = std::exchange(workload.deployedRequest, {}).value_or(workload.request);
        model.deployed = std::make_shared<const ClusterModel>(modelOf(plan, deployed));
    }
    return model;
}

} // namespace nodefit
