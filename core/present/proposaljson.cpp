#include "core/present/proposaljson.h"

#include "core/checks/proposalchecks.h"
#include "core/planning/pins.h"
#include "core/present/costoutput.h"
#include "core/present/fitjson.h"
#include "core/present/rankingoutput.h"
#include "core/present/savingsoutput.h"
#include "core/present/steps.h"

#include <QJsonArray>

namespace nodefit {
namespace {

QJsonObject billJson(const Bill& bill)
{
    return {{"cost_per_hour", orNull(bill.nodes)},
            {"boot_disks_per_hour", orNull(bill.bootDisks)},
            {"control_plane_per_hour", bill.controlPlane},
            {"total_per_month", bill.total() ? QJsonValue(*bill.total() * hoursPerMonth) : QJsonValue()},
            {"nodes", bill.nodeCount},
            {"prices", QJsonArray::fromStringList(bill.origins)}};
}

QJsonObject podsJson(const ClusterModel& model, const PodSet& pods)
{
    QJsonObject object;
    for (const auto& [workload, count] : pods) {
        const QString& key = model.workloads[workload].id.key;
        object[key] = object.value(key).toInteger() + count;
    }
    return object;
}

QJsonObject zonesJson(const QMap<QString, qint64>& zones)
{
    QJsonObject object;
    for (const auto& [zone, count] : zones.asKeyValueRange())
        object[zone] = count;
    return object;
}

QJsonObject typeJson(const Proposal& proposal, const ProposedPool& pool)
{
    QMap<QString, qint64> zones;
    for (const NodeLoad& node : proposal.nodes) {
        if (node.offering == pool.offering && !node.zone.isEmpty())
            ++zones[node.zone];
    }
    return {{"node", pool.origin},
            {"instance", pool.pool.hardware.instance},
            {"count", pool.count},
            {"zones", zonesJson(zones)},
            {"buy", buyName(pool.pool.purchase.buy)},
            {"price_per_hour", orNull(perHour(proposal.model.offerings[pool.offering].price))}};
}

/// A pool of several types has the figures of its most common one, and its mean price.
QJsonObject poolJson(const Proposal& proposal, const PoolChange& change, const QList<ProposedPool>& types)
{
    const ProposedPool& main = *std::ranges::max_element(types, {}, &ProposedPool::count);
    QJsonObject object = typeJson(proposal, main);
    QJsonArray each;
    PodSet pods;
    Bill bill;
    for (const ProposedPool& type : types) {
        each.append(typeJson(proposal, type));
        bill.add(type.pool, type.count, proposal.adopted.pricing);
        for (const int workload : type.workloads)
            pods.push_back({workload, 0});
    }
    if (types.size() > 1 && change.nodes > 0)
        object[u"price_per_hour"] = bill.nodes ? QJsonValue(*bill.nodes / double(change.nodes)) : QJsonValue();
    object[u"name"] = change.name;
    object[u"count"] = change.nodes;
    object[u"zones"] = zonesJson(change.zones);
    object[u"types"] = each;
    object[u"running"] = change.today;
    object[u"peak_count"] = change.atPeak;
    object[u"min_nodes"] = change.minNodes;
    object[u"max_nodes"] = change.maxNodes;
    object[u"autoscales"] = change.autoscales;
    object[u"shapes"] = QJsonArray::fromStringList(podsJson(proposal.model, pods).keys());
    object[u"pin"] = proposal.adopted.fleet.pins ? QJsonValue(pinOf(main.pool)) : QJsonValue();
    return object;
}

/// Gives the nodes that hold the same pods, the most common first.
QJsonArray loadsJson(const Proposal& proposal)
{
    std::map<int, std::map<PodSet, qint64>> byPool;
    for (const NodeLoad& node : proposal.nodes)
        ++byPool[node.offering][node.pods];
    QJsonArray nodes;
    for (const auto& [pool, alike] : byPool) {
        const Offering& offering = proposal.model.offerings[pool];
        std::vector<std::pair<PodSet, qint64>> loads(alike.begin(), alike.end());
        std::ranges::stable_sort(loads, std::greater(), &std::pair<PodSet, qint64>::second);
        for (const auto& [pods, count] : loads)
            nodes.append(QJsonObject{{"node", offering.pool.name},
                                     {"count", count},
                                     {"pods", podsJson(proposal.model, pods)},
                                     {"spare", pods.empty() && proposal.adopted.fleet.hasSpares()},
                                     {"price_per_hour", orNull(perHour(offering.price))},
                                     {"guarantees", requestsJson(proposal.model, offering, pods)}});
    }
    return nodes;
}

QJsonValue bestSingleJson(const Ranking& ranking)
{
    const auto ofMinimum = [](const Offering& each) {
        return perHour(each.price).value_or(0) * double(each.pool.purchase.minNodes);
    };
    double minimums = 0;
    for (const Offering& offering : ranking.model.offerings)
        minimums += ofMinimum(offering);
    QJsonObject best;
    for (const Ranked& row : ranking.ranked) {
        const Offering& offering = ranking.offeringOf(row);
        // The other pools' minimums run all the same.
        const double cost = row.costPerHour.value_or(0) + (minimums - ofMinimum(offering));
        if (row.costPerHour && row.nodes <= offering.maxNodes() &&
            (best.isEmpty() || cost < best.value(u"cost_per_hour").toDouble()))
            best = {{"node", offering.pool.name}, {"nodes", row.nodes}, {"cost_per_hour", cost}};
    }
    return best.isEmpty() || ranking.hasOtherScheduler() ? QJsonValue() : best;
}

} // namespace

QJsonObject proposalJson(const Result& result)
{
    const Proposal& proposal = *result.shown();
    QJsonArray pools;
    for (const PoolChange& change : proposal.changes) {
        QList<ProposedPool> types = proposal.pools;
        types.removeIf([&](const ProposedPool& each) { return !change.offerings.contains(each.offering); });
        if (!types.isEmpty())
            pools.append(poolJson(proposal, change, types));
    }
    PodSet unplaced;
    for (const Shortfall& each : proposal.sizing.shortfalls) {
        if (each.when == Shortfall::When::Always && !proposal.sizing.onlyQueues(each, proposal.model))
            unplaced.push_back({each.workload, each.pods});
    }
    QJsonArray findings;
    QJsonArray notes;
    for (const WordedFinding& finding : inWords(proposalFindings(proposal))) {
        findings.append(QJsonObject{
            {"severity", severityKey(finding.severity)}, {"code", finding.code}, {"message", finding.message}});
        notes.append(finding.message);
    }
    QJsonObject own = billJson(proposal.bill);
    own[u"pools"] = pools;
    own[u"unplaced"] = podsJson(proposal.model, unplaced);
    own[u"findings"] = findings;
    own[u"orders"] = orNull(proposal.sizing.orders);
    own[u"not_judged"] = QJsonArray::fromStringList(unjudgedWorkloads(proposal));
    own[u"fewer_pools"] = proposal.simpler
                              ? QJsonValue(QJsonObject{{"pools", proposal.simpler->first},
                                                       {"cost_per_hour", orNull(proposal.simpler->second.nodes)}})
                              : QJsonValue();
    const std::optional<double> bound = proposal.lowerBound();
    return {{"today", proposal.today ? billJson(*proposal.today) : QJsonObject{{"cost_per_hour", QJsonValue()}}},
            {"proposal", own},
            {"cost_per_hour", orNull(proposal.bill.nodes)},
            {"lower_bound", orNull(bound)},
            {"gap", bound ? QJsonValue(*bound > 0 ? *proposal.bill.nodes / *bound - 1 : 0) : QJsonValue()},
            {"nodes", loadsJson(proposal)},
            {"unplaced", podsJson(proposal.model, unplaced)},
            {"best_single", result.ranking ? bestSingleJson(*result.ranking) : QJsonValue()},
            {"savings", result.savings ? savingsJson(*result.savings) : QJsonArray()},
            {"steps", QJsonArray::fromStringList(stepsOf(proposal))},
            {"costs", QJsonObject{{"namespaces", costsJson(proposal, CostGrouping::Namespace)},
                                  {"workloads", costsJson(proposal, CostGrouping::Workload)}}},
            {"notes", notes}};
}

} // namespace nodefit
