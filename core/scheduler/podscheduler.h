#pragma once

#include "core/scheduler/nodescore.h"
#include "core/scheduler/preemption.h"

#include <random>

namespace nodefit {

/// Picks a node for each pod: it filters, scores, and preempts if nothing else helps. It borrows the cluster.
class PodScheduler {
public:
    /// kube-scheduler may stop looking once it has found this many nodes that pass.
    static constexpr size_t usualSample = 100;

    /// Without a seed the oldest of the best nodes wins, and with one any of them, as in a real scheduler.
    PodScheduler(Cluster& cluster, Scoring scoring, quint32 seed = 0, size_t sample = usualSample);

    /// Gives the nodes that pass the filter, up to about the size of the sample. They last until the next call.
    std::span<const int> feasibleNodes(int workload);
    /// Gives the node for one more pod, with the pods that must make way for it, or nothing if it stays Pending.
    /// It binds nothing.
    std::optional<Preemption> choose(int workload);
    /// Binds these pods, each given by its workload, in this order. It tries the Pending and the preempted ones again
    /// for as long as that helps, and gives those that are left.
    PodSet placeAll(std::span<const int> pods);

private:
    Cluster& m_cluster;
    NodeScorer m_scorer;
    size_t m_sample;
    std::optional<std::minstd_rand> m_chance;
    std::vector<int> m_feasible;
    /// Where the last search ended among each pool's open nodes.
    std::vector<size_t> m_cursors;
};

/// Sorts the workloads into the order that leaves the fewest Pending: those with the least choice, then the largest.
PodSet inEasiestOrder(const SchedulingTable& table, PodSet pods);
/// Sorts them by their size alone, the smallest first.
PodSet inOrderOfSize(const SchedulingTable& table, PodSet pods);
/// Gives each pod's workload. It throws InputError past a million pods.
std::vector<int> podByPod(const PodSet& pods);
/// Counts the pods of each workload in such a list, in the order of the workloads.
PodSet countedByWorkload(std::vector<int> pods);

} // namespace nodefit
