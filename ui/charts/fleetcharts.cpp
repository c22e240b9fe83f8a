#include "ui/charts/fleetcharts.h"

#include "core/base/wording.h"
#include "core/fit/bill.h"
#include "core/planning/proposal.h"
#include "core/planning/typicalweek.h"
#include "core/present/proposaloutput.h"
#include "core/present/replayoutput.h"
#include "core/units/display.h"
#include "ui/charts/barchart.h"
#include "ui/charts/scatterchart.h"
#include "ui/charts/timelinechart.h"

namespace nodefit {

namespace {

Scale weekScale(const Forecast& forecast)
{
    Scale week = timeScale(0, 7 * secondsPerDay, false);
    week.title = forecast.activity.isRecorded ? Tr::tr("UTC") : QString();
    return week;
}

} // namespace

std::optional<Chart> rankingChart(const Ranking& ranking, TradeOff against, int selectedRow)
{
    const QString& currency = ranking.currency;
    const bool byNodes = against == TradeOff::ScaleUps;
    Scatter scatter{.title = byNodes ? Tr::tr("Cost against scale-ups")
                                     : Tr::tr("Cost at the peak against that of one alone"),
                    .x = byNodes ? countScale(Tr::tr("Scale-ups to reach the peak"))
                                 : costScale(Tr::tr("One alone, an hour"), currency),
                    .y = costScale(Tr::tr("Cost of an hour at the peak"), currency),
                    .plain = Tr::tr("Catalogue"),
                    .marked = Tr::tr("In the plan"),
                    .selectedRow = selectedRow};
    scatter.x.isLogarithmic = scatter.y.isLogarithmic = true;
    for (int row = 0; row < ranking.ranked.size(); ++row) {
        const Ranked& ranked = ranking.ranked[row];
        const Offering& candidate = ranking.offeringOf(ranked);
        if (!ranked.costPerHour)
            continue;
        const auto text = [nodes = ranked.nodes, cost = *ranked.costPerHour, lone = perHour(*candidate.price),
                           currency] {
            return Tr::tr("%1 for %2 an hour\nOne alone costs %3")
                .arg(Tr::tr("%n node(s)", nullptr, int(nodes)), displayCost(cost, currency, 2),
                     displayCost(lone, currency, 3));
        };
        scatter.points.append({{byNodes ? double(ranked.nodes) : perHour(*candidate.price), *ranked.costPerHour},
                               candidate.pool.name,
                               text,
                               row,
                               candidate.isOwn});
    }
    return scatter.points.isEmpty() ? std::nullopt : std::optional(scatterChart(scatter));
}

Chart replayChart(const Forecast& replay)
{
    using enum TimeSeries::Look;
    const Replay::Timeline& line = replay.timeline;
    const Scale time = timeScale(line.start, line.start + line.step * double(line.asked.size()),
                                 replay.activity.isRecorded, replay.activity.firstWeekday);
    if (const std::optional<TypicalWeek> week = typicalWeekOf(replay))
        return timelineChart(Tr::tr("A typical week"), weekScale(replay), bytesScale(Tr::tr("Memory")),
                             {{Tr::tr("Asked for"), week->asked, Area, &Theme::tile},
                              {Tr::tr("Paid for"), week->billed, Line, &Theme::text},
                              {Tr::tr("Asked for on the busiest day, %1").arg(time.label(week->busiestDayStart)),
                               week->busiestDay, Dashes, &Theme::warning}});
    return timelineChart(Tr::tr("Demand and capacity"), time, bytesScale(Tr::tr("Memory")),
                         {{Tr::tr("Asked for"), line.asked, Area, &Theme::tile},
                          {Tr::tr("Paid for"), line.billed, Dashes, &Theme::warning},
                          {Tr::tr("Ready"), line.ready, Line, &Theme::text}});
}

Chart queueChart(const Forecast& replay)
{
    const Replay::Timeline& line = replay.timeline;
    if (const std::optional<TypicalWeek> week = typicalWeekOf(replay))
        return timelineChart(
            Tr::tr("The longest queue at each time of the week"), weekScale(replay), countScale(Tr::tr("Waiting")),
            {{Tr::tr("Waiting to start"), week->longestQueue, TimeSeries::Look::Area, &Theme::accent}});
    return timelineChart(Tr::tr("The queue"),
                         timeScale(line.start, line.start + line.step * double(line.queue.size()),
                                   replay.activity.isRecorded, replay.activity.firstWeekday),
                         countScale(Tr::tr("Waiting")),
                         {{Tr::tr("Waiting to start"), line.queue, TimeSeries::Look::Area, &Theme::accent}});
}

std::optional<Chart> waitingChart(const TargetSearch& search, const QString& currency, int selectedRow)
{
    Scatter scatter{.title = Tr::tr("Cost against waiting"),
                    .x = {Tr::tr("Wait in minutes"), [](double minutes) { return QString::number(minutes, 'g', 4); }},
                    .y = costScale(Tr::tr("Cost of the period"), currency),
                    .plain = Tr::tr("Tried"),
                    .marked = Tr::tr("Now, and the cheapest that will do"),
                    .selectedRow = selectedRow};
    for (int row = 0; row < search.trials.size(); ++row) {
        const Trial& each = search.trials[row];
        if (each.cost)
            scatter.points.append({{each.waits.atTarget / secondsPerMinute, *each.cost},
                                   describeTrial(each),
                                   [text = replayHeadline(each, currency)] { return text; },
                                   row,
                                   row == 0 || &each == search.best()});
    }
    return scatter.points.isEmpty() ? std::nullopt : std::optional(scatterChart(scatter));
}

namespace {

Bill billOfPool(const Proposal& proposal, const PoolChange& change, bool isToday)
{
    Bill bill;
    for (const int index : change.offerings) {
        Pool pool = proposal.adopted.nodes[index];
        pool.purchase.commitment = isToday ? 0 : pool.purchase.commitment;
        bill.add(pool, isToday ? pool.purchase.running.value_or(0) : proposal.sizing.nodes[index],
                 proposal.adopted.pricing);
    }
    return bill;
}

/// Gives a pool's bars for today and as proposed, after the length of the longer one.
std::pair<double, QList<Bar>> barsOfPool(const Proposal& proposal, const PoolChange& change, bool isPriced)
{
    double largest = 0;
    QList<Bar> bars;
    for (const bool isToday : {true, false}) {
        const Bill bill = billOfPool(proposal, change, isToday);
        const double amount = isPriced ? *bill.nodes : double(bill.nodeCount);
        largest = std::max(largest, amount);
        if (bill.nodeCount > 0)
            bars.append({QString::number(bill.nodeCount) + " × " + change.name,
                         {{isToday ? Tr::tr("Today") : Tr::tr("Proposed"),
                           amount,
                           {},
                           isToday ? &Theme::system : &Theme::accent}},
                         isPriced ? rateOf(proposal, amount) : QString::number(bill.nodeCount)});
    }
    return {largest, bars};
}

} // namespace

std::optional<Chart> proposalChart(const Proposal& proposal)
{
    const bool isPriced = proposal.bill.nodes && proposal.today.value_or(Bill()).nodes;
    QList<std::pair<double, QList<Bar>>> pools;
    for (const PoolChange& change : proposal.changes)
        pools.append(barsOfPool(proposal, change, isPriced));
    constexpr qsizetype maxBars = 12;
    std::ranges::stable_sort(pools, std::greater(), &std::pair<double, QList<Bar>>::first);
    QList<Bar> bars;
    double shown = 0;
    double rest = 0;
    for (const auto& [amount, own] : std::as_const(pools)) {
        const bool hasRoom = bars.size() < maxBars;
        bars += hasRoom ? own : QList<Bar>();
        (hasRoom ? shown : rest) += amount;
    }
    // One bar compares nothing, and a few of many would hide most of the cost.
    if (bars.size() < 2 || 3 * rest > shown)
        return {};
    return barChart(rest > 0                              ? Tr::tr("The largest pools")
                    : !isPriced                           ? Tr::tr("Each pool's nodes")
                    : isPricedByTheHour(proposal.adopted) ? Tr::tr("An hour of each pool, at the peak")
                                                          : Tr::tr("A month of each pool"),
                    bars);
}

} // namespace nodefit
