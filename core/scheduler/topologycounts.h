#pragma once

#include "core/scheduler/relations.h"

namespace nodefit {

/// How many pods each counter of the relations has in each topology domain.
class TopologyCounts {
public:
    struct Domains {
        int count = 0;
        int fewestPods = 0;
    };

    /// With `isOnlyForFilter` it leaves out the counters that only the score reads.
    TopologyCounts(const Relations& relations, bool isOnlyForFilter);

    // A step is 1 or -1. A node brings its daemons with it.
    void changeNodes(int node, int group, int step, int marks = 0);
    void changePods(int workload, int node, int group, int step, int marks = 0);

    /// Gives the pods in the node's domain, or -1 if the node lacks the topology key.
    int podsAround(int counter, int node, int group) const
    {
        const int domain = m_relations->keyOf(counter).domainOf(node, group);
        const std::vector<int>& pods = m_counts[counter].pods;
        return domain < 0 ? -1 : size_t(domain) < pods.size() ? pods[domain] : 0;
    }
    int podsInAll(int counter) const { return m_counts[counter].total; }
    /// Considers the domains that have a node which the counter counts.
    Domains domainsOf(int counter) const;

private:
    struct Count {
        /// It is indexed by domain, and reaches only to the last domain that has had a pod.
        std::vector<int> pods;
        int total = 0;
        /// How many of the domains that are one node have a pod.
        int occupiedNodes = 0;
    };

    const Relations* m_relations;
    bool m_isOnlyForFilter;
    std::vector<Count> m_counts;
    std::vector<int> m_nodesInGroup;
    std::vector<int> m_cordonedInGroup;
};

} // namespace nodefit
