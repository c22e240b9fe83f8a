#include "core/scheduler/nodescore.h"

#include <QVarLengthArray>
#include <cmath>

namespace nodefit {
namespace {

constexpr int fullScore = 100;
constexpr int taintWeight = 3;
/// Node affinity, spread and affinity between pods all have this weight.
constexpr int ruleWeight = 2;

/// Rounds down as a division of whole numbers would, which takes several times as long.
int pointsFor(double share)
{
    return int(fullScore * share + 1e-9);
}

} // namespace

std::span<const int> NodeScorer::score(int workload, std::span<const int> nodes)
{
    m_scores.resize(nodes.size());
    setResourceScores(workload, nodes);
    addStandings(workload, nodes);
    const Relations::Terms& terms = m_cluster.table().relations.terms[workload];
    if (!terms.softSpreads.empty())
        addSpreads(terms.softSpreads, nodes);
    if (!terms.attractions.empty())
        addAttractions(terms.attractions, nodes);
    return m_scores;
}

void NodeScorer::setResourceScores(int workload, std::span<const int> nodes)
{
    const SchedulingTable& table = m_cluster.table();
    const std::array<qint64, 2> assumed = table.workloads[workload].assumed;
    const bool packs = m_scoring == Scoring::Pack;
    const bool balances = !packs && table.model.workloads[workload].scheduler == Scheduler::Kubernetes;
    for (size_t index = 0; index < nodes.size();) {
        const int pool = m_cluster[nodes[index]].pool;
        const std::array<double, 2> scale = table.pools[pool].perAllocatable;
        const qint64* request = table.request(workload, pool);
        for (; index < nodes.size() && m_cluster[nodes[index]].pool == pool; ++index) {
            const auto left = [&](size_t column) { return m_cluster.freeOn(nodes[index])[column] - request[column]; };
            const auto points = [&](size_t column) {
                const qint64 free = left(column) - m_cluster[nodes[index]].assumed[column] - assumed[column];
                const double unused = std::min(double(std::max<qint64>(0, free)) * scale[column], 1.0);
                return pointsFor(packs ? 1 - unused : unused);
            };
            m_scores[index] = (points(0) + points(1)) / 2;
            if (balances && request[0] + request[1] > 0)
                m_scores[index] += pointsFor(1 - std::abs(double(left(0)) * scale[0] - double(left(1)) * scale[1]) / 2);
        }
    }
}

void NodeScorer::addStandings(int workload, std::span<const int> nodes)
{
    const SchedulingTable::Standing* standings = m_cluster.table().standingsOf(workload);
    const auto standing = [&](int node) { return standings[m_cluster[node].group]; };
    const auto taints = [&](int node) {
        return standing(node).softTaints + (m_cluster[node].isDeletionCandidate ? 1 : 0);
    };
    int mostTaints = 0;
    int mostPreferred = 0;
    for (const int node : nodes) {
        mostTaints = std::max(mostTaints, taints(node));
        mostPreferred = std::max(mostPreferred, standing(node).preference);
    }
    for (size_t index = 0; index < nodes.size() && mostTaints > 0; ++index)
        m_scores[index] -= taintWeight * (fullScore * taints(nodes[index]) / mostTaints);
    for (size_t index = 0; index < nodes.size() && mostPreferred > 0; ++index)
        m_scores[index] += ruleWeight * (fullScore * standing(nodes[index]).preference / mostPreferred);
}

void NodeScorer::addSpreads(const std::vector<Relations::Term>& spreads, std::span<const int> nodes)
{
    constexpr double ignored = -1;
    const TopologyCounts& counts = m_cluster.counts(Cluster::View::Ready);
    const Relations& relations = m_cluster.table().relations;
    // A node that lacks the key of one of the pod's own spreads gets no points. The default spread has no such rule.
    m_raw.assign(nodes.size(), 0);
    for (const Relations::Term& term : spreads) {
        const Relations::TopologyKey& key = relations.keyOf(term.counter);
        for (size_t index = 0; index < nodes.size() && term.rule; ++index)
            m_raw[index] = key.domains[m_cluster[nodes[index]].group] == key.missing ? ignored : m_raw[index];
    }
    for (const Relations::Term& term : spreads) {
        const Relations::TopologyKey& key = relations.keyOf(term.counter);
        QVarLengthArray<bool, 64> isSeen(key.named + 1, false);
        int domains = 0;
        for (size_t index = 0; index < nodes.size(); ++index) {
            const int domain = key.domains[m_cluster[nodes[index]].group];
            domains +=
                int(m_raw[index] != ignored && (domain == key.eachNode || !std::exchange(isSeen[domain + 1], true)));
        }
        // A pod weighs more in a topology of many domains, where each has few.
        const double weight = std::log(domains + 2);
        for (size_t index = 0; index < nodes.size(); ++index) {
            const int pods = counts.podsAround(term.counter, nodes[index], m_cluster[nodes[index]].group);
            m_raw[index] += m_raw[index] != ignored && pods >= 0 ? pods * weight + term.amount - 1 : 0;
        }
    }
    double least = std::numeric_limits<double>::max();
    double most = 0;
    for (double& raw : m_raw) {
        raw = raw == ignored ? raw : double(qRound64(raw));
        least = std::min(least, raw == ignored ? least : raw);
        most = std::max(most, raw);
    }
    const double scale = 1 / std::max(1.0, most);
    for (size_t index = 0; index < nodes.size(); ++index) {
        if (m_raw[index] != ignored)
            m_scores[index] += ruleWeight * (most == 0 ? fullScore : pointsFor((most + least - m_raw[index]) * scale));
    }
}

void NodeScorer::addAttractions(const std::vector<Relations::Term>& attractions, std::span<const int> nodes)
{
    const TopologyCounts& counts = m_cluster.counts(Cluster::View::Ready);
    m_raw.assign(nodes.size(), 0);
    for (const Relations::Term& term : attractions) {
        for (size_t index = 0; index < nodes.size() && counts.podsInAll(term.counter) > 0; ++index)
            m_raw[index] +=
                term.amount * std::max(0, counts.podsAround(term.counter, nodes[index], m_cluster[nodes[index]].group));
    }
    const auto [least, most] = std::ranges::minmax(m_raw);
    for (size_t index = 0; index < nodes.size() && most > least; ++index)
        m_scores[index] += ruleWeight * int(fullScore * ((m_raw[index] - least) / (most - least)));
}

} // namespace nodefit
