#pragma once

#include "core/model/plan.h"

namespace nodefit {

/// Gives each SparkApplication in `text` the sizes and selectors of the plan's application of its name, or of `app`,
/// and leaves every other byte. It adds to `notes` what it could not write, and throws InputError.
QString spliceSpark(const QString& text, const Plan& plan, std::optional<int> app, QStringList& notes);

/// The nodeSelector that both roles have, as a map on one line. It is empty if they differ, since the operator refuses
/// one for the whole application beside one for a role.
QString commonSelectorOf(const SparkApp& app);

} // namespace nodefit
