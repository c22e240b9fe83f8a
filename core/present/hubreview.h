#pragma once

#include "core/hub/repositoryaudit.h"
#include "core/present/comparison.h"

namespace nodefit {

/// Says what the unsaved edits of hubs' files do to users and to the cost, and how to deploy them.
Comparison reviewOfEdits(const Repository& edited, const Plan& plan, Progress& progress,
                         const QString& fallbackNode = {});

/// Gives the steps with their numbers.
QStringList numberedSteps(QStringList steps);

} // namespace nodefit
