#pragma once

#include "core/scheduler/cluster.h"

#include <QVarLengthArray>

namespace nodefit {

/// One reason why a pod may not go to a node now. The pool's own reasons are in its offering.
struct Refusal {
    enum class Kind { Pool, Room, Spread, Affinity, AntiAffinity, NodeLimit };

    Kind kind;
    /// What the node lacks, if it is room.
    Resource resource = Resource::Cpu;
    /// The workload whose rule is broken, which may be that of a pod that is there already.
    QString owner;
    std::optional<PodRule> rule;
};

/// Judges nodes for one more pod of a workload, as kube-scheduler's filters do. It holds until the cluster changes.
class NodeFilter {
public:
    NodeFilter(const Cluster& cluster, int workload, Cluster::View view = Cluster::View::Ready);

    bool passes(int node) const
    {
        return m_cluster.hasRoom(node, m_cluster.table().request(m_workload, m_cluster[node].pool)) && admits(node);
    }
    /// Judges all but the node's room.
    bool admits(int node) const
    {
        return m_standings[m_cluster[node].group].isAdmitted && (!m_hasRules || keepsToRules(node, nullptr));
    }
    QList<Refusal> reasonsAgainst(int node) const;

private:
    /// With a list it adds every rule that is broken, and without one it stops at the first.
    bool keepsToRules(int node, QList<Refusal>* refusals) const;

    const Cluster& m_cluster;
    const TopologyCounts& m_counts;
    int m_workload;
    const SchedulingTable::Standing* m_standings;
    const Relations::Terms& m_terms;
    bool m_hasRules = m_terms.areHard();
    /// For each spread, the most pods that a domain may have before this one comes.
    QVarLengthArray<int, 4> m_mostInDomain;
    /// The first pod of a workload that has affinity to itself may go anywhere.
    bool m_isFirstOfItsKind = false;
};

} // namespace nodefit
