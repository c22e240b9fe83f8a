#pragma once

#include "core/units/resources.h"

namespace nodefit {

enum class AdviceRule { Percentile, Arvados };

/// How measured usage becomes advice.
struct AdviceRules {
    AdviceRule rule = AdviceRule::Percentile;
    Ratio memoryMargin{15 * million / 100};
    qint64 cpuPercentile = 95;
    /// What is asked for today, where the files do not say.
    PartialResources request;
    std::optional<Bytes> keepCache;
    /// It is the share of a hub's stays that may end in an eviction or at their limit.
    Ratio harm{million / 1000};

    bool operator==(const AdviceRules&) const = default;
};

/// A YARN cluster at one moment, and the bounds within which it may be scaled. Figures are CPU, memory and containers.
struct Backlog {
    std::optional<qint64> workers;
    /// What YARN has on one worker.
    PartialResources worker;
    PartialResources allocated;
    PartialResources pending;
    std::optional<Bytes> containerMemory;
    qint64 min = 2;
    std::optional<qint64> max;
    Ratio preemptible{80 * million / 100};
    Ratio upFactor = unity;
    Ratio downFactor = unity;
    /// A node of the plan or a type of the catalogue, for its price.
    QString node;
    std::optional<Price> preemptiblePrice;

    bool operator==(const Backlog&) const = default;
};

} // namespace nodefit
