#include "core/present/proposaljson.h"

#include "core/checks/proposalchecks.h"
#include "core/planning/pins.h"
#include "core/present/fitjson.h"
#include "core/present/rankingoutput.h"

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

QJsonObject poolJson(const Proposal& proposal, const ProposedPool& pool)
{
    QJsonObject zones;
    for (const auto& [zone, count] : pool.zones.asKeyValueRange())
        zones[zone] = count;
    const Offering& offering = proposal.model.offerings[pool.offering];
    return {{"name", pool.pool.name},
            {"node", pool.origin},
            {"count", pool.count},
            {"zones", zones},
            {"shapes", QJsonArray::fromStringList(podsJson(proposal.model, proposal.model.podsFor(offering)).keys())},
            {"buy", buyName(pool.pool.purchase.buy)},
            {"pin", proposal.adopted.fleet.pins ? QJsonValue(pinOf(pool.pool)) : QJsonValue()},
            {"price_per_hour", orNull(perHour(offering.price))}};
}

/// Gives the nodes that hold the same pods, the most common first.
QJsonArray loadsJson(const Proposal& proposal)
{
    QJsonArray nodes;
    for (const ProposedPool& pool : proposal.pools) {
        const Offering& offering = proposal.model.offerings[pool.offering];
        std::vector<std::pair<PodSet, qint64>> loads(pool.loads.begin(), pool.loads.end());
        std::ranges::stable_sort(loads, std::greater(), &std::pair<PodSet, qint64>::second);
        for (const auto& [pods, count] : loads)
            nodes.append(QJsonObject{{"node", pool.pool.name},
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

QJsonObject proposalJson(const Proposal& proposal, const Ranking& ranking)
{
    QJsonArray pools;
    for (const ProposedPool& pool : proposal.pools)
        pools.append(poolJson(proposal, pool));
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
            {"best_single", bestSingleJson(ranking)},
            {"notes", notes}};
}

} // namespace nodefit
