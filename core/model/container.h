#pragma once

#include "core/units/resources.h"

#include <QString>

namespace nodefit {

/// A container of a workload as it is deployed. One without a name stands for what the cluster adds to the pod, such as
/// an injected sidecar.
struct Container {
    enum class Kind { App, Sidecar, Init };

    QString name;
    Kind kind = Kind::App;
    /// These three have only CPU and memory.
    PartialResources request;
    PartialResources limits;
    /// It is the request that it should get, where advice has been adopted.
    PartialResources newRequest;

    bool operator==(const Container&) const = default;
};

} // namespace nodefit
