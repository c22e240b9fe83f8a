#include "core/planning/parting.h"

#include "core/planning/nodebounds.h"

#include <cmath>
#include <set>

namespace nodefit {
namespace {

constexpr double unaffordable = std::numeric_limits<double>::infinity();

qint64 poolCount(const Parting& parting)
{
    qint64 count = 0;
    for (const WorkloadGroup& group : parting)
        count += qint64(group.batches.size());
    return count;
}

/// What some workloads come to on one type, in a form that adds up. It only guides the search.
struct LoadEstimate {
    bool fits = true;
    /// Each pod counts as its largest share of a node.
    double shares = 0;
    double largestShare = 0;
    double pods = 0;
    double fewestPerNode = unaffordable;
    /// The nodes that the workload which needs most would need on its own.
    double mostAlone = 0;

    void add(const LoadEstimate& other)
    {
        *this = {fits && other.fits,
                 shares + other.shares,
                 std::max(largestShare, other.largestShare),
                 pods + other.pods,
                 std::min(fewestPerNode, other.fewestPerNode),
                 std::max(mostAlone, other.mostAlone)};
    }
    double nodes() const
    {
        const double byShares = std::floor((shares - largestShare) / (1.000001 - largestShare)) + 1;
        return fits ? std::max(mostAlone, std::min(byShares, std::ceil(pods / fewestPerNode))) : unaffordable;
    }
};

LoadEstimate estimateOn(const Offering& offering, const PodSet& pods)
{
    LoadEstimate load{offering.maxNodes() > 0};
    for (const auto& [workload, count] : pods) {
        if (!offering.takes(workload))
            return {false};
        double share = 0;
        const Resources& request = *offering.requests[workload];
        forEachResource(request, [&](Resource resource) {
            if (const qint64 room = offering.room.schedulable[resource]; room > 0)
                share = std::max(share, double(request[resource]) / double(room));
        });
        const auto perNode = double(offering.perNode[workload]);
        load.add({true, share * double(count), share, double(count), perNode, std::ceil(double(count) / perNode)});
    }
    return load;
}

/// Buys nodes for one group after another, within what is left of each offering's bounds.
class Buyer {
public:
    Buyer(const ClusterModel& model, qint64 lostNodes, double poolCost)
        : m_model(model), m_lost(lostNodes), m_poolCost(poolCost)
    {
        for (const Offering& offering : model.offerings) {
            m_paid.push_back(offering.pool.purchase.minNodes);
            m_allowed.push_back(offering.maxNodes());
        }
    }

    /// Gives what the group's nodes and pools cost.
    double buyFor(WorkloadGroup& group)
    {
        constexpr size_t maxProved = 6;
        std::vector<std::pair<double, int>> types;
        for (int type = 0; type < m_model.offerings.size(); ++type) {
            if (const LoadEstimate load = estimateOn(m_model.offerings[type], group.pods);
                load.fits && m_allowed[type] > 0)
                types.emplace_back(costOf({{type, qint64(load.nodes()) + m_lost}}), type);
        }
        std::ranges::sort(types);
        bool isEnough = true;
        const std::vector<NodeBatch> mixed = byPlaces(group.pods, types, isEnough);
        group.batches = isEnough ? mixed : std::vector<NodeBatch>();
        for (size_t rank = 0; rank < std::min(maxProved, types.size()); ++rank) {
            const int type = types[rank].second;
            const NodeBatch whole{type, nodesForAnyOrder(m_model.offerings[type], group.pods) + m_lost};
            if (whole.nodes <= m_allowed[type] &&
                (group.batches.empty() ||
                 std::pair(costOf({whole}), size_t(1)) < std::pair(costOf(group.batches), group.batches.size())))
                group.batches = {whole};
        }
        group.hasQueue = group.batches.empty() && std::ranges::all_of(group.pods, [&](const PodCount& each) {
                             return m_model.workloads[each.workload].mayQueue();
                         });
        group.batches = group.hasQueue ? mixed : group.batches;
        const double cost = costOf(group.batches);
        for (const auto& [type, nodes] : group.batches) {
            m_paid[type] = std::max<qint64>(0, m_paid[type] - nodes);
            m_allowed[type] -= nodes;
        }
        return cost;
    }

private:
    /// A node under a pool's minimum is paid for anyway. It still costs a little, so that it is left if it is not
    /// needed.
    double costOf(const std::vector<NodeBatch>& batches) const
    {
        double cost = 0;
        for (const auto& [type, nodes] : batches)
            cost += m_poolCost +
                    m_model.offerings[type].cost * (double(nodes) - 0.999 * double(std::min(nodes, m_paid[type])));
        return cost;
    }

    /// A node has a place for as many pods of any workload as the worst fitting one. Places add up over types, so this
    /// fills the cheapest ones first.
    std::vector<NodeBatch> byPlaces(const PodSet& pods, const std::vector<std::pair<double, int>>& types,
                                    bool& isEnough) const
    {
        std::vector<std::tuple<double, int, qint64, qint64>> tiers;
        for (const auto& [cost, type] : types) {
            const auto places = qint64(estimateOn(m_model.offerings[type], pods).fewestPerNode);
            tiers.emplace_back(0, type, m_paid[type], places);
            tiers.emplace_back(m_model.offerings[type].cost / double(places), type, m_allowed[type] - m_paid[type],
                               places);
        }
        std::ranges::sort(tiers);
        std::vector<NodeBatch> batches;
        qint64 lacking = sizeOf(pods);
        for (qint64 largest = 0; const auto& [cost, type, available, places] : tiers) {
            if (lacking <= 0 || available == 0)
                continue;
            // The nodes that are lost may be the largest.
            lacking += m_lost * (std::max(largest, places) - largest);
            largest = std::max(largest, places);
            const qint64 nodes = std::min(available, (lacking + places - 1) / places);
            const auto same = std::ranges::find(batches, type, &NodeBatch::offering);
            (same == batches.end() ? batches.emplace_back(NodeBatch{type, 0}) : *same).nodes += nodes;
            lacking -= nodes * places;
        }
        isEnough = lacking <= 0;
        return batches;
    }

    const ClusterModel& m_model;
    qint64 m_lost;
    double m_poolCost;
    std::vector<qint64> m_paid;
    std::vector<qint64> m_allowed;
};

/// Pods waste least beside pods of their own size and build. So it sorts the units in a few such ways, and finds the
/// best places to cut each row into groups.
class PartingSearch {
public:
    PartingSearch(const ClusterModel& model, const std::vector<PodSet>& units, const FleetRules& rules,
                  Progress& progress)
        : m_model(model), m_units(units), m_rules(rules), m_progress(progress)
    {
        std::set<int> shortlist;
        for (const PodSet& unit : units) {
            std::pair<double, int> whole{unaffordable, 0};
            std::pair<double, int> inBulk = whole;
            for (int type = 0; type < model.offerings.size(); ++type) {
                const LoadEstimate load = estimateOn(model.offerings[type], unit);
                whole = std::min(whole, {load.nodes() * model.offerings[type].cost, type});
                inBulk = std::min(inBulk, {load.fits ? load.shares * model.offerings[type].cost : unaffordable, type});
                if (model.offerings[type].isOwn && model.offerings.size() <= maxOwnTypes)
                    shortlist.insert(type);
            }
            shortlist.insert({whole.second, inBulk.second});
            m_bestTypes.push_back(inBulk.second);
            m_poolCost += std::isinf(inBulk.first) ? 0 : inBulk.first / 100;
        }
        m_types.assign(shortlist.begin(), shortlist.end());
        for (const PodSet& unit : units) {
            std::vector<LoadEstimate>& loads = m_loads.emplace_back();
            for (const int type : m_types)
                loads.push_back(estimateOn(model.offerings[type], unit));
        }
    }

    std::pair<Parting, Parting> run()
    {
        const auto sizeOfUnit = [&](int unit, Resource resource) {
            const int workload = m_units[unit].front().workload;
            const Offering& offering = m_model.offerings[m_bestTypes[unit]];
            return 1 + double(offering.requests[workload].value_or(
                           Resources())[resource == Resource::Cpu ? offering.room.processor : resource]);
        };
        const auto bulk = [&](int unit) {
            return sizeOfUnit(unit, Resource::Cpu) / 1000 + sizeOfUnit(unit, Resource::Memory) / (4 * gibibyte);
        };
        cutRow([&](int unit) { return std::pair(0, bulk(unit)); });
        cutRow([&](int unit) { return std::pair(m_bestTypes[unit], bulk(unit)); });
        cutRow([&](int unit) {
            return std::pair(0, sizeOfUnit(unit, Resource::Memory) / sizeOfUnit(unit, Resource::Cpu));
        });

        const auto best = std::ranges::min_element(m_found, {}, [&](const Found& each) {
            return std::tuple(each.leftOut, std::max(poolCount(each.parting), m_rules.maxPools.value_or(unlimited)),
                              each.cost);
        });
        const Found* simpler = nullptr;
        for (const Found& each : m_found) {
            if (poolCount(each.parting) < poolCount(best->parting) && each.leftOut == best->leftOut &&
                (!simpler || each.cost < simpler->cost))
                simpler = &each;
        }
        return {best->parting, simpler ? simpler->parting : Parting()};
    }

private:
    static constexpr qsizetype maxOwnTypes = 64;

    struct Found {
        Parting parting;
        qint64 leftOut = 0;
        double cost = 0;
    };

    bool needsDedicatedNodes(int unit) const
    {
        return std::ranges::any_of(m_units[unit], [&](const PodCount& each) {
            return m_model.workloads[each.workload].restrictions().needsDedicatedNodes;
        });
    }

    /// Gives the cost of each run of units as one group. Entry [i][k] is for the run from i - k to i.
    std::vector<std::vector<double>> groupCosts(const std::vector<int>& row) const
    {
        std::vector<std::vector<double>> costs(row.size());
        for (int last = 0; last < int(row.size()); ++last) {
            m_progress.reach(double(last) / double(row.size()));
            std::vector<LoadEstimate> loads(m_types.size());
            for (int first = last;
                 first >= 0 && (first == last || (!needsDedicatedNodes(row[first]) && !needsDedicatedNodes(row[last])));
                 --first) {
                double least = unaffordable;
                for (size_t index = 0; index < m_types.size(); ++index) {
                    loads[index].add(m_loads[row[first]][index]);
                    least = std::min(least, (loads[index].nodes() + double(m_rules.lostNodes())) *
                                                m_model.offerings[m_types[index]].cost);
                }
                if (std::isinf(least) && first < last)
                    break;
                costs[last].push_back(std::isinf(least) ? 0 : least);
            }
        }
        return costs;
    }

    void cutRow(const std::function<std::pair<int, double>(int unit)>& keyOf)
    {
        // Units that the same types take must stand together, or they could not be joined.
        std::vector<std::tuple<bool, std::vector<bool>, std::pair<int, double>>> keys;
        for (int unit = 0; unit < int(m_units.size()); ++unit) {
            std::vector<bool> takers;
            std::ranges::transform(m_loads[unit], std::back_inserter(takers), &LoadEstimate::fits);
            keys.emplace_back(needsDedicatedNodes(unit), takers, keyOf(unit));
        }
        std::vector<int> row(m_units.size());
        std::iota(row.begin(), row.end(), 0);
        std::ranges::stable_sort(row, {}, [&](int unit) -> const auto& { return keys[unit]; });
        const std::vector<std::vector<double>> costs = groupCosts(row);
        // Ever dearer pools give ever fewer groups, for a limit on pools and for the simpler parting.
        for (double poolCost = m_poolCost / 2 + 1e-9; poolCost < 1e4 * (m_poolCost + 1e-9); poolCost *= 2) {
            std::vector<std::pair<double, size_t>> best(row.size() + 1, {unaffordable, 0});
            best[0].first = 0;
            for (size_t end = 1; end <= row.size(); ++end) {
                for (size_t more = 0; more < costs[end - 1].size(); ++more)
                    best[end] = std::min(
                        best[end], {best[end - 1 - more].first + costs[end - 1][more] + poolCost, end - 1 - more});
            }
            std::set<PodSet> groups;
            for (size_t end = row.size(); end > 0; end = best[end].second) {
                PodSet pods;
                for (size_t index = best[end].second; index < end; ++index)
                    std::ranges::copy(m_units[row[index]], std::back_inserter(pods));
                std::ranges::sort(pods);
                groups.insert(pods);
            }
            if (m_tried.insert(groups).second)
                buy(groups);
        }
    }

    /// Bounds are shared, so the groups that have the least choice are served first.
    void buy(const std::set<PodSet>& groups)
    {
        std::vector<std::pair<qint64, PodSet>> turns;
        turns.reserve(groups.size());
        for (const PodSet& pods : groups)
            turns.emplace_back(std::ranges::count_if(m_model.offerings,
                                                     [&](const Offering& each) { return estimateOn(each, pods).fits; }),
                               pods);
        std::ranges::sort(turns);
        Buyer buyer(m_model, m_rules.lostNodes(), m_poolCost);
        Found& found = m_found.emplace_back();
        for (const auto& [choices, pods] : turns) {
            m_progress.reach(1);
            WorkloadGroup& group = found.parting.emplace_back(WorkloadGroup{pods});
            found.cost += buyer.buyFor(group);
            found.leftOut += group.batches.empty() ? sizeOf(pods) : 0;
        }
    }

    const ClusterModel& m_model;
    const std::vector<PodSet>& m_units;
    FleetRules m_rules;
    Progress& m_progress;
    double m_poolCost = 0;
    /// The types that are the best for some unit, since a whole cloud would take too long.
    std::vector<int> m_types;
    std::vector<int> m_bestTypes;
    /// It is kept by unit, and then in step with m_types.
    std::vector<std::vector<LoadEstimate>> m_loads;
    std::set<std::set<PodSet>> m_tried;
    std::vector<Found> m_found;
};

} // namespace

std::pair<Parting, Parting> partWorkloads(const ClusterModel& model, const std::vector<PodSet>& units,
                                          const FleetRules& rules, Progress& progress)
{
    return PartingSearch(model, units, rules, progress).run();
}

} // namespace nodefit
