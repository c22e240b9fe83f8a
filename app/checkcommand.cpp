#include "app/output.h"
#include "app/terminalprogress.h"
#include "core/base/guard.h"
#include "core/base/wording.h"
#include "core/checks/findings.h"
#include "core/checks/resultchecks.h"
#include "core/planfile/scenarios.h"

namespace nodefit {
namespace {

ExitStatus runCheck(const QCommandLineParser& parser)
{
    EvaluatedFile plan = openPlan(parser, parser.positionalArguments().first());
    for (int index = 0; index < plan.file.plan.scenarios.size(); ++index) {
        if (const auto error = failureOf([&] { withScenario(plan.file.plan, plan.file.plan.scenarios[index].name); }))
            plan.evaluation.ownFindings.prepend(
                {Severity::Error, {Section::Scenarios, index}, Message("bad-scenario", asSentence(error->cause()))});
    }
    Result result{std::make_shared<const Evaluation>(plan.evaluation)};
    result.complete(mainParts, commandProgress());
    plan.evaluation.ownFindings += resultFindings(result);
    if (!plan.file.plan.hubs.isEmpty())
        printError(Tr::tr("The hubs' own files are not checked here. Run nodefit audit --plan for those."));
    if (parser.isSet(jsonOption()))
        deliver(parser, QJsonObject{{"findings", findingsJson(plan)}});
    else
        deliver(parser, findingsText(plan).toUtf8());
    return statusOf(parser, findingsOf(plan.evaluation));
}

} // namespace

Command checkCommand()
{
    return {"check",
            {"PLAN"},
            Tr::tr("List the findings, and exit with 1 if any is an error."),
            {strictOption(), jsonOption(), outputOption()},
            runCheck};
}

} // namespace nodefit
