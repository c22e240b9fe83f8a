#include "core/present/scenariooutput.h"

#include "core/base/guard.h"
#include "core/base/wording.h"
#include "core/checks/evaluate.h"
#include "core/checks/resultchecks.h"
#include "core/model/defaults.h"
#include "core/model/edits.h"
#include "core/planfile/scenarios.h"
#include "core/present/fitjson.h"
#include "core/present/replayoutput.h"
#include "core/units/display.h"
#include "core/workloads/resolve.h"
#include <QJsonArray>

namespace nodefit {

namespace {

std::optional<qint64> usualPerNode(const Evaluation& evaluation)
{
    const Plan& plan = evaluation.plan;
    const std::optional<Demand> first = !plan.periods.isEmpty()  ? std::optional<Demand>(plan.periods.first())
                                        : !plan.demand.isEmpty() ? std::optional(plan.demand.first())
                                                                 : std::nullopt;
    if (const int node = defaultNode(plan); !first || failureOf([&] { Resolver(plan).resolve(*first); }))
        return node < 0 ? std::nullopt
                        : std::optional(evaluation.nodes[node].choices()[defaultChoice(plan.nodes[node])].fit.count);
    const QList<PlannedWorkload> usual{Resolver(plan).resolve(*first).last()};
    qint64 most = 0;
    for (const Offering& offering : modelOf(withSelectedTypes(plan, usual), usual).offerings)
        most = std::max(most, offering.perNode.front());
    return most;
}

} // namespace

QList<ScenarioResult> compareScenarios(const Plan& given, const std::shared_ptr<const StayLog>& record,
                                       Progress& progress)
{
    const auto base = std::make_shared<const Evaluation>(evaluate(given));
    const Plan& plan = base->plan;
    const auto resultOf = [&](const std::shared_ptr<const Evaluation>& variant, const QString& name) {
        ScenarioResult result{{variant, record},
                              name,
                              usualPerNode(*variant),
                              variant == base ? QStringList() : compare(*base, *variant).userImpact};
        result.complete(mainParts, progress);
        result.findings = inWords(resultFindings(result));
        result.findings.removeIf([](const WordedFinding& each) {
            return each.severity > (each.place.section == Section::Periods || each.place.section == Section::WarmUp
                                        ? Severity::Warning
                                        : Severity::Error);
        });
        return result;
    };
    QList<ScenarioResult> results{resultOf(base, plan.name.isEmpty() ? Tr::tr("The plan") : plan.name)};
    for (const Scenario& scenario : plan.scenarios) {
        ScenarioResult result = resultOf(
            std::make_shared<const Evaluation>(evaluate(withScenario(plan, scenario.name), base.get())), scenario.name);
        if (const ResultPart<Forecast>& own = results.first().forecast;
            own && result.forecast && result.forecast->waits.p95 > 1.1 * own->waits.p95 + 5)
            result.userImpact.prepend(Tr::tr("The wait of 95% grows from %1 to %2.")
                                          .arg(displayWait(own->waits.p95), displayWait(result.forecast->waits.p95)));
        results.append(result);
    }
    return results;
}

Listing scenarioListing(const QList<ScenarioResult>& results)
{
    const auto money = [currency = results.first().plan().pricing.currency](double cost) {
        return displayCost(cost, currency, 0);
    };
    const auto ofForecast = [](auto figure) {
        return [=](const ScenarioResult& each) {
            return each.forecast ? std::optional<double>(figure(*each.forecast)) : std::nullopt;
        };
    };
    return ListingOf(results)
        .text(Tr::tr("Scenario"), &ScenarioResult::name)
        .count(Tr::tr("Nodes at the peak"),
               [](const ScenarioResult& each) {
                   return each.proposal ? std::optional(each.proposal->bill.nodeCount) : std::nullopt;
               })
        .flagged([](const ScenarioResult& each) { return each.proposal && each.proposal->leavesWorkOut(); })
        .number(Tr::tr("Whole period"), ofForecast([](const Forecast& each) { return each.budget.total; }), money)
        .number(
            Tr::tr("A month"), [](const ScenarioResult& each) { return each.expectedMonth(); }, money)
        .help(Tr::tr("By the budget. Without periods it is the whole bill of a peak that never ends."))
        .number(Tr::tr("Wait of 95%"), ofForecast([](const Forecast& each) { return each.waits.p95; }), displayWait)
        .flagged([](const ScenarioResult& each) {
            return each.forecast && each.forecast->neverStarted + each.forecast->failed > 0;
        })
        .count(Tr::tr("Per node"), &ScenarioResult::perNode)
        .help(Tr::tr("Of the first period, or else of the demand's first line."))
        .count(Tr::tr("Changes for users"), [](const ScenarioResult& each) { return each.userImpact.size(); })
        .explained([](const ScenarioResult& each) { return each.userImpact.mid(0, 20).join(u'\n'); });
}

QList<WordedFinding> scenarioFindings(const QList<ScenarioResult>& results)
{
    constexpr qsizetype maxFelt = 3;
    QList<WordedFinding> findings;
    for (const ScenarioResult& each : results) {
        for (const WordedFinding& finding : each.findings)
            findings.append({finding.severity, finding.code, {}, each.name + ": " + finding.message});
        for (const QString& felt : each.userImpact.mid(0, maxFelt))
            findings.append({Severity::Warning, "felt", {}, each.name + ": " + felt});
        if (each.userImpact.size() > maxFelt)
            findings.append(
                {Severity::Warning,
                 "felt",
                 {},
                 Tr::tr("%1: users would feel %2 more changes.").arg(each.name).arg(each.userImpact.size() - maxFelt)});
    }
    return findings;
}

QJsonObject scenariosJson(const QList<ScenarioResult>& results)
{
    QJsonArray all;
    for (const ScenarioResult& each : results) {
        const QJsonObject replayed = each.forecast ? forecastJson(*each.forecast, each.plan()) : QJsonObject();
        QStringList notes;
        std::ranges::transform(each.findings, std::back_inserter(notes), &WordedFinding::message);
        all.append(QJsonObject{{"name", each.name},
                               {"cost_per_hour", orNull(each.costPerHour())},
                               {"cost_per_month", orNull(each.costPerMonth())},
                               {"expected_month", orNull(each.expectedMonth())},
                               {"nodes", each.proposal ? QJsonValue(each.proposal->bill.nodeCount) : QJsonValue()},
                               {"cost", each.forecast ? replayed[u"cost"] : QJsonValue()},
                               {"budget", each.forecast ? replayed[u"budget"] : QJsonValue()},
                               {"wait_seconds", each.forecast ? replayed[u"wait_seconds"] : QJsonValue()},
                               {"never_started", each.forecast ? replayed[u"never_started"] : QJsonValue()},
                               {"failed", each.forecast ? replayed[u"failed"] : QJsonValue()},
                               {"per_node", orNull(each.perNode)},
                               {"felt", QJsonArray::fromStringList(each.userImpact)},
                               {"notes", QJsonArray::fromStringList(notes)}});
    }
    return {{"scenarios", all}};
}

} // namespace nodefit
