#include "core/scheduler/estimator.h"

#include "core/scheduler/nodefilter.h"

#include <ranges>

namespace nodefit {
namespace {

class Estimator {
public:
    Estimator(Cluster& cluster, int pool, qint64 maxNodes) : m_cluster(cluster), m_pool(pool), m_maxNodes(maxNodes) {}
    Q_DISABLE_COPY_MOVE(Estimator)

    ~Estimator()
    {
        for (const auto& [workload, node] : m_bound | std::views::reverse)
            m_cluster.unbind({workload, -1}, node);
        for (const int node : m_added | std::views::reverse)
            m_cluster.removeNode(node);
    }

    const std::vector<int>& added() const { return m_added; }

    /// Gives how many found room.
    qint64 place(const PodCount& pods)
    {
        const bool hasRules = m_cluster.table().relations.terms[pods.workload].areHard();
        size_t first = 0;
        for (qint64 placed = 0; placed < pods.count; ++placed) {
            const NodeFilter filter(m_cluster, pods.workload, Cluster::View::Expected);
            // Without rules, a node that has refused one of these pods refuses the next too.
            for (first = hasRules ? 0 : first; first < m_added.size() && !filter.passes(m_added[first]);)
                ++first;
            int node = first < m_added.size() ? m_added[first] : hasRules ? oldNodeFor(filter, pods.workload) : -1;
            if (node < 0 && qint64(m_added.size()) < m_maxNodes)
                node = newNodeFor(pods.workload);
            if (node < 0)
                return placed;
            m_cluster.bind({pods.workload, -1}, node);
            m_bound.emplace_back(pods.workload, node);
        }
        return pods.count;
    }

private:
    /// A pod on a new node may open a zone that has room already to the next one.
    int oldNodeFor(const NodeFilter& filter, int workload) const
    {
        for (const int pool : m_cluster.table().workloads[workload].pools) {
            const std::span<const int> open = m_cluster.openNodes(pool);
            if (const auto found = std::ranges::find_if(open, [&](int node) { return filter.passes(node); });
                found != open.end())
                return *found;
        }
        return -1;
    }

    int newNodeFor(int workload)
    {
        for (const int group : m_cluster.groupsToGrow(m_pool)) {
            const int node = m_cluster.addNode(group, false);
            if (NodeFilter(m_cluster, workload, Cluster::View::Expected).passes(node))
                return m_added.emplace_back(node);
            m_cluster.removeNode(node);
        }
        return -1;
    }

    Cluster& m_cluster;
    int m_pool;
    qint64 m_maxNodes;
    std::vector<int> m_added;
    std::vector<std::pair<int, int>> m_bound;
};

} // namespace

Growth estimateGrowth(Cluster& cluster, int pool, PodSet pending, qint64 maxNodes)
{
    const SchedulingTable& table = cluster.table();
    const auto sizeOfPod = [&](const PodCount& pods) {
        const qint64* request = table.request(pods.workload, pool);
        return double(request[0]) * table.pools[pool].perAllocatable[0] +
               double(request[1]) * table.pools[pool].perAllocatable[1];
    };
    std::erase_if(pending, [&](const PodCount& pods) { return !table.model.offerings[pool].takes(pods.workload); });
    std::ranges::stable_sort(pending, std::greater(), sizeOfPod);

    Growth growth{pool};
    Estimator estimator(cluster, pool, maxNodes);
    for (const PodCount& pods : pending) {
        if (const qint64 placed = estimator.place(pods); placed > 0) {
            growth.helped.push_back({pods.workload, placed});
            growth.use += double(placed) * sizeOfPod(pods);
        }
    }
    for (const int node : estimator.added())
        growth.groups.push_back(cluster[node].group);
    growth.use /= std::max(1.0, double(growth.groups.size()));
    return growth;
}

} // namespace nodefit
