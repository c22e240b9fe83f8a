#pragma once

#include "core/fit/evaluation.h"
#include "core/usage/advice.h"

namespace nodefit {

/// New requests for one container of a workload, or for its whole pod where the usage does not tell them apart.
struct WorkloadAdvice {
    /// The position among the plan's pods.
    int pod;
    QString workload;
    /// It is empty for the whole pod.
    QString container;
    PartialResources request;
    PartialResources advised;
    /// Whether a request stays above the use, since a lower one would make its HPA add replicas.
    bool isHeldByHpa = false;
    /// What the room that all its usual replicas give up costs, on the cheapest pool that takes them.
    std::optional<double> savedPerMonth;
};

/// `workloads` has the name of the plan's pod for each series, or an empty one. Each gets the largest advice of its
/// pods. The cloud's own add-ons get none, since a change to them would be undone. What frees most comes first.
QList<WorkloadAdvice> adviseWorkloads(const Usage& usage, const QList<Advice>& advice, const QStringList& workloads,
                                      const Evaluation& evaluation);

void adoptRequests(Plan& plan, const QList<WorkloadAdvice>& advice);

} // namespace nodefit
