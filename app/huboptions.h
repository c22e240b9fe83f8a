#pragma once

#include "core/hub/resize.h"

#include <QCommandLineParser>

namespace nodefit {

/// Those that say how the arguments make hubs.
QList<QCommandLineOption> hubOptions();

/// Throws InputError if -o names one of their files.
Repository readHubs(const QCommandLineParser& parser, const QList<HubSource>& sources);
/// The hubs in the arguments, or without any those that the plan lists. A command that `writes` first finishes a save
/// of them that was killed. Throws InputError.
Repository openRepository(const QCommandLineParser& parser, const Plan& plan, bool writes);

/// Runs a move with --pools and --force, and names those in its refusal.
void withMoveConsent(const QCommandLineParser& parser, const std::function<void(const MoveConsent&)>& move);

/// Saves the edited files together, and gives a line for each. Throws InputError.
QStringList saveRepository(const Repository& repository);

} // namespace nodefit
