#include "core/usage/workloadadvice.h"

#include "core/fit/bill.h"
#include "core/kube/containerrequests.h"

namespace nodefit {

namespace {

constexpr std::array advisedResources{Resource::Cpu, Resource::Memory};

void raiseAdvice(PartialResources& most, const PartialResources& other)
{
    for (const Resource resource : advisedResources)
        most[resource] = std::max(most[resource], other[resource]);
}

/// An HPA goes by use as a share of the request, so a request is cut only as far as keeps that share under its target.
void keepHpaStill(WorkloadAdvice& advice, const Pod& pod)
{
    for (const Resource resource : advisedResources) {
        const std::optional<Ratio> target = resource == Resource::Cpu ? pod.cpuTarget : pod.memoryTarget;
        const std::optional<qint64> used = advice.advised[resource];
        if (!target || target->value == 0 || !used || advice.request[resource] <= used)
            continue;
        const qint64 unit = resource == Resource::Memory ? mebibyte : 1;
        advice.advised[resource] = std::clamp(scaled(*used, unity.value, target->value * unit, Rounding::Up) * unit,
                                              *used, *advice.request[resource]);
        advice.isHeldByHpa |= advice.advised[resource] > used;
    }
}

std::optional<double> savingOf(const WorkloadAdvice& advice, const Evaluation& evaluation)
{
    qint64 replicas = 0;
    for (const Demand& line : evaluation.plan.demand)
        replicas += line.shape == advice.workload ? std::min(line.usual.value_or(unlimited), *line.count) : 0;
    const Resources before = Resources().overriddenBy(advice.request);
    std::optional<std::pair<double, double>> cheapest;
    for (const PoolResult& pool : evaluation.nodes) {
        const WorkloadFit* row = pool.price ? pool.find({WorkloadKind::Pod, advice.workload}) : nullptr;
        if (!row || row->fit.count == 0)
            continue;
        const auto cost = [&](const Resources& request) {
            return shareOfNode(request, pool.room) * perHour(*pool.price) * hoursPerMonth * double(replicas);
        };
        const std::pair costs(cost(row->workload.request), cost(before) - cost(before.overriddenBy(advice.advised)));
        cheapest = std::min(costs, cheapest.value_or(costs));
    }
    return cheapest ? std::optional(cheapest->second) : std::nullopt;
}

} // namespace

QList<WorkloadAdvice> adviseWorkloads(const Usage& usage, const QList<Advice>& advice, const QStringList& workloads,
                                      const Evaluation& evaluation)
{
    const Plan& plan = evaluation.plan;
    // The whole pod is under the empty name.
    QHash<QString, QHash<QString, PartialResources>> largest;
    for (const Advice& each : advice) {
        if (workloads[each.series].isEmpty())
            continue;
        QHash<QString, PartialResources>& own = largest[workloads[each.series]];
        raiseAdvice(own[{}], each.advised);
        const std::vector<UsageSeries>& containers = usage.series[each.series].containers;
        for (const Advice& part : advise({{containers.begin(), containers.end()}}, plan.advice))
            raiseAdvice(own[containers[part.series].name], part.advised);
    }
    QList<WorkloadAdvice> all;
    for (int index = 0; index < plan.pods.size(); ++index) {
        const Pod& pod = plan.pods[index];
        if (!largest.contains(pod.name) || pod.owner == addOnManager)
            continue;
        const qsizetype first = all.size();
        for (const Container& container : pod.containers) {
            if (!container.name.isEmpty() && container.kind != Container::Kind::Init &&
                largest[pod.name].contains(container.name))
                all.append({index, pod.name, container.name, container.request, largest[pod.name][container.name]});
        }
        if (all.size() == first)
            all.append({index, pod.name, {}, pod.request, largest[pod.name][{}]});
        for (qsizetype row = first; row < all.size(); ++row) {
            keepHpaStill(all[row], pod);
            all[row].savedPerMonth = savingOf(all[row], evaluation);
        }
    }
    std::ranges::stable_sort(all, std::greater(), &WorkloadAdvice::savedPerMonth);
    return all;
}

void adoptRequests(Plan& plan, const QList<WorkloadAdvice>& advice)
{
    for (const WorkloadAdvice& each : advice) {
        Pod& pod = plan.pods[each.pod];
        if (each.container.isEmpty()) {
            overlay(pod.request, each.advised);
            continue;
        }
        overlay(std::ranges::find(pod.containers, each.container, &Container::name)->newRequest, each.advised);
        QList<Container> containers = pod.containers;
        for (Container& container : containers)
            overlay(container.request, container.newRequest);
        for (const Resource resource : advisedResources) {
            if (const qint64 amount = requestOfContainers(containers)[resource]; amount > 0)
                pod.request[resource] = amount;
        }
    }
}

} // namespace nodefit
