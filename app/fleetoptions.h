#pragma once

#include "app/command.h"

namespace nodefit {

/// The options that change what is proposed.
QList<QCommandLineOption> fleetOptions();

/// Gives the result of the file's plan under those options, with none of its parts worked out. It throws InputError.
Result fleetResultOf(const QCommandLineParser& parser, const PlanFile& file);

} // namespace nodefit
