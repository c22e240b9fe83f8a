#include "core/planning/proposal.h"

#include "core/planning/nodebounds.h"
#include "core/planning/pinning.h"
#include "core/planning/poolsearch.h"
#include "core/planning/typesearch.h"
#include "core/workloads/demand.h"

#include <ranges>

namespace nodefit {
namespace {

Bill billOf(const Plan& plan, const NodeCounts& counts)
{
    Bill bill;
    for (int pool = 0; pool < plan.nodes.size(); ++pool)
        bill.add(plan.nodes[pool], counts[pool], plan.pricing);
    return bill;
}

qsizetype poolsInUse(const NodeCounts& counts)
{
    return std::ranges::count_if(counts, [](qint64 nodes) { return nodes > 0; });
}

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

/// A pool that runs today and that nothing needs any more gets a maximum of 0. No pool leaves the plan.
void retireUnneededPools(Proposal& proposal)
{
    Plan& plan = proposal.adopted;
    const auto isIdle = [&](int pool) {
        const Pool& own = plan.nodes[pool];
        return proposal.sizing.nodes[pool] == 0 && own.purchase.running > 0 && own.menu.choices.isEmpty() &&
               std::ranges::count(plan.warmUp, own.name, &WarmUp::node) == 0;
    };
    std::optional<ClusterModel> shapes;
    for (int pool = 0; pool < plan.nodes.size(); ++pool) {
        if (!isIdle(pool))
            continue;
        const ClusterModel& model = shapes ? *shapes : shapes.emplace(modelOf(plan, Resolver(plan).shapes()));
        bool isNeeded = false;
        for (int shape = 0; shape < model.workloads.size(); ++shape)
            isNeeded |= model.offerings[pool].takes(shape) &&
                        std::ranges::none_of(proposal.pools, [&](const ProposedPool& each) {
                            return model.offerings[each.offering].takes(shape);
                        });
        if (!isNeeded)
            plan.nodes[pool].purchase.maxNodes = 0;
    }
}

void addLoads(Proposal& proposal)
{
    const SchedulingTable table(proposal.model);
    PodSet pods;
    for (int index = 0; index < proposal.model.workloads.size(); ++index)
        pods.push_back({index, proposal.model.workloads[index].count});
    std::erase_if(pods, [&](const PodCount& each) { return table.workloads[each.workload].pools.empty(); });
    const Placed placed = placeOn(table, proposal.sizing.nodes,
                                  {std::make_shared<const std::vector<int>>(podByPod(inEasiestOrder(table, pods)))});
    for (int node = 0; node < placed.cluster.places(); ++node) {
        std::vector<int> bound;
        std::ranges::transform(placed.cluster[node].pods, std::back_inserter(bound), &Cluster::BoundPod::workload);
        ProposedPool& pool = *std::ranges::find(proposal.pools, placed.cluster[node].pool, &ProposedPool::offering);
        ++pool.loads[countedByWorkload(bound)];
        if (const QString& zone = table.groups[placed.cluster[node].group].zone; !zone.isEmpty())
            ++pool.zones[zone];
    }
}

void addPools(Proposal& proposal, const QHash<QString, QString>& origins)
{
    for (int index = 0; index < proposal.adopted.nodes.size(); ++index) {
        const Pool& pool = proposal.adopted.nodes[index];
        if (proposal.sizing.nodes[index] == 0)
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
    addLoads(proposal);
}

} // namespace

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

Proposal propose(const Plan& plan, const std::optional<MachineFilter>& filter, Progress& progress)
{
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
        if (ways.size() > 1)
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
    adopted.catalogue.inFleet = adopted.catalogue.inFleet && !filter;
    proposal.bill = billOf(adopted, proposal.sizing.nodes);
    proposal.today = billOfToday(plan);
    return proposal;
}

} // namespace nodefit
