#include "app/command.h"

#include "app/terminalprogress.h"
#include "core/base/wording.h"
#include "core/checks/evaluate.h"
#include "core/formats/saving.h"
#include "core/history/history.h"
#include "core/hub/hubdirectory.h"
#include "core/hub/repositoryreader.h"
#include "core/import/filekind.h"
#include "core/planfile/fieldedits.h"
#include "core/planfile/plansaving.h"
#include "core/planfile/planwriter.h"
#include "core/planfile/scenarios.h"

namespace nodefit {

QCommandLineOption jsonOption()
{
    return {"json", Tr::tr("Print JSON.")};
}

QCommandLineOption outputOption()
{
    return {QStringList{"o", "output"}, Tr::tr("Write to this file, not to standard output."), "FILE"};
}

QCommandLineOption strictOption()
{
    return {"strict", Tr::tr("Exit with 1 on a warning too.")};
}

ExitStatus statusOf(const QCommandLineParser& parser, const QList<Finding>& findings)
{
    const Severity failing = parser.isSet(strictOption()) ? Severity::Warning : Severity::Error;
    return std::ranges::any_of(findings, [&](const Finding& finding) { return finding.severity <= failing; })
               ? FoundError
               : Done;
}

Plan optionalPlan(const QCommandLineParser& parser)
{
    return optionalPlanFile(parser).plan;
}

PlanFile optionalPlanFile(const QCommandLineParser& parser)
{
    if (parser.isSet(scenarioOption()) && !parser.isSet("plan"))
        throw InputError(Tr::tr("--scenario needs --plan"));
    return parser.isSet("plan") ? openPlan(parser, parser.value("plan")).file : PlanFile{Plan()};
}

QByteArray newVersionOf(const PlanFile& earlier, const Plan& plan, const QCommandLineParser& parser)
{
    const QString path = outputPath(parser);
    const Plan whole = parser.isSet(scenarioOption())
                           ? recordedAs(readUncheckedPlan(earlier.text), parser.value(scenarioOption()), plan)
                           : plan;
    return planFileBytes(whole, path.isEmpty() && !earlier.bytes.isEmpty() ? earlier.name : path, earlier.bytes);
}

PlanFile loadWithHubs(const QCommandLineParser& parser, const QString& path)
{
    PlanFile file = loadPlan(path);
    protectHubs(parser, file.plan.hubs);
    file.plan.openHubs = hubsListedBy(file.plan.hubs);
    return file;
}

EvaluatedFile openWholePlan(const QCommandLineParser& parser, const QString& path)
{
    const PlanFile file = loadWithHubs(parser, path);
    return {file, evaluateFile(file)};
}

EvaluatedFile openPlan(const QCommandLineParser& parser, const QString& path)
{
    const PlanFile file = openPlanFile(parser, path);
    return {file, evaluateFile(file)};
}

PlanFile openPlanFile(const QCommandLineParser& parser, const QString& path)
{
    PlanFile file = loadWithHubs(parser, path);
    if (parser.isSet(scenarioOption()))
        file.plan = located(file, [&] { return withScenario(file.plan, parser.value(scenarioOption())); });
    return file;
}

Result resultOf(const PlanFile& file, const Plan& plan)
{
    return {std::make_shared<const Evaluation>(located(file, [&] { return evaluate(plan); }))};
}

std::shared_ptr<const StayLog> recordOf(const QCommandLineParser& parser)
{
    return parser.isSet("activity")
               ? std::make_shared<const StayLog>(readHistory(parser.values("activity"), commandProgress()))
               : nullptr;
}

QCommandLineOption scenarioOption()
{
    return {"scenario", Tr::tr("Take the plan as this scenario has it."), "NAME"};
}

QString outputPath(const QCommandLineParser& parser)
{
    const bool isGiven = parser.optionNames().contains(u"o") || parser.optionNames().contains(u"output");
    const QString path = isGiven ? parser.value(outputOption()) : QString();
    return path == "-" || isStandardOutput(path) ? QString() : path;
}

QStringList inputPaths(const Command& command, const QCommandLineParser& parser)
{
    static const QStringList fileValues{"FILE", "PLAN", "VALUES"};
    QStringList paths = parser.positionalArguments().mid(command.arguments.count("FORMAT"));
    for (const QCommandLineOption& option : command.options) {
        if (fileValues.contains(option.valueName()) && option.names() != outputOption().names())
            paths += parser.values(option);
    }
    return paths;
}

void protectInputs(const Command& command, const QCommandLineParser& parser)
{
    QStringList inputs = inputPaths(command, parser);
    if (command.updatesPlan && command.updatesPlan(parser))
        inputs.removeOne(command.arguments.first() == u"PLAN" ? parser.positionalArguments().first()
                                                              : parser.value("plan"));
    refuseToReplace(inputs, outputPath(parser));
}

void protectHubs(const QCommandLineParser& parser, const QList<HubSource>& hubs)
{
    if (const QString output = outputPath(parser); !output.isEmpty())
        refuseToReplace(filesListedBy(hubs), output);
}

QString wordOf(const QCommandLineParser& parser, const QString& option, const QStringList& words)
{
    QString word = parser.value(option).toLower();
    if (!words.contains(word))
        throw InputError(Tr::tr("--%1: %2 is not %3").arg(option, cited(word), oneOf(words)));
    return word;
}

void applyOptions(const QCommandLineParser& parser, Plan& plan, const QList<std::pair<QString, FieldKey>>& settings)
{
    for (const auto& [option, key] : settings) {
        try {
            if (parser.isSet(option))
                setField(plan, Place::setting(key), parser.value(option), Notation::file());
        } catch (const InputError& error) {
            throw InputError("--" + option + ": " + error.cause());
        }
    }
}

void refuseToReplacePlan(const QCommandLineParser& parser, const std::optional<QString>& source)
{
    const QString path = outputPath(parser);
    if (kindOfFile(path) != FileKind::Plan)
        return;
    if (!isSameFile(path, source ? *source : parser.value("plan")))
        throw InputError(Tr::tr("this plan would be lost. Name another file, or refresh it with import --plan"), 0,
                         path);
}

QCommandLineOption languageOption()
{
    return {"type", Tr::tr("The language of a spark-defaults.conf: Java, Scala, Python or R."), "TYPE"};
}

void applyLanguage(const QCommandLineParser& parser, Inventory& inventory)
{
    if (parser.isSet(languageOption()))
        inventory.assumeLanguage(
            languageCodec().parse(wordOf(parser, "type", {"java", "scala", "python", "r"}), Notation::file()));
    else if (!inventory.sparkWithoutLanguage.isEmpty())
        inventory.addNote(
            Tr::tr("Spark's settings do not say their language, so Java is assumed. Python and R get more "
                   "overhead: give --type."));
}

} // namespace nodefit
