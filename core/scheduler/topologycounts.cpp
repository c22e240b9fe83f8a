#include "core/scheduler/topologycounts.h"

#include <QVarLengthArray>

namespace nodefit {

TopologyCounts::TopologyCounts(const Relations& relations, bool isOnlyForFilter)
    : m_relations(&relations), m_isOnlyForFilter(isOnlyForFilter), m_counts(relations.counters.size()),
      m_nodesInGroup(relations.daemons.size()), m_cordonedInGroup(relations.daemons.size())
{
}

void TopologyCounts::changeNodes(int node, int group, int step, int marks)
{
    m_nodesInGroup[group] += step;
    m_cordonedInGroup[group] += (marks & Relations::OnCordonedNode) != 0 ? step : 0;
    for (const int daemon : m_relations->daemons[group])
        changePods(daemon, node, group, step, marks);
}

void TopologyCounts::changePods(int workload, int node, int group, int step, int marks)
{
    for (const int index : m_relations->terms[workload].countedIn) {
        const Relations::Counter& counter = m_relations->counters[index];
        const Relations::TopologyKey& key = m_relations->keys[counter.key];
        const int domain = key.domainOf(node, group);
        if (domain < 0 || !counter.groups[group] || (m_isOnlyForFilter && !counter.isHard) ||
            (marks & counter.ignoredMarks) != 0)
            continue;
        Count& count = m_counts[index];
        if (size_t(domain) >= count.pods.size())
            count.pods.resize(domain + 1);
        const int before = std::exchange(count.pods[domain], count.pods[domain] + step);
        count.total += step;
        if (domain >= key.named && (before == 0 || before + step == 0))
            count.occupiedNodes += step;
    }
}

TopologyCounts::Domains TopologyCounts::domainsOf(int counter) const
{
    const Relations::TopologyKey& key = m_relations->keyOf(counter);
    const Count& count = m_counts[counter];
    QVarLengthArray<bool, 64> isSeen(key.named, false);
    Domains domains{0, std::numeric_limits<int>::max()};
    const bool ignoresCordoned = (m_relations->counters[counter].ignoredMarks & Relations::OnCordonedNode) != 0;
    int singleNodes = 0;
    for (int group = 0; group < int(m_nodesInGroup.size()); ++group) {
        const int domain = key.domains[group];
        const int nodes = m_nodesInGroup[group] - (ignoresCordoned ? m_cordonedInGroup[group] : 0);
        if (nodes == 0 || domain == key.missing || !m_relations->counters[counter].groups[group])
            continue;
        if (domain == key.eachNode)
            singleNodes += nodes;
        else if (!std::exchange(isSeen[domain], true))
            domains = {domains.count + 1, std::min(domains.fewestPods, podsAround(counter, 0, group))};
    }
    domains.count += singleNodes;
    if (count.occupiedNodes < singleNodes)
        return {domains.count, 0};
    for (size_t domain = key.named; domain < count.pods.size(); ++domain) {
        if (count.pods[domain] > 0)
            domains.fewestPods = std::min(domains.fewestPods, count.pods[domain]);
    }
    return domains;
}

} // namespace nodefit
