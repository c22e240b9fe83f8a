#include "core/scheduler/nodefilter.h"

namespace nodefit {

NodeFilter::NodeFilter(const Cluster& cluster, int workload, Cluster::View view)
    : m_cluster(cluster), m_counts(cluster.counts(view)), m_workload(workload),
      m_standings(cluster.table().standingsOf(workload)), m_terms(cluster.table().relations.terms[workload])
{
    for (const Relations::Term& spread : m_terms.spreads) {
        const TopologyCounts::Domains domains = m_counts.domainsOf(spread.counter);
        const int fewest = domains.count < spread.rule->minDomains ? 0 : domains.fewestPods;
        m_mostInDomain.append(fewest + spread.amount - (spread.countsItself ? 1 : 0));
    }
    m_isFirstOfItsKind = std::ranges::all_of(m_terms.affinities, [&](const Relations::Term& term) {
        return term.countsItself && m_counts.podsInAll(term.counter) == 0;
    });
}

bool NodeFilter::keepsToRules(int node, QList<Refusal>* refusals) const
{
    const int group = m_cluster[node].group;
    const auto endsAt = [&](Refusal::Kind kind, const Relations::Term& term) {
        if (refusals)
            refusals->append({.kind = term.rule ? kind : Refusal::Kind::NodeLimit,
                              .owner = term.owner->id.key,
                              .rule = term.rule ? std::optional(*term.rule) : std::nullopt});
        return refusals == nullptr;
    };
    for (size_t index = 0; index < m_terms.spreads.size(); ++index) {
        const Relations::Term& term = m_terms.spreads[index];
        const int pods = m_counts.podsAround(term.counter, node, group);
        if ((pods < 0 || pods > m_mostInDomain[qsizetype(index)]) && endsAt(Refusal::Kind::Spread, term))
            return false;
    }
    for (const Relations::Term& term : m_terms.affinities) {
        if (m_counts.podsAround(term.counter, node, group) < (m_isFirstOfItsKind ? 0 : 1) &&
            endsAt(Refusal::Kind::Affinity, term))
            return false;
    }
    return std::ranges::none_of(m_terms.limits, [&](const Relations::Term& term) {
        return m_counts.podsAround(term.counter, node, group) > term.amount &&
               endsAt(Refusal::Kind::AntiAffinity, term);
    });
}

QList<Refusal> NodeFilter::reasonsAgainst(int node) const
{
    const SchedulingTable& table = m_cluster.table();
    QList<Refusal> refusals;
    if (!m_standings[m_cluster[node].group].isAdmitted)
        refusals.append({Refusal::Kind::Pool});
    for (size_t column = 0; column < table.resources.size(); ++column) {
        if (table.request(m_workload, m_cluster[node].pool)[column] > m_cluster.freeOn(node)[column])
            refusals.append({Refusal::Kind::Room, table.resources[column]});
    }
    keepsToRules(node, &refusals);
    return refusals;
}

} // namespace nodefit
