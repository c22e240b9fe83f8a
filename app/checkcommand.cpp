#include "app/output.h"
#include "core/io/wording.h"

namespace nodefit {
namespace {

ExitStatus runCheck(const QCommandLineParser& parser)
{
    const EvaluatedFile plan = openPlan(parser.positionalArguments().first());
    if (parser.isSet(jsonOption()))
        deliver(parser, QJsonObject{{"findings", findingsJson(plan)}});
    else
        deliver(parser, findingsText(plan).toUtf8());
    const Severity failing = parser.isSet("strict") ? Severity::Warning : Severity::Error;
    const auto fails = [&](const Finding& finding) { return finding.severity <= failing; };
    return std::ranges::any_of(plan.evaluation.findings, fails) ? FoundError : Done;
}

} // namespace

Command checkCommand()
{
    return {"check",
            {"PLAN"},
            Tr::tr("List the findings, and exit with 1 if any is an error."),
            {{"strict", Tr::tr("Exit with 1 on a warning too.")}, jsonOption(), outputOption()},
            runCheck};
}

} // namespace nodefit
