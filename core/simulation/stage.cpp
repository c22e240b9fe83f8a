#include "core/simulation/stage.h"

#include <algorithm>

namespace nodefit {

Stage::Stage(Cluster cluster, Scoring scoring, quint32 seed)
    : m_cluster(std::move(cluster)), m_chance(seed * quint64(2246822519)),
      m_scheduler(m_cluster, scoring, m_chance() / 4 + 1), m_running(m_cluster.table().workloads.size())
{
    for (int node = 0; node < m_cluster.places(); ++node) {
        for (const Pod& pod : m_cluster[node].pods) {
            m_nodeOf.resize(std::max<size_t>(m_nodeOf.size(), pod.id + 1), -1);
            m_nodeOf[pod.id] = node;
            ++m_running[pod.workload];
        }
    }
}

std::vector<int> Stage::nodesInRandomOrder()
{
    std::vector<int> nodes;
    for (int node = 0; node < m_cluster.places(); ++node) {
        if (m_cluster[node].isReady)
            nodes.push_back(node);
    }
    return shuffled(std::move(nodes), m_chance);
}

void Stage::bind(Pod pod, int node)
{
    m_cluster.bind(pod, node);
    m_nodeOf[pod.id] = node;
    ++m_running[pod.workload];
    m_changes.push_back({Change::Kind::Bind, node, pod});
}

void Stage::unbind(Pod pod)
{
    const int node = std::exchange(m_nodeOf[pod.id], -1);
    pod = *std::ranges::find(m_cluster[node].pods, pod.id, &Pod::id);
    m_cluster.unbind(pod, node);
    --m_running[pod.workload];
    m_changes.push_back({Change::Kind::Unbind, node, pod});
}

void Stage::create(int workload)
{
    m_pending.push_back({workload, int(m_nodeOf.size())});
    m_nodeOf.push_back(-1);
}

void Stage::remove(Pod pod)
{
    if (nodeOf(pod) >= 0)
        unbind(pod);
    else
        std::erase_if(m_pending, [&](const Pod& each) { return each.id == pod.id; });
}

void Stage::evict(Pod pod)
{
    unbind(pod);
    m_pending.push_back(pod);
}

void Stage::markOutdated(Pod pod)
{
    const int node = nodeOf(pod);
    unbind(pod);
    bind({pod.workload, pod.id, true}, node);
}

void Stage::addNode(int group)
{
    m_changes.push_back({Change::Kind::AddNode, m_cluster.addNode(group, true)});
}

void Stage::removeNode(int node)
{
    while (!m_cluster[node].pods.empty())
        evict(m_cluster[node].pods.back());
    m_changes.push_back({Change::Kind::RemoveNode, node, {}, m_cluster[node].group});
    m_cluster.removeNode(node);
}

void Stage::settle()
{
    const SchedulingTable& table = m_cluster.table();
    for (bool mayHelp = true; mayHelp && !m_pending.empty();) {
        std::vector<Pod> queue = shuffled(std::exchange(m_pending, {}), m_chance);
        if (table.lowestPriority != table.highestPriority)
            std::ranges::stable_sort(queue, std::greater(),
                                     [&](const Pod& pod) { return table.workloads[pod.workload].priority; });
        // Once a pod has failed, the others of its workload wait for the next round.
        std::vector<int> failed;
        bool hasPlaced = false;
        for (const Pod& pod : queue) {
            const bool hasFailed = std::ranges::find(failed, pod.workload) != failed.end();
            const std::optional<Preemption> choice = hasFailed ? std::nullopt : m_scheduler.choose(pod.workload);
            if (!choice) {
                if (!hasFailed)
                    failed.push_back(pod.workload);
                m_pending.push_back(pod);
                continue;
            }
            for (const Pod& victim : choice->victims) {
                evict(victim);
                m_victims.push_back({victim.workload, pod.workload});
            }
            bind(pod, choice->node);
            hasPlaced = true;
        }
        mayHelp = hasPlaced;
    }
}

void Stage::settle(AutoscalerKind kind, const RoomToGrow& roomToGrow)
{
    // A new node may go to other pods than it was meant for, so a few rounds that place none more are borne.
    constexpr int maxStalls = 3;
    settle();
    for (int stalls = 0; stalls < maxStalls && !m_pending.empty();) {
        std::vector<int> workloads(m_pending.size());
        std::ranges::transform(m_pending, workloads.begin(), &Pod::workload);
        const std::optional<Growth> growth = growthFor(m_cluster, countedByWorkload(workloads), kind, roomToGrow);
        if (!growth)
            return;
        std::ranges::for_each(growth->groups, [this](int group) { addNode(group); });
        settle();
        stalls += m_pending.size() < workloads.size() ? 0 : 1;
    }
}

void Stage::rollBack(const Checkpoint& checkpoint)
{
    while (m_changes.size() > checkpoint.changes) {
        const size_t last = m_changes.size() - 1;
        const auto [kind, node, pod, group] = m_changes[last];
        if (kind == Change::Kind::Bind)
            unbind(pod);
        else if (kind == Change::Kind::Unbind)
            bind(pod, node);
        else if (kind == Change::Kind::AddNode)
            m_cluster.removeNode(node);
        else
            m_cluster.addNode(group, true); // It gets the place that was left last, which is its own.
        m_changes.resize(last);
    }
    m_pending = checkpoint.pending;
    m_victims.clear();
}

} // namespace nodefit
