#pragma once

#include "core/scheduler/clustermodel.h"

namespace nodefit {

/// The nodes of one pool in one zone, which differ in nothing but their names. The zone is empty if it is not known.
struct NodeGroup {
    int pool;
    QString zone;
};

/// Every rule between pods as a bound on a counter of pods in each topology domain, so that no label is compared while
/// pods are placed. A limit per node, a host port and dedicated nodes are such bounds too. It borrows the model.
struct Relations {
    /// Some counters leave out the pods that have one of these marks.
    enum Mark { OnCordonedNode = 1, OfOldRevision = 2 };
    struct TopologyKey {
        static constexpr int missing = -1;
        static constexpr int eachNode = -2;

        /// The domain of each group, or one of those two.
        std::vector<int> domains;
        /// How many domains have a name. Those that are one node are numbered after them.
        int named = 0;

        int domainOf(int node, int group) const { return domains[group] == eachNode ? named + node : domains[group]; }
    };

    struct Counter {
        int key;
        /// Whether it counts the pods on each group's nodes.
        std::vector<bool> groups;
        /// Whether the filter reads it, and not only the score.
        bool isHard = false;
        int ignoredMarks = 0;
    };

    struct Term {
        int counter;
        /// It is the skew of a spread, the most pods that a limit bears, or the weight of an attraction.
        int amount = 0;
        /// The workload and the rule that it comes from. The rule is null for a limit per node and its like.
        const Workload* owner = nullptr;
        const PodRule* rule = nullptr;
        bool countsItself = false;
    };

    struct Terms {
        std::vector<int> countedIn;
        std::vector<Term> spreads;
        std::vector<Term> affinities;
        std::vector<Term> limits;
        std::vector<Term> softSpreads;
        std::vector<Term> attractions;

        bool areHard() const { return !spreads.empty() || !affinities.empty() || !limits.empty(); }
    };

    std::vector<TopologyKey> keys;
    std::vector<Counter> counters;
    /// Those of each workload, and then of each daemon.
    std::vector<Terms> terms;
    /// For each group, the daemons that some counter counts, as positions among the terms.
    std::vector<std::vector<int>> daemons;

    const TopologyKey& keyOf(int counter) const { return keys[counters[counter].key]; }
};

Relations relationsOf(const ClusterModel& model, const std::vector<NodeGroup>& groups);

} // namespace nodefit
