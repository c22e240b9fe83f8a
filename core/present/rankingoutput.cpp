#include "core/present/rankingoutput.h"

#include "core/base/wording.h"
#include "core/present/fitjson.h"
#include "core/units/display.h"

#include "core/present/demandoutput.h"
#include <QJsonArray>
#include <cmath>

namespace nodefit {
namespace {

QString describeBinding(const Ranked& row)
{
    QStringList names;
    for (const Resource resource : row.binding)
        names.append(resourceName(resource));
    return names.join(", ");
}

std::optional<double> costTimes(const Ranked& row, double factor)
{
    return row.costPerHour ? std::optional(*row.costPerHour * factor) : std::nullopt;
}

/// Gives what a share of a node comes to: "7.1 GiB (89%)", or for several only the least part of their names.
QString describeGuarantee(const ClusterModel& model, const Offering& offering)
{
    if (!offering.minShare)
        return "–";
    const auto isShare = [](const PlannedWorkload& each) { return each.nominalMemory.has_value(); };
    const auto& first = offering.requests[std::ranges::find_if(model.workloads, isShare) - model.workloads.begin()];
    const QString share = displayPercent(*offering.minShare);
    return first && std::ranges::count_if(model.workloads, isShare) == 1
               ? displayBytes(first->memory()) + " (" + share + u')'
               : share;
}

} // namespace

Listing rankingListing(const Ranking& ranking)
{
    constexpr double meanShare = 0.75;
    const auto cost = [&ranking](int decimals) {
        return [&ranking, decimals](double amount) { return displayCost(amount, ranking.currency, decimals); };
    };
    const auto requests = [&ranking](const Ranked& row) {
        return describeRequests(ranking.model, ranking.offeringOf(row));
    };
    const auto share = [&ranking](const Ranked& row) { return ranking.offeringOf(row).minShare; };
    ListingOf listing(ranking.ranked);
    listing.text(Tr::tr("Node type"), [&ranking](const Ranked& row) { return ranking.offeringOf(row).pool.name; })
        .explained(requests)
        .text(Tr::tr("Status"),
              [&ranking](const Ranked& row) {
                  const QStringList marks{QString(), Tr::tr("Pareto"), Tr::tr("in plan"), Tr::tr("in plan, Pareto")};
                  return marks[(ranking.offeringOf(row).isOwn ? 2 : 0) + (row.isOnFront ? 1 : 0)];
              })
        .help(Tr::tr("in plan: one of the plan's own. Pareto: nothing is cheaper without needing more nodes."))
        .count(Tr::tr("Nodes"), &Ranked::nodes)
        .flagged([&ranking](const Ranked& row) { return row.nodes > ranking.offeringOf(row).maxNodes(); })
        .help(Tr::tr("At the peak. From an empty cluster each is a scale-up, for which somebody waits."));
    listing.columns.last().text = [&ranking](int row) {
        return (ranking.ranked[row].isUpperBound ? QString("≤ ") : QString()) +
               QString::number(ranking.ranked[row].nodes);
    };
    listing.number(Tr::tr("Cost/h"), &Ranked::costPerHour, cost(2))
        .help(Tr::tr("At the peak."))
        .number(
            Tr::tr("Month"), [](const Ranked& row) { return costTimes(row, hoursPerMonth); }, cost(0))
        .help(Tr::tr("If the peak lasted all 730 hours."))
        .number(
            Tr::tr("For each"), [&ranking](const Ranked& row) { return costTimes(row, 1.0 / double(ranking.pods)); },
            cost(4))
        .help(Tr::tr("An hour, at the peak."))
        .number(
            Tr::tr("For one alone"), [&ranking](const Ranked& row) { return perHour(ranking.offeringOf(row).price); },
            cost(3))
        .help(Tr::tr("An hour, when one pod keeps a whole node running."))
        .number(Tr::tr("Guarantee"), share, displayPercent)
        .explained(requests)
        .flagged([=](const Ranked& row) { return share(row).value_or(1) < meanShare; })
        .help(Tr::tr("The memory that a choice guarantees here, against its nominal size. Small nodes give less."));
    listing.columns.last().text = [&ranking](int row) {
        return describeGuarantee(ranking.model, ranking.offeringOf(ranking.ranked[row]));
    };
    return listing.number(Tr::tr("Unused"), &Ranked::unusedShare, displayPercent)
        .help(Tr::tr("Of the memory that the nodes have available."))
        .text(Tr::tr("Limited by"), describeBinding);
}

QJsonObject requestsJson(const ClusterModel& model, const Offering& offering, const PodSet& pods)
{
    QJsonObject requests;
    for (const PodCount& each : pods) {
        const Resources& request = *offering.requests[each.workload];
        requests[model.workloads[each.workload].id.key] =
            QJsonObject{{amountKey(offering.room.processor), request[offering.room.processor]},
                        {"memory_bytes", request.memory().value},
                        {"per_node", offering.perNode[each.workload]}};
    }
    return requests;
}

QJsonObject rankingJson(const Ranking& ranking)
{
    QJsonArray candidates;
    for (const Ranked& row : ranking.ranked) {
        const Offering& candidate = ranking.offeringOf(row);
        QJsonArray limits;
        for (const Resource resource : row.binding)
            limits.append(limitKey(resource));
        candidates.append(
            QJsonObject{{"node", candidate.pool.name},
                        {"nodes", row.nodes},
                        {"scale_ups", row.nodes},
                        {"cost_per_hour", orNull(row.costPerHour)},
                        {"cost_per_month", orNull(costTimes(row, hoursPerMonth))},
                        {"cost_per_user", orNull(costTimes(row, 1.0 / double(ranking.pods)))},
                        {"lone_user_cost", orNull(perHour(candidate.price))},
                        {"unused_share", row.unusedShare},
                        {"limited_by", limits},
                        {"in_plan", candidate.isOwn},
                        {"pareto", row.isOnFront},
                        {"upper_bound", row.isUpperBound},
                        {"guarantees", requestsJson(ranking.model, candidate, ranking.model.podsFor(candidate))}});
    }
    QJsonArray excluded;
    for (const int position : ranking.excluded)
        excluded.append(ranking.model.offerings[position].pool.name);
    return {{"candidates", candidates},
            {"excluded", excluded},
            {"notes", QJsonArray::fromStringList(rankingNotes(ranking))}};
}

QString volumeDoubt(const Ranking& ranking, const Ranked& row)
{
    const Offering& candidate = ranking.offeringOf(row);
    double volumes = 0;
    for (const auto& [workload, count] : ranking.model.podsFor(candidate))
        volumes += double((*candidate.requests[workload])[Resource::Volumes]) * double(count);
    const auto each = qint64(std::ceil(volumes / double(row.nodes)));
    return mayExceedVolumes(candidate.pool, candidate.room, each)
               ? Tr::tr("If each user has a disk, check that %1 can attach %2 volumes.")
                     .arg(candidate.pool.name, QString::number(each))
               : QString();
}

QStringList rankingNotes(const Ranking& ranking)
{
    QStringList notes;
    const ClusterModel& model = ranking.model;
    for (int index = 0; index < model.workloads.size(); ++index) {
        const PlannedWorkload& workload = model.workloads[index];
        if (workload.scheduler != ranking.scheduler)
            notes.append(Tr::tr("%1 runs under another scheduler, and is left out.").arg(workload.label));
        else if (std::ranges::none_of(model.offerings, [&](const Offering& each) { return each.takes(index); }))
            notes.append(Tr::tr("%1 fits on none of the candidates.").arg(workload.label) + whyRefused(model, index));
    }
    if (const auto bounded = std::ranges::count(ranking.ranked, true, &Ranked::isUpperBound); bounded > 0)
        notes.append(
            Tr::tr(
                "The counts marked ≤ hold in any order of arrival. A proposal on one of those %1 types may need fewer.")
                .arg(bounded));
    if (ranking.untried > 0)
        notes.append(Tr::tr("%n dearer type(s) left out, to keep the ranking quick. Narrow the catalogue to see them.",
                            nullptr, int(ranking.untried)));
    if (const QString doubt = ranking.ranked.isEmpty() ? QString() : volumeDoubt(ranking, ranking.ranked.first());
        !doubt.isEmpty())
        notes.append(doubt);
    QStringList unpriced;
    for (const Ranked& row : std::as_const(ranking.ranked)) {
        if (!row.costPerHour)
            unpriced.append(ranking.offeringOf(row).pool.name);
    }
    if (!unpriced.isEmpty())
        notes.append(Tr::tr("There is no price for %1.").arg(allOf(unpriced)));
    if (!ranking.excluded.isEmpty())
        notes.append(Tr::tr("%1 cannot hold every shape.")
                         .arg(ranking.excluded.size() == 1 ? model.offerings[ranking.excluded.first()].pool.name
                                                           : Tr::tr("%1 types").arg(ranking.excluded.size())));
    for (int workload = 0; workload < model.workloads.size() && ranking.ranked.isEmpty() && !ranking.excluded.isEmpty();
         ++workload) {
        const auto refuses = [&](int position) { return !model.offerings[position].takes(workload); };
        if (model.workloads[workload].scheduler == ranking.scheduler &&
            2 * std::ranges::count_if(ranking.excluded, refuses) > ranking.excluded.size())
            return notes
                   << Tr::tr("Most do not take %1, by its size or its placement.").arg(model.workloads[workload].label);
    }
    return notes;
}

} // namespace nodefit
