#include "core/present/proposaloutput.h"

#include "core/base/wording.h"
#include "core/checks/proposalchecks.h"
#include "core/planning/pins.h"
#include "core/present/demandoutput.h"
#include "core/present/fitjson.h"
#include "core/present/messages.h"
#include "core/units/display.h"
#include "core/workloads/demand.h"
#include "core/workloads/presets.h"
#include <QJsonArray>

namespace nodefit {

namespace {

/// Gives what the pods on a pool ask for of its memory, or of its CPU.
double askedOn(const Proposal& proposal, const ProposedPool& pool, bool ofProcessor)
{
    const Offering& offering = proposal.model.offerings[pool.offering];
    double asked = 0;
    for (const auto& [pods, nodes] : pool.loads) {
        for (const auto& [workload, count] : pods)
            asked += double((*offering.requests[workload])[ofProcessor ? offering.room.processor : Resource::Memory]) *
                     double(count * nodes);
    }
    return asked;
}

double roomOn(const Offering& offering, qint64 nodes, bool ofProcessor)
{
    return double(offering.room.schedulable[ofProcessor ? offering.room.processor : Resource::Memory]) * double(nodes);
}

std::optional<double> savingOf(const Proposal& proposal)
{
    const bool isKnown =
        !proposal.leavesWorkOut() && proposal.today && proposal.today->total() && proposal.bill.total();
    // Of the whole sums that are shown, so that the three figures add up.
    const auto shown = [](const Bill& bill) { return std::round(*bill.total() * hoursPerMonth) / hoursPerMonth; };
    return isKnown ? std::optional(shown(*proposal.today) - shown(proposal.bill)) : std::nullopt;
}

QString describeTodaysUse(const Proposal& proposal)
{
    const auto share = [&](bool ofProcessor) {
        double asked = 0;
        double room = 0;
        for (const ProposedPool& pool : proposal.pools)
            asked += askedOn(proposal, pool, ofProcessor);
        for (const Offering& offering : proposal.model.offerings)
            room += roomOn(offering, offering.pool.purchase.running.value_or(0), ofProcessor);
        return displayPercent(asked / std::max(1.0, room));
    };
    return Tr::tr("The peak asks for %1 of the memory and %2 of the CPU that run today.")
        .arg(share(false), share(true));
}

QString explainSaving(const Proposal& proposal, const Proposal* onOwnPools)
{
    const QString& currency = proposal.currency();
    const std::optional<double> saving = savingOf(proposal);
    if (!saving)
        return {};
    const std::optional<double> resized = onOwnPools ? savingOf(*onOwnPools) : std::nullopt;
    const auto change = [&](double amount) {
        return (amount >= 0 ? Tr::tr("saves %1") : Tr::tr("adds %1")).arg(monthlyCost(std::abs(amount), currency));
    };
    if (resized && proposal.usesCatalogue)
        return describeTodaysUse(proposal) + u' ' +
               Tr::tr("Fitting today's pools to that %1 a month, and other types or spot nodes then %2.")
                   .arg(change(*resized), change(*saving - *resized));
    const bool growsAny = std::ranges::any_of(
        proposal.pools, [](const ProposedPool& each) { return each.count > each.pool.purchase.running; });
    return describeTodaysUse(proposal) + u' ' +
           (*saving > 0 && growsAny ? Tr::tr("The saving comes from types that hold it for less.")
            : *saving > 0           ? Tr::tr("The saving comes from room that nothing asks for.")
            : *saving < 0           ? Tr::tr("Today's nodes are not sure to hold it.")
                                    : Tr::tr("Nothing cheaper was found, so keep what you have."));
}

QString describePromise(const Proposal& proposal)
{
    const Sizing& sizing = proposal.sizing;
    QStringList unjudged = unjudgedWorkloads(proposal);
    for (const Shortfall& each : sizing.shortfalls) {
        if (each.when != Shortfall::When::InSomeOrders)
            return {};
        unjudged.append(proposal.model.workloads[each.workload].id.key);
    }
    unjudged.removeDuplicates();
    if (proposal.pools.isEmpty())
        return {};
    const QString pods =
        unjudged.isEmpty() ? Tr::tr("every pod") : Tr::tr("every pod but those of %1").arg(someOf(unjudged));
    const FleetRules& rules = proposal.given.fleet;
    const QString loss = rules.survive == Loss::Zone ? Tr::tr(", and with any one zone gone")
                         : rules.lostNodes() > 0
                             ? Tr::tr(", and with any %n node(s) gone", nullptr, pluralFor(rules.lostNodes()))
                             : QString();
    if (!sizing.orders)
        return (rules.pins ? Tr::tr("With each workload kept to its pools, %1 is placed in any order of arrival%2.")
                           : Tr::tr("These pools place %1 in any order of arrival%2."))
            .arg(pods, loss);
    QString text = Tr::tr("These pools placed %1 in each of %2 orders of arrival, spreading or packing%3.")
                       .arg(pods, QString::number(*sizing.orders), loss);
    for (const int pool : sizing.hardOrdersNeed.keys().mid(0, 3))
        text += u' ' + Tr::tr("With one node fewer of %1, some would leave %2 Pending.")
                           .arg(proposal.model.offerings[pool].pool.name,
                                proposal.model.workloads[sizing.hardOrdersNeed[pool]].label);
    return text;
}

} // namespace

QString monthlyCost(std::optional<double> perHour, const QString& currency)
{
    return perHour ? displayCost(*perHour * hoursPerMonth, currency, 0) : QString("–");
}

QList<KeyFigure> proposalFigures(const Proposal& proposal)
{
    const QString& currency = proposal.currency();
    const auto nodes = [](const Bill& bill) {
        return Tr::tr("%1 node(s)", nullptr, pluralFor(bill.nodeCount)).arg(bill.nodeCount);
    };
    if (!proposal.bill.total()) {
        const KeyFigure proposed{nodes(proposal.bill), !proposal.leavesWorkOut()
                                                           ? Tr::tr("proposed; the cost is not known")
                                                           : Tr::tr("for only a part of the work")};
        return proposal.today ? QList<KeyFigure>{{nodes(*proposal.today), Tr::tr("today")}, proposed}
                              : QList<KeyFigure>{proposed};
    }
    const std::optional<double> saving = savingOf(proposal);
    const QString what = proposal.leavesWorkOut()              ? Tr::tr("a month for only a part of the work, %1")
                         : proposal.usesCatalogue              ? Tr::tr("a month for the alternative's %1")
                         : !proposal.adopted.periods.isEmpty() ? Tr::tr("a month at most, if %1 always ran")
                                                               : Tr::tr("a month proposed, %1");
    QList<KeyFigure> figures{
        {"–", Tr::tr("today: no running nodes are known")},
        {monthlyCost(proposal.bill.total(), currency), what.arg(nodes(proposal.bill))},
        {"–", !proposal.leavesWorkOut() ? Tr::tr("saving") : Tr::tr("no saving while work is left out")}};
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
        const auto share = [&](bool ofProcessor) {
            return askedOn(proposal, pool, ofProcessor) /
                   std::max(1.0, roomOn(proposal.model.offerings[pool.offering], pool.count, ofProcessor));
        };
        Row& row = rows.emplace_back(Row{pool, {}, share(false), share(true), bill.nodes});
        for (const int index : pool.workloads)
            row.runs.append(QString::number(proposal.model.workloads[index].count) + " × " +
                            proposal.model.workloads[index].label);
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
                [currency = proposal.currency()](double cost) { return monthlyCost(cost, currency); })
        .help(Tr::tr("Of its nodes, if they all run all the time."))
        .text(Tr::tr("May run"),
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
    const auto money = [currency = proposal.currency()](double cost) { return monthlyCost(cost, currency); };
    return ListingOf(rows)
        .text(Tr::tr("A month"), &Row::item)
        .number(Tr::tr("Today"), &Row::today, money)
        .number(Tr::tr("Proposed"), &Row::proposed, money);
}

QStringList proposalReasons(const Proposal& proposal, const Proposal* onOwnPools)
{
    QStringList remarks{explainSaving(proposal, onOwnPools), describePromise(proposal)};
    remarks.removeAll(QString());
    return remarks;
}

QStringList proposalRemarks(const Proposal& proposal, const Proposal* onOwnPools)
{
    const QString& currency = proposal.currency();
    QStringList remarks = proposalReasons(proposal, onOwnPools);
    if (const auto& simpler = proposal.simpler; simpler && simpler->second.total() && proposal.bill.total())
        remarks.append(Tr::tr("With only %1 it would be %2 a month.")
                           .arg(Tr::tr("%n pool(s)", nullptr, int(simpler->first)),
                                monthlyCost(simpler->second.total(), currency)));
    if (const std::optional<double> bound = proposal.lowerBound(); bound > 0 && *bound < 0.995 * *proposal.bill.nodes)
        remarks.append(Tr::tr("Even if they were filled perfectly, nodes of these pools would cost %1 a month.")
                           .arg(monthlyCost(bound, currency)));
    if (const QList<Demand> peaks = wholeDemand(proposal.adopted).mid(proposal.adopted.demand.size()); !peaks.isEmpty())
        remarks.append(Tr::tr("The periods of use give a peak of %1.").arg(describeDemand({.demand = peaks})));
    if (std::ranges::any_of(proposal.adopted.demand,
                            [](const Demand& each) { return each.minCount && each.minCount < each.count; }))
        remarks.append(Tr::tr("Workloads that scale are counted at their maximum."));
    if (!proposal.bill.origins.isEmpty())
        remarks.append(Tr::tr("Prices: %1.").arg(proposal.bill.origins.join("; ")));
    return remarks;
}

} // namespace nodefit
