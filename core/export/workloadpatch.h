#pragma once

#include "core/model/plan.h"

#include <QJsonValue>

namespace nodefit {

/// What the plan changes in an imported workload's object, and nothing else.
struct WorkloadPatch {
    QString apiVersion;
    QString kind;
    QString podNamespace;
    QString name;
    /// It is a strategic merge patch. For a custom resource, whose lists that would replace, it is a JSON patch.
    QJsonValue body;
};

/// It is unset if nothing changes, if the pod has no such object, or if an owner would undo the change.
std::optional<WorkloadPatch> patchFor(const Pod& pod);

/// Says what to change for a pod that cannot be patched.
QString describeUnpatched(const Pod& pod);

/// Spells an amount for Kubernetes exactly, so that no rounding makes it larger.
QString quantityText(Resource resource, qint64 amount);

} // namespace nodefit
