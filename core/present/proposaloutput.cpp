#include "core/present/proposaloutput.h"

#include "core/fit/peaks.h"
#include "core/fleet/pins.h"
#include "core/fleet/proposalchecks.h"
#include "core/present/demandoutput.h"
#include "core/present/fitjson.h"
#include "core/present/messages.h"
#include "core/simulation/periods.h"
#include "core/units/display.h"
#include <QJsonArray>

namespace nodefit {

namespace {

/// What its lines ask for, as a part of the room of all the pools that they share.
double requestedShare(const Proposal& proposal, const ProposedPool& pool, bool ofProcessor)
{
    const Candidate& candidate = proposal.market->candidates[pool.candidate];
    const Resource resource = ofProcessor ? candidate.room.processor : Resource::Memory;
    double asked = 0;
    double room = 0;
    for (const int line : pool.lines)
        asked += double((*candidate.requests[line])[resource]) * double(proposal.market->lines[line].count);
    for (const ProposedPool& each : proposal.pools)
        room +=
            each.lines == pool.lines
                ? double(proposal.market->candidates[each.candidate].room.schedulable[resource]) * double(each.count)
                : 0;
    return room > 0 ? asked / room : 0;
}

std::optional<double> savingOf(const Proposal& proposal)
{
    const bool isKnown =
        proposal.leftOut.isEmpty() && proposal.today && proposal.today->total() && proposal.bill.total();
    // Of the whole sums that are shown, so that the three figures add up.
    const auto shown = [](const Bill& bill) { return std::round(*bill.total() * hoursPerMonth) / hoursPerMonth; };
    return isKnown ? std::optional(shown(*proposal.today) - shown(proposal.bill)) : std::nullopt;
}

QString describeTodaysUse(const Proposal& proposal)
{
    std::array<double, 2> asked{};
    std::array<double, 2> room{};
    for (const size_t part : {0, 1}) {
        const auto amount = [&](const Candidate& candidate, const Resources& amounts) {
            return double(amounts[part == 0 ? Resource::Memory : candidate.room.processor]);
        };
        for (const Candidate& candidate : proposal.market->candidates)
            room[part] +=
                amount(candidate, candidate.room.schedulable) * double(candidate.node.purchase.running.value_or(0));
        QSet<int> counted;
        for (const ProposedPool& pool : proposal.pools) {
            const Candidate& candidate = proposal.market->candidates[pool.candidate];
            for (const int line : pool.lines)
                asked[part] += counted.contains(line) ? 0
                                                      : amount(candidate, *candidate.requests[line]) *
                                                            double(proposal.market->lines[line].count);
            counted += QSet(pool.lines.begin(), pool.lines.end());
        }
    }
    return Tr::tr("The peak asks for %1 of the memory and %2 of the CPU that run today.")
        .arg(displayPercent(asked[0] / std::max(1.0, room[0])), displayPercent(asked[1] / std::max(1.0, room[1])));
}

QString explainSaving(const Proposal& proposal, const Proposal* onOwnPools)
{
    const QString& currency = proposal.market->currency;
    const std::optional<double> saving = savingOf(proposal);
    if (!saving)
        return {};
    const std::optional<double> resized = onOwnPools ? savingOf(*onOwnPools) : std::nullopt;
    const auto change = [&](double amount) {
        return (amount >= 0 ? Tr::tr("saves %1") : Tr::tr("adds %1")).arg(monthlyCost(std::abs(amount), currency));
    };
    if (resized && proposal.usesCatalogue())
        return describeTodaysUse(proposal) + u' ' +
               Tr::tr("Fitting today's pools to that %1 a month, and other types or spot nodes then %2.")
                   .arg(change(*resized), change(*saving - *resized));
    return describeTodaysUse(proposal) + u' ' +
           (*saving >= 0
                ? Tr::tr("The saving comes from room that nothing asks for, and from types that suit the work.")
                : Tr::tr("It takes more to be sure of room at the peak, in any order of arrival."));
}

QJsonObject billJson(const Bill& bill)
{
    return {{"cost_per_hour", orNull(bill.nodes)},
            {"boot_disks_per_hour", orNull(bill.bootDisks)},
            {"control_plane_per_hour", bill.controlPlane},
            {"total_per_month", bill.total() ? QJsonValue(*bill.total() * hoursPerMonth) : QJsonValue()},
            {"nodes", bill.nodeCount},
            {"prices", QJsonArray::fromStringList(bill.origins)}};
}

} // namespace

QString monthlyCost(std::optional<double> perHour, const QString& currency)
{
    return perHour ? displayCost(*perHour * hoursPerMonth, currency, 0) : QString("–");
}

QList<KeyFigure> proposalFigures(const Proposal& proposal)
{
    const QString& currency = proposal.market->currency;
    const auto nodes = [](const Bill& bill) {
        return Tr::tr("%1 node(s)", nullptr, pluralFor(bill.nodeCount)).arg(bill.nodeCount);
    };
    if (!proposal.bill.total()) {
        const KeyFigure proposed{nodes(proposal.bill), proposal.leftOut.isEmpty()
                                                           ? Tr::tr("proposed; the cost is not known")
                                                           : Tr::tr("for only a part of the work")};
        return proposal.today ? QList<KeyFigure>{{nodes(*proposal.today), Tr::tr("today")}, proposed}
                              : QList<KeyFigure>{proposed};
    }
    const std::optional<double> saving = savingOf(proposal);
    const QString what = !proposal.leftOut.isEmpty()        ? Tr::tr("a month for only a part of the work, %1")
                         : proposal.usesCatalogue()         ? Tr::tr("a month for the alternative's %1")
                         : statesActivity(proposal.adopted) ? Tr::tr("a month at most, if %1 always ran")
                                                            : Tr::tr("a month proposed, %1");
    QList<KeyFigure> figures{
        {"–", Tr::tr("today: no running nodes are known")},
        {monthlyCost(proposal.bill.total(), currency), what.arg(nodes(proposal.bill))},
        {"–", proposal.leftOut.isEmpty() ? Tr::tr("saving") : Tr::tr("no saving while work is left out")}};
    if (proposal.today)
        figures[0] = {monthlyCost(proposal.today->total(), currency),
                      Tr::tr("a month today, %1").arg(nodes(*proposal.today))};
    if (saving)
        figures[2] = {monthlyCost(std::abs(*saving), currency),
                      (*saving >= 0 ? Tr::tr("saved a month, %1") : Tr::tr("more a month, %1"))
                          .arg(displayPercent(std::abs(*saving) / std::max(1e-9, *proposal.today->total())))};
    return figures;
}

QString describePools(const Proposal& proposal)
{
    QStringList pools;
    for (const ProposedPool& each : proposal.pools)
        pools.append(QString::number(each.count) + " × " + each.pool.name);
    return pools.isEmpty() ? Tr::tr("no nodes") : someOf(pools);
}

Listing proposalListing(const Proposal& proposal)
{
    struct Row : ProposedPool {
        QStringList runs;
        double memory = 0;
        double processor = 0;
        std::optional<double> cost;
    };
    QList<Row> rows;
    for (const ProposedPool& pool : proposal.pools) {
        Bill bill;
        bill.add(pool.pool, pool.count, proposal.adopted.pricing);
        Row& row = rows.emplace_back(
            Row{pool, {}, requestedShare(proposal, pool, false), requestedShare(proposal, pool, true), bill.nodes});
        for (const int line : pool.lines)
            row.runs.append(QString::number(proposal.market->lines[line].count) + " × " +
                            proposal.market->lines[line].label);
        if (const ProposedPool& first = *std::ranges::find(proposal.pools, pool.lines, &ProposedPool::lines);
            &first != &pool && !pool.lines.isEmpty())
            row.runs = QStringList{Tr::tr("shares the work of %1").arg(first.pool.name)};
    }
    for (const Pool& pool : proposal.adopted.nodes) {
        if (pool.purchase.running > 0 && !proposal.find(pool.name))
            rows.append({{pool, -1, 0}, {}, 0, 0, 0});
    }
    const auto zones = [](const Row& row) {
        QStringList parts;
        for (const auto& [zone, count] : row.zones.asKeyValueRange())
            parts.append(Tr::tr("%1 in %2").arg(QString::number(count), zone));
        return parts.join(u'\n');
    };
    return ListingOf(rows)
        .text(Tr::tr("Pool"), [](const Row& row) { return row.pool.name; })
        .count(Tr::tr("Today"), [](const Row& row) { return row.pool.purchase.running; })
        .count(Tr::tr("Nodes"), &Row::count)
        .explained(zones)
        .number(Tr::tr("Memory asked"), &Row::memory, displayPercent)
        .help(Tr::tr("What the peak asks for, as a part of the pool's room."))
        .number(Tr::tr("CPU asked"), &Row::processor, displayPercent)
        .number(Tr::tr("A month"), &Row::cost,
                [currency = proposal.market->currency](double cost) { return monthlyCost(cost, currency); })
        .help(Tr::tr("Of its nodes, if they all run all the time."))
        .text(Tr::tr("Runs"),
              [](const Row& row) {
                  return !row.runs.isEmpty() ? someOf(row.runs)
                         : row.count > 0     ? Tr::tr("nothing; its minimum")
                                             : Tr::tr("nothing any more");
              })
        .explained([](const Row& row) { return row.runs.mid(0, 40).join(u'\n'); });
}

Listing billListing(const Proposal& proposal)
{
    struct Row {
        QString item;
        std::optional<double> today;
        std::optional<double> proposed;
    };
    const Bill& now = proposal.bill;
    const Bill old = proposal.today.value_or(Bill());
    const auto today = [&](std::optional<double> cost) { return proposal.today ? cost : std::nullopt; };
    QList<Row> rows{{Tr::tr("Nodes"), today(old.nodes), now.nodes},
                    {Tr::tr("Boot disks"), today(old.bootDisks), now.bootDisks},
                    {Tr::tr("Control plane"), today(old.controlPlane), now.controlPlane}};
    rows.removeIf([](const Row& row) { return row.today.value_or(0) == 0 && row.proposed == 0; });
    rows.append({Tr::tr("In all"), today(old.total()), now.total()});
    const auto money = [currency = proposal.market->currency](double cost) { return monthlyCost(cost, currency); };
    return ListingOf(rows)
        .text(Tr::tr("A month"), &Row::item)
        .number(Tr::tr("Today"), &Row::today, money)
        .number(Tr::tr("Proposed"), &Row::proposed, money);
}

QStringList proposalReasons(const Proposal& proposal, const Proposal* onOwnPools)
{
    const FleetRules& rules = proposal.adopted.fleet;
    const qint64 lost = std::max<qint64>(rules.spareNodes, rules.survive == Loss::Node ? 1 : 0);
    const QString loss = rules.survive == Loss::Zone && proposal.inOneZone.isEmpty()
                             ? Tr::tr(", and with any one zone gone")
                         : lost > 0 ? Tr::tr(", and with any %n node(s) gone", nullptr, int(lost))
                                    : QString();
    const bool isPinned =
        std::ranges::any_of(proposal.pools, [](const ProposedPool& each) { return !pinOf(each.pool).isEmpty(); });
    QStringList remarks{explainSaving(proposal, onOwnPools)};
    if (!proposal.pools.isEmpty() && std::ranges::none_of(proposal.pools, &ProposedPool::hasQueue))
        remarks.append(
            (isPinned ? Tr::tr("With each workload kept to its pools, every pod is placed in any order of arrival%1.")
                      : Tr::tr("These pools place every pod in any order of arrival%1."))
                .arg(loss));
    remarks.removeAll(QString());
    return remarks;
}

QStringList proposalRemarks(const Proposal& proposal, const Proposal* onOwnPools)
{
    const QString& currency = proposal.market->currency;
    QStringList remarks = proposalReasons(proposal, onOwnPools);
    if (const auto& simpler = proposal.simpler; simpler && simpler->second.total() && proposal.bill.total())
        remarks.append(Tr::tr("With only %1 it would be %2 a month.")
                           .arg(Tr::tr("%n pool(s)", nullptr, int(simpler->first)),
                                monthlyCost(simpler->second.total(), currency)));
    if (const QList<Demand> peaks = wholeDemand(proposal.adopted).mid(proposal.adopted.demand.size()); !peaks.isEmpty())
        remarks.append(Tr::tr("The periods of use give a peak of %1.").arg(describeDemand({.demand = peaks})));
    if (std::ranges::any_of(proposal.adopted.demand,
                            [](const Demand& each) { return each.minCount && each.minCount < each.count; }))
        remarks.append(Tr::tr("Workloads that scale are counted at their maximum."));
    if (!proposal.bill.origins.isEmpty())
        remarks.append(Tr::tr("Prices: %1.").arg(proposal.bill.origins.join("; ")));
    return remarks;
}

QString againstPacking(const Proposal& proposal, const Fleet& packing)
{
    if (!proposal.bill.nodes || packing.costPerHour <= 0 || !proposal.leftOut.isEmpty())
        return {};
    return Tr::tr("Its nodes cost %1 times as much as a perfect packing of the types that were tried, which no "
                  "scheduler makes.")
        .arg(*proposal.bill.nodes / packing.costPerHour, 0, 'f', 2);
}

QJsonObject proposalJson(const Proposal& proposal)
{
    const Market& market = *proposal.market;
    QJsonArray pools;
    for (const ProposedPool& each : proposal.pools) {
        const Candidate& candidate = market.candidates[each.candidate];
        QJsonObject zones;
        for (const auto& [zone, count] : each.zones.asKeyValueRange())
            zones[zone] = count;
        QJsonArray shapes;
        for (const int line : each.lines)
            shapes.append(market.lines[line].key);
        pools.append(QJsonObject{{"name", each.pool.name},
                                 {"node", candidate.isOwn ? candidate.node.name : candidate.node.hardware.instance},
                                 {"count", each.count},
                                 {"zones", zones},
                                 {"shapes", shapes},
                                 {"buy", buyName(each.pool.purchase.buy)},
                                 {"pin", pinOf(each.pool)},
                                 {"price_per_hour", orNull(perHour(candidate.price))}});
    }
    QJsonObject leftOut;
    for (const LeftOut& left : proposal.leftOut)
        leftOut[market.lines[left.line].key] = market.lines[left.line].count;
    QJsonArray findings;
    for (const WordedFinding& finding : inWords(proposalFindings(proposal)))
        findings.append(QJsonObject{
            {"severity", severityKey(finding.severity)}, {"code", finding.code}, {"message", finding.message}});
    QJsonObject json = billJson(proposal.bill);
    json[u"pools"] = pools;
    json[u"unplaced"] = leftOut;
    json[u"findings"] = findings;
    json[u"fewer_pools"] = proposal.simpler
                               ? QJsonValue(QJsonObject{{"pools", proposal.simpler->first},
                                                        {"cost_per_hour", orNull(proposal.simpler->second.nodes)}})
                               : QJsonValue();
    return {{"today", proposal.today ? billJson(*proposal.today) : QJsonObject{{"cost_per_hour", QJsonValue()}}},
            {"proposal", json}};
}

} // namespace nodefit
