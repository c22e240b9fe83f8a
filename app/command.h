#pragma once

#include "core/fit/evaluation.h"
#include "core/plan/planreader.h"

#include <QCommandLineParser>

namespace nodefit {

enum ExitStatus { Done = 0, FoundError = 1, BadInput = 2 };

struct Command {
    QString name;
    /// The positional arguments, as --help shows them. The command gets exactly as many.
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

QCommandLineOption jsonOption();
QCommandLineOption outputOption();

struct EvaluatedFile {
    PlanFile file;
    Evaluation evaluation;
};

EvaluatedFile openPlan(const QString& path);

/// The value of -o; empty for standard output. Refuses the plan's own path, which a slip of the hand would destroy.
QString outputPath(const QCommandLineParser& parser);

} // namespace nodefit
