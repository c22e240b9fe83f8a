#pragma once

#include "core/formats/yamlreader.h"
#include "core/model/plan.h"

#include <QHash>
#include <QSet>

namespace nodefit {

/// What a LimitRange says of each container in its namespace.
struct LimitRange {
    PartialResources defaultRequest;
    PartialResources defaultLimit;
    PartialResources min;
    PartialResources max;
    /// These bound the sum of a pod's containers.
    PartialResources podMin;
    PartialResources podMax;
    bool boundsRatios = false;
};

struct RuntimeClass {
    Resources overhead;
    SelectorTerm selector;
    QList<Toleration> tolerations;
};

struct PriorityClass {
    qint64 value = 0;
    bool preempts = true;
};

/// The objects by which an API server changes or refuses a new pod.
struct ClusterPolicies {
    /// They are kept by namespace, and then by name.
    QHash<QString, QMap<QString, LimitRange>> limitRanges;
    QHash<QString, RuntimeClass> runtimeClasses;
    /// The global default is also kept under the empty name.
    QHash<QString, PriorityClass> priorityClasses{{"system-cluster-critical", {2'000'000'000}},
                                                  {"system-node-critical", {2'000'001'000}}};
    QMap<QString, Namespace> namespaces;

    /// Makes a pod what the API server would make of `spec`, which is the template that it was read from.
    void admit(Pod& pod, const YamlNode& spec) const;
    /// Gives a pod its containers, with what a LimitRange adds to them. It gets none if it has a request of its own.
    void keepContainers(Pod& pod, const YamlNode& spec) const;
    /// Gives a pod its limits, if a quota of its namespace goes by them.
    void keepLimits(Pod& pod, const YamlNode& spec) const;
};

} // namespace nodefit
