#include "core/fleet/rankingoutput.h"

#include "core/export/fitjson.h"
#include "core/io/wording.h"
#include "core/units/display.h"

#include <QJsonArray>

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

} // namespace

QString describeGuarantee(const Market& market, const Candidate& candidate)
{
    if (!candidate.leastShare)
        return "–";
    const auto isChoice = [](const DemandLine& line) { return line.choice.has_value(); };
    const auto& first = candidate.requests[std::ranges::find_if(market.lines, isChoice) - market.lines.begin()];
    const QString share = displayPercent(*candidate.leastShare);
    return first && std::ranges::count_if(market.lines, isChoice) == 1
               ? displayBytes(first->memory()) + " (" + share + u')'
               : share;
}

Listing rankingListing(const Ranking& ranking)
{
    constexpr double meanShare = 0.75;
    const auto cost = [&ranking](int decimals) {
        return [&ranking, decimals](double amount) { return displayCost(amount, ranking.market.currency, decimals); };
    };
    const auto requests = [&ranking](const Ranked& row) {
        return describeRequests(ranking.market, ranking.candidateOf(row));
    };
    const auto share = [&ranking](const Ranked& row) { return ranking.candidateOf(row).leastShare; };
    ListingOf listing(ranking.ranked);
    listing.text(Tr::tr("Node type"), [&ranking](const Ranked& row) { return ranking.candidateOf(row).node.name; })
        .explained(requests)
        .text(Tr::tr("Marks"),
              [&ranking](const Ranked& row) {
                  const QStringList marks{QString(), Tr::tr("Pareto"), Tr::tr("in plan"), Tr::tr("both")};
                  return marks[(ranking.candidateOf(row).isOwn ? 2 : 0) + (row.isOnFront ? 1 : 0)];
              })
        .help(Tr::tr("in plan: one of the plan's own. Pareto: nothing is cheaper without needing more nodes."))
        .count(Tr::tr("Nodes"), &Ranked::nodes)
        .flagged([&ranking](const Ranked& row) {
            return row.nodes > ranking.candidateOf(row).node.maxNodes.value_or(unlimited);
        })
        .help(Tr::tr("At the peak. From an empty cluster each is a scale-up, for which somebody waits."))
        .number(Tr::tr("Cost/h"), &Ranked::costPerHour, cost(2))
        .help(Tr::tr("At the peak."))
        .number(
            Tr::tr("Month"), [](const Ranked& row) { return costTimes(row, hoursPerMonth); }, cost(0))
        .help(Tr::tr("If the peak lasted all 730 hours."))
        .number(
            Tr::tr("Per user"), [&ranking](const Ranked& row) { return costTimes(row, 1.0 / double(ranking.pods)); },
            cost(4))
        .help(Tr::tr("An hour, at the peak."))
        .number(
            Tr::tr("Lone user"), [&ranking](const Ranked& row) { return perHour(ranking.candidateOf(row).price); },
            cost(3))
        .help(Tr::tr("An hour, when one user keeps a whole node running."))
        .number(Tr::tr("Gets"), share, displayPercent)
        .explained(requests)
        .flagged([=](const Ranked& row) { return share(row).value_or(1) < meanShare; })
        .help(Tr::tr("The memory that a choice gets here, as a part of its name. Small nodes give less."));
    listing.columns.last().text = [&ranking](int row) {
        return describeGuarantee(ranking.market, ranking.candidateOf(ranking.ranked[row]));
    };
    return listing.number(Tr::tr("Unused"), &Ranked::unusedShare, displayPercent)
        .help(Tr::tr("Of the memory that the nodes have available."))
        .text(Tr::tr("Limited by"), describeBinding);
}

QJsonObject requestsJson(const Market& market, const Candidate& candidate)
{
    QJsonObject requests;
    for (qsizetype line = 0; line < market.lines.size(); ++line) {
        if (const std::optional<Resources>& request = candidate.requests[line])
            requests[market.lines[line].key] =
                QJsonObject{{amountKey(candidate.room.processor), (*request)[candidate.room.processor]},
                            {"memory_bytes", request->memory().value},
                            {"per_node", countOf(*request, candidate.room.schedulable)}};
    }
    return requests;
}

QJsonObject rankingJson(const Ranking& ranking)
{
    QJsonArray candidates;
    for (const Ranked& row : ranking.ranked) {
        const Candidate& candidate = ranking.candidateOf(row);
        QJsonArray limits;
        for (const Resource resource : row.binding)
            limits.append(limitKey(resource));
        candidates.append(QJsonObject{{"node", candidate.node.name},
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
                                      {"guarantees", requestsJson(ranking.market, candidate)}});
    }
    QJsonArray excluded;
    for (const int position : ranking.excluded)
        excluded.append(ranking.market.candidates[position].node.name);
    return {{"candidates", candidates}, {"excluded", excluded}, {"notes", QJsonArray::fromStringList(ranking.notes)}};
}

} // namespace nodefit
