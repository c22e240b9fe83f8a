#include "core/checks/rulechecks.h"

#include "core/fit/daemonsets.h"
#include "core/kube/implied.h"
#include "core/kube/podselection.h"
#include "core/model/podrulesyntax.h"

#include <QSet>

namespace nodefit {
namespace {

/// Gives how many domains a spread could count at most, or nothing if the plan does not tell.
std::optional<qint64> domainsFor(const PodRule& rule, const Workload& workload, const Evaluation& evaluation)
{
    const QString& key = currentLabelKey(rule.topologyKey);
    QSet<QString> values;
    qint64 nodes = 0;
    for (const int pool : evaluation.nodesOf(Scheduler::Kubernetes)) {
        const NodeTraits& traits = evaluation.nodes[pool].traits;
        const qint64 most = std::min(evaluation.plan.nodes[pool].purchase.maxNodes.value_or(million), million);
        const auto counts = [&](const QString& zone) {
            return most > 0 && (!rule.honoursTaints || toleratesTaints(workload, traits)) &&
                   (!rule.honoursNodeAffinity || meetsNodeAffinity(workload.restrictions(), traits, zone));
        };
        QStringList zones = traits.zones.isEmpty() ? QStringList{QString()} : traits.zones;
        zones.removeIf(std::not_fn(counts));
        nodes += zones.isEmpty() ? 0 : most;
        for (const QString& zone : key == hostnameLabel ? QStringList() : zones) {
            if (const std::optional<QString> value = labelOf(traits, zone, key))
                values.insert(*value);
            else if ((traits.unknownValues + traits.varyingLabels).contains(key))
                return {};
        }
    }
    return key == hostnameLabel ? nodes : values.size();
}

} // namespace

Place placeOfRule(const PlannedWorkload& workload, PodRule::Kind kind)
{
    static const QStringList keys{"spread", "pod_affinity", "pod_anti_affinity"};
    return workload.source.at({workload.source.field.group, keys[qsizetype(kind)]});
}

Message messageFor(const PodRule& rule)
{
    return Message(rule.kind == PodRule::Kind::Spread     ? "part.spread"
                   : rule.kind == PodRule::Kind::Affinity ? "part.affinity"
                                                          : "part.anti-affinity",
                   formatPodRule(rule));
}

QList<Finding> ruleFindings(const Evaluation& evaluation)
{
    QList<Finding> findings;
    std::vector<Workload> daemons;
    std::vector<const Workload*> all;
    std::ranges::transform(evaluation.plan.daemonSets, std::back_inserter(daemons),
                           [&](const DaemonSet& set) { return workloadOf(set, evaluation.plan); });
    std::ranges::transform(daemons, std::back_inserter(all), [](const Workload& each) { return &each; });
    std::ranges::transform(evaluation.workloads, std::back_inserter(all), [](const Workload& each) { return &each; });
    std::optional<PodIndex> index;
    for (const PlannedWorkload& workload : evaluation.workloads) {
        for (const PodRule& rule : workload.restrictions().podRules) {
            const auto add = [&](Message message) {
                findings.append(
                    {Severity::Error, placeOfRule(workload, rule.kind), std::move(message).about({workload.label})});
            };
            if (const auto domains = rule.minDomains > 1 ? domainsFor(rule, workload, evaluation) : std::nullopt;
                domains > 0 && domains < rule.minDomains)
                add(Message("rule-never-holds.domains", messageFor(rule), rule.minDomains, *domains));
            if (rule.kind == PodRule::Kind::Affinity && rule.isHard() && workload.restrictions().unmodelled.isEmpty() &&
                (index ? *index : index.emplace(all)).selectedBy(rule, workload).empty())
                add(Message("rule-never-holds.nobody", messageFor(rule)));
        }
    }
    return findings;
}

} // namespace nodefit
