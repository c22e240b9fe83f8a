#include "app/command.h"
#include "app/output.h"
#include "core/import/filekind.h"
#include "ui/report/reporthtml.h"
#include "ui/report/reportprinting.h"

#include "app/huboptions.h"
#include "app/terminalprogress.h"
#include "core/base/wording.h"
#include "core/checks/evaluate.h"
#include "core/hub/repository.h"
#include <QFileInfo>

namespace nodefit {
namespace {

ReportSources sourcesOf(const QCommandLineParser& parser, Progress& progress)
{
    const QString path = parser.positionalArguments().first();
    const bool isHub = kindOfFile(path) == FileKind::HubValues;
    Plan plan = isHub ? Plan() : openPlan(parser, path).file.plan;
    applyOptions(parser, plan, {{"paper", {"report", "paper"}}});
    const auto evaluation = std::make_shared<Evaluation>(evaluate(plan));
    if (parser.isSet("baseline"))
        evaluation->baseline = std::make_shared<Evaluation>(openWholePlan(parser, parser.value("baseline")).evaluation);
    ReportSources sources{{evaluation, recordOf(parser)}};
    if (!isHub && parser.isSet(scenarioOption()) && path != u'-')
        sources.whole = loadWithHubs(parser, path).plan;
    // A file that was named but cannot be used is an error here, where in the window it is a remark.
    if (const QStringList values = (isHub ? QStringList{path} : QStringList()) + parser.values("audit");
        !values.isEmpty()) {
        const Repository repository = readHubs(parser, {{.values = values}});
        if (repository.hubs.size() == 1)
            auditHub(sources.hub = repository.filesOf(repository.hubs.first()), plan);
        sources.hubs = std::make_shared<Repository>(repository);
    } else if (!plan.hubs.isEmpty()) {
        sources.hubs = std::make_shared<Repository>(readHubs(parser, withRelativePaths(plan, QDir::current()).hubs));
        if (sources.hubs->hubs.size() == 1)
            sources.hub = sources.hubs->filesOf(sources.hubs->hubs.first());
    }
    if (sources.result.record)
        activityOf(*sources.result.record, plan);
    if (parser.isSet("usage"))
        sources.usage = std::make_shared<Usage>(readUsage(parser.values("usage"), parser.values("unit"), progress));
    return sources;
}

ExitStatus runReport(const QCommandLineParser& parser)
{
    if (!parser.isSet(outputOption()))
        throw InputError(Tr::tr("report needs -o FILE.pdf or -o FILE.html, or -o - for standard output"));
    Progress& progress = commandProgress();
    const ReportData report = reportDataOf(sourcesOf(parser, progress), progress);
    const bool asHtml =
        parser.isSet("html") || QFileInfo(outputPath(parser)).suffix().startsWith(u"htm", Qt::CaseInsensitive);
    deliver(parser, asHtml ? reportHtml(report, progress) : reportPdf(report, progress));
    return Done;
}

} // namespace

Command reportCommand()
{
    return {"report",
            {"PLAN"},
            Tr::tr("Write the review report as PDF or HTML, also of a hub's values or a repository."),
            {{"paper", Tr::tr("a4 or letter, in place of the plan's."), "SIZE"},
             {"html", Tr::tr("Write HTML, whatever the file's ending.")},
             {"baseline", Tr::tr("Compare with this plan."), "PLAN"},
             {"audit", Tr::tr("Audit these Helm values too; may be repeated."), "VALUES"},
             {"activity", Tr::tr("Replay this history, and not the plan's periods; may be repeated."), "FILE"},
             {"usage", Tr::tr("Advise from this file too; may be repeated."), "FILE"},
             {"unit", Tr::tr("As for advise."), "UNIT"},
             outputOption()},
            runReport,
            true};
}

} // namespace nodefit
