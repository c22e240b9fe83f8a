#include "core/planning/poolsearch.h"

#include "core/planning/nodebounds.h"
#include "core/scheduler/estimator.h"

#include <cmath>
#include <set>

namespace nodefit {
namespace {

/// Once it has an answer, the search looks for a cheaper one until it has taken this many steps.
constexpr qint64 patience = 3'000'000;

/// Gives the higher count of each workload.
PodSet mergedByMost(PodSet pods, const PodSet& others)
{
    pods.insert(pods.end(), others.begin(), others.end());
    std::ranges::sort(pods, {}, [](const PodCount& each) { return std::pair(each.workload, -each.count); });
    pods.erase(std::ranges::unique(pods, {}, &PodCount::workload).begin(), pods.end());
    return pods;
}

} // namespace

PoolSearch::PoolSearch(const SchedulingTable& table, PoolSet set, const FleetRules& rules, Progress& progress)
    : m_table(table), m_set(std::move(set)), m_rules(rules), m_progress(progress),
      m_cases(arrivalCases(table, m_set.pods)), m_minimums(table.pools.size()), m_maximums(table.pools.size()),
      m_today(table.pools.size())
{
    std::ranges::stable_sort(m_set.pools, std::greater(), [&](int pool) {
        return std::pair<double, const QString&>(offering(pool).cost, offering(pool).pool.name);
    });
    for (const int pool : m_set.pools) {
        const Purchase& bought = offering(pool).pool.purchase;
        std::tie(m_minimums[pool], m_maximums[pool], m_today[pool]) =
            std::tuple(bought.minNodes, offering(pool).maxNodes(), bought.running.value_or(0));
        // More than a node for each pod in each zone cannot help, so every search ends.
        const qint64 useful = (sizeOf(m_set.pods) + rules.lostNodes()) * std::ssize(table.pools[pool].groups);
        m_maximums[pool] = std::min(m_maximums[pool], std::max({useful, m_minimums[pool], m_today[pool]}));
        if (isSharedSpot(table.model, pool))
            m_sharedSpot.push_back(pool);
    }
}

std::map<size_t, NodeCounts> PoolSearch::run()
{
    std::ranges::copy(casesWithLosses(m_table, m_set.pools, m_cases, m_rules), std::back_inserter(m_cases));
    resetExcuses();

    // What runs today comes first, so that it stays unless something is cheaper.
    NodeCounts start = m_today;
    for (const int pool : m_set.pools)
        start[pool] = std::clamp(start[pool], m_minimums[pool], m_maximums[pool]);
    // A proposal that leaves work out cannot be adopted, so it buys no nodes for the harder orders.
    NodeCounts easiest = start;
    mend(easiest, 0);
    if (std::ranges::any_of(m_excused[0],
                            [&](const PodCount& each) { return !m_table.model.workloads[each.workload].mayQueue(); }))
        std::erase_if(m_cases, [](const ArrivalCase& each) { return each.seed != 0; });
    resetExcuses();
    settle(start);
    // If the guesses have run out, the failures do not depend on the counts, so it starts again without those nodes.
    if (m_guessesLeft == 0) {
        m_found.clear();
        resetExcuses();
        settle(start);
    }
    if (m_set.pools.size() > 1) {
        if (start != m_minimums)
            settle(m_minimums);
        settleOnEachAlone();
        settleWithLessOfEach();
    }
    return m_found;
}

std::optional<int> PoolSearch::needsLastNodeOf(NodeCounts counts, int pool)
{
    if (counts[pool]-- <= m_minimums[pool] || missingDomains(counts) > 0)
        return {};
    std::vector<size_t> cases = m_critical;
    std::ranges::stable_partition(cases, [&](size_t index) { return m_cases[index].seed == 0; });
    for (const size_t index : cases) {
        for (const PodCount& each : place(counts, index).pending) {
            if (unexcused({each}, index) > 0)
                return m_cases[index].seed == 0 ? std::nullopt : std::optional(each.workload);
        }
    }
    return {};
}

std::vector<ArrivalCase> PoolSearch::casesWithExcuses() const
{
    std::vector<ArrivalCase> cases;
    for (size_t index = 0; index < m_cases.size(); ++index) {
        if (!m_excused[index].empty())
            cases.push_back(m_cases[index]);
    }
    return cases;
}

Placed PoolSearch::place(const NodeCounts& counts, size_t index)
{
    // A pod takes longer to place among more nodes, until the scheduler stops looking at them all.
    m_steps += sizeOf(m_set.pods) * (1 + std::min<qint64>(std::reduce(counts.begin(), counts.end()), 210) / 30);
    m_progress.reach(std::min(1.0, double(m_steps) / patience));
    return placeOn(m_table, counts, m_cases[index]);
}

/// Gives a weighted count of the Pending pods. Those with a spread count least, so that a pool which another workload
/// needs still gets its nodes, even if their zone then blocks the spread.
qint64 PoolSearch::unexcused(const PodSet& pending, size_t index) const
{
    qint64 pods = 0;
    for (const auto& [workload, count] : pending) {
        const auto excused = std::ranges::lower_bound(m_excused[index], workload, {}, &PodCount::workload);
        const bool isExcused = excused != m_excused[index].end() && excused->workload == workload;
        const qint64 weight = m_table.relations.terms[workload].spreads.empty() ? million : 1;
        pods += weight * std::max<qint64>(0, count - (isExcused ? excused->count : 0));
    }
    return pods;
}

/// These pods get a finding, so they may stay Pending in every case that has the same or more difficulties.
void PoolSearch::excuse(const PodSet& pods, const ArrivalCase& failing)
{
    for (size_t index = 0; index < m_cases.size(); ++index) {
        if ((m_cases[index].hasLoss() || !failing.hasLoss()) && (m_cases[index].seed != 0 || failing.seed == 0))
            m_excused[index] = mergedByMost(m_excused[index], pods);
    }
}

void PoolSearch::resetExcuses()
{
    m_excused.assign(m_cases.size(), {});
    m_critical = {0, 1};
    m_mayExcuse = true;
}

/// A spread is met trivially by a cluster of one domain, which is not what its owner wants. This counts how many more
/// domains the spreads need to have a node: one for each pod, or two nodes for a spread over hosts.
qint64 PoolSearch::missingDomains(const NodeCounts& counts) const
{
    const bool runsToday = std::ranges::any_of(m_today, [](qint64 nodes) { return nodes > 0; });
    const auto domainsWith = [&](const NodeCounts& nodes, int workload, const Relations::TopologyKey& key) {
        std::set<int> named;
        qint64 singleNodes = 0;
        for (const int pool : m_table.workloads[workload].pools) {
            const std::vector<int>& groups = m_table.pools[pool].groups;
            for (size_t zone = 0; zone < groups.size() && qint64(zone) < nodes[pool]; ++zone) {
                if (m_table.standing(workload, groups[zone]).isAdmitted && key.domains[groups[zone]] >= 0)
                    named.insert(key.domains[groups[zone]]);
            }
            singleNodes += key.domains[groups.front()] == key.eachNode ? std::min<qint64>(nodes[pool], 2) : 0;
        }
        return qint64(named.size()) + std::min<qint64>(singleNodes, 2);
    };
    NodeCounts possible = m_today;
    for (const int pool : m_set.pools)
        possible[pool] = runsToday ? m_today[pool] : offering(pool).maxNodes();
    qint64 missing = 0;
    for (const PodCount& each : m_set.pods) {
        for (const Relations::Term& spread : m_table.relations.terms[each.workload].spreads) {
            const Relations::TopologyKey& key = m_table.relations.keyOf(spread.counter);
            missing += std::max<qint64>(0, std::min(each.count, domainsWith(possible, each.workload, key)) -
                                               domainsWith(counts, each.workload, key));
        }
    }
    return missing;
}

/// No more of the work goes to spot nodes than does today, unless it has asked for them.
qint64 PoolSearch::roomToGrow(const NodeCounts& counts, int pool) const
{
    const qint64 room = m_maximums[pool] - counts[pool];
    if (room == 0 || std::ranges::count(m_sharedSpot, pool) == 0)
        return room;
    NodeCounts grown = counts;
    ++grown[pool];
    return spotShare(grown) <= spotShare(m_today) ? 1 : 0;
}

/// Adds the nodes that do most for their price. If no new node would take a pod, more nodes may still leave it room
/// beside the pods that it must join.
bool PoolSearch::growFor(NodeCounts& counts, Placed& placed, size_t index)
{
    PodSet pending = placed.pending;
    std::erase_if(pending, [&](const PodCount& each) { return unexcused({each}, index) == 0; });
    std::vector<double> worths(m_table.workloads.size(), std::numeric_limits<double>::max());
    for (const PodCount& each : pending) {
        for (const int pool : m_table.workloads[each.workload].pools)
            worths[each.workload] =
                std::min(worths[each.workload], offering(pool).cost / double(offering(pool).perNode[each.workload]));
    }
    std::optional<std::tuple<int, double, int, qint64>> best;
    for (const int pool : m_set.pools) {
        const auto survives = [&](int group) { return m_table.groups[group].zone != m_cases[index].lostZone; };
        if (counts[pool] >= m_maximums[pool] || std::ranges::none_of(m_table.pools[pool].groups, survives) ||
            std::ranges::none_of(pending, [&](const PodCount& each) { return offering(pool).takes(each.workload); }))
            continue;
        const qint64 room = roomToGrow(counts, pool);
        const Growth growth = estimateGrowth(placed.cluster, pool, pending, std::max<qint64>(1, room));
        m_steps += sizeOf(growth.helped);
        double worth = 0;
        for (const auto& [workload, count] : growth.helped)
            worth += worths[workload] * double(count);
        const auto nodes = qint64(growth.groups.size());
        const std::tuple offer =
            nodes > 0 ? std::tuple(room > 0 ? 0 : 1, offering(pool).cost * double(nodes) / worth, pool, nodes)
                      : std::tuple(2, offering(pool).cost, pool, std::min(room, 1 + counts[pool] / 8));
        if (std::get<3>(offer) > 0 && (!best || std::pair(std::get<0>(offer), std::get<1>(offer)) <
                                                    std::pair(std::get<0>(*best), std::get<1>(*best))))
            best = offer;
    }
    const bool isGuess = best && std::get<0>(*best) == 2;
    if (!best || (isGuess && m_guessesLeft == 0))
        return false;
    m_guessesLeft -= isGuess ? 1 : 0;
    counts[std::get<2>(*best)] += std::get<3>(*best);
    return true;
}

/// Grows until one case passes, or until more nodes have stopped helping.
bool PoolSearch::mend(NodeCounts& counts, size_t index)
{
    Placed placed = place(counts, index);
    if (unexcused(placed.pending, index) == 0)
        return true;
    std::erase(m_critical, index);
    m_critical.insert(m_critical.begin(), index);
    PodSet least = placed.pending;
    NodeCounts grown = counts;
    for (qint64 stalls = 0; stalls < 6 + m_rules.lostNodes() && growFor(grown, placed, index); ++stalls) {
        placed = place(grown, index);
        if (unexcused(placed.pending, index) < unexcused(least, index))
            std::tie(counts, least, stalls) = std::tuple(grown, placed.pending, -1);
        if (unexcused(least, index) == 0)
            return true;
    }
    if (m_mayExcuse)
        excuse(least, m_cases[index]);
    return m_mayExcuse;
}

bool PoolSearch::grow(NodeCounts& counts)
{
    for (auto pool = m_set.pools.rbegin(); pool != m_set.pools.rend() && missingDomains(counts) > 0; ++pool) {
        NodeCounts grown = counts;
        for (size_t added = 0; added <= m_table.pools[*pool].groups.size() && grown[*pool] < m_maximums[*pool];
             ++added) {
            ++grown[*pool];
            counts = missingDomains(grown) < missingDomains(counts) ? grown : counts;
        }
    }
    if (missingDomains(counts) > 0 && !m_mayExcuse)
        return false;
    // More nodes can make a case fail that has passed, so all must pass in a row.
    for (size_t passed = 0, index = 0; passed < m_cases.size(); ++passed, index = (index + 1) % m_cases.size()) {
        const NodeCounts before = counts;
        if (!mend(counts, index))
            return false;
        passed = counts == before ? passed : 0;
    }
    return m_mayExcuse || spotShare(counts) <= std::max(spotShare(m_today), spotShare(cheapest()));
}

/// Takes nodes from each pool, the dearest first, for as long as the critical cases pass.
void PoolSearch::shrink(NodeCounts& counts)
{
    const auto holds = [&](const NodeCounts& fewer) {
        return missingDomains(fewer) <= missingDomains(counts) &&
               spotShare(fewer) <= std::max(spotShare(m_today), spotShare(counts)) &&
               std::ranges::all_of(m_critical,
                                   [&](size_t index) { return unexcused(place(fewer, index).pending, index) == 0; });
    };
    for (NodeCounts before; std::exchange(before, counts) != counts;) {
        for (const int pool : m_set.pools) {
            const qint64 finest = std::max<qint64>(1, counts[pool] / 400);
            for (qint64 step = finest; step >= finest && counts[pool] > m_minimums[pool];) {
                NodeCounts fewer = counts;
                fewer[pool] = std::max(m_minimums[pool], counts[pool] - step);
                const bool helps = holds(fewer);
                counts = helps ? fewer : counts;
                step = helps ? 2 * step : step / 4;
            }
        }
    }
}

/// Only counts that have passed every case are kept.
void PoolSearch::settle(NodeCounts counts)
{
    for (size_t critical = 0; grow(counts);) {
        m_mayExcuse = false;
        const size_t used = poolsInUse(counts);
        if (!m_found.contains(used) || costOf(m_table.model, counts) < costOf(m_table.model, m_found[used]))
            m_found[used] = counts;
        const NodeCounts grown = counts;
        if (std::exchange(critical, m_critical.size()) != m_critical.size())
            shrink(counts);
        if (counts == grown)
            return;
    }
}

const NodeCounts& PoolSearch::cheapest() const
{
    return std::ranges::min_element(m_found, {}, [&](const auto& each) { return costOf(m_table.model, each.second); })
        ->second;
}

void PoolSearch::settleOnEachAlone()
{
    constexpr size_t maxTried = 4;
    std::vector<std::pair<double, int>> able;
    for (const int pool : m_set.pools) {
        if (std::ranges::all_of(m_set.pods, [&](const PodCount& each) { return offering(pool).takes(each.workload); }))
            able.emplace_back(offering(pool).cost * double(fewestNodes(offering(pool), m_set.pods)), pool);
    }
    std::ranges::stable_sort(able, {}, &std::pair<double, int>::first);
    const NodeCounts bounds = m_maximums;
    for (size_t rank = 0; rank < able.size() && (rank == 0 || m_steps < patience); ++rank) {
        const auto [leastCost, pool] = able[rank];
        if (rank > 0 && leastCost >= costOf(m_table.model, cheapest()) && (m_found.contains(1) || rank >= maxTried))
            break;
        m_maximums = m_minimums;
        m_maximums[pool] = bounds[pool];
        settle(m_minimums);
    }
    m_maximums = bounds;
}

/// Other pools may hold more cheaply what one holds now, or what its last node holds.
void PoolSearch::settleWithLessOfEach()
{
    for (NodeCounts before; std::exchange(before, cheapest()) != cheapest();) {
        for (const int pool : m_set.pools) {
            for (const bool isWhole : {true, false}) {
                NodeCounts counts = cheapest();
                const qint64 fewer = isWhole ? m_minimums[pool] : counts[pool] - 1;
                if (m_steps >= patience || counts[pool] <= m_minimums[pool] + (isWhole ? 0 : 1))
                    continue;
                const qint64 bound = std::exchange(m_maximums[pool], counts[pool] = fewer);
                settle(counts);
                m_maximums[pool] = bound;
            }
        }
    }
}

} // namespace nodefit
