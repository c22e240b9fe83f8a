#pragma once

#include "core/scheduler/relations.h"

namespace nodefit {

/// A model as plain numbers, which all the states of one cluster share. It borrows the model.
class SchedulingTable {
public:
    /// Amounts are rows of numbers, for only the resources that are asked for. These two come first in each.
    enum { Processor, Memory };

    /// What the filter and the score make of a workload on a group, whatever runs there.
    struct Standing {
        bool isAdmitted = false;
        /// How many PreferNoSchedule taints it does not tolerate.
        int softTaints = 0;
        /// The sum of the weights of its preferred node affinity that the nodes meet.
        int preference = 0;
    };

    struct PoolRow {
        std::vector<int> groups;
        std::vector<qint64> room;
        /// How much more a real node may have, since room is a low estimate or that of the pool's tightest node.
        std::vector<qint64> slack;
        /// The least that any workload asks for of each resource.
        std::vector<qint64> smallest;
        /// Multiplying by these gives a share of the allocatable CPU and memory.
        std::array<double, 2> perAllocatable{};
    };

    struct WorkloadRow {
        /// The pools that take it.
        std::vector<int> pools;
        qint64 priority = 0;
        /// What the score counts for a pod that requests no CPU or no memory.
        std::array<qint64, 2> assumed{};
    };

    explicit SchedulingTable(const ClusterModel& cluster);

    const qint64* request(int workload, int pool) const
    {
        return &m_requests[(workload * pools.size() + pool) * resources.size()];
    }
    /// They are in the order of the groups.
    const Standing* standingsOf(int workload) const { return m_standings.data() + workload * groups.size(); }
    const Standing& standing(int workload, int group) const { return standingsOf(workload)[group]; }

    const ClusterModel& model;
    std::vector<Resource> resources;
    std::vector<NodeGroup> groups;
    std::vector<PoolRow> pools;
    std::vector<WorkloadRow> workloads;
    Relations relations;
    qint64 lowestPriority = 0;
    qint64 highestPriority = 0;

private:
    void addPool(int pool);
    void addWorkload(int index);

    std::vector<qint64> m_requests;
    std::vector<Standing> m_standings;
};

} // namespace nodefit
