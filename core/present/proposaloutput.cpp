#include "core/present/proposaloutput.h"

#include "core/base/wording.h"
#include "core/checks/proposalchecks.h"
#include "core/planning/pins.h"
#include "core/planning/sparkonnodes.h"
#include "core/present/demandoutput.h"
#include "core/present/drilloutput.h"
#include "core/present/steps.h"
#include "core/units/display.h"
#include "core/units/notation.h"
#include "core/workloads/demand.h"
#include "core/workloads/presets.h"
#include <QRegularExpression>

namespace nodefit {

namespace {

/// Gives what the pods on these nodes ask for of their memory, or of their CPU, as a share of their room.
double shareAsked(const ClusterModel& model, const std::vector<NodeLoad>& nodes, bool ofProcessor,
                  const QList<int>& onlyPools = {})
{
    double asked = 0;
    double room = 0;
    for (const NodeLoad& node : nodes) {
        if (!onlyPools.isEmpty() && !onlyPools.contains(node.offering))
            continue;
        const Offering& offering = model.offerings[node.offering];
        const Resource resource = ofProcessor ? offering.room.processor : Resource::Memory;
        room += double(offering.room.schedulable[resource]);
        for (const auto& [workload, count] : node.pods)
            asked += double((*offering.requests[workload])[resource]) * double(count);
    }
    return asked / std::max(1.0, room);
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
        return displayPercent(shareAsked(proposal.modelOfToday(), proposal.nodesToday, ofProcessor));
    };
    return Tr::tr("Pods ask for %1 of the memory and %2 of the CPU that run today.").arg(share(false), share(true));
}

QString whyDearer(const Proposal& proposal)
{
    const std::optional<Rehearsal>& rehearsal = proposal.sizing.rehearsal;
    if (!rehearsal || !rehearsal->today || !rehearsal->today->holdsAll())
        return Tr::tr("The proposal costs more, since today's nodes cannot hold the demand.");
    return proposal.adopted.fleet.hasSpares()
               ? Tr::tr("The proposal costs more, since today's nodes would not survive the loss that is asked for.")
           : proposal.model.deployed ? Tr::tr("The proposal costs more, since the new requests need more room.")
                                     : Tr::tr("The proposal costs more, to keep to the plan's bounds and pins.");
}

QString explainSaving(const Proposal& proposal, const Proposal* onOwnPools)
{
    const QString& currency = proposal.currency();
    const std::optional<double> saving = savingOf(proposal);
    if (!saving)
        return proposal.keepsToday() && !proposal.leavesWorkOut()
                   ? Tr::tr("Nothing cheaper passes, so keep what you have.")
                   : QString();
    // The peak of some periods is no load of today's, and its nodes do not run all month.
    if (!proposal.adopted.periods.isEmpty())
        return {};
    const std::optional<double> resized = onOwnPools ? savingOf(*onOwnPools) : std::nullopt;
    const auto change = [&](double amount) {
        return (amount >= 0 ? Tr::tr("saves %1") : Tr::tr("adds %1")).arg(monthlyCost(std::abs(amount), currency));
    };
    if (resized && proposal.usesCatalogue && !onOwnPools->keepsToday())
        return describeTodaysUse(proposal) + u' ' +
               Tr::tr("Fitting today's pools to that %1 a month, and other types or spot nodes then %2.")
                   .arg(change(*resized), change(*saving - *resized));
    const bool growsAny =
        std::ranges::any_of(proposal.changes, [](const PoolChange& each) { return each.nodes > 0 && each.today == 0; });
    return describeTodaysUse(proposal) + u' ' +
           (proposal.keepsToday()     ? Tr::tr("Nothing cheaper passes, so keep what you have.")
            : *saving < 0             ? whyDearer(proposal)
            : growsAny                ? Tr::tr("The saving comes from the new pools, and from any room that goes.")
            : proposal.model.deployed ? Tr::tr("The saving needs the workloads' new requests.")
                                      : Tr::tr("The saving comes from room that nothing asks for."));
}

QStringList workloadsOn(const PoolChange& change, const ClusterModel& model)
{
    QStringList names;
    for (int index = 0; index < model.workloads.size(); ++index) {
        const PlannedWorkload& workload = model.workloads[index];
        if (std::ranges::any_of(change.offerings, [&](int pool) { return model.offerings[pool].takes(index); }))
            names.append(workload.isUsersServer() ? workload.label : workload.id.key);
    }
    names.removeDuplicates();
    return names;
}

/// Gives "a:2 b:2 c:1". Zones of one region differ only in their last letter, or on Azure in their number.
QString shortZones(const QMap<QString, qint64>& zones)
{
    static const QRegularExpression ending(R"((?<=\d)-?([a-z])$|-(\d)$)");
    QStringList parts;
    for (const auto& [zone, count] : zones.asKeyValueRange()) {
        const QRegularExpressionMatch match = ending.match(zone);
        parts.append((match.hasMatch() ? match.captured(1) + match.captured(2) : zone) + u':' + QString::number(count));
    }
    return parts.join(u' ');
}

QString periodTitle(const Proposal& proposal)
{
    return isPricedByTheHour(proposal.adopted) ? Tr::tr("An hour") : Tr::tr("A month");
}

/// A listing may outlive its proposal.
auto moneyOf(const Proposal& proposal)
{
    return [currency = proposal.currency(), isHourly = isPricedByTheHour(proposal.adopted)](double cost) {
        return isHourly ? displayCost(cost, currency, 2) : monthlyCost(cost, currency);
    };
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

bool isPricedByTheHour(const Plan& plan)
{
    return !plan.periods.isEmpty() || runsOnlySpark(plan);
}

QString rateOf(const Proposal& proposal, std::optional<double> perHour)
{
    return perHour ? moneyOf(proposal)(*perHour) : monthlyCost(perHour, proposal.currency());
}

QString describeRate(const Proposal& proposal, std::optional<double> perHour)
{
    return (isPricedByTheHour(proposal.adopted) ? Tr::tr("%1 an hour at the peak") : Tr::tr("%1 a month"))
        .arg(rateOf(proposal, perHour));
}

QString describeFigures(const QList<KeyFigure>& figures)
{
    QStringList known;
    for (const KeyFigure& figure : figures) {
        if (figure.value != u'–')
            known.append(figure.value + u' ' + figure.meaning);
    }
    return known.join("; ");
}

std::optional<KeyFigure> runFigure(const Proposal& proposal)
{
    if (!proposal.bill.total() || proposal.leavesWorkOut() || !runsOnlySpark(proposal.adopted))
        return {};
    const std::optional<Seconds> length = lengthOfRun(proposal.adopted);
    const double hours = length ? double(length->value) / secondsPerHour : 1;
    return KeyFigure{displayCost((*proposal.bill.total() - proposal.bill.controlPlane) * hours, proposal.currency(), 2),
                     length ? Tr::tr("for a run of %1").arg(formatDuration(*length, Notation::cell()))
                            : Tr::tr("an hour while it runs")};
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
    if (const std::optional<KeyFigure> run = runFigure(proposal))
        return {{nodes(proposal.bill), Tr::tr("while it runs")}, *run};
    if (isPricedByTheHour(proposal.adopted) || !proposal.today)
        return {{nodes(proposal.bill),
                 proposal.leavesWorkOut() ? Tr::tr("for only a part of the work") : Tr::tr("at the peak")},
                {rateOf(proposal, proposal.bill.total()),
                 isPricedByTheHour(proposal.adopted) ? Tr::tr("an hour at the peak") : Tr::tr("a month")}};
    const std::optional<double> saving = savingOf(proposal);
    const QString what = proposal.leavesWorkOut() ? Tr::tr("a month for only a part of the work, %1")
                         : proposal.usesCatalogue ? Tr::tr("a month for the alternative's %1")
                                                  : Tr::tr("a month proposed, %1");
    QList<KeyFigure> figures{
        {monthlyCost(proposal.today->total(), currency), Tr::tr("a month today, %1").arg(nodes(*proposal.today))},
        {monthlyCost(proposal.bill.total(), currency), what.arg(nodes(proposal.bill))},
        {"–", !proposal.leavesWorkOut() ? Tr::tr("saving") : Tr::tr("no saving while work is left out")}};
    if (saving)
        figures[2] = {monthlyCost(std::abs(*saving), currency),
                      (*saving >= 0 ? Tr::tr("saved a month, %1") : Tr::tr("more a month, %1"))
                          .arg(displayPercent(std::abs(*saving) / std::max(1e-9, *proposal.today->total())))};
    return figures;
}

QString describePools(const Proposal& proposal)
{
    QStringList pools;
    for (const PoolChange& each : proposal.changes) {
        if (each.nodes > 0)
            pools.append(QString::number(each.nodes) + " × " + each.name);
    }
    return pools.isEmpty() ? Tr::tr("no nodes") : someOf(pools);
}

Listing proposalListing(const Proposal& proposal)
{
    struct Row : PoolChange {
        QStringList types;
        QStringList runs;
        double memory = 0;
        double processor = 0;
        std::optional<double> cost;
    };
    const ClusterModel& model = proposal.model;
    QList<Row> rows;
    for (const PoolChange& change : proposal.changes) {
        if (change.today + change.nodes + change.atPeak == 0)
            continue;
        Row& row = rows.emplace_back(Row{change,
                                         {},
                                         {},
                                         shareAsked(model, proposal.nodes, false, change.offerings),
                                         shareAsked(model, proposal.nodes, true, change.offerings)});
        Bill bill;
        for (const int pool : change.offerings) {
            bill.add(model.offerings[pool].pool, proposal.sizing.nodes[pool], proposal.adopted.pricing);
            row.types.append(model.offerings[pool].pool.hardware.instance);
        }
        row.types.removeDuplicates();
        row.cost = bill.nodes;
        row.runs = change.atPeak + change.nodes > 0 ? workloadsOn(change, model) : QStringList();
    }
    const auto anyRow = [&](const std::function<bool(const Row&)>& test) { return std::ranges::any_of(rows, test); };
    ListingOf listing(rows);
    listing.text(Tr::tr("Pool"), &Row::name);
    if (anyRow(
            [](const Row& row) { return row.types != QStringList{row.name} && row.types != QStringList{QString()}; }))
        listing
            .text(Tr::tr("Type"),
                  [](const Row& row) {
                      return row.types.size() > 1 ? Tr::tr("%1 types").arg(row.types.size()) : row.types.first();
                  })
            .explained([](const Row& row) { return row.types.join(u'\n'); });
    if (proposal.today)
        listing.count(Tr::tr("Today"), &Row::today).explained([](const Row& row) {
            return describeZones(row.zonesToday);
        });
    listing.count(Tr::tr("Nodes"), &Row::nodes);
    if (anyRow([](const Row& row) { return !row.zones.isEmpty(); }))
        listing.text(Tr::tr("Zones"), [](const Row& row) { return shortZones(row.zones); })
            .explained([](const Row& row) { return describeZones(row.zones); });
    if (anyRow([](const Row& row) { return row.atPeak > row.nodes; }))
        listing.count(Tr::tr("Peak"), &Row::atPeak)
            .help(Tr::tr("The nodes that it takes with every HPA at its maximum and every job running."));
    return listing.number(Tr::tr("Memory"), &Row::memory, displayPercent)
        .help(Tr::tr("What the pods ask for, as a part of the pool's room."))
        .number(Tr::tr("CPU"), &Row::processor, displayPercent)
        .number(periodTitle(proposal), &Row::cost, moneyOf(proposal))
        .help(Tr::tr("Of its nodes, while they all run."))
        .text(Tr::tr("May run"),
              [](const Row& row) {
                  return row.runs.size() > 3   ? Tr::tr("%1 workloads").arg(row.runs.size())
                         : !row.runs.isEmpty() ? allOf(row.runs)
                         : row.nodes > 0       ? Tr::tr("nothing; its minimum")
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
    ListingOf listing(rows);
    listing.text(periodTitle(proposal), &Row::item);
    if (proposal.today)
        listing.number(Tr::tr("Today"), &Row::today, moneyOf(proposal));
    return listing.number(Tr::tr("Proposed"), &Row::proposed, moneyOf(proposal));
}

QStringList proposalReasons(const Proposal& proposal, const Proposal* onOwnPools)
{
    const std::optional<Rehearsal>& rehearsal = proposal.sizing.rehearsal;
    QStringList remarks{explainSaving(proposal, onOwnPools),
                        rehearsal && rehearsal->today ? drillVerdict(*rehearsal, proposal.model) : QString(),
                        describePromise(proposal)};
    remarks.removeAll(QString());
    return remarks;
}

QStringList proposalRemarks(const Proposal& proposal, const Proposal* onOwnPools)
{
    QStringList remarks = proposalReasons(proposal, onOwnPools);
    if (const auto& simpler = proposal.simpler; simpler && simpler->second.total() && proposal.bill.total())
        remarks.append(Tr::tr("With only %1 it would be %2.")
                           .arg(Tr::tr("%n pool(s)", nullptr, int(simpler->first)),
                                describeRate(proposal, simpler->second.total())));
    if (const std::optional<double> bound = proposal.lowerBound(); bound > 0 && *bound < 0.995 * *proposal.bill.nodes)
        remarks.append(Tr::tr("Even if they were filled perfectly, nodes of these pools would cost %1.")
                           .arg(describeRate(proposal, bound)));
    if (const QList<Demand> peaks = wholeDemand(proposal.adopted).mid(proposal.adopted.demand.size()); !peaks.isEmpty())
        remarks.append(Tr::tr("The periods of use give a peak of %1.").arg(describeDemand(peaks, proposal.adopted)));
    if (std::ranges::any_of(proposal.model.workloads, &PlannedWorkload::moreAtPeak))
        remarks.append(Tr::tr("The bills are for the replicas that usually run. The peak sets only a pool's maximum."));
    QStringList fixed;
    for (const PoolChange& each : proposal.changes) {
        if (const Pool& pool = proposal.adopted.nodes[each.offerings.first()];
            each.today > 0 && !each.autoscales && !pool.purchase.autoscales && cloudOf(pool.platform()))
            fixed.append(each.name);
    }
    if (!fixed.isEmpty())
        remarks.append(
            Tr::tr("No autoscaler is known for %1. If there is one, import the pools' definitions or set Autoscales.")
                .arg(someOf(fixed)));
    if (!proposal.bill.origins.isEmpty())
        remarks.append(Tr::tr("Prices: %1.").arg(proposal.bill.origins.join("; ")));
    return remarks;
}

} // namespace nodefit
