#include "core/planning/proposal.h"

#include "core/planning/nodebounds.h"
#include "core/planning/pinning.h"
#include "core/planning/pins.h"
#include "core/planning/typesearch.h"
#include "core/workloads/demand.h"

#include <ranges>

namespace nodefit {
namespace {

/// The menu sends all the users of a choice to one pool. For the choices that no menu offers, it tries the pool that
/// has the most room for each in the cheapest mix, and each pool of that mix for them all.
void offerMissingChoices(Proposal& proposal, Progress& progress)
{
    const Plan given = proposal.adopted;
    const QList<PlannedWorkload> workloads = demandOf(given);
    const auto lacksHome = [](const PlannedWorkload& each) {
        return each.nominalMemory && each.restrictions().onlyPool.isEmpty();
    };
    if (given.nodes.isEmpty() || std::ranges::none_of(workloads, lacksHome))
        return;
    const ClusterModel model = modelOf(given, workloads);
    const NodeCounts counts = sizePools(model, given.fleet, progress).nodes;
    std::optional<std::pair<qint64, double>> best;
    for (int favourite = -1; favourite < model.offerings.size(); ++favourite) {
        if (favourite >= 0 && (counts[favourite] == 0 || poolsInUse(counts) == 1))
            continue;
        Plan plan = given;
        QList<std::pair<QString, QString>> offered;
        for (int index = 0; index < workloads.size(); ++index) {
            const auto merit = [&](int pool) {
                const qint64 room = counts[pool] * model.offerings[pool].perNode[index];
                return std::pair(room > 0 && pool == favourite, room);
            };
            if (const int home = std::ranges::max(std::views::iota(0, int(counts.size())), {}, merit);
                lacksHome(workloads[index]) && merit(home).second > 0) {
                offerChoice(plan.nodes[home], *workloads[index].nominalMemory);
                offered.append({workloads[index].label, plan.nodes[home].name});
            }
        }
        const ClusterModel tried = modelOf(plan, demandOf(plan));
        const Sizing sizing = poolsInUse(counts) == 1 ? Sizing{counts} : sizePools(tried, plan.fleet, progress);
        if (const std::pair outcome(sizing.unplacedPods(tried), costOf(tried, sizing.nodes)); !best || outcome < best)
            std::tie(best, proposal.adopted, proposal.newChoices) = std::tie(outcome, plan, offered);
    }
}

/// Tells whether a pool takes a shape of the plan that no proposed pool takes, such as one without demand.
class OnlyHomes {
public:
    explicit OnlyHomes(const Proposal& proposal) : m_proposal(proposal) {}

    bool includes(int pool)
    {
        if (!m_shapes)
            m_shapes = modelOf(m_proposal.adopted, Resolver(m_proposal.adopted).shapes());
        const auto isHomeless = [&](int shape) {
            return std::ranges::none_of(m_proposal.pools, [&](const ProposedPool& each) {
                return m_shapes->offerings[each.offering].takes(shape);
            });
        };
        for (int shape = 0; shape < m_shapes->workloads.size(); ++shape) {
            if (m_shapes->offerings[pool].takes(shape) && isHomeless(shape))
                return true;
        }
        return false;
    }

private:
    const Proposal& m_proposal;
    std::optional<ClusterModel> m_shapes;
};

/// A fixed pool that runs today and that nothing needs any more gets a maximum of 0. No pool leaves the plan.
void retireUnneededPools(Proposal& proposal)
{
    Plan& plan = proposal.adopted;
    const auto isIdle = [&](int pool) {
        const Pool& own = plan.nodes[pool];
        // The pool in the cluster may have other types, which keep it.
        const bool hasNodes = std::ranges::any_of(proposal.pools, [&](const ProposedPool& each) {
            return each.count > 0 && each.pool.nameInCluster() == own.nameInCluster();
        });
        return !hasNodes && own.purchase.running > 0 && !plan.autoscales(own) && !own.isKarpenter() &&
               own.menu.choices.isEmpty() && std::ranges::count(plan.warmUp, own.name, &WarmUp::node) == 0;
    };
    OnlyHomes homes(proposal);
    for (int pool = 0; pool < plan.nodes.size(); ++pool) {
        if (isIdle(pool) && !homes.includes(pool))
            plan.nodes[pool].purchase.maxNodes = 0;
    }
}

std::vector<NodeLoad> loadsOn(const SchedulingTable& table, const GroupCounts& groups)
{
    const Placed placed = placeOnGroups(
        table, groups,
        {std::make_shared<const std::vector<int>>(podByPod(inEasiestOrder(table, table.model.placeablePods())))});
    std::vector<NodeLoad> loads;
    for (int node = 0; node < placed.cluster.places(); ++node) {
        std::vector<int> bound;
        std::ranges::transform(placed.cluster[node].pods, std::back_inserter(bound), &Cluster::BoundPod::workload);
        loads.push_back(
            {placed.cluster[node].pool, table.groups[placed.cluster[node].group].zone, countedByWorkload(bound)});
    }
    return loads;
}

void addLoadsAndChanges(Proposal& proposal)
{
    const SchedulingTable table(proposal.model);
    GroupCounts& groups = proposal.sizing.groups;
    if (groups.empty())
        groups = resized(table, GroupCounts(table.groups.size()), proposal.sizing.nodes);
    proposal.changes = poolChangesOf(table, proposal.sizing, groups, proposal.adopted);
    OnlyHomes homes(proposal);
    for (PoolChange& change : proposal.changes) {
        const Pool& pool = proposal.adopted.nodes[change.offerings.first()];
        change.isToBeCreated = !change.exists && !change.isRetired() &&
                               (proposal.find(pool.name) || !pool.menu.choices.isEmpty() ||
                                (!proposal.model.runsToday() && homes.includes(change.offerings.first())));
    }
    proposal.nodes = loadsOn(table, groups);
    if (proposal.model.runsToday())
        proposal.nodesToday = loadsOn(SchedulingTable(proposal.modelOfToday()), groupsOfToday(table));
}

/// Pins change the workloads, so today's cluster is rehearsed without them.
Sizing pinnedWithDrills(const Proposal& proposal, Progress& progress)
{
    const Plan& given = proposal.given;
    return withDrills(proposal.sizing, proposal.model, given.fleet,
                      rehearseToday(modelOf(withoutPins(given), demandOf(withoutPins(given))), given.fleet,
                                    Rehearser::Depth::Whole, progress),
                      progress);
}

void addPools(Proposal& proposal, const QHash<QString, QString>& origins)
{
    const std::optional<Rehearsal>& rehearsal = proposal.sizing.rehearsal;
    for (int index = 0; index < proposal.adopted.nodes.size(); ++index) {
        const Pool& pool = proposal.adopted.nodes[index];
        if (proposal.sizing.nodes[index] == 0 && (!rehearsal || rehearsal->proposed->mostNodes[index] == 0))
            continue;
        const auto isGiven = [&](const QString& name) {
            return std::ranges::count(proposal.given.nodes, name, &Pool::name) > 0;
        };
        ProposedPool& added = proposal.pools.emplace_back(ProposedPool{pool, index, proposal.sizing.nodes[index]});
        added.origin = origins.value(pool.name, isGiven(pool.name) ? pool.name : pool.hardware.instance);
        proposal.usesCatalogue |= !isGiven(added.origin);
        std::ranges::transform(proposal.model.podsFor(proposal.model.offerings[index]),
                               std::back_inserter(added.workloads), &PodCount::workload);
    }
}

} // namespace

Bill billOf(const Plan& plan, const NodeCounts& counts)
{
    Bill bill;
    for (int pool = 0; pool < plan.nodes.size(); ++pool)
        bill.add(plan.nodes[pool], counts[pool], plan.pricing);
    return bill;
}

Rehearsal rehearsalOf(const Proposal& proposal, Progress& progress)
{
    return proposal.sizing.rehearsal
               ? *proposal.sizing.rehearsal
               : rehearse(SchedulingTable(proposal.model), proposal.sizing.groups, proposal.adopted.fleet, progress);
}

bool Proposal::keepsToday() const
{
    return today && std::ranges::all_of(changes, [](const PoolChange& each) { return each.nodes == each.today; });
}

const ProposedPool* Proposal::find(const QString& pool) const
{
    const auto found = std::ranges::find_if(pools, [&](const ProposedPool& each) { return each.pool.name == pool; });
    return found == pools.end() ? nullptr : &*found;
}

// Each pod pays at least for its share of one resource on the pool where that is cheapest. The pods that only one pool
// takes need whole nodes of it.
std::optional<double> Proposal::lowerBound() const
{
    if (!bill.nodes || leavesWorkOut() || std::ranges::any_of(model.workloads, &PlannedWorkload::mayQueue))
        return bill.nodes ? std::optional(0.0) : std::nullopt;
    std::array<double, 2> byShares{};
    std::vector<PodSet> onlyThere(model.offerings.size());
    for (int index = 0; index < model.workloads.size(); ++index) {
        std::array<double, 2> least{std::numeric_limits<double>::max(), std::numeric_limits<double>::max()};
        std::vector<int> takers;
        for (int pool = 0; pool < model.offerings.size(); ++pool) {
            const Offering& offering = model.offerings[pool];
            if (!offering.takes(index) || !offering.price)
                continue;
            takers.push_back(pool);
            for (size_t part = 0; const Resource resource : {offering.room.processor, Resource::Memory}) {
                const double share = double((*offering.requests[index])[resource]) /
                                     std::max(1.0, double(offering.room.schedulable[resource]));
                least[part] = std::min(least[part], share * perHour(*offering.price));
                ++part;
            }
        }
        for (size_t part = 0; part < least.size() && !takers.empty(); ++part)
            byShares[part] += least[part] * double(model.workloads[index].count);
        if (takers.size() == 1)
            onlyThere[takers.front()].push_back({index, model.workloads[index].count});
    }
    double byNodes = 0;
    for (int pool = 0; pool < model.offerings.size(); ++pool) {
        const Offering& offering = model.offerings[pool];
        byNodes += perHour(offering.price).value_or(0) *
                   double(std::max(offering.pool.purchase.minNodes, fewestNodes(offering, onlyThere[pool])));
    }
    return std::min(*bill.nodes, std::max({byShares[0], byShares[1], byNodes}));
}

Proposal propose(const Plan& stated, const std::optional<MachineFilter>& filter, Progress& progress)
{
    const Plan plan = stated.hubs.isEmpty() ? stated : withSelectedTypes(stated, demandOf(stated));
    Proposal proposal{
        plan, filter && (!plan.fleet.pins || plan.nodes.isEmpty()) ? withBestTypes(plan, *filter, progress) : plan};
    Plan& adopted = proposal.adopted;
    offerMissingChoices(proposal, progress);
    QHash<QString, QString> origins;
    if (plan.fleet.pins) {
        const QList<Pinning> ways = pinned(adopted, filter, progress);
        std::tie(adopted, proposal.sizing, origins) =
            std::tie(ways.first().plan, ways.first().sizing, ways.first().origins);
        proposal.model = modelOf(adopted, demandOf(adopted));
        if (isRehearsed(proposal.model))
            proposal.sizing = pinnedWithDrills(proposal, progress);
        else if (ways.size() > 1)
            proposal.simpler = {poolsInUse(ways.last().sizing.nodes),
                                billOf(ways.last().plan, ways.last().sizing.nodes)};
    } else {
        proposal.model = modelOf(adopted, demandOf(adopted));
        proposal.sizing = sizePools(proposal.model, plan.fleet, progress);
        if (const NodeCounts& fewer = proposal.sizing.onFewerPools; !fewer.empty())
            proposal.simpler = {poolsInUse(fewer), billOf(adopted, fewer)};
    }
    addPools(proposal, origins);
    retireUnneededPools(proposal);
    addLoadsAndChanges(proposal);
    adopted.catalogue.inFleet = adopted.catalogue.inFleet && !filter;
    proposal.bill = billOf(adopted, proposal.sizing.nodes);
    proposal.today = billOfToday(plan);
    return proposal;
}

} // namespace nodefit
