#include "app/command.h"
#include "app/output.h"
#include "app/terminalprogress.h"
#include "core/planfile/scenarios.h"
#include "core/present/scenariooutput.h"

#include "core/base/wording.h"
namespace nodefit {

namespace {

ExitStatus runCompare(const QCommandLineParser& parser)
{
    const EvaluatedFile opened = openWholePlan(parser, parser.positionalArguments().first());
    const PlanFile& file = opened.file;
    Plan plan = opened.evaluation.plan;
    if (parser.isSet(scenarioOption())) {
        located(file, [&] { return withScenario(plan, parser.value(scenarioOption())); });
        plan.scenarios.removeIf([&](const Scenario& each) { return each.name != parser.value(scenarioOption()); });
    }
    const std::shared_ptr<const StayLog> record = recordOf(parser);
    const QList<ScenarioResult> results =
        located(file, [&] { return compareScenarios(plan, record, commandProgress()); });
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
