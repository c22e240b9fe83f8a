#include "core/simulation/pendingpods.h"

#include "core/scheduler/nodefilter.h"

#include <queue>

namespace nodefit {

PendingPods::PendingPods(Cluster& cluster, size_t ids)
    : m_cluster(cluster), m_states(ids, NotWaiting), m_queues(cluster.table().workloads.size())
{
}

void PendingPods::add(Pod pod)
{
    Queue& queue = m_queues[pod.workload];
    if (!std::exchange(queue.isListed, true))
        m_waitingWorkloads.push_back(pod.workload);
    queue.all.insert(queue.all.empty() || queue.all.back() < pod.id ? queue.all.end()
                                                                    : std::ranges::lower_bound(queue.all, pod.id),
                     pod.id);
    m_states[pod.id] = Unpromised;
    queue.unpromised.push_back(pod.id);
    ++queue.unpromisedCount;
    ++m_count;
}

void PendingPods::remove(Pod pod)
{
    if (const int node = std::exchange(m_states[pod.id], NotWaiting); node >= 0)
        m_cluster.unbind(pod, node);
    else
        --m_queues[pod.workload].unpromisedCount;
    --m_count;
}

void PendingPods::drain(const std::vector<int>& workloads, std::deque<int> Queue::* list,
                        const std::function<bool(Pod)>& take)
{
    using Turn = std::tuple<qint64, int, int>;
    std::priority_queue<Turn> turns;
    const auto enter = [&](int workload) {
        if (const std::deque<int>& pods = m_queues[workload].*list; !pods.empty())
            turns.emplace(m_cluster.table().workloads[workload].priority, -pods.front(), workload);
    };
    std::ranges::for_each(workloads, enter);
    while (!turns.empty()) {
        const int workload = std::get<2>(turns.top());
        turns.pop();
        if (std::deque<int>& pods = m_queues[workload].*list; take({workload, pods.front()})) {
            pods.pop_front();
            enter(workload);
        }
    }
}

void PendingPods::offer(const std::function<bool(int)>& mayFit, const std::function<bool(Pod)>& place)
{
    std::vector<int> hopeful;
    std::erase_if(m_waitingWorkloads, [&](int workload) {
        Queue& queue = m_queues[workload];
        while (!queue.all.empty() && m_states[queue.all.front()] == NotWaiting)
            queue.all.pop_front();
        queue.isListed = !queue.all.empty();
        if (!queue.isListed)
            queue.unpromised.clear();
        else if (mayFit(workload))
            hopeful.push_back(workload);
        return !queue.isListed;
    });
    drain(hopeful, &Queue::all, [&](Pod pod) { return m_states[pod.id] == NotWaiting || place(pod); });
}

/// As the autoscaler does, it goes round the booting nodes from where it last found room. It gives -1 if there is none.
int PendingPods::bootingNodeFor(int workload)
{
    const NodeFilter filter(m_cluster, workload, Cluster::View::Expected);
    for (const int pool : m_cluster.table().workloads[workload].pools) {
        const std::span<const int> booting = m_cluster.openNodes(pool, false);
        for (size_t left = booting.size(); left > 0; --left) {
            m_cursor = m_cursor + 1 < booting.size() ? m_cursor + 1 : 0;
            if (filter.passes(booting[m_cursor]))
                return booting[m_cursor];
        }
    }
    return -1;
}

void PendingPods::promiseRoom()
{
    drain(m_waitingWorkloads, &Queue::unpromised, [&](Pod pod) {
        if (m_states[pod.id] != Unpromised)
            return true;
        const int node = bootingNodeFor(pod.workload);
        if (node < 0)
            return false;
        m_cluster.bind(pod, node);
        m_states[pod.id] = node;
        --m_queues[pod.workload].unpromisedCount;
        return true;
    });
}

void PendingPods::dropPromisesOn(int node)
{
    while (!m_cluster[node].pods.empty()) {
        const Pod pod = m_cluster[node].pods.back();
        m_cluster.unbind(pod, node);
        m_states[pod.id] = Unpromised;
        m_queues[pod.workload].unpromised.push_front(pod.id);
        ++m_queues[pod.workload].unpromisedCount;
    }
}

PodSet PendingPods::withoutRoom() const
{
    PodSet pods;
    for (const int workload : m_waitingWorkloads) {
        if (m_queues[workload].unpromisedCount > 0)
            pods.push_back({workload, m_queues[workload].unpromisedCount});
    }
    return pods;
}

} // namespace nodefit
