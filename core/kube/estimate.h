#pragma once

#include "core/model/pool.h"

namespace nodefit {

/// What a cloud's managed Kubernetes leaves allocatable, by its published rules.
struct Estimate {
    Millicores cpu;
    Bytes memory;
    qint64 pods;
    /// What firmware and kernel keep. No cloud publishes it.
    Bytes kernel;
    /// Whether that is Karpenter's own assumption, which decides whether it starts a node.
    bool isKarpenters = false;
    /// The kubelet's reservation and its eviction threshold.
    Bytes reserved;
    /// Unset on EKS, which has only one.
    std::optional<ReservationRule> rule;
};

/// Where the plan does not say, the low estimate takes what leaves least, and the high one what leaves most.
enum class RangeEnd { Low, High };

/// "EKS Auto Mode", "OpenShift" or "k3s". It is empty where the platform's own rules hold.
QString distributionOf(const Pool& node);

/// Unset unless the platform is a cloud's, or the distribution is known.
std::optional<Estimate> estimateOf(const Pool& node, RangeEnd end = RangeEnd::Low);

/// What firmware and kernel keep of a machine's memory.
Bytes kernelShare(Cloud cloud, const Pool& node, RangeEnd end = RangeEnd::Low);

/// The top of the range seen on 2i2c's clusters from 2024 to 2026, and on a bare AKS cluster. Others run more.
Resources usualDaemons(Platform platform);

inline constexpr qint64 kubeletPodLimit = 110;

} // namespace nodefit
