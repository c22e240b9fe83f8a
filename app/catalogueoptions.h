#pragma once

#include "core/catalogue/machinefilter.h"
#include "core/model/plan.h"

#include <QCommandLineOption>
#include <QCommandLineParser>

namespace nodefit {

/// The options that say which of the catalogue's types are candidates.
QList<QCommandLineOption> catalogueOptions();
/// Throws InputError.
std::optional<MachineFilter> filterOf(const QCommandLineParser& parser, const Plan& plan, bool withCatalogue = false);

} // namespace nodefit
