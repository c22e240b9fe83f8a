#pragma once

#include "core/fit/workloadfit.h"
#include "core/model/plan.h"

namespace nodefit {

/// A pool as an audit sees it. A hub knows nothing of the plan's headroom.
TemplateNode auditedTemplate(const Pool& pool, const Plan& plan, const std::optional<DaemonSet>& prePuller = {});

struct SelectedPools {
    /// Of the plan, or else of the catalogue. Empty if its nodes are not known.
    QList<Pool> pools;
    /// Whether it names no kind of node at all.
    bool goesAnywhere = false;
};

/// Finds the pools that a hub's selectors and affinities aim at. Whether the pod may use them is for fitOn() to say.
class PoolSelector {
public:
    explicit PoolSelector(const Plan& plan);
    SelectedPools poolsFor(const Workload& workload) const;
    bool isEmpty() const { return m_known.isEmpty(); }
    /// Whether a pool that the cluster has today admits it.
    bool isAdmittedToday(const Workload& workload) const;

private:
    struct Known {
        Pool pool;
        NodeTraits traits;
    };
    QList<Pool> poolsWhere(const std::function<bool(const Known&)>& test) const;
    QList<Pool> poolsOfTypes(const Workload& workload) const;
    QList<Pool> poolsForAnyNode(const Workload& workload) const;

    Pricing m_pricing;
    QList<Known> m_known;
};

/// The plan's Kubernetes pool of this name, or else its pools of this type, or else the catalogue's type.
/// Throws InputError if there is none.
QList<Pool> poolsNamed(const Plan& plan, const QString& name);

} // namespace nodefit
