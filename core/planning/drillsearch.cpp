#include "core/planning/drillsearch.h"

#include "core/kube/implied.h"
#include "core/planning/groupcounts.h"

#include <cmath>
#include <numeric>

namespace nodefit {

namespace {

/// The search takes no more nodes away once it has taken this many steps.
constexpr qint64 drillPatience = 60'000'000;

} // namespace

DrillSearch::DrillSearch(const SchedulingTable& table, const FleetRules& rules, const std::optional<DrillRecord>& today,
                         Progress& progress)
    : m_table(table), m_rules(rules), m_progress(progress), m_rehearser(table, rules, progress),
      m_allowance(today, rules), m_today(groupsOfToday(table)), m_todaysRecord(today)
{
}

/// Karpenter picks its own nodes, so there is no count of them to set.
qint64 DrillSearch::floorOf(int pool) const
{
    const Pool& own = offering(pool).pool;
    const qint64 running = own.purchase.running.value_or(0);
    const qint64 kept = (own.isKarpenter() && !m_rules.consolidates) || m_table.model.unjudgedOn(pool) ? running
                        : isSystemPool(own)
                            ? std::min<qint64>(running, std::max<qsizetype>(2, own.placement.zones.size()))
                            : 0;
    return std::min(std::max({own.purchase.minNodes, own.purchase.commitment, kept}), offering(pool).maxNodes());
}

/// Gives the step in which the pool's count changes. Without its autoscaler, GKE has one count for all its zones. Every
/// cloud picks the zones of a new pool's odd nodes itself, which matters to a pod that needs one of them.
qint64 DrillSearch::unitOf(int pool) const
{
    const Offering& own = offering(pool);
    const auto zones = std::ssize(m_table.pools[pool].groups);
    const bool isEven = own.pool.purchase.running.value_or(0) % zones == 0 && m_table.model.runsToday();
    const bool needsZones = !own.pool.exists() && std::ranges::any_of(own.restrictions, [](const FilterResult& each) {
        return each.admits() && !each.onlyZones.isEmpty();
    });
    return (own.pool.platform() == Platform::Gke || needsZones) && !own.autoscales && isEven ? zones : 1;
}

GroupCounts DrillSearch::likeToday() const
{
    const QList<Offering>& offerings = m_table.model.offerings;
    GroupCounts nodes = m_today;
    for (int pool = 0; pool < offerings.size(); ++pool) {
        const Offering& own = offering(pool);
        double wanted = double(own.pool.purchase.running.value_or(0));
        const auto old =
            std::ranges::find(offerings, own.pool.replaces, [](const Offering& each) { return each.pool.name; });
        if (old != offerings.end() && wanted == 0) {
            for (const int group : m_table.pools[pool].groups)
                nodes[group] = old->pool.purchase.runningByZone.value(m_table.groups[group].zone);
            // A new type's room is a low estimate, so machines of one size count as equal.
            for (const Resource resource : {own.room.processor, Resource::Memory})
                wanted = std::max(wanted, double(old->pool.purchase.running.value_or(0)) *
                                              double(old->room.advertised[resource]) /
                                              double(own.room.advertised[resource]));
        }
        nodes = resized(m_table, std::move(nodes), pool, std::min(qint64(std::ceil(wanted)), own.maxNodes()));
    }
    return nodes;
}

DrillSearch::Outcome DrillSearch::rehearsed(GroupCounts nodes)
{
    for (int pool = 0; pool < int(m_table.pools.size()); ++pool) {
        const qint64 unit = unitOf(pool);
        const qint64 wanted = std::max(floorOf(pool), nodesIn(m_table, nodes, pool));
        nodes = resized(m_table, std::move(nodes), pool,
                        std::min((wanted + unit - 1) / unit * unit, offering(pool).maxNodes()));
    }
    const auto isBoundAsToday = [](const Offering& each) {
        return each.pool.definition.maxNodes.value_or(each.maxNodes()) == each.maxNodes();
    };
    const bool isToday = m_todaysRecord && nodes == m_today && !m_table.model.deployed &&
                         std::ranges::all_of(m_table.model.offerings, isBoundAsToday);
    return {nodes, isToday ? *m_todaysRecord : m_rehearser.rehearse(nodes)};
}

/// Doubles the pools that are in use and that take a blocked workload, and adds a little.
GroupCounts DrillSearch::generous(const Outcome& start) const
{
    const Regressions regressions = m_allowance.exceededBy(start.record);
    GroupCounts nodes = start.nodes;
    for (int pool = 0; pool < int(m_table.pools.size()); ++pool) {
        const qint64 count = nodesIn(m_table, nodes, pool);
        const bool mayHelp = regressions.exposesMore[0] || regressions.exposesMore[1] ||
                             std::ranges::any_of(regressions.blocks, [&](const Blockage& block) {
                                 return offering(pool).takes(block.workload);
                             });
        const qint64 more = std::ssize(m_table.pools[pool].groups) * std::max<qint64>(2, m_rules.lostNodes() + 1);
        if (mayHelp && (count > 0 || offering(pool).pool.exists()) && !isSharedSpot(m_table.model, pool))
            nodes = resized(m_table, std::move(nodes), pool, std::min(2 * count + more, offering(pool).maxNodes()));
    }
    return nodes;
}

DrillSearch::Outcome DrillSearch::mended(const Outcome& start)
{
    if (m_allowance.exceededBy(start.record).isEmpty())
        return start;
    const auto grown = [this](const Outcome& from) {
        const GroupCounts nodes = generous(from);
        return Outcome{nodes, nodes == from.nodes ? from.record : m_rehearser.rehearse(nodes)};
    };
    const auto faults = [this](const Outcome& each) { return m_allowance.exceededBy(each.record).blocks.size(); };
    Outcome outcome = grown(start);
    // A node in a zone that had none may block spreads, until other pools have nodes there too.
    if (const Outcome further = faults(outcome) > 0 ? grown(outcome) : outcome; faults(further) < faults(outcome))
        outcome = further;
    m_allowance.waive(m_allowance.exceededBy(outcome.record));
    if (m_allowance.exceededBy(start.record).isEmpty())
        return start;
    for (const int pool : dearestFirst())
        trim(outcome, pool, nodesIn(m_table, start.nodes, pool), start.nodes);
    return outcome;
}

DrillSearch::Outcome DrillSearch::trimmed(const Outcome& start)
{
    Outcome outcome = start;
    const std::vector<int> pools = dearestFirst();
    for (size_t turn = 0; turn < pools.size(); ++turn) {
        m_progress.reach(double(turn) / double(pools.size()));
        const auto lacksRoomThere = [&](const auto& each) {
            return start.record.neverHolds(each.first.workload) && offering(pools[turn]).takes(each.first.workload);
        };
        if (std::ranges::none_of(start.record.blocks, lacksRoomThere))
            trim(outcome, pools[turn], floorOf(pools[turn]), GroupCounts(m_today.size()));
    }
    return outcome;
}

std::optional<Hold> DrillSearch::holdOn(const GroupCounts& nodes)
{
    const auto stake = [&](int pool) {
        const qint64 count = nodesIn(m_table, nodes, pool);
        return count - unitOf(pool) >= std::max<qint64>(1, floorOf(pool)) ? offering(pool).cost * double(count) : 0;
    };
    const int pool = std::ranges::max(dearestFirst(), {}, stake);
    for (const Rehearser::Depth depth : {Rehearser::Depth::Glance, Rehearser::Depth::Whole}) {
        if (stake(pool) == 0 || !m_todaysRecord)
            break;
        const DrillRecord record =
            m_rehearser.rehearse(resized(m_table, nodes, pool, nodesIn(m_table, nodes, pool) - unitOf(pool)), depth);
        if (const std::vector<Blockage> blocks = m_allowance.exceededBy(record).blocks; !blocks.empty())
            return Hold{pool, blocks.front(), record.blocks.at(blocks.front()).cause};
    }
    return {};
}

std::vector<int> DrillSearch::dearestFirst() const
{
    std::vector<int> pools(m_table.pools.size());
    std::iota(pools.begin(), pools.end(), 0);
    std::ranges::stable_sort(pools, std::greater(), [&](int pool) { return offering(pool).cost; });
    return pools;
}

std::optional<DrillRecord> DrillSearch::passing(const GroupCounts& nodes, Rehearser::Depth depth)
{
    const auto fails = [this](const DrillRecord& record) { return !m_allowance.exceededBy(record).isEmpty(); };
    DrillRecord record = m_rehearser.rehearse(nodes, depth, fails);
    return fails(record) ? std::nullopt : std::optional(std::move(record));
}

/// One node may come from any of the zones that have most. No group goes below its count in `kept`.
std::vector<GroupCounts> DrillSearch::waysToTake(const GroupCounts& nodes, int pool, qint64 taken,
                                                 const GroupCounts& kept) const
{
    const std::vector<int>& groups = m_table.pools[pool].groups;
    std::vector<GroupCounts> ways{resized(m_table, nodes, pool, nodesIn(m_table, nodes, pool) - taken)};
    const qint64 most = nodes[std::ranges::max(groups, {}, [&](int group) { return nodes[group]; })];
    for (const int group : groups) {
        if (taken == 1 && nodes[group] == most && ways.front()[group] == most)
            --ways.emplace_back(nodes)[group];
    }
    // No more of the work goes to spot nodes than does today, unless it has asked for them.
    const auto share = [&](const GroupCounts& each) { return spotShare(m_table, nodesByPool(m_table, each)); };
    std::erase_if(ways, [&, allowed = std::max(share(m_today), share(nodes))](const GroupCounts& each) {
        return share(each) > allowed + 1e-9 || (taken == 1 && std::ranges::any_of(groups, [&](int group) {
                                                    return each[group] < std::min(kept[group], nodes[group]);
                                                }));
    });
    return ways;
}

/// A glance at a few orders leads the way down, and then it goes back up until all the orders pass.
void DrillSearch::trim(Outcome& outcome, int pool, qint64 floor, const GroupCounts& kept)
{
    const qint64 unit = unitOf(pool);
    const auto unitsIn = [&](const GroupCounts& nodes) { return (nodesIn(m_table, nodes, pool) - floor) / unit; };
    std::vector<GroupCounts> path{outcome.nodes};
    for (qint64 step = unitsIn(path.back()); step > 0 && steps() < drillPatience;) {
        const std::vector<GroupCounts> ways = waysToTake(path.back(), pool, step * unit, kept);
        const auto way = std::ranges::find_if(
            ways, [&](const GroupCounts& each) { return passing(each, Rehearser::Depth::Glance).has_value(); });
        if (way != ways.end())
            path.push_back(*way);
        // In a large pool, the last few nodes are not worth the time.
        const qint64 finest = std::max<qint64>(1, unitsIn(path.back()) / 100);
        step = way == ways.end() && step <= finest ? 0 : std::min(unitsIn(path.back()), std::max(finest, step / 2));
    }
    while (path.size() > 1) {
        if (std::optional<DrillRecord> record = passing(path.back(), Rehearser::Depth::Whole)) {
            outcome = {path.back(), std::move(*record)};
            return;
        }
        const qint64 more = nodesIn(m_table, path.back(), pool) + unit * std::max<qint64>(1, unitsIn(path.back()) / 40);
        path.pop_back();
        if (more < nodesIn(m_table, path.back(), pool))
            path.push_back(resized(m_table, path.back(), pool, more));
    }
}

} // namespace nodefit
