#include "app/output.h"
#include "app/terminalprogress.h"
#include "core/base/wording.h"
#include "core/checks/findings.h"
#include "core/export/formats.h"
#include "core/export/writeback.h"
#include "core/formats/saving.h"
#include "core/hub/repositoryreader.h"
#include "core/model/edits.h"
#include "core/present/writebackcheck.h"

#include <QRegularExpression>

namespace nodefit {
namespace {

QStringList formatNames()
{
    QStringList names;
    for (const ExportFormat& format : exportFormats())
        names.append(format.name);
    names.removeDuplicates();
    return names;
}

const ExportFormat& findFormat(const QString& name, const QString& style)
{
    QStringList styles;
    for (const ExportFormat& format : exportFormats()) {
        if (format.name != name)
            continue;
        if (style.isEmpty() || style == format.style)
            return format;
        styles.append(format.style);
    }
    if (styles.isEmpty())
        throw InputError(Tr::tr("unknown format %1; use %2").arg(cited(name), oneOf(formatNames())));
    if (styles.first().isEmpty())
        throw InputError(Tr::tr("--style does not apply to %1").arg(name));
    throw InputError(Tr::tr("unknown style %1; use %2").arg(cited(style), oneOf(styles)));
}

/// The position of the record that the option names, if the option is given.
template <class Record>
std::optional<int> named(const QCommandLineParser& parser, const QString& option, const QList<Record>& records)
{
    if (!parser.isSet(option))
        return {};
    QStringList names;
    for (const Record& record : records)
        names.append(record.name);
    const QString name = parser.value(option);
    if (names.contains(name))
        return int(names.indexOf(name));
    const QString hint =
        names.isEmpty() ? QString() : Tr::tr("; the nearest is %1").arg(cited(nearestWord(name, names)));
    throw InputError(Tr::tr("the plan has no %1 named %2%3").arg(option, cited(name), hint));
}

std::shared_ptr<const Proposal> proposalOf(const Evaluation& evaluation)
{
    Result result{std::make_shared<const Evaluation>(evaluation)};
    result.complete(Result::Part::Proposal, commandProgress());
    result.complete(mainParts, commandProgress());
    return {result.proposal.value, &*result.proposal};
}

ExportOptions exportOptions(const QCommandLineParser& parser, const ExportFormat& format, const Evaluation& evaluation)
{
    const Plan& plan = evaluation.plan;
    const std::optional<int> pool = findPool(plan, parser.value("node"));
    return {.node = pool ? pool : named(parser, "node", plan.nodes),
            .flavour = named(parser, "flavour", plan.flavours),
            .app = named(parser, "app", plan.spark),
            .prefix = parser.value("prefix"),
            .proposal = format.needsProposal() ? proposalOf(evaluation) : nullptr};
}

/// A file of pools may hold secrets, and this goes into the logs of CI. So only the names and figures that differ stay.
QList<DiffLine> withoutSecrets(QList<DiffLine> lines)
{
    static const QRegularExpression entry(
        R"re(\b(name|instanceType|minSize|desiredCapacity|maxSize|cpu|consolidat\w+)"?: *"?[\w.-]+"?)re");
    for (DiffLine& line : lines) {
        QStringList entries;
        for (const QRegularExpressionMatch& match : entry.globalMatch(line.mark == ' ' ? QString() : line.text))
            entries.append(match.captured());
        line.text = line.mark == '@' ? line.text : entries.join(", ");
    }
    lines.removeIf([](const DiffLine& line) { return line.text.isEmpty(); });
    return lines;
}

ExitStatus writeInto(const QCommandLineParser& parser, const ExportFormat& format, const Evaluation& evaluation,
                     const ExportOptions& options)
{
    const QString path = parser.value("into");
    refuseToReplace({parser.positionalArguments().last()}, path);
    const WriteBack writeBack(path, format, evaluation, options);
    if (const std::optional<InputError>& loss = writeBack.loss(); loss && !parser.isSet("force")) {
        const InputError refusal(Tr::tr("nothing was written, since %1. --force writes it anyway").arg(loss->cause()),
                                 loss->line(), path);
        if (!parser.isSet("check"))
            throw InputError(refusal);
        printError(loss->message());
    }
    for (const QString& remark :
         writeBack.notes() +
             (!format.isMenu() ? QStringList() : problemsAfterWriteBack(writeBack.result(), evaluation)))
        printError(path + ": " + remark);
    if (writeBack.changes().isEmpty()) {
        print(Tr::tr("%1 is up to date\n").arg(path).toUtf8());
    } else if (parser.isSet("check")) {
        print((Tr::tr("%1 differs from the plan:\n").arg(path) +
               diffText(format.name == u"pools" ? withoutSecrets(writeBack.changes()) : writeBack.changes()))
                  .toUtf8());
        return FoundError;
    } else {
        writeBack.save();
        print(Tr::tr("%1 is updated\n").arg(path).toUtf8());
    }
    return Done;
}

ExitStatus runExport(const QCommandLineParser& parser)
{
    const QString name = parser.positionalArguments().first();
    const bool isIntoSpark = name == u"spark" && parser.isSet("into") && !parser.isSet("style");
    const ExportFormat& format = findFormat(name, isIntoSpark ? QString("operator") : parser.value("style"));
    for (const QString& option : QStringList{"node", "flavour", "app", "prefix"}) {
        if (parser.isSet(option) && !format.options.contains(option))
            throw InputError(Tr::tr("--%1 does not apply to %2").arg(option, format.name));
    }
    for (const QString& option : QStringList{"check", "force"}) {
        if (parser.isSet(option) && !parser.isSet("into"))
            throw InputError(Tr::tr("--%1 needs --into FILE").arg(option));
    }
    if (parser.isSet("into") && (parser.isSet(outputOption()) || parser.value("into") == "-"))
        throw InputError(Tr::tr("--into rewrites its own file, so it takes neither -o nor -"));
    const EvaluatedFile plan = openPlan(parser, parser.positionalArguments().last());
    const ExportOptions options = located(plan.file, [&] { return exportOptions(parser, format, plan.evaluation); });
    // A file of pools says itself which style it is.
    if (parser.isSet("into") && format.name == u"pools")
        return writeInto(parser, format, plan.evaluation, options);
    const bool isWhole = !parser.isSet("into") || format.isMenu();
    const ExportFiles files =
        isWhole ? located(plan.file, [&] { return format.write(plan.evaluation, options); }) : ExportFiles(1);
    for (const Finding& finding : findingsOf(plan.evaluation)) {
        if (finding.severity == Severity::Error)
            printError(findingLine(plan.file, finding));
    }
    for (const QString& warning : files.first().warnings)
        printError(plan.file.name + ": " + warning);
    if (parser.isSet("into"))
        return writeInto(parser, format, plan.evaluation, options);
    if (const QString path = outputPath(parser); path.isEmpty())
        print(joined(files).text.toUtf8());
    else
        saveExport(files, path, filesListedBy(plan.file.plan.hubs) << parser.positionalArguments().last());
    return Done;
}

} // namespace

Command exportCommand()
{
    return {
        "export",
        {"FORMAT", "PLAN"},
        Tr::tr("Write the plan as %1.").arg(oneOf(formatNames())),
        {{"node", Tr::tr("Only this pool, by its name or its instance type."), "NAME"},
         {"prefix", Tr::tr("helm-values: the keys of a wrapper chart, such as basehub.jupyterhub."), "KEYS"},
         {"style",
          Tr::tr("nomad: file (the default), dispatch, groups or json. dispatch is a file for each "
                 "flavour, so its -o names a folder. spark: conf (the default), operator or yunikorn. pools: "
                 "terraform (the default), eksctl, karpenter or nomad. resources: plain (the default) or kustomize."),
          "STYLE"},
         {"app", Tr::tr("spark: only this application."), "NAME"},
         {"flavour", Tr::tr("nomad: the default flavour; with dispatch, the only one."), "NAME"},
         {"into",
          Tr::tr("Replace the lines between \"# nodefit: begin\" and \"# nodefit: end\" in this file. Without them, "
                 "change "
                 "what differs in a Nomad job, a SparkApplication, or a file of eksctl or Karpenter."),
          "FILE"},
         {"check", Tr::tr("With --into: change nothing, and exit with 1 if the file differs.")},
         {"force", Tr::tr("With --into: write even if settings of the file would be lost.")},
         outputOption()},
        runExport};
}

} // namespace nodefit
