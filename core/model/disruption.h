#pragma once

#include "core/model/constraints.h"
#include "core/units/quantity.h"

#include <QString>

#include <optional>

namespace nodefit {

/// A number of pods, or a percentage of a workload's replicas.
struct PodsOrPercent {
    qint64 value = 0;
    bool isPercent = false;

    qint64 of(qint64 replicas, Rounding rounding) const
    {
        return isPercent ? scaled(replicas, value, 100, rounding) : value;
    }
    bool operator==(const PodsOrPercent&) const = default;
};

/// How a controller replaces its pods with new ones.
struct RollingUpdate {
    PodsOrPercent maxSurge{25, true};
    PodsOrPercent maxUnavailable{25, true};

    bool operator==(const RollingUpdate&) const = default;
};

/// A PodDisruptionBudget, which has one of its two bounds.
struct DisruptionBudget {
    QString name;
    /// An empty namespace is "default".
    QString podNamespace;
    /// An empty selector matches every pod of the namespace.
    SelectorTerm selector;
    std::optional<PodsOrPercent> minAvailable;
    std::optional<PodsOrPercent> maxUnavailable;

    /// Gives how many of this many pods must keep running.
    qint64 mustRunOf(qint64 pods) const
    {
        return minAvailable ? minAvailable->of(pods, Rounding::Up)
                            : pods - maxUnavailable.value_or(PodsOrPercent()).of(pods, Rounding::Up);
    }
    bool operator==(const DisruptionBudget&) const = default;
};

} // namespace nodefit
