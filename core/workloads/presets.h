#pragma once

#include "core/model/plan.h"

namespace nodefit {

enum class Preset { Workshop, Term, ResearchWeek, Deadline };

/// Adds the preset's periods to the plan's own. `who` counts the people, or for a deadline the submissions.
/// The demand for that workload goes, since the periods now give the peak.
void applyPreset(Plan& plan, Preset preset, const Demand& who);

/// Gives the plan with its shorthands spelt out, in its scenarios too: a pattern becomes periods for the demand, and
/// the autoscaler's minimum becomes a pool's.
Plan withoutShorthands(const Plan& plan);

} // namespace nodefit
