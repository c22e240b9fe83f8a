#include "core/present/replayoutput.h"

#include "core/base/wording.h"
#include "core/checks/evaluate.h"
#include "core/model/calendar.h"
#include "core/present/comparison.h"
#include "core/present/fitjson.h"
#include "core/units/display.h"
#include "core/units/notation.h"
#include <QJsonArray>

namespace nodefit {

namespace {

QString roundCost(std::optional<double> cost, const QString& currency)
{
    return cost ? displayCost(*cost, currency, *cost < 20 ? 2 : 0) : QString("–");
}

bool hasCostRange(const Forecast& forecast, const QString& currency)
{
    return forecast.cost &&
           roundCost(forecast.costRange.first, currency) != roundCost(forecast.costRange.second, currency);
}

} // namespace

QString replayHeadline(const Replay& replay, const QString& currency)
{
    const QString hours = Tr::tr("%1 node-hours").arg(replay.nodeHours, 0, 'f', replay.nodeHours < 100 ? 2 : 0);
    if (replay.starts == 0)
        return Tr::tr("%1, on %2")
            .arg(replay.cost ? Tr::tr("%1 for %2").arg(hours, displayCost(*replay.cost, currency, 2)) : hours,
                 Tr::tr("%n node(s)", nullptr, int(replay.peakNodes)));
    return Tr::tr("%1, %2 at the peak; %3 of %4 waited")
        .arg(replay.cost ? Tr::tr("%1 for %2").arg(hours, displayCost(*replay.cost, currency, 2)) : hours,
             Tr::tr("%n node(s)", nullptr, int(replay.peakNodes)), QString::number(replay.waited),
             Tr::tr("%n start(s)", nullptr, int(replay.starts)));
}

QJsonObject replayJson(const Replay& replay)
{
    QJsonArray pools;
    for (const Replay::PoolUse& use : replay.pools)
        pools.append(QJsonObject{{"name", use.name}, {"node_hours", use.nodeHours}, {"peak_nodes", use.peakNodes}});
    return {{"node", replay.node},
            {"placeholders", replay.placeholders},
            {"node_hours", replay.nodeHours},
            {"cost", orNull(replay.cost)},
            {"peak_nodes", replay.peakNodes},
            {"scale_ups", replay.scaleUps},
            {"starts", replay.starts},
            {"waited", replay.waited},
            {"seconds_waited", replay.secondsWaited},
            {"wait_seconds",
             QJsonObject{{"mean", replay.waits.mean}, {"p95", replay.waits.p95}, {"max", replay.waits.max}}},
            {"peak_queue", replay.peakQueue},
            {"never_started", replay.neverStarted},
            {"failed", replay.failed},
            {"evictions", replay.evictions},
            {"hours", replay.hours},
            {"cost_per_month", orNull(replay.costPerMonth())},
            {"pools", pools}};
}

QString displayWait(double seconds)
{
    if (seconds < 90)
        return seconds == 0 ? Tr::tr("none") : Tr::tr("%1 s").arg(seconds, 0, 'f', 0);
    if (const qint64 whole = qRound64(seconds); whole < 10 * secondsPerMinute)
        return Tr::tr("%1 min %2 s").arg(whole / 60).arg(whole % 60).remove(" 0 s");
    return seconds < 2 * secondsPerHour ? Tr::tr("%1 min").arg(seconds / secondsPerMinute, 0, 'f', 0)
                                        : Tr::tr("%1 h").arg(seconds / secondsPerHour, 0, 'f', 1);
}

QString describeSpan(const Replay& replay)
{
    return replay.hours < 24 ? displayWait(replay.hours * secondsPerHour)
                             : Tr::tr("%n day(s)", nullptr, qRound(replay.hours / 24));
}

ForecastFigures forecastFigures(const Forecast& forecast, const QString& currency)
{
    const QString span = describeSpan(forecast);
    const auto money = [&](std::optional<double> cost) { return roundCost(cost, currency); };
    return {
        {forecast.cost ? money(forecast.cost) : Tr::tr("%1 node-hours").arg(forecast.nodeHours, 0, 'f', 0),
         hasCostRange(forecast, currency)
             ? Tr::tr("for %1 (%2 to %3)").arg(span, money(forecast.costRange.first), money(forecast.costRange.second))
             : Tr::tr("for %1").arg(span)},
        forecast.cost ? KeyFigure{money(forecast.costPerMonth()), Tr::tr("a month at this rate")}
                      : KeyFigure{Tr::tr("%n node(s)", nullptr, pluralFor(forecast.peakNodes)), Tr::tr("at the most")},
        20 * forecast.neverStarted > forecast.starts
            ? KeyFigure{displayPercent(double(forecast.neverStarted) / double(forecast.starts)),
                        Tr::tr("of the starts never run")}
            : KeyFigure{forecast.waits.p95 > 0 ? displayWait(forecast.waits.p95) : Tr::tr("no wait"),
                        Tr::tr("for 95% of the starts")}};
}

QStringList forecastRemarks(const Forecast& forecast, const Plan& plan)
{
    QStringList remarks{asSentence(replayHeadline(forecast, plan.pricing.currency))};
    if (forecast.waited > 0)
        remarks.append(Tr::tr("The mean wait is %1 and the longest %2. The longest queue is %3.")
                           .arg(displayWait(forecast.waits.mean), displayWait(forecast.waits.max),
                                QString::number(forecast.peakQueue)));
    if (forecast.evictions > 0)
        remarks.append(Tr::tr("Pods are evicted %n time(s), to empty a node or for a higher priority.", nullptr,
                              pluralFor(forecast.evictions)));
    remarks.append(Tr::tr("Costs are those of the nodes, without disks or the control plane.") +
                   (hasCostRange(forecast, plan.pricing.currency)
                        ? u' ' + Tr::tr("The range is that of %1 random runs.").arg(forecast.seeds)
                        : QString()));
    return remarks;
}

QJsonObject forecastJson(const Forecast& forecast)
{
    QJsonObject json = replayJson(forecast);
    json[u"cost_range"] =
        forecast.cost ? QJsonValue(QJsonArray{forecast.costRange.first, forecast.costRange.second}) : QJsonValue();
    json[u"p95_range"] = QJsonArray{forecast.p95Range.first, forecast.p95Range.second};
    json[u"synthetic"] = !forecast.activity.isRecorded;
    return json;
}

QString describeTrial(const Trial& trial)
{
    const int amount = pluralFor(trial.amount);
    const QStringList means{{},
                            Tr::tr("nothing kept warm"),
                            Tr::tr("%n placeholder(s)", nullptr, amount),
                            Tr::tr("at least %n node(s)", nullptr, amount),
                            Tr::tr("%n node(s) warmed up", nullptr, amount),
                            Tr::tr("%n fixed machine(s)", nullptr, amount)};
    return trial.means == Trial::Means::AsItIs ? Tr::tr("The plan as it is")
                                               : trial.pool + ", " + means[qsizetype(trial.means)];
}

QString describeChanges(const Plan& plan, const Trial& trial)
{
    QStringList changes = compare(evaluate(plan), evaluate(trial.plan)).other;

    return changes.mid(0, 8).join(u' ');
}

Listing trialListing(const TargetSearch& search, const QString& currency)
{
    return ListingOf(search.trials)
        .text(Tr::tr("Setting"), describeTrial)
        .number(Tr::tr("Cost"), &Trial::cost, [currency](double cost) { return displayCost(cost, currency, 2); })
        .help(Tr::tr("Of the nodes, for the whole period."))
        .number(
            Tr::tr("Wait"), [](const Trial& trial) { return trial.waits.atTarget; }, displayWait)
        .help(Tr::tr("The target's share of the starts waits no longer. It is marked if that misses the target."))
        .flagged([](const Trial& trial) { return !trial.meetsTarget; })
        .number(
            Tr::tr("Longest"), [](const Trial& trial) { return trial.waits.max; }, displayWait)
        .count(Tr::tr("Fail"), [](const Trial& trial) { return std::max(trial.failed, trial.neverStarted); })
        .help(Tr::tr("Starts that pass the hub's timeout, or never run."));
}

QString searchVerdict(const TargetSearch& search, const Plan& plan, const Activity& activity)
{
    const QString target = Tr::tr("%1 wait under %2")
                               .arg(formatPercent(plan.target.share, Notation::file()),
                                    formatDuration(targetWaitOf(plan, activity), Notation::cell()));
    const Trial* best = search.best();
    if (!best) {
        const Trial nearest = std::ranges::min(
            search.trials, {}, [](const Trial& each) { return std::pair(each.neverStarted, each.waits.atTarget); });
        return Tr::tr("Nothing that was tried lets %1. The nearest is %2: %3, with %4 never started. Raise max_nodes, "
                      "or add a pool.")
            .arg(target, describeTrial(nearest), displayWait(nearest.waits.atTarget),
                 QString::number(nearest.neverStarted));
    }
    QString verdict =
        best->means == Trial::Means::AsItIs
            ? Tr::tr("The plan lets %1, and nothing cheaper was found that does.").arg(target)
            : Tr::tr("The cheapest way found to let %1: %2").arg(target, describeTrial(*best)) +
                  (best->cost ? Tr::tr(", for %1.").arg(displayCost(*best->cost, plan.pricing.currency, 2))
                              : QString("."));
    if (const Trial* machines = search.machines())
        verdict.prepend(Tr::tr("With fixed machines it takes %1 of %2.")
                            .arg(Tr::tr("%n machine(s)", nullptr, pluralFor(machines->amount)), machines->pool) +
                        u' ');
    return verdict + u' ' +
           Tr::tr("Only the plan's own node types were tried; a proposal with the catalogue may find cheaper ones.");
}

QJsonObject searchJson(const TargetSearch& search)
{
    const auto json = [](const Trial* trial) {
        return !trial ? QJsonValue()
                      : QJsonObject{{"setting", describeTrial(*trial)},
                                    {"node", trial->pool},
                                    {"amount", trial->amount},
                                    {"cost", orNull(trial->cost)},
                                    {"wait_seconds", trial->waits.atTarget},
                                    {"meets_target", trial->meetsTarget}};
    };
    QJsonArray trials;
    for (const Trial& trial : search.trials)
        trials.append(json(&trial));
    return {{"best", json(search.best())}, {"machines", json(search.machines())}, {"trials", trials}};
}

} // namespace nodefit
