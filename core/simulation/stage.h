#pragma once

#include "core/base/shuffle.h"
#include "core/scheduler/podscheduler.h"
#include "core/simulation/expander.h"

namespace nodefit {

/// A running cluster on which drills are played: pods come and go, the scheduler places those that wait, and all of it
/// can be taken back.
class Stage {
public:
    using Pod = Cluster::BoundPod;

    struct Checkpoint {
        size_t changes;
        std::vector<Pod> pending;
    };

    /// A pod of the first workload has had to make way for one of the second.
    struct Victim {
        int workload;
        int preemptor;
    };

    Stage(Cluster cluster, Scoring scoring, quint32 seed);
    Q_DISABLE_COPY_MOVE(Stage)
    ~Stage() = default;

    const Cluster& cluster() const { return m_cluster; }
    const std::vector<Pod>& pending() const { return m_pending; }
    qint64 running(int workload) const { return m_running[workload]; }
    /// It is -1 for a pod that does not run.
    int nodeOf(Pod pod) const { return m_nodeOf[pod.id]; }
    std::vector<int> nodesInRandomOrder();
    /// Gives the victims of preemption since the last call.
    std::vector<Victim> takeVictims() { return std::exchange(m_victims, {}); }

    /// A new pod waits until settle() is called.
    void create(int workload);
    void remove(Pod pod);
    /// Its controller makes another in its place.
    void evict(Pod pod);
    void markOutdated(Pod pod);
    void addNode(int group);
    /// Its pods are evicted.
    void removeNode(int node);
    // rollBack() does not undo these two.
    void setCordoned(int node, bool isCordoned) { m_cluster.setCordoned(node, isCordoned); }
    void setLostZone(const std::optional<QString>& zone) { m_cluster.setLostZone(zone); }

    /// Places the pods that wait, by priority and otherwise in a random order, for as long as that helps.
    void settle();
    /// Does the same, while an autoscaler adds nodes for those that find none.
    void settle(AutoscalerKind kind, const RoomToGrow& roomToGrow);

    Checkpoint checkpoint() const { return {m_changes.size(), m_pending}; }
    void rollBack(const Checkpoint& checkpoint);

private:
    struct Change {
        enum class Kind { Bind, Unbind, AddNode, RemoveNode };

        Kind kind;
        int node;
        Pod pod;
        int group = 0;
    };

    void bind(Pod pod, int node);
    void unbind(Pod pod);

    Cluster m_cluster;
    Chance m_chance;
    PodScheduler m_scheduler;
    std::vector<Pod> m_pending;
    std::vector<Victim> m_victims;
    std::vector<qint64> m_running;
    std::vector<int> m_nodeOf;
    std::vector<Change> m_changes;
};

} // namespace nodefit
