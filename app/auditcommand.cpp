#include "app/command.h"
#include "app/huboptions.h"
#include "app/output.h"
#include "app/terminalprogress.h"
#include "core/base/wording.h"
#include "core/hub/adoption.h"
#include "core/model/validation.h"
#include "core/planfile/plansaving.h"
#include "core/planfile/planwriter.h"
#include "core/present/auditoutput.h"
#include "core/present/fitjson.h"
#include "core/present/messages.h"

namespace nodefit {
namespace {

ExitStatus runAdopt(const QCommandLineParser& parser, const RepositoryAudit& audit)
{
    if (audit.hubs.size() > 1 || !audit.hubs.first().values)
        throw InputError(Tr::tr("--adopt takes the values files of one hub"));
    const Adoption adoption = adopt(audit.hubs.first());
    validate(adoption.plan);
    refuseToReplacePlan(parser);
    deliver(parser, planFileBytes(adoption.plan));
    printError(tableText(adoptionListing(adoption.changes).table()).chopped(1));
    return Done;
}

QString auditText(const RepositoryAudit& audit, bool offersFix)
{
    QString text =
        tableText((audit.isListed ? hubListing(audit) : selectionListing(audit.hubs.first())).table()) + u'\n';
    for (const SharedFinding& finding : audit.findings) {
        QStringList names;
        for (const int hub : finding.hubs)
            names.append(audit.hubs[hub].name);
        const QString hubs =
            !audit.isListed ? QString()
                            : " (" + (names.size() > 3 ? Tr::tr("%1 hubs").arg(names.size()) : allOf(names)) + u')';
        text += findingLine(finding.origin.file, finding.origin.line,
                            {finding.severity, finding.code(), {}, messageWithRemedy(finding) + hubs}) +
                u'\n';
    }
    for (const QString& note : audit.notes)
        text += note + u'\n';
    text += auditSummary(audit) + u'\n';
    if (const auto fixable = std::ranges::count(audit.findings, true, &AuditFinding::isFixCertain);
        fixable > 0 && offersFix)
        text += Tr::tr("--fix would answer %1 of the findings.\n").arg(fixable);
    return text;
}

ExitStatus runAudit(const QCommandLineParser& parser)
{
    const bool isDry = parser.isSet("dry-run");
    if (isDry && !parser.isSet("fix"))
        throw InputError(Tr::tr("--dry-run needs --fix"));
    if (parser.isSet("fix") && parser.isSet("adopt"))
        throw InputError(Tr::tr("--adopt changes no values, so it does not take --fix"));
    const Plan plan = optionalPlan(parser);
    Repository repository = openRepository(parser, plan, parser.isSet("fix") && !isDry);
    Progress& progress = commandProgress();
    const QList<SharedFinding> fixed =
        parser.isSet("fix") ? fixRepository(repository, plan, progress, parser.value("node")) : QList<SharedFinding>();
    const RepositoryAudit audit = auditRepository(repository, plan, progress, parser.value("node"));
    if (parser.isSet("adopt"))
        return runAdopt(parser, audit);

    QStringList lines;
    QJsonArray fixes;
    for (const SharedFinding& finding : fixed) {
        lines.append(QString("%1:%2: %3: %4 [%5]")
                         .arg(finding.origin.file, QString::number(finding.origin.line),
                              isDry ? Tr::tr("would be fixed") : Tr::tr("fixed"), describe(finding.message),
                              finding.code()));
        fixes.append(findingJson(inWords(finding), finding.origin.file, finding.origin.line));
    }
    const QStringList saved = isDry ? QStringList() : saveRepository(repository);
    if (outputPath(parser).isEmpty())
        lines += saved;
    else
        std::ranges::for_each(saved, printError);

    if (parser.isSet(jsonOption())) {
        QJsonObject json = auditJson(audit);
        if (parser.isSet("fix")) {
            json[u"fixed"] = fixes;
            json[u"diff"] = repository.diff();
        }
        deliver(parser, json);
    } else {
        deliver(parser,
                ((isDry ? repository.diff() : QString()) + (lines.isEmpty() ? QString() : lines.join(u'\n') + "\n\n") +
                 auditText(audit, !parser.isSet("fix")))
                    .toUtf8());
    }
    return statusOf(parser, {audit.findings.begin(), audit.findings.end()});
}

} // namespace

Command auditCommand()
{
    return {
        "audit",
        {"[VALUES…]"},
        Tr::tr("Check hubs' Helm values, and exit with 1 if there is an error."),
        hubOptions() +
            QList<QCommandLineOption>{
                {"plan", Tr::tr("Look nodes up here, before the catalogue. Without VALUES, audit its hubs."), "PLAN"},

                {"fix", Tr::tr("Make every fix that has one right answer, and list the rest.")},
                {"dry-run", Tr::tr("With --fix: print the diff, and change nothing.")},
                {"adopt", Tr::tr("Write the profiles as a plan instead.")},
                strictOption(),
                jsonOption(),
                outputOption()},
        runAudit};
}

} // namespace nodefit
