#pragma once

#include "core/scheduler/schedulingtable.h"
#include "core/scheduler/topologycounts.h"

#include <span>

namespace nodefit {

/// The state of a cluster: its nodes, and the pods that are bound to them. It judges nothing, and knows nothing of
/// time.
class Cluster {
public:
    /// The scheduler sees the nodes that are ready. An autoscaler also counts on those that boot, and binds pods to
    /// them to promise their room.
    enum class View { Ready, Expected };

    struct BoundPod {
        int workload = 0;
        /// Its owner numbers it. A pod that started earlier has a lower number.
        int id = 0;
        /// Whether a rollout is replacing it.
        bool isOutdated = false;
    };

    struct Node {
        int pool = 0;
        int group = 0;
        /// It tells the node from a later one in the same place, and is 0 once the node is gone.
        qint64 serial = 0;
        bool isReady = false;
        /// It takes no more pods, but still counts in the rules of those that run.
        bool isCordoned = false;
        /// The autoscaler taints a node that it means to remove, so that the scheduler avoids it.
        bool isDeletionCandidate = false;
        std::vector<BoundPod> pods;
        /// How many of them some workload outranks.
        int outrankedPods = 0;
        std::array<qint64, 2> assumed{};
        /// Its position among the open nodes, or -1.
        int openAt = -1;
    };

    /// It borrows the table.
    explicit Cluster(const SchedulingTable& table);

    const SchedulingTable& table() const { return *m_table; }
    const TopologyCounts& counts(View view) const { return view == View::Ready ? m_ready : m_expected; }
    /// Nodes are numbered below this. The number of one that has gone is used again.
    int places() const { return int(m_nodes.size()); }
    const Node& operator[](int node) const { return m_nodes[node]; }
    qint64 nodesIn(int pool) const { return m_nodesInPool[pool]; }
    qint64 nodesInGroup(int group) const { return m_nodesInGroup[group]; }
    /// Gives the pool's groups outside a lost zone, the one with the fewest nodes first, which is where a cloud puts
    /// the next.
    std::vector<int> groupsToGrow(int pool) const;
    /// Gives the pool's ready or booting nodes that still have room for its smallest request, in no order.
    std::span<const int> openNodes(int pool, bool areReady = true) const { return m_open[areReady][pool]; }
    bool hasOutrankedPods() const { return m_outrankedPods > 0; }

    const qint64* freeOn(int node) const { return &m_free[node * m_columns]; }
    bool hasRoom(int node, const qint64* request) const
    {
        // Most of a search's time goes here, so it takes no branch for each resource.
        const qint64* free = freeOn(node);
        qint64 lacking = (free[0] - request[0]) | (free[1] - request[1]);
        for (size_t column = 2; column < m_columns; ++column)
            lacking |= free[column] - request[column];
        return lacking >= 0;
    }

    /// The node gets this share of its pool's slack. It throws InputError past a million nodes.
    int addNode(int group, bool isReady, double slackShare = 0);
    void setReady(int node, bool isReady);
    void setCordoned(int node, bool isCordoned);
    /// No pool grows in this zone.
    void setLostZone(const std::optional<QString>& zone) { m_lostZone = zone; }
    void setDeletionCandidate(int node, bool isCandidate) { m_nodes[node].isDeletionCandidate = isCandidate; }
    /// Its pods must have been unbound.
    void removeNode(int node);
    void bind(BoundPod pod, int node);
    void unbind(BoundPod pod, int node);

private:
    static int marksOf(const Node& node, bool isOutdated)
    {
        return (node.isCordoned ? Relations::OnCordonedNode : 0) | (isOutdated ? Relations::OfOldRevision : 0);
    }
    void changePods(BoundPod pod, int node, int step);
    void countNode(TopologyCounts& counts, int node, int step);
    void setOpen(int node, bool isOpen);
    void updateOpen(int node)
    {
        setOpen(node, !m_nodes[node].isCordoned && hasRoom(node, m_table->pools[m_nodes[node].pool].smallest.data()));
    }

    const SchedulingTable* m_table;
    size_t m_columns;
    std::vector<Node> m_nodes;
    std::vector<qint64> m_free;
    std::vector<int> m_vacant;
    std::vector<qint64> m_nodesInPool;
    std::vector<qint64> m_nodesInGroup;
    std::array<std::vector<std::vector<int>>, 2> m_open;
    TopologyCounts m_ready;
    TopologyCounts m_expected;
    qint64 m_outrankedPods = 0;
    qint64 m_serial = 0;
    std::optional<QString> m_lostZone;
};

} // namespace nodefit
