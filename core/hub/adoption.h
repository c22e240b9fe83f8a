#pragma once

#include "core/hub/audit.h"

namespace nodefit {

/// What one selection asks for now, beside what the plan would give it.
struct Adopted {
    QString selection;
    Workload before;
    Workload after;
    /// Empty if its node is not known.
    QString pool;
    /// Whether it becomes a memory choice, and not a pod with a fixed request.
    bool isChoice;
    bool isTooLarge = false;
};

struct Adoption {
    /// It has the audited nodes, and on each the choices that come closest to its selections.
    /// Selections with no known node, or one that has no room at all, become plain pods.
    Plan plan;
    QList<Adopted> changes;
};

Adoption adopt(const Audit& audit);

} // namespace nodefit
