#include "core/present/replayoutput.h"

#include "core/base/wording.h"
#include "core/checks/evaluate.h"
#include "core/model/calendar.h"
#include "core/present/budgetoutput.h"
#include "core/present/comparison.h"
#include "core/present/fitjson.h"
#include "core/present/hubsettings.h"
#include "core/units/display.h"
#include "core/units/notation.h"
#include <QJsonArray>

namespace nodefit {

namespace {

KeyFigure waitFigure(const Forecast& forecast)
{
    if (20 * forecast.neverStarted > forecast.starts)
        return {displayPercent(double(forecast.neverStarted) / double(forecast.starts)),
                Tr::tr("of the starts never run")};
    if (forecast.failed > 0)
        return {Tr::tr("%1 of %2").arg(forecast.failed).arg(forecast.starts), Tr::tr("starts fail")};
    return {forecast.waits.p95 > 0 ? displayWait(forecast.waits.p95) : Tr::tr("no wait"),
            Tr::tr("for 95% of the starts")};
}

QString describeRealWaits(const Forecast& forecast)
{
    const RecordFacts& record = forecast.activity.record;
    const auto figures = [](const auto& waits) {
        return waits.max == 0 ? Tr::tr("not at all")
                              : Tr::tr("%1 s on average, 95% of them at most %2 s, and the longest %3 s")
                                    .arg(qRound64(waits.mean))
                                    .arg(qRound64(waits.p95))
                                    .arg(qRound64(waits.max));
    };
    QString text = Tr::tr("In the record, %1 waited %2. The simulation counts only the wait for a node and its image, "
                          "and there they wait %3.")
                       .arg(Tr::tr("%n start(s)", nullptr, pluralFor(record.waits.starts)), figures(record.waits),
                            figures(forecast.waits));
    if (record.failedStarts > 0)
        text += u' ' + Tr::tr("The record also has %n failed start(s).", nullptr, pluralFor(*record.failedStarts));
    return text;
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
    QJsonArray workloads;
    for (const Replay::WorkloadWaits& each : replay.waitsByWorkload)
        workloads.append(
            QJsonObject{{"name", each.name},
                        {"starts", each.starts},
                        {"wait_seconds", QJsonObject{{"mean", each.mean}, {"p95", each.p95}, {"max", each.max}}}});
    return {{"node", replay.node},
            {"workloads", workloads},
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
    const CostBudget& budget = forecast.budget;
    if (!budget.total)
        return {{Tr::tr("%1 node-hours").arg(forecast.nodeHours, 0, 'f', 0), Tr::tr("for %1").arg(span)},
                {Tr::tr("%n node(s)", nullptr, pluralFor(forecast.peakNodes)), Tr::tr("at the most")},
                waitFigure(forecast)};
    const auto [least, most] = forecast.totalRange;
    return {{money(budget.total), money(least) == money(most)
                                      ? Tr::tr("for %1").arg(span)
                                      : Tr::tr("for %1 (%2 to %3)").arg(span, money(least), money(most))},
            budget.perPerson()
                ? KeyFigure{money(budget.perPerson()), *budget.people == 1
                                                           ? Tr::tr("for one person")
                                                           : Tr::tr("for each of %1 people").arg(*budget.people)}
                : KeyFigure{Tr::tr("%n node(s)", nullptr, pluralFor(forecast.peakNodes)), Tr::tr("at the most")},
            waitFigure(forecast)};
}

QStringList forecastRemarks(const Forecast& forecast, const Plan& plan)
{
    QStringList remarks{asSentence(replayHeadline(forecast, plan.pricing.currency))};
    if (forecast.waits.max > 0)
        remarks.append(Tr::tr("The mean wait is %1 and the longest %2. The longest queue is %3.")
                           .arg(displayWait(forecast.waits.mean), displayWait(forecast.waits.max),
                                QString::number(forecast.peakQueue)));
    if (QList<Replay::WorkloadWaits> longest = forecast.waitsByWorkload; forecast.waits.max > 0 && longest.size() > 1) {
        std::ranges::stable_sort(longest, std::greater(), &Replay::Waits::p95);
        QStringList waits;
        for (const Replay::WorkloadWaits& each : longest.mid(0, 8))
            waits.append(Tr::tr("%1 for %2").arg(displayWait(each.p95), each.name));
        remarks.append(Tr::tr("The wait that 95% stay within is %1.").arg(allOf(waits)));
    }
    if (forecast.evictions > 0)
        remarks.append(Tr::tr("Pods are evicted %n time(s), to empty a node or for a higher priority.", nullptr,
                              pluralFor(forecast.evictions)));
    if (forecast.activity.record.waits.starts > 0)
        remarks.append(describeRealWaits(forecast));
    return remarks + forecast.activity.record.notes;
}

QJsonObject forecastJson(const Forecast& forecast, const Plan& plan)
{
    QJsonObject json = replayJson(forecast);
    json[u"cost_range"] =
        forecast.cost ? QJsonValue(QJsonArray{forecast.costRange.first, forecast.costRange.second}) : QJsonValue();
    json[u"p95_range"] = QJsonArray{forecast.p95Range.first, forecast.p95Range.second};
    json[u"synthetic"] = !forecast.activity.isRecorded;
    json[u"budget"] = budgetJson(forecast);
    json[u"settings"] = settingsJson(settingsUsedBy(forecast.activity.workloads, plan));
    const RecordFacts& record = forecast.activity.record;
    const RecordedWaits& real = record.waits;
    json[u"recorded"] =
        !forecast.activity.isRecorded
            ? QJsonValue()
            : QJsonObject{{"failed", orNull(record.failedStarts)},
                          {"wait_seconds",
                           real.starts == 0 ? QJsonValue()
                                            : QJsonObject{{"mean", real.mean}, {"p95", real.p95}, {"max", real.max}}}};
    return json;
}

QString describePeakPools(const Replay& replay)
{
    QStringList pools;
    for (const Replay::PoolUse& use : replay.pools)
        pools.append(QString::number(use.peakNodes) + " × " + use.name);
    return someOf(pools);
}

QString describeTrial(const Trial& trial)
{
    const int amount = pluralFor(trial.amount);
    const QStringList means{{},
                            trial.plan.hubs.isEmpty() ? Tr::tr("nothing kept warm") : Tr::tr("nothing more kept warm"),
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
        .number(Tr::tr("Node cost"), &Trial::cost, [currency](double cost) { return displayCost(cost, currency, 2); })
        .help(Tr::tr("What the nodes cost for the whole period."))
        .number(
            Tr::tr("Wait"), [](const Trial& trial) { return trial.waits.atTarget; }, displayWait)
        .help(Tr::tr("The target's share of the starts waits no longer. It is marked if that misses the target."))
        .flagged([](const Trial& trial) { return !trial.meetsWait; })
        .number(
            Tr::tr("Longest"), [](const Trial& trial) { return trial.waits.max; }, displayWait)
        .count(Tr::tr("Fail"), [](const Trial& trial) { return std::max(trial.failed, trial.neverStarted); })
        .help(Tr::tr("Starts that pass the hub's timeout, or never run."))
        .flagged([](const Trial& trial) { return trial.failed > 0; });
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
        return Tr::tr("Nothing that was tried lets %1. %2 comes nearest: %3, with %4 never started. Raise the pool's "
                      "maximum, or add a pool.")
            .arg(target, describeTrial(nearest), displayWait(nearest.waits.atTarget),
                 QString::number(nearest.neverStarted));
    }
    QString verdict =
        best->means == Trial::Means::AsItIs
            ? Tr::tr("The plan lets %1, and nothing cheaper was found that does.").arg(target)
            : Tr::tr("The cheapest way found to let %1: %2").arg(target, describeTrial(*best)) +
                  (best->cost ? Tr::tr(", with nodes for %1.").arg(displayCost(*best->cost, plan.pricing.currency, 2))
                              : QString("."));
    if (best->failed > 0)
        verdict += u' ' + Tr::tr("Starts fail in every setting that was tried, and %1 in this one.").arg(best->failed);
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
                                    {"failed", trial->failed},
                                    {"meets_target", trial->meetsTarget()}};
    };
    QJsonArray trials;
    for (const Trial& trial : search.trials)
        trials.append(json(&trial));
    return {{"best", json(search.best())}, {"machines", json(search.machines())}, {"trials", trials}};
}

} // namespace nodefit
