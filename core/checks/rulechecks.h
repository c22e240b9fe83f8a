#pragma once

#include "core/fit/evaluation.h"

namespace nodefit {

/// Finds the rules between pods that can never hold, however many nodes there are.
QList<Finding> ruleFindings(const Evaluation& evaluation);

/// Gives the field of a workload's record that has this rule.
Place placeOfRule(const PlannedWorkload& workload, PodRule::Kind kind);
/// Gives words such as "spread (zone)".
Message messageFor(const PodRule& rule);

} // namespace nodefit
