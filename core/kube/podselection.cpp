#include "core/kube/podselection.h"

#include "core/kube/matching.h"

namespace nodefit {
namespace {

bool coversNamespace(const PodRule& rule, const Constraints& owner, const Constraints& other)
{
    if (rule.namespaces.isEmpty() && !rule.namespaceSelector)
        return namespaceOf(owner) == namespaceOf(other);
    Labels labels = other.namespaceLabels;
    labels.insert(namespaceNameLabel, namespaceOf(other));
    return rule.namespaces.contains(namespaceOf(other)) ||
           (rule.namespaceSelector && satisfiesAll(labels, *rule.namespaceSelector));
}

/// Tells whether the other pod has the owner's value of this label. It is unset if the owner lacks the label.
std::optional<bool> sharesLabel(const QString& key, const Workload& owner, const Workload& other)
{
    const Labels& own = owner.restrictions().labels;
    const Labels& theirs = other.restrictions().labels;
    if (own.contains(key))
        return theirs.contains(key) && theirs[key] == own[key];
    // A controller adds these to its pods, and no two workloads have the same value.
    if (key == templateHashLabel || key == revisionHashLabel)
        return owner.id == other.id;
    return {};
}

} // namespace

QString namespaceOf(const Constraints& constraints)
{
    return constraints.podNamespace.isEmpty() ? defaultNamespace : constraints.podNamespace;
}

bool needsNamespaceLabels(const Constraints& constraints)
{
    return std::ranges::any_of(constraints.podRules, [](const PodRule& rule) {
        return std::ranges::any_of(rule.namespaceSelector.value_or(SelectorTerm()),
                                   [](const Requirement& each) { return each.key != namespaceNameLabel; });
    });
}

PodRule asReadForItsOwnPod(PodRule rule)
{
    if (rule.namespaceSelector && satisfiesAll({}, *rule.namespaceSelector))
        rule.namespaceSelector->clear();
    return rule;
}

bool selects(const PodRule& rule, const Workload& owner, const Workload& other)
{
    if (rule.pods != PodRule::Pods::Selected)
        return rule.pods == PodRule::Pods::Own && owner.id == other.id;
    const auto anyIs = [&](const QStringList& keys, bool shared) {
        return std::ranges::any_of(keys, [&](const QString& key) { return sharesLabel(key, owner, other) == shared; });
    };
    return satisfiesAll(other.restrictions().labels, rule.selector) &&
           coversNamespace(rule, owner.restrictions(), other.restrictions()) && !anyIs(rule.matchLabelKeys, false) &&
           !anyIs(rule.mismatchLabelKeys, true);
}

PodIndex::PodIndex(std::vector<const Workload*> workloads) : m_workloads(std::move(workloads))
{
    for (int position = 0; const Workload* workload : m_workloads) {
        m_byKey[workload->id.key].push_back(position);
        for (const auto& [key, value] : workload->restrictions().labels.asKeyValueRange())
            m_byLabel[{key, value}].push_back(position);
        ++position;
    }
}

std::vector<int> PodIndex::selectedBy(const PodRule& rule, const Workload& owner) const
{
    // kube-scheduler counts no pod towards a spread whose selector is empty.
    const auto narrows = [&](const QString& key) { return sharesLabel(key, owner, owner).has_value(); };
    if (rule.kind == PodRule::Kind::Spread && rule.pods == PodRule::Pods::Selected && rule.selector.isEmpty() &&
        std::ranges::none_of(rule.matchLabelKeys, narrows))
        return {};

    std::optional<std::vector<int>> found;
    if (rule.pods != PodRule::Pods::Selected)
        found = m_byKey.value(owner.id.key);
    for (const Requirement& each : rule.selector) {
        const auto holders =
            each.isEquality() ? m_byLabel.constFind({each.key, each.values.first()}) : m_byLabel.cend();
        if (holders != m_byLabel.cend() && (!found || holders->size() < found->size()))
            found = *holders;
    }
    if (!found) {
        found.emplace(m_workloads.size());
        std::iota(found->begin(), found->end(), 0);
    }
    std::erase_if(*found, [&](int position) { return !selects(rule, owner, *m_workloads[position]); });
    return *found;
}

} // namespace nodefit
