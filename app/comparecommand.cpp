#include "app/command.h"
#include "app/output.h"
#include "app/terminalprogress.h"
#include "core/planfile/scenarios.h"
#include "core/present/scenariooutput.h"

namespace nodefit {

namespace {

ExitStatus runCompare(const QCommandLineParser& parser)
{
    const PlanFile file = openWholePlan(parser, parser.positionalArguments().first()).file;
    Plan plan = file.plan;
    if (parser.isSet(scenarioOption())) {
        located(file, [&] { return withScenario(plan, parser.value(scenarioOption())); });
        plan.scenarios.removeIf([&](const Scenario& each) { return each.name != parser.value(scenarioOption()); });
    }
    Progress& progress = commandProgress();
    const std::optional<VisitLog> record =
        parser.isSet("activity") ? std::optional(readVisits(parser.value("activity"), progress)) : std::nullopt;
    const QList<ScenarioResult> results =
        located(file, [&] { return compareScenarios(plan, record ? &*record : nullptr, progress); });
    QStringList remarks;
    for (const WordedFinding& finding : scenarioFindings(results))
        remarks.append(finding.message);
    deliver(parser, scenariosJson(results), scenarioListing(results).table(), remarks);
    return Done;
}

} // namespace

Command compareCommand()
{
    return {
        "compare",
        {"PLAN"},
        Tr::tr("Set the plan and its scenarios side by side."),
        {{"activity", Tr::tr("Replay this CSV, and not the plan's periods."), "FILE"}, jsonOption(), outputOption()},
        runCompare};
}

} // namespace nodefit
