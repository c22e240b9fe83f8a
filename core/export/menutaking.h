#pragma once

#include "core/hub/resize.h"
#include "core/menu/menustudy.h"

namespace nodefit {

/// Makes the setting that of the plan's default choice. The other choices stay as they are. It throws InputError.
void takeIntoPlan(Plan& plan, const MenuSetting& setting);
/// Splices it into the values of the study's hub, and moves that if it is on another pool. It gives the plan with any
/// pool that this adds. If it throws MoveRefusal or another InputError, nothing has changed.
Plan takeIntoHub(Repository& repository, Plan plan, const MenuStudy& study, const MenuSetting& setting,
                 const MoveConsent& consent, Progress& progress);

} // namespace nodefit
