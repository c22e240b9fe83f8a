#pragma once

#include "ui/widgets/settingeditor.h"

namespace nodefit {

/// How nodes are cut: on the Shares page.
QList<Setting> sharingSettings();
/// What the Nomad job runs: on the Jobs page.
QList<Setting> jobSettings();
/// The rest, which seldom changes: in a dialog.
QList<Setting> planSettings();

/// On the Fleet page.
QList<Setting> fleetSettings();
/// On the Replay page.
QList<Setting> autoscalerSettings();
QList<Setting> activitySettings();

/// On the Usage page.
QList<Setting> adviceSettings();
/// On the Backlog page.
QList<Setting> backlogSettings();
QList<Setting> scalingSettings();

/// On the Report page.
QList<Setting> reportSettings();
QList<Setting> reportSections();

} // namespace nodefit
