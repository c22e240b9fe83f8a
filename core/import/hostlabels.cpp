#include "core/import/hostlabels.h"
#include "core/kube/implied.h"

namespace nodefit {

namespace {

const Labels& ownLabelsOf(const Pool& host)
{
    return host.scheduler() == Scheduler::Nomad ? host.client().meta : host.placement.labels;
}

QList<const Constraints*> constraintsOfAll(const Inventory& inventory)
{
    QList<const Constraints*> all;
    const auto add = [&](const auto& workloads) {
        for (const FoundWorkload& workload : workloads)
            all.append(&workload.pod.constraints);
    };
    add(inventory.workloads);
    add(inventory.podGroups);
    for (const SparkApp& app : inventory.spark)
        all << &app.driver.constraints << &app.executor.constraints;
    return all;
}

QList<Requirement> requirementsIn(const Inventory& inventory)
{
    QList<Requirement> all;
    for (const Constraints* constraints : constraintsOfAll(inventory)) {
        all += constraints->requirements();
        for (const NodePreference& preference : constraints->preferences)
            all += preference.term;
        // Each value of a topology key is a domain, so all the nodes of a pool must have the same one.
        for (const PodRule& rule : constraints->podRules) {
            if (rule.topologyKey != hostnameLabel)
                all.append({rule.topologyKey, Requirement::Operator::Exists});
        }
    }
    for (const RuntimeClass& runtime : inventory.policies.runtimeClasses)
        all += runtime.selector;
    return all;
}

void intersect(Labels& labels, const Labels& other)
{
    labels.removeIf(
        [&](Labels::iterator each) { return !other.contains(each.key()) || other[each.key()] != each.value(); });
}

} // namespace

LabelSplit::LabelSplit(const QList<Pool>& hosts, const Inventory& inventory)
{
    // A label with more values than this, such as a rack, would make a pool of nearly every machine.
    constexpr qsizetype maxValues = 4;
    QHash<QString, QSet<QString>> values;
    for (const Pool& host : hosts) {
        for (const auto& [key, value] : ownLabelsOf(host).asKeyValueRange())
            values[key].insert(value);
    }
    for (const auto& [key, seen] : values.asKeyValueRange()) {
        const bool namesEach = hosts.size() > 1 && seen.size() == hosts.size() &&
                               std::ranges::any_of(hosts, [&](const Pool& host) { return seen.contains(host.name); });
        if (isLabelSetByHand(key) && seen.size() <= maxValues && !namesEach)
            m_keys.insert(key, {});
    }
    for (const auto& [key, op, named] : requirementsIn(inventory)) {
        const QString& current = currentLabelKey(key);
        if (op != Requirement::Operator::In && op != Requirement::Operator::NotIn)
            m_keys.insert(current, {});
        else if (!m_keys.contains(current) || !m_keys[current].isEmpty())
            m_keys[current] += named;
    }
}

QStringList LabelSplit::signatureOf(const Pool& host) const
{
    QStringList signature;
    for (const auto& [key, value] : ownLabelsOf(host).asKeyValueRange()) {
        if (const auto named = m_keys.constFind(key);
            named != m_keys.cend() && (named->isEmpty() || named->contains(value)))
            signature.append(key + u'=' + value);
    }
    return signature;
}

void keepCommonLabels(Pool& pool, const Pool& host)
{
    QStringList& varying = pool.placement.varyingLabels;
    const Labels& own = pool.placement.labels;
    const Labels& theirs = host.placement.labels;
    for (const QString& key : own.keys() + theirs.keys()) {
        const bool differs = own.contains(key) != theirs.contains(key) || own[key] != theirs[key];
        if (differs && key != hostnameLabel && !varying.contains(key))
            varying.append(key);
    }
    intersect(pool.placement.labels, host.placement.labels);
    if (auto* client = std::get_if<NomadClient>(&pool.agent)) {
        intersect(client->meta, host.client().meta);
        intersect(client->attributes, host.client().attributes);
        pool.placement.addHostPorts(host.placement.hostPorts);
    }
}

void dropImplied(Pool& pool, const Inventory& inventory)
{
    if (pool.scheduler() == Scheduler::Nomad)
        return;
    const bool isHostNamed = std::ranges::count(requirementsIn(inventory), hostnameLabel, &Requirement::key) > 0;
    Labels labels = std::exchange(pool.placement.labels, {});
    const Labels implied = impliedLabels(pool);
    labels.removeIf([&](Labels::iterator each) {
        return (each.key() == hostnameLabel && !isHostNamed) ||
               (implied.contains(each.key()) && implied[each.key()] == each.value());
    });
    pool.placement.labels = labels;
    pool.placement.hasImpliedTaints = impliedTaints(pool).isEmpty();
}

} // namespace nodefit
