#include "app/command.h"
#include "app/huboptions.h"
#include "app/output.h"
#include "app/terminalprogress.h"
#include "core/base/wording.h"
#include "core/hub/repositoryaudit.h"
#include "core/import/filekind.h"
#include "core/present/comparisonoutput.h"
#include "core/present/hubcomparison.h"

namespace nodefit {
namespace {

Comparison comparePlans(const QCommandLineParser& parser)
{
    if (parser.isSet("plan") || parser.isSet("base"))
        throw InputError(Tr::tr("--plan and --base are for two values files"));
    const EvaluatedFile before = openWholePlan(parser, parser.positionalArguments().first());
    const EvaluatedFile after = openPlan(parser, parser.positionalArguments().last());
    Comparison comparison = compare(before.evaluation, after.evaluation);
    Progress& progress = commandProgress();
    compareFleets(comparison, before.evaluation.plan, after.evaluation.plan, progress);
    return comparison;
}

Comparison compareValues(const QCommandLineParser& parser)
{
    const Plan plan = optionalPlan(parser);
    Progress& progress = commandProgress();
    const auto audited = [&](const QString& path) {
        return auditRepository(readHubs(parser, {{.values = {path}, .base = parser.values("base")}}), plan, progress);
    };
    const RepositoryAudit before = audited(parser.positionalArguments().first());
    return compareHubs(before, audited(parser.positionalArguments().last()));
}

ExitStatus runDiff(const QCommandLineParser& parser)
{
    const QList<FileKind> kinds{kindOfFile(parser.positionalArguments().first()),
                                kindOfFile(parser.positionalArguments().last())};
    const Comparison comparison = kinds.contains(FileKind::HubValues) && !kinds.contains(FileKind::Plan)
                                      ? compareValues(parser)
                                      : comparePlans(parser);
    if (parser.isSet("markdown")) {
        deliver(parser, comparisonMarkdown(comparison).toUtf8());
        return Done;
    }
    QStringList remarks =
        comparison.other + QStringList{comparison.summary() + (comparison.userImpact.isEmpty() ? u'.' : u':')};
    for (const QString& userImpact : std::as_const(comparison.userImpact))
        remarks.append("  " + userImpact);
    deliver(parser, comparisonJson(comparison), comparison.listing().table(), remarks);
    return Done;
}

} // namespace

Command diffCommand()
{
    return {"diff",
            {"OLD", "NEW"},
            Tr::tr("Show what changed between two plans or two values files, and what users would feel."),
            {{"markdown", Tr::tr("Print Markdown, for a pull request.")},
             {"plan", Tr::tr("Of values files: look nodes up here."), "PLAN"},
             {"base", Tr::tr("Of values files: what lies beneath both. May be repeated."), "FILE"},
             jsonOption(),
             outputOption()},
            runDiff};
}

} // namespace nodefit
