#pragma once

#include "core/scheduler/cluster.h"

#include <deque>
#include <functional>

namespace nodefit {

/// The pods that wait for a node, and the room on booting nodes that the autoscaler counts on for them.
class PendingPods {
public:
    using Pod = Cluster::BoundPod;

    /// The pods' ids are below `ids`.
    PendingPods(Cluster& cluster, size_t ids);

    bool isEmpty() const { return m_count == 0; }
    void add(Pod pod);
    void remove(Pod pod);

    /// Offers the pods of the workloads that `mayFit` to `place`, by priority and then the oldest first. One that is
    /// not placed holds up only its own workload. `place` must remove a pod that it places.
    void offer(const std::function<bool(int workload)>& mayFit, const std::function<bool(Pod)>& place);
    /// Takes room on booting nodes for as many as it can, in the same order.
    void promiseRoom();
    /// Once the node is ready, its room goes to whichever pod is placed first.
    void dropPromisesOn(int node);
    /// Gives the pods for which more nodes are needed.
    PodSet withoutRoom() const;

private:
    enum State { Unpromised = -1, NotWaiting = -2 };
    struct Queue {
        /// Both may still hold pods that have left.
        std::deque<int> all;
        std::deque<int> unpromised;
        qint64 unpromisedCount = 0;
        bool isListed = false;
    };

    /// Offers the head of each workload's list to `take`, and drops the head if that gives true.
    void drain(const std::vector<int>& workloads, std::deque<int> Queue::* list, const std::function<bool(Pod)>& take);
    int bootingNodeFor(int workload);

    Cluster& m_cluster;
    /// For each pod, the booting node that has room for it, or a State.
    std::vector<int> m_states;
    std::vector<Queue> m_queues;
    std::vector<int> m_waitingWorkloads;
    qint64 m_count = 0;
    size_t m_cursor = 0;
};

} // namespace nodefit
