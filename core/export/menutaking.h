#pragma once

#include "core/hub/repository.h"
#include "core/menu/menustudy.h"

namespace nodefit {

/// Makes the setting that of the plan's default choice. The plan has one factor, so its other choices follow.
/// It throws InputError.
void takeIntoPlan(Plan& plan, const MenuSetting& setting);
/// Splices it into the values of the study's hub, after a move if it is on another pool. If it throws InputError,
/// nothing has changed.
void takeIntoHub(Repository& repository, const Plan& plan, const MenuStudy& study, const MenuSetting& setting,
                 Progress& progress);

} // namespace nodefit
