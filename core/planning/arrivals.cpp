#include "core/planning/arrivals.h"

#include <bit>
#include <set>

namespace nodefit {
namespace {

using Order = std::shared_ptr<const std::vector<int>>;

Order orderOf(std::vector<int> pods)
{
    return std::make_shared<const std::vector<int>>(std::move(pods));
}

/// One pod of each workload comes only after all the others, as after a restart, and the largest comes last.
Order withLatecomers(const PodSet& smallestFirst)
{
    PodSet pods(smallestFirst.rbegin(), smallestFirst.rend());
    for (PodCount& each : pods)
        --each.count;
    for (const PodCount& each : smallestFirst)
        pods.push_back({each.workload, 1});
    return orderOf(podByPod(pods));
}

std::vector<int> groupsOfNodes(const SchedulingTable& table, const NodeCounts& counts, const ArrivalCase& arrivals,
                               Chance& chance)
{
    std::vector<int> nodes;
    for (size_t pool = 0; pool < counts.size(); ++pool) {
        const std::vector<int>& groups = table.pools[pool].groups;
        const size_t first = arrivals.seed == 0 || counts[pool] == 0 ? 0 : chance();
        for (qint64 node = 0; node < std::min(counts[pool], million + 1); ++node)
            nodes.push_back(groups[(first + node) % groups.size()]);
    }
    std::erase_if(nodes, [&](int group) { return table.groups[group].zone == arrivals.lostZone; });
    if (std::ranges::count(nodes, arrivals.lostGroup) > 0) {
        std::ranges::stable_sort(nodes, {}, [&](int group) {
            return std::pair(table.groups[group].pool == table.groups[arrivals.lostGroup].pool,
                             group == arrivals.lostGroup);
        });
        nodes.resize(std::max<qint64>(0, qint64(nodes.size()) - arrivals.lostNodes));
    }
    return nodes;
}

Chance chanceOf(const ArrivalCase& arrivals)
{
    return Chance(arrivals.seed * quint64(2654435761));
}

Placed placeOnNodes(const SchedulingTable& table, const std::vector<int>& groups, const ArrivalCase& arrivals,
                    Chance& chance)
{
    using enum ArrivalCase::Room;
    Placed placed{Cluster(table)};
    for (const int group : groups)
        placed.cluster.addNode(group, true,
                               arrivals.room == Random ? double(chance() % 5) / 4
                               : arrivals.room == Most ? 1
                                                       : 0);
    // Nomad scores only a few nodes, about the logarithm of their number.
    const bool samplesFew = arrivals.seed % 4 >= 2 && !arrivals.order->empty() &&
                            table.model.workloads[arrivals.order->front()].scheduler == Scheduler::Nomad;
    const size_t sample =
        samplesFew ? std::max<size_t>(2, std::bit_width(size_t(placed.cluster.places()))) : PodScheduler::usualSample;
    placed.pending = PodScheduler(placed.cluster, arrivals.scoring, arrivals.seed == 0 ? 0 : chance() / 4 + 1, sample)
                         .placeAll(*arrivals.order);
    return placed;
}

} // namespace

std::vector<ArrivalCase> arrivalCases(const SchedulingTable& table, const PodSet& pods)
{
    constexpr qint64 podsInAll = 60'000;
    const Order easiest = orderOf(podByPod(inEasiestOrder(table, pods)));
    std::vector<ArrivalCase> cases{{easiest, Scoring::Spread}, {easiest, Scoring::Pack}};
    const auto add = [&](const Order& order, ArrivalCase::Room room) {
        cases.push_back({order, cases.size() % 2 == 0 ? Scoring::Spread : Scoring::Pack, room, quint32(cases.size())});
    };
    const PodSet smallestFirst = inOrderOfSize(table, pods);
    const std::array hardest{orderOf(podByPod(smallestFirst)), withLatecomers(smallestFirst), easiest};
    for (const ArrivalCase::Room room : {ArrivalCase::Room::AsStated, ArrivalCase::Room::Most}) {
        for (const Order& order : hardest) {
            for (int scoring = 0; scoring < 2 && !table.model.runsToday(); ++scoring)
                add(order, room);
        }
    }
    Chance chance;
    const qint64 drawn = std::clamp<qint64>(podsInAll / 2 / std::max<qint64>(1, sizeOf(pods)), 1, 100);
    for (qint64 turn = 0; turn < drawn; ++turn) {
        const Order order = orderOf(turn % 2 == 0 ? shuffled(podByPod(smallestFirst), chance)
                                                  : podByPod(shuffled(smallestFirst, chance)));
        const ArrivalCase::Room room = turn % 3 == 2 ? ArrivalCase::Room::Random : ArrivalCase::Room::AsStated;
        add(order, room);
        add(order, room);
    }
    return cases;
}

std::vector<ArrivalCase> casesWithLosses(const SchedulingTable& table, const std::vector<int>& pools,
                                         const std::vector<ArrivalCase>& cases, const FleetRules& rules)
{
    constexpr size_t casesForEachLoss = 32;
    std::vector<ArrivalCase> all;
    const auto add = [&](int group, const std::optional<QString>& zone) {
        for (size_t index = 0; index < std::min(casesForEachLoss, cases.size()); ++index) {
            ArrivalCase& lossy = all.emplace_back(cases[index]);
            std::tie(lossy.lostGroup, lossy.lostNodes, lossy.lostZone) = std::tuple(group, rules.lostNodes(), zone);
        }
    };
    std::set<QString> zones;
    for (const int pool : pools) {
        for (const int group : table.pools[pool].groups) {
            if (rules.lostNodes() > 0)
                add(group, {});
            if (rules.survive == Loss::Zone && zones.insert(table.groups[group].zone).second)
                add(-1, table.groups[group].zone);
        }
    }
    return all;
}

Placed placeOn(const SchedulingTable& table, const NodeCounts& counts, const ArrivalCase& arrivals)
{
    Chance chance = chanceOf(arrivals);
    return placeOnNodes(table, groupsOfNodes(table, counts, arrivals, chance), arrivals, chance);
}

Placed placeOnGroups(const SchedulingTable& table, const GroupCounts& counts, const ArrivalCase& arrivals)
{
    std::vector<int> groups;
    for (size_t group = 0; group < counts.size(); ++group)
        groups.insert(groups.end(), std::min(counts[group], million + 1), int(group));
    Chance chance = chanceOf(arrivals);
    return placeOnNodes(table, groups, arrivals, chance);
}

} // namespace nodefit
