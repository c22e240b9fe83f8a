#include "app/command.h"
#include "app/output.h"
#include "core/io/wording.h"
#include "core/review/comparisonoutput.h"

namespace nodefit {
namespace {

ExitStatus runDiff(const QCommandLineParser& parser)
{
    const EvaluatedFile before = openPlan(parser.positionalArguments().first());
    const EvaluatedFile after = openPlan(parser.positionalArguments().last());
    Comparison comparison = compare(before.evaluation, after.evaluation);
    Progress progress;
    compareFleets(comparison, before.file.plan, after.file.plan, progress);
    if (parser.isSet("markdown")) {
        deliver(parser, comparisonMarkdown(comparison).toUtf8());
        return Done;
    }
    QStringList remarks =
        comparison.other + QStringList{comparison.summary() + (comparison.felt.isEmpty() ? u'.' : u':')};
    for (const QString& felt : std::as_const(comparison.felt))
        remarks.append("  " + felt);
    deliver(parser, comparisonJson(comparison), comparison.listing().table(), remarks);
    return Done;
}

} // namespace

Command diffCommand()
{
    return {"diff",
            {"OLD", "NEW"},
            Tr::tr("Show what changed between two plans, and what users would feel."),
            {{"markdown", Tr::tr("Print Markdown, for a pull request.")}, jsonOption(), outputOption()},
            runDiff};
}

} // namespace nodefit
