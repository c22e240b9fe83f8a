#include "core/present/costoutput.h"

#include "core/base/wording.h"
#include "core/kube/podselection.h"
#include "core/units/display.h"

#include <QJsonObject>

namespace nodefit {

namespace {

struct CostRow {
    QString podNamespace;
    QString workload;
    qint64 pods = 0;
    double requests = 0;
    double unused = 0;
};

QList<CostRow> costRows(const Proposal& proposal, CostGrouping grouping)
{
    const bool isToday = !proposal.nodesToday.empty();
    const ClusterModel& model = isToday ? proposal.modelOfToday() : proposal.model;
    QMap<std::pair<QString, QString>, CostRow> rows;
    for (const PoolChange& change : proposal.changes) {
        std::map<int, std::pair<qint64, double>> asked;
        double whole = 0;
        double used = 0;
        for (const NodeLoad& node : isToday ? proposal.nodesToday : proposal.nodes) {
            if (!change.offerings.contains(node.offering))
                continue;
            const Offering& offering = model.offerings[node.offering];
            const std::optional<double> price = perHour(priceWithDisk(offering.pool, proposal.adopted.pricing));
            if (!price)
                return {};
            whole += *price * hoursPerMonth;
            for (const auto& [workload, count] : node.pods) {
                const double cost =
                    *price * hoursPerMonth * double(count) * shareOfNode(*offering.requests[workload], offering.room);
                asked[workload].first += count;
                asked[workload].second += cost;
                used += cost;
            }
        }
        if (used == 0 && whole > 0)
            rows[{{}, change.name}] = {"–", Tr::tr("nothing, on %1").arg(change.name), 0, 0, whole};
        for (const auto& [index, own] : asked) {
            const PlannedWorkload& workload = model.workloads[index];
            const std::pair key(namespaceOf(workload.restrictions()),
                                grouping == CostGrouping::Workload ? workload.id.key : QString());
            CostRow& row = rows[key];
            row = {key.first, key.second, row.pods + own.first, row.requests + own.second,
                   row.unused + (used > 0 ? (whole - used) * own.second / used : 0)};
        }
    }
    QList<CostRow> sorted = rows.values();
    std::ranges::stable_sort(sorted, std::greater(), [](const CostRow& row) { return row.requests + row.unused; });
    return sorted;
}

} // namespace

Listing costListing(const Proposal& proposal, CostGrouping grouping)
{
    const auto money = [currency = proposal.currency()](double cost) { return displayCost(cost, currency, 0); };
    ListingOf listing(costRows(proposal, grouping));
    if (grouping == CostGrouping::Workload)
        listing.text(Tr::tr("Workload"), &CostRow::workload);
    return listing.text(Tr::tr("Namespace"), &CostRow::podNamespace)
        .count(Tr::tr("Pods"), &CostRow::pods)
        .number(Tr::tr("Requests"), &CostRow::requests, money)
        .help(Tr::tr("What the room that its pods request costs a month, half by CPU and half by memory."))
        .number(Tr::tr("Unused room"), &CostRow::unused, money)
        .help(Tr::tr("Its share of the room in its pools that no pod requests."))
        .number(Tr::tr("A month"), [](const CostRow& row) { return row.requests + row.unused; }, money);
}

QJsonArray costsJson(const Proposal& proposal, CostGrouping grouping)
{
    QJsonArray all;
    for (const CostRow& row : costRows(proposal, grouping)) {
        QJsonObject each{{"namespace", row.podNamespace},
                         {"pods", row.pods},
                         {"requests_per_month", row.requests},
                         {"unused_per_month", row.unused}};
        if (grouping == CostGrouping::Workload)
            each[u"workload"] = row.workload;
        all.append(each);
    }
    return all;
}

} // namespace nodefit
