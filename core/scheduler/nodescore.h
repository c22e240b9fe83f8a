#pragma once

#include "core/scheduler/cluster.h"

namespace nodefit {

/// Scores the nodes that have passed the filter, with the plug-ins and the weights of kube-scheduler's default profile.
/// To pack, it takes MostAllocated and leaves out the balance of CPU and memory. Nomad has only the score for
/// resources.
class NodeScorer {
public:
    NodeScorer(const Cluster& cluster, Scoring scoring) : m_cluster(cluster), m_scoring(scoring) {}

    /// Gives a score for each node, which lasts until the next call.
    std::span<const int> score(int workload, std::span<const int> nodes);

private:
    void setResourceScores(int workload, std::span<const int> nodes);
    void addStandings(int workload, std::span<const int> nodes);
    void addSpreads(const std::vector<Relations::Term>& spreads, std::span<const int> nodes);
    void addAttractions(const std::vector<Relations::Term>& attractions, std::span<const int> nodes);

    const Cluster& m_cluster;
    Scoring m_scoring;
    std::vector<int> m_scores;
    /// One plug-in's figures, before they are scaled to a hundred.
    std::vector<double> m_raw;
};

} // namespace nodefit
