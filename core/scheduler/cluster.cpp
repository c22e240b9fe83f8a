#include "core/scheduler/cluster.h"

#include "core/base/wording.h"
namespace nodefit {

Cluster::Cluster(const SchedulingTable& table)
    : m_table(&table), m_columns(table.resources.size()), m_nodesInPool(table.pools.size()),
      m_nodesInGroup(table.groups.size()), m_ready(table.relations, false), m_expected(table.relations, true)
{
    m_open.fill(std::vector<std::vector<int>>(table.pools.size()));
}

std::vector<int> Cluster::groupsToGrow(int pool) const
{
    std::vector<int> groups = m_table->pools[pool].groups;
    std::erase_if(groups, [&](int group) { return m_table->groups[group].zone == m_lostZone; });
    std::ranges::sort(groups, {}, [&](int group) { return std::pair(m_nodesInGroup[group], group); });
    return groups;
}

int Cluster::addNode(int group, bool isReady, double slackShare)
{

    if (m_vacant.empty()) {
        if (places() >= million)
            throw InputError(Tr::tr("this would take more than %1 nodes").arg(million));
        m_vacant.push_back(places());
        m_nodes.emplace_back();
        m_free.resize(m_free.size() + m_columns);
    }
    const int node = m_vacant.back();
    m_vacant.pop_back();
    const int pool = m_table->groups[group].pool;
    m_nodes[node] = {pool, group, ++m_serial};
    const SchedulingTable::PoolRow& row = m_table->pools[pool];
    for (size_t column = 0; column < m_columns; ++column) {
        const qint64 slack = std::min(row.slack[column], row.room[column]);
        m_free[node * m_columns + column] = row.room[column] + qint64(slackShare * double(slack));
    }
    ++m_nodesInPool[pool];
    ++m_nodesInGroup[group];
    m_expected.changeNodes(node, group, 1);
    setReady(node, isReady);
    return node;
}

void Cluster::setReady(int node, bool isReady)
{
    Node& state = m_nodes[node];
    if (state.isReady != isReady) {
        setOpen(node, false);
        state.isReady = isReady;
        countNode(m_ready, node, isReady ? 1 : -1);
    }
    updateOpen(node);
}

void Cluster::setCordoned(int node, bool isCordoned)
{
    for (const int step : {-1, 1}) {
        m_nodes[node].isCordoned = step > 0 ? isCordoned : m_nodes[node].isCordoned;
        countNode(m_expected, node, step);
        if (m_nodes[node].isReady)
            countNode(m_ready, node, step);
    }
    updateOpen(node);
}

void Cluster::countNode(TopologyCounts& counts, int node, int step)
{
    const Node& state = m_nodes[node];
    counts.changeNodes(node, state.group, step, marksOf(state, false));
    for (const BoundPod& pod : state.pods)
        counts.changePods(pod.workload, node, state.group, step, marksOf(state, pod.isOutdated));
}

void Cluster::removeNode(int node)
{
    setReady(node, false);
    setOpen(node, false);
    Node& state = m_nodes[node];
    countNode(m_expected, node, -1);
    --m_nodesInPool[state.pool];
    --m_nodesInGroup[state.group];
    state.serial = 0;
    m_vacant.push_back(node);
}

void Cluster::bind(BoundPod pod, int node)
{
    m_nodes[node].pods.push_back(pod);
    changePods(pod, node, 1);
}

void Cluster::unbind(BoundPod pod, int node)
{
    std::vector<BoundPod>& pods = m_nodes[node].pods;
    BoundPod& stored = *std::find_if(pods.rbegin(), pods.rend(), [&](const BoundPod& each) {
        return each.id == pod.id && each.workload == pod.workload;
    });
    pod = std::exchange(stored, pods.back());
    pods.pop_back();
    changePods(pod, node, -1);
}

void Cluster::changePods(BoundPod pod, int node, int step)
{
    const int workload = pod.workload;
    Node& state = m_nodes[node];

    const qint64* request = m_table->request(workload, state.pool);
    for (size_t column = 0; column < m_columns; ++column)
        m_free[node * m_columns + column] -= step * request[column];
    const SchedulingTable::WorkloadRow& row = m_table->workloads[workload];
    for (const size_t column : {0, 1})
        state.assumed[column] += step * row.assumed[column];
    if (row.priority < m_table->highestPriority) {
        state.outrankedPods += step;
        m_outrankedPods += step;
    }
    const int marks = marksOf(state, pod.isOutdated);
    m_expected.changePods(workload, node, state.group, step, marks);
    if (state.isReady)
        m_ready.changePods(workload, node, state.group, step, marks);
    updateOpen(node);
}

void Cluster::setOpen(int node, bool isOpen)
{
    Node& state = m_nodes[node];
    std::vector<int>& open = m_open[state.isReady][state.pool];
    if (isOpen && state.openAt < 0) {
        state.openAt = int(open.size());
        open.push_back(node);
    } else if (!isOpen && state.openAt >= 0) {
        const int last = open.back();
        open[state.openAt] = last;
        m_nodes[last].openAt = state.openAt;
        open.pop_back();
        state.openAt = -1;
    }
}

} // namespace nodefit
