#pragma once

#include "core/fit/evaluation.h"
#include "core/import/inventory.h"
#include "core/planfile/planreader.h"
#include "core/planning/result.h"

#include <QCommandLineOption>
#include <QCommandLineParser>

namespace nodefit {

enum ExitStatus { Done = 0, FoundError = 1, BadInput = 2 };

struct Command {
    QString name;
    /// The positional arguments, as --help shows them. The command gets exactly as many, or more if the last has
    /// "…". One in brackets may be left out.
    QStringList arguments;
    QString summary;
    QList<QCommandLineOption> options;
    /// Throws InputError.
    ExitStatus (*run)(const QCommandLineParser&);
    /// Whether it draws, and so needs fonts. It still needs no display.
    bool draws = false;
    /// Whether, with these options, its output is the new version of its plan.
    bool (*updatesPlan)(const QCommandLineParser&) = nullptr;
};

Command fitCommand();
Command checkCommand();
Command exportCommand();
Command reportCommand();
Command importCommand();
Command auditCommand();
Command resizeCommand();
Command rankCommand();
Command diffCommand();
Command sparkCommand();
Command adviseCommand();
Command scaleCommand();
Command fleetCommand();
Command rehearseCommand();
Command replayCommand();
Command compareCommand();

QCommandLineOption jsonOption();
QCommandLineOption outputOption();
QCommandLineOption strictOption();
/// FoundError if any is an error, or with --strict a warning.
ExitStatus statusOf(const QCommandLineParser& parser, const QList<Finding>& findings);

struct EvaluatedFile {
    PlanFile file;
    Evaluation evaluation;
};

/// As the scenario of --scenario has it.
EvaluatedFile openPlan(const QCommandLineParser& parser, const QString& path);
/// The same, before it is evaluated.
PlanFile openPlanFile(const QCommandLineParser& parser, const QString& path);
/// The plan itself. All throw InputError if -o names a file that it lists.
EvaluatedFile openWholePlan(const QCommandLineParser& parser, const QString& path);
/// The same, before it is evaluated. Its hubs are read when they are wanted.
PlanFile loadWithHubs(const QCommandLineParser& parser, const QString& path);
QCommandLineOption scenarioOption();

/// Gives the result of `plan`, which is the file's with any options applied. None of its parts is worked out yet.
Result resultOf(const PlanFile& file, const Plan& plan);
/// Gives the stays of --activity, or null.
std::shared_ptr<const StayLog> recordOf(const QCommandLineParser& parser);

/// That of --plan, or else an empty one.
Plan optionalPlan(const QCommandLineParser& parser);
PlanFile optionalPlanFile(const QCommandLineParser& parser);

/// The plan as the output of a command that has changed `earlier`. With --scenario, the changes go into that.
QByteArray newVersionOf(const PlanFile& earlier, const Plan& plan, const QCommandLineParser& parser);

/// The value of -o; empty for standard output.
QString outputPath(const QCommandLineParser& parser);
/// The files that the command reads, as arguments or as options.
QStringList inputPaths(const Command& command, const QCommandLineParser& parser);
/// Throws InputError if -o names one of them, unless the output is that file's new version.
void protectInputs(const Command& command, const QCommandLineParser& parser);
/// The same, of the files that these hubs list.
void protectHubs(const QCommandLineParser& parser, const QList<HubSource>& hubs);

/// The option's value in lower case. Throws InputError unless it is one of `words`.
QString wordOf(const QCommandLineParser& parser, const QString& option, const QStringList& words);
/// Options that stand in for the plan's settings: each option's name, and its setting's key.
void applyOptions(const QCommandLineParser& parser, Plan& plan, const QList<std::pair<QString, FieldKey>>& settings);

/// Runs `action` on the file's plan, and puts the file's name and line into what it throws.
template <class Action>
auto located(const PlanFile& file, Action action)
{
    try {
        return action();
    } catch (const PlanError& error) {
        throw file.located(error);
    } catch (const InputError& error) {
        throw error.message() == error.cause() && !error.cause().startsWith(u"--") ? error.inFile(file.name) : error;
    }
}

/// For a command that writes a plan. Throws InputError if -o names another plan.
void refuseToReplacePlan(const QCommandLineParser& parser, const std::optional<QString>& source = {});

QCommandLineOption languageOption();
/// Gives Spark settings, which do not say their language, that of --type; or else a note.
void applyLanguage(const QCommandLineParser& parser, Inventory& inventory);

} // namespace nodefit
