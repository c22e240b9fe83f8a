#pragma once

#include "core/model/workload.h"

#include <QHash>

namespace nodefit {

QString namespaceOf(const Constraints& constraints);

/// Whether one of its rules selects namespaces by a label other than their name.
bool needsNamespaceLabels(const Constraints& constraints);

/// When kube-scheduler 1.34 places the rule's own pod, it takes a namespace selector that only excludes to select every
/// namespace. Once that pod runs, its rule is read as it is written.
PodRule asReadForItsOwnPod(PodRule rule);

/// Whether a rule of `owner` counts the pods of `other`, which may be the same workload.
bool selects(const PodRule& rule, const Workload& owner, const Workload& other);

/// Finds the workloads that a rule counts, without trying each of them. It borrows the workloads.
class PodIndex {
public:
    explicit PodIndex(std::vector<const Workload*> workloads);

    /// Gives their positions in rising order.
    std::vector<int> selectedBy(const PodRule& rule, const Workload& owner) const;

private:
    std::vector<const Workload*> m_workloads;
    QHash<QString, std::vector<int>> m_byKey;
    QHash<std::pair<QString, QString>, std::vector<int>> m_byLabel;
};

} // namespace nodefit
