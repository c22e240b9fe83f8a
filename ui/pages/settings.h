#pragma once

#include "ui/widgets/settingeditor.h"

namespace nodefit {

/// How nodes are cut: on the page of memory choices.
QList<Setting> sharingSettings();
/// What the Nomad job runs: on the page of flavours.
QList<Setting> jobSettings();
/// The rest, which seldom changes: in a dialog.
QList<Setting> planSettings();

/// On the Buy page.
QList<Setting> fleetSettings();
/// On the Forecast page.
QList<Setting> autoscalerSettings();
QList<Setting> activitySettings();
QList<Setting> budgetSettings();

/// On the page of measured usage.
QList<Setting> adviceSettings();
Setting harmSetting();
/// On the page of the YARN backlog.
QList<Setting> backlogSettings();
QList<Setting> scalingSettings();

/// Beside the report's preview.
QList<Setting> reportSettings();
QList<Setting> reportSections();

} // namespace nodefit
