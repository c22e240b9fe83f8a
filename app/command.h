#pragma once

#include "core/fit/evaluation.h"
#include "core/plan/planreader.h"

#include <QCommandLineOption>
#include <QCommandLineParser>

namespace nodefit {

enum ExitStatus { Done = 0, FoundError = 1, BadInput = 2 };

struct Command {
    QString name;
    /// The positional arguments, as --help shows them. The command gets exactly as many, or more if the last ends in
    /// "…".
    QStringList arguments;
    QString summary;
    QList<QCommandLineOption> options;
    /// Throws InputError.
    ExitStatus (*run)(const QCommandLineParser&);
    /// Whether it draws, and so needs fonts. It still needs no display.
    bool draws = false;
};

Command fitCommand();
Command checkCommand();
Command exportCommand();
Command reportCommand();
Command importCommand();
Command auditCommand();

QCommandLineOption jsonOption();
QCommandLineOption outputOption();
QCommandLineOption strictOption();
/// FoundError if any is an error, or with --strict a warning.
ExitStatus statusOf(const QCommandLineParser& parser, const QList<Finding>& findings);

struct EvaluatedFile {
    PlanFile file;
    Evaluation evaluation;
};

EvaluatedFile openPlan(const QString& path);

/// That of --plan, or else an empty one.
Plan optionalPlan(const QCommandLineParser& parser);

/// The value of -o; empty for standard output. Refuses the path of an argument, which a slip of the hand would destroy.
QString outputPath(const QCommandLineParser& parser);

} // namespace nodefit
