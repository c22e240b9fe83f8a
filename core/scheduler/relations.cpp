#include "core/scheduler/relations.h"

#include "core/kube/implied.h"
#include "core/kube/podselection.h"

#include <map>

namespace nodefit {
namespace {

std::vector<const Workload*> everyWorkloadOf(const ClusterModel& model)
{
    std::vector<const Workload*> all;
    for (const Workload& workload : model.workloads)
        all.push_back(&workload);
    for (const Workload& daemon : model.daemons)
        all.push_back(&daemon);
    return all;
}

class RelationsBuilder {
public:
    RelationsBuilder(const ClusterModel& model, const std::vector<NodeGroup>& groups)
        : m_model(model), m_groups(groups), m_workloads(everyWorkloadOf(model)), m_index(m_workloads),
          m_everyGroup(groups.size(), true)
    {
        m_result.terms.resize(m_workloads.size());
    }

    Relations run()
    {
        for (int owner = 0; owner < int(m_workloads.size()); ++owner) {
            addAffinities(owner);
            addRepulsionsAndPreferences(owner);
        }
        for (int owner = 0; owner < m_model.workloads.size(); ++owner) {
            addSpreads(owner);
            addNodeLimits(owner);
        }
        addHostPorts();
        placeDaemons();
        return std::move(m_result);
    }

private:
    using Term = Relations::Term;
    using Members = std::vector<int>;

    const NodeTraits& traitsOf(const NodeGroup& group) const { return m_model.offerings[group.pool].traits; }
    const QList<PodRule>& rulesOf(int owner) const { return m_workloads[owner]->restrictions().podRules; }

    int keyFor(const QString& label)
    {
        const QString& name = currentLabelKey(label);
        if (const auto known = m_keys.constFind(name); known != m_keys.cend())
            return *known;
        Relations::TopologyKey& key = m_result.keys.emplace_back();
        QHash<QString, int> values;
        for (const NodeGroup& group : m_groups) {
            const NodeTraits& traits = traitsOf(group);
            std::optional<QString> value = name == hostnameLabel ? std::nullopt : labelOf(traits, group.zone, label);
            const bool isUnknown = traits.unknownValues.contains(name) || traits.varyingLabels.contains(name);
            if (!value && isUnknown && name == regionLabel)
                value = QString();
            if (value && !values.contains(*value))
                values.insert(*value, key.named++);
            // Where the value is not known each node is taken to have its own, and the promise is withheld.
            key.domains.push_back(value                                ? values[*value]
                                  : isUnknown || name == hostnameLabel ? key.eachNode
                                                                       : key.missing);
        }
        return m_keys[name] = int(m_result.keys.size()) - 1;
    }

    /// A cordoned node has a taint, and each revision of a workload has a hash of its own.
    static int marksIgnoredBy(const PodRule& rule)
    {
        const bool isByRevision =
            rule.matchLabelKeys.contains(templateHashLabel) || rule.matchLabelKeys.contains(revisionHashLabel);
        return (rule.honoursTaints ? Relations::OnCordonedNode : 0) | (isByRevision ? Relations::OfOldRevision : 0);
    }

    int counterFor(const Members& members, const QString& label, bool isHard, const std::vector<bool>& groups,
                   int ignoredMarks = 0)
    {
        const int key = keyFor(label);
        const auto [known, isNew] =
            m_counters.try_emplace({key, ignoredMarks, members, groups}, int(m_result.counters.size()));
        if (isNew) {
            m_result.counters.push_back({key, groups, false, ignoredMarks});
            for (const int member : members)
                m_result.terms[member].countedIn.push_back(known->second);
        }
        m_result.counters[known->second].isHard |= isHard;
        return known->second;
    }

    Term termFor(const Members& members, int owner, const PodRule& rule, int amount, bool isHard)
    {
        return {counterFor(members, rule.topologyKey, isHard, m_everyGroup, marksIgnoredBy(rule)), amount,
                m_workloads[owner], &rule};
    }

    /// A spread counts only the nodes that its policies include, and that have the keys of all the spreads like it.
    std::vector<bool> groupsCountedBy(const PodRule& rule, const Workload& owner)
    {
        const Constraints& constraints = owner.restrictions();
        std::vector<bool> groups;
        for (const NodeGroup& group : m_groups) {
            const NodeTraits& traits = traitsOf(group);
            const auto lacksKey = [&](const PodRule& each) {
                return each.kind == PodRule::Kind::Spread && each.isHard() == rule.isHard() &&
                       m_result.keys[keyFor(each.topologyKey)].domains[groups.size()] ==
                           Relations::TopologyKey::missing;
            };
            const bool isSelected = meetsNodeAffinity(constraints, traits, group.zone) &&
                                    (constraints.onlyPool.isEmpty() || constraints.onlyPool == traits.poolName);
            groups.push_back(std::ranges::none_of(constraints.podRules, lacksKey) &&
                             (isSelected || !rule.honoursNodeAffinity) &&
                             (!rule.honoursTaints || toleratesTaints(owner, traits)));
        }
        return groups;
    }

    void addSpreads(int owner)
    {
        static const QList<PodRule> byDefault{{.topologyKey = hostnameLabel, .weight = 1, .maxSkew = 3},
                                              {.topologyKey = zoneLabel, .weight = 1, .maxSkew = 5}};
        const PlannedWorkload& workload = m_model.workloads[owner];
        const bool hasOwn = std::ranges::count(rulesOf(owner), PodRule::Kind::Spread, &PodRule::kind) > 0;
        for (const PodRule& rule : !hasOwn && workload.hasDefaultSpread ? byDefault : rulesOf(owner)) {
            if (rule.kind != PodRule::Kind::Spread)
                continue;
            const int counter =
                counterFor(m_index.selectedBy(rule, workload), rule.topologyKey, rule.isHard(),
                           groupsCountedBy(rule, workload), hasOwn ? marksIgnoredBy(rule) : Relations::OfOldRevision);
            Relations::Terms& terms = m_result.terms[owner];
            (rule.isHard() ? terms.spreads : terms.softSpreads)
                .push_back({counter, int(rule.maxSkew), &workload, hasOwn ? &rule : nullptr,
                            selects(rule, workload, workload)});
        }
    }

    /// Only a pod that matches all of the required terms counts towards any of them.
    void addAffinities(int owner)
    {
        const Workload& workload = *m_workloads[owner];
        const auto isRequired = [](const PodRule& rule) {
            return rule.kind == PodRule::Kind::Affinity && rule.isHard();
        };
        for (const PodRule& rule : rulesOf(owner)) {
            if (!isRequired(rule))
                continue;
            Members members = m_index.selectedBy(asReadForItsOwnPod(rule), workload);
            std::erase_if(members, [&](int member) {
                return std::ranges::any_of(rulesOf(owner), [&](const PodRule& each) {
                    return isRequired(each) && !selects(asReadForItsOwnPod(each), workload, *m_workloads[member]);
                });
            });
            Term term = termFor(members, owner, rule, 0, true);
            term.countsItself = std::ranges::binary_search(members, owner);
            m_result.terms[owner].affinities.push_back(term);
        }
    }

    /// These work both ways: a pod that is there also repels or draws the pods that its own rules select.
    void addRepulsionsAndPreferences(int owner)
    {
        for (const PodRule& rule : rulesOf(owner)) {
            if (rule.kind == PodRule::Kind::Spread)
                continue;
            const Members members = m_index.selectedBy(rule, *m_workloads[owner]);
            const bool repels = rule.kind == PodRule::Kind::AntiAffinity;
            const bool isLimit = repels && rule.isHard();
            const int amount = isLimit ? 0 : int(rule.weight.value_or(1)) * (repels ? -1 : 1);
            const auto list = isLimit ? &Relations::Terms::limits : &Relations::Terms::attractions;
            if (isLimit || !rule.isHard())
                (m_result.terms[owner].*list)
                    .push_back(termFor(m_index.selectedBy(asReadForItsOwnPod(rule), *m_workloads[owner]), owner, rule,
                                       amount, isLimit));
            const Term back = termFor({owner}, owner, rule, amount, isLimit);
            for (const int member : members) {
                if (member != owner || !isLimit)
                    (m_result.terms[member].*list).push_back(back);
            }
        }
    }

    void limitOnNode(const Members& limited, const Members& counted, qint64 most, int owner)
    {
        const Term term{counterFor(counted, hostnameLabel, true, m_everyGroup), int(std::min(most, million)),
                        m_workloads[owner]};
        for (const int member : limited)
            m_result.terms[member].limits.push_back(term);
    }

    void addNodeLimits(int owner)
    {
        const Workload& workload = *m_workloads[owner];
        if (const std::optional<qint64> limit = workload.restrictions().perNode)
            limitOnNode({owner}, m_index.selectedBy({}, workload), *limit - 1, owner);
        if (!workload.restrictions().needsDedicatedNodes)
            return;
        Members others;
        for (int other = 0; other < m_model.workloads.size(); ++other) {
            if (m_workloads[other]->id != workload.id)
                others.push_back(other);
        }
        limitOnNode({owner}, others, 0, owner);
        limitOnNode(others, {owner}, 0, owner);
    }

    void addHostPorts()
    {
        QMap<QString, Members> holders;
        for (int owner = 0; owner < m_model.workloads.size(); ++owner) {
            for (const QString& port : m_workloads[owner]->restrictions().hostPorts)
                holders[port].push_back(owner);
        }
        for (const Members& members : std::as_const(holders))
            limitOnNode(members, members, 0, members.front());
    }

    void placeDaemons()
    {
        m_result.daemons.resize(m_groups.size());
        for (int daemon = int(m_model.workloads.size()); daemon < int(m_workloads.size()); ++daemon) {
            for (size_t group = 0; group < m_groups.size() && !m_result.terms[daemon].countedIn.empty(); ++group) {
                const NodeTraits& traits = traitsOf(m_groups[group]);
                if (traits.platform != Platform::Nomad && toleratesTaints(*m_workloads[daemon], traits) &&
                    meetsNodeAffinity(m_workloads[daemon]->restrictions(), traits, m_groups[group].zone))
                    m_result.daemons[group].push_back(daemon);
            }
        }
    }

    const ClusterModel& m_model;
    const std::vector<NodeGroup>& m_groups;
    const std::vector<const Workload*> m_workloads;
    const PodIndex m_index;
    const std::vector<bool> m_everyGroup;
    QHash<QString, int> m_keys;
    std::map<std::tuple<int, int, Members, std::vector<bool>>, int> m_counters;
    Relations m_result;
};

} // namespace

Relations relationsOf(const ClusterModel& model, const std::vector<NodeGroup>& groups)
{
    return RelationsBuilder(model, groups).run();
}

} // namespace nodefit
