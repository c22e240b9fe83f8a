#include "core/present/drilloutput.h"

#include "core/base/wording.h"
#include "core/checks/drillchecks.h"

#include <QJsonObject>

namespace nodefit {

namespace {

/// A workload that blocks a drill. Where it does on both sides, the words are about the proposal.
struct Blocker {
    Drill drill;
    QString name;
    /// It is the name with the zone of its volume, if it has one.
    QString workload;
    QString reason;
    QString help;
    /// In how many orders it is blocked today, and as proposed.
    std::array<qint64, 2> orders{};
    bool isNew = false;
    Place source;
};

QList<Blocker> blockersOf(const Rehearsal& rehearsal, const ClusterModel& model, Drill drill)
{
    const std::vector<Blockage> harms = rehearsal.harms();
    QMap<int, Blocker> all;
    for (const bool ofToday : {true, false}) {
        const std::optional<DrillRecord>& record = ofToday ? rehearsal.today : rehearsal.proposed;
        for (const Blockage& block : rehearsal.blocksOf(drill, ofToday)) {
            const bool isHomeless = !record->blocks.contains(block);
            const BlockageCause cause = isHomeless ? BlockageCause() : record->blocks.at(block).cause;
            Blocker& each = all[block.workload];
            each = {drill,
                    model.workloads[block.workload].id.key,
                    model.workloads[block.workload].label,
                    isHomeless ? Tr::tr("No pool takes it.") : describe(whyBlocked(model, block, cause)),
                    describe(whatWouldHelp(model, block, cause)),
                    each.orders,
                    std::ranges::any_of(harms, [&](const Blockage& harm) {
                        return harm.drill == drill && harm.workload == block.workload;
                    })};
            each.source = model.workloads[block.workload].source.at({});
            each.orders[ofToday ? 0 : 1] = isHomeless ? record->ordersOf(drill) : record->ordersWith(block);
        }
    }
    QList<Blocker> blockers = all.values();
    std::ranges::stable_sort(blockers, std::greater(), [](const Blocker& each) {
        return std::tuple(each.isNew, each.orders[1], each.orders[0]);
    });
    return blockers;
}

QString drillTitle(Drill drill)
{
    const QStringList titles{Tr::tr("Steady load"),    Tr::tr("Rollouts"),       Tr::tr("Drains"),  Tr::tr("Peak"),
                             Tr::tr("Loss of a node"), Tr::tr("Loss of a zone"), Tr::tr("The move")};
    return titles[qsizetype(drill)];
}

QString howOften(const Rehearsal& rehearsal, const Blocker& blocker, bool ofToday)
{
    const qint64 orders = blocker.orders[ofToday ? 0 : 1];
    const qint64 all = orders == 0 ? 0 : (ofToday ? rehearsal.today : rehearsal.proposed)->ordersOf(blocker.drill);
    return orders == 0     ? Tr::tr("never")
           : orders == all ? Tr::tr("always")
                           : Tr::tr("in %1 of %2").arg(orders).arg(all);
}

QString verdictOf(const Rehearsal& rehearsal, Drill drill, bool ofToday)
{
    const std::optional<bool> passes = rehearsal.passes(drill, ofToday);
    return !passes   ? QString("–")
           : *passes ? Tr::tr("passes")
                     : Tr::tr("fails for %1").arg(rehearsal.blocksOf(drill, ofToday).size());
}

} // namespace

QString drillHelp(Drill drill)
{
    const QStringList sentences{
        Tr::tr("The usual replicas are all placed."),
        Tr::tr("Each workload rolls to its end, and preempts nothing."),
        Tr::tr("Each node is drained under the budgets, and every pod runs once it is back."),
        Tr::tr("Every HPA is at its maximum and every job runs. Pools that autoscale may grow."),
        Tr::tr("Every pod runs again with any one node gone. Pools that autoscale may grow."),
        Tr::tr("Every pod runs again with any one zone gone. Pools that autoscale may grow."),
        Tr::tr("The new nodes are added, and the old ones are drained and removed one by one.")};
    return sentences[qsizetype(drill)];
}

QList<Drill> drillsThatApply(const Rehearsal& rehearsal)
{
    QList<Drill> drills;
    std::ranges::copy_if(allDrills, std::back_inserter(drills), [&](Drill drill) {
        return rehearsal.passes(drill, true).has_value() ||
               (rehearsal.proposed && rehearsal.proposed->ordersOf(drill) > 0);
    });
    return drills;
}

Listing drillListing(const Rehearsal& rehearsal, const ClusterModel& model)
{
    struct Row {
        Drill drill;
        QString today;
        QString proposed;
        QStringList blockers;
        bool isWorse = false;
    };
    QList<Row> rows;
    for (const Drill drill : drillsThatApply(rehearsal)) {
        Row& row = rows.emplace_back(Row{drill, verdictOf(rehearsal, drill, true), verdictOf(rehearsal, drill, false)});
        for (const Blocker& each : blockersOf(rehearsal, model, drill)) {
            row.blockers.append(each.workload);
            row.isWorse |= each.isNew;
        }
    }
    return ListingOf(rows)
        .text(Tr::tr("Drill"), [](const Row& row) { return drillTitle(row.drill); })
        .explained([](const Row& row) { return drillHelp(row.drill); })
        .text(Tr::tr("Today"), &Row::today)
        .text(Tr::tr("Proposed"), &Row::proposed)
        .flagged(&Row::isWorse)
        .text(Tr::tr("Blocked by"), [](const Row& row) { return someOf(row.blockers); });
}

Listing blockListing(const Rehearsal& rehearsal, const ClusterModel& model)
{
    struct Row : Blocker {
        QString today;
        QString proposed;
    };
    QList<Row> rows;
    for (const Drill drill : allDrills) {
        for (const Blocker& each : blockersOf(rehearsal, model, drill))
            rows.append({each, howOften(rehearsal, each, true), howOften(rehearsal, each, false)});
    }
    ListingOf listing(rows);
    listing.text(Tr::tr("Drill"), [](const Row& row) { return drillTitle(row.drill); })
        .text(Tr::tr("Workload"), &Row::workload);
    if (rehearsal.today)
        listing.text(Tr::tr("Today"), &Row::today);
    if (rehearsal.proposed)
        listing.text(Tr::tr("Proposed"), &Row::proposed);
    return listing.text(Tr::tr("Why, and what would help"),
                        [](const Row& row) { return row.reason + u' ' + row.help; });
}

QList<WordedFinding> blockFindings(const Rehearsal& rehearsal, const ClusterModel& model, Drill drill)
{
    QList<WordedFinding> findings;
    for (const Blocker& each : blockersOf(rehearsal, model, drill)) {
        const QString often =
            rehearsal.today && rehearsal.proposed
                ? Tr::tr("today %1, proposed %2").arg(howOften(rehearsal, each, true), howOften(rehearsal, each, false))
                : howOften(rehearsal, each, rehearsal.today.has_value());
        findings.append({each.isNew ? Severity::Error : Severity::Warning, drillKey(drill), each.source,
                         QString("%1 (%2): %3 %4").arg(each.workload, often, each.reason, each.help)});
    }
    return findings;
}

QString drillVerdict(const Rehearsal& rehearsal, const ClusterModel& model)
{
    const std::optional<DrillRecord>& record = rehearsal.proposed ? rehearsal.proposed : rehearsal.today;
    if (!record)
        return {};
    QStringList sentences{(!rehearsal.proposed || !rehearsal.today ? Tr::tr("Each drill was played in %1.")
                           : rehearsal.doesHarm()
                               ? Tr::tr("Rehearsed in %1, the proposal fails where today's nodes do not.")
                               : Tr::tr("Rehearsed in %1, the proposal passes every drill that today's nodes pass, "
                                        "and blocks no further workload."))
                              .arg(Tr::tr("%n order(s) of arrival", nullptr, int(record->ordersOf(Drill::NodeLoss))))};
    if (rehearsal.passes(Drill::Move, false) == false && !rehearsal.doesHarm())
        sentences.append(Tr::tr("But the move itself is held up, until what blocks it is changed."));
    QStringList unbounded;
    for (int pool = 0; pool < int(record->mostNodes.size()); ++pool) {
        const Pool& own = model.offerings[pool].pool;
        if (own.exists() && model.offerings[pool].autoscales && record->mostNodes[pool] > own.purchase.running &&
            !own.purchase.maxNodes && !own.definition.maxNodes && !own.definition.cpuLimit &&
            !own.definition.memoryLimit)
            unbounded.append(own.nameInCluster());
    }
    unbounded.removeDuplicates();
    if (!unbounded.isEmpty())
        sentences.append(
            Tr::tr("No maximum is known for %1, so the drills grew it as they needed.").arg(someOf(unbounded)));
    return sentences.join(u' ');
}

QJsonArray drillsJson(const Rehearsal& rehearsal, const ClusterModel& model)
{
    QJsonArray drills;
    for (const Drill drill : allDrills) {
        QJsonArray blockers;
        for (const Blocker& each : blockersOf(rehearsal, model, drill))
            blockers.append(QJsonObject{{"workload", each.name},
                                        {"reason", each.reason},
                                        {"help", each.help},
                                        {"orders_today", each.orders[0]},
                                        {"orders_proposed", each.orders[1]},
                                        {"is_new", each.isNew}});
        const auto verdict = [&](bool ofToday) {
            const std::optional<bool> passes = rehearsal.passes(drill, ofToday);
            return passes ? QJsonValue(*passes) : QJsonValue();
        };
        const std::optional<DrillRecord>& record = rehearsal.proposed ? rehearsal.proposed : rehearsal.today;
        drills.append(QJsonObject{{"name", drillKey(drill)},
                                  {"today", verdict(true)},
                                  {"proposed", verdict(false)},
                                  {"orders", record ? record->ordersOf(drill) : 0},
                                  {"blocked_by", blockers}});
    }
    return drills;
}

} // namespace nodefit
