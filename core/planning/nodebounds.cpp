#include "core/planning/nodebounds.h"

#include <cmath>

namespace nodefit {
namespace {

/// Gives the most nodes that the other pods can leave too full for one pod of `waiting`. Each pod gets a weight, such
/// that any load which blocks a node weighs at least 1. All of them together then block no more nodes than they weigh.
double blockedNodes(const Offering& offering, const PodSet& pods, int waiting)
{
    const Resources& wanted = *offering.requests[waiting];
    std::vector<double> weights(pods.size());
    forEachResource(wanted, [&](Resource resource) {
        const qint64 room = offering.room.schedulable[resource];
        if (wanted[resource] == 0 || room == unlimited)
            return;
        const auto asked = [&](const PodCount& each) { return (*offering.requests[each.workload])[resource]; };
        // A slot, such as a host port, is not in the room. As many of its holders as fit a node block it.
        qint64 blocking = room == 0 ? offering.perNode[waiting] : room - wanted[resource] + 1;
        qint64 step = 0;
        for (auto each = pods.begin(); each != pods.end() && step != 1; ++each)
            step = std::gcd(step, asked(*each));
        blocking = (blocking + step - 1) / step * step;
        for (size_t index = 0; index < pods.size(); ++index)
            weights[index] = std::max(weights[index], std::min(1.0, double(asked(pods[index])) / double(blocking)));
    });
    double total = 0;
    for (size_t index = 0; index < pods.size(); ++index)
        total += weights[index] * double(pods[index].count - (pods[index].workload == waiting ? 1 : 0));
    // The margin covers the rounding of the sum, so that it never saves a node.
    return std::floor(total * (1 + 1e-10));
}

} // namespace

qint64 fewestNodes(const Offering& offering, const PodSet& pods)
{
    double nodes = 0;
    PerResource<double> asked;
    for (const auto& [workload, count] : pods) {
        const Resources& request = *offering.requests[workload];
        nodes = std::max(nodes, double(count) / double(offering.perNode[workload]));
        forEachResource(request, [&, count = count](Resource resource) {
            if (const qint64 room = offering.room.schedulable[resource]; room > 0)
                nodes = std::max(nodes, asked[resource] += double(count) * double(request[resource]) / double(room));
        });
    }
    return qint64(std::ceil(nodes * (1 - 1e-13)));
}

qint64 nodesForAnyOrder(const Offering& offering, const PodSet& pods)
{
    // If k pods of each workload fit a node, then so does any mix of k pods.
    qint64 alike = unlimited;
    double blocked = 0;
    for (const PodCount& each : pods) {
        alike = std::min(alike, offering.perNode[each.workload]);
        blocked = std::max(blocked, blockedNodes(offering, pods, each.workload));
    }
    return pods.empty() ? 0 : std::min((sizeOf(pods) - 1) / alike, qint64(std::min(blocked, 1e15))) + 1;
}

bool isIndependent(const ClusterModel& model, const Offering& offering, int workload)
{
    const Constraints& constraints = model.workloads[workload].restrictions();
    const auto repels = [](const Workload& daemon) { return daemon.restrictions().hasHardRules(); };
    return !constraints.hasHardRules() && offering.restrictions.value(workload).onlyZones.isEmpty() &&
           std::ranges::none_of(model.daemons, repels);
}

} // namespace nodefit
