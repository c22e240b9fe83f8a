#include "core/hub/spawnedpod.h"
#include "core/base/wording.h"
#include "core/formats/yamltree.h"
#include "core/hub/selections.h"
#include "core/kube/matching.h"
#include "core/kube/podconstraints.h"
#include "core/kube/podrequest.h"
#include "core/kube/quantity.h"
#include "core/model/constraintobjects.h"
#include "core/model/labelsyntax.h"
#include "core/model/podrulesyntax.h"
#include "core/units/display.h"

namespace nodefit {

namespace {

/// False, with a fault added, if it throws.
bool isReadable(SpawnedPod& pod, const auto& read)
{
    try {
        read();
        return true;
    } catch (const InputError& error) {
        pod.faults.append(error);
        return false;
    }
}

YamlNode wellNamedAmounts(SpawnedPod& pod, const QString& key, const YamlNode& amounts)
{
    YamlNode map = mapNode(key, amounts.children);
    map.children.removeIf([&](const YamlNode& entry) {
        static const QStringList standard{"ephemeral-storage", "cpu", "memory"};
        return !entry.isNull() && !standard.contains(entry.key) &&
               !isReadable(pod, [&] { onLine(entry.line, [&] { parseExtendedName(entry.key); }); });
    });
    return map;
}

/// What the containers beside the server may use. One without a limit counts with its request.
Resources sidecarLimits(const YamlNode& spec)
{
    Resources sum;
    for (const QStringView list : {u"containers", u"initContainers"}) {
        for (const YamlNode& container : spec[list].children) {
            if (list == u"containers" || container[u"restartPolicy"].text == u"Always")
                sum = sum.plus(containerRequest(container[u"resources"])
                                   .overriddenBy(kubernetesAmounts(container[u"resources"][u"limits"], Rounding::Up)));
        }
    }
    return sum;
}

/// The server's own container. Its extra resources win over its guarantees, and its extra config over all.
Resources serverRequest(SpawnedPod& pod, const YamlNode& spawner, const HubValues& values)
{
    const YamlNode* replaced = spawner[u"extra_container_config"].find(u"resources");
    PartialResources requests = kubernetesAmounts(
        wellNamedAmounts(pod, {}, replaced ? (*replaced)[u"requests"] : spawner[u"extra_resource_guarantees"]),
        Rounding::Up);
    PartialResources limits = kubernetesAmounts(
        wellNamedAmounts(pod, {}, replaced ? (*replaced)[u"limits"] : spawner[u"extra_resource_limits"]), Rounding::Up);
    for (const Resource resource : {Resource::Cpu, Resource::Memory}) {
        const auto [guarantee, limit] = amountsOf(spawner, resource);
        const bool isElsewhere = replaced || requests[resource] || limits[resource];
        if (!replaced && !requests[resource] && guarantee.amount > 0)
            requests[resource] = guarantee.amount;
        if (!replaced && !limits[resource] && limit.amount > 0)
            limits[resource] = limit.amount;
        const bool isAbove = limits[resource] && requests[resource] > limits[resource];
        if (isAbove && isElsewhere)
            pod.faults.append(InputError(
                Tr::tr("it asks for %1, above its limit of %2")
                    .arg(describeAmount(resource, *requests[resource]), displayAmount(resource, *limits[resource])),
                replaced
                    ? replaced->line
                    : std::max(spawner[u"extra_resource_guarantees"].line, spawner[u"extra_resource_limits"].line)));
        pod.isSizedElsewhere |= isElsewhere;
        pod.isRefused |= guarantee.fault == HubAmount::Fault::Refused || limit.fault == HubAmount::Fault::Refused ||
                         (isAbove && !restsOnWrapper(values, spawner, resource));
    }
    pod.workload.limits = {limits[Resource::Cpu], limits[Resource::Memory]};
    return Resources().overriddenBy(limits).overriddenBy(requests);
}

Constraints constraintsOfSpawner(SpawnedPod& pod, const YamlNode& spawner, const YamlNode& spec)
{
    Constraints constraints{.gpuResource = gpuResourceIn(spawner[u"extra_resource_limits"]), .assumesLabels = true};
    isReadable(pod, [&] { constraints.selector = selectorIn(spawner[u"node_selector"]); });
    isReadable(pod, [&] { constraints.affinity = termsIn(spawner[u"node_affinity_required"]); });
    isReadable(pod, [&] { constraints.tolerations = tolerationsIn(spawner[u"tolerations"]); });
    isReadable(pod, [&] { constraints.hostPorts = hostPortsIn(spec); });
    isReadable(pod, [&] {
        YamlNode rest = spawner[u"extra_pod_config"];
        rest.children.removeIf([](const YamlNode& entry) { return entry.key == u"affinity"; });
        constraints.unmodelled = constraintsIn(rest).unmodelled + unknownRuntimeClassOf(rest);
        constraints.podRules = constraintsIn(rest).podRules;
    });
    if (const QString& scheduler = spawner[u"extra_pod_config"][u"schedulerName"].text;
        scheduler.endsWith(u"user-scheduler"))
        constraints.unmodelled.removeIf([&](const QString& words) { return words.contains(scheduler); });
    for (const auto& [kind, key] : {std::pair(PodRule::Kind::Affinity, QStringView(u"pod_affinity_required")),
                                    {PodRule::Kind::AntiAffinity, u"pod_anti_affinity_required"}}) {
        for (const YamlNode& term : spawner[key].children)
            isReadable(pod, [&, kind = kind] { constraints.podRules.append(podRuleIn(kind, term)); });
    }
    constraints.labels = {{"app", "jupyterhub"},
                          {"component", "singleuser-server"},
                          {"app.kubernetes.io/name", "jupyterhub"},
                          {"app.kubernetes.io/component", "singleuser-server"}};
    // An audit judges one empty node, which tells nothing of the pods on the others.
    for (const PodRule& rule : std::as_const(constraints.podRules)) {
        const bool isOneToANode = rule.kind == PodRule::Kind::AntiAffinity && rule.topologyKey == hostnameLabel &&
                                  rule.pods == PodRule::Pods::Selected &&
                                  satisfiesAll(constraints.labels, rule.selector);
        if (isOneToANode)
            constraints.perNode = 1;
        else if (rule.isHard())
            constraints.unmodelled.append(Tr::tr("its rule towards other pods (%1)").arg(formatPodRule(rule)));
    }
    constraints.podRules.clear();
    return constraints;
}

} // namespace

SpawnedPod spawnedPod(const YamlNode& spawner, const HubValues& values, const Sharing& sharing)
{
    SpawnedPod pod{.workload = {.id = {WorkloadKind::Selection}}, .isRefused = refusedGpus(spawner) != nullptr};
    YamlNode spec = mapWith("containers", spawner[u"extra_containers"]);
    mergeInto(spec, mapWith("initContainers", spawner[u"init_containers"]));

    for (const QStringView key : {u"resources", u"overhead"}) {
        if (const YamlNode* whole = spawner[u"extra_pod_config"].find(key))
            spec.children.append(*whole);
    }
    pod.workload.request = podRequest(spec, {}, serverRequest(pod, spawner, values));
    pod.isSizedElsewhere |= !spec[u"resources"].children.isEmpty();

    const PartialResources podLimits = kubernetesAmounts(spec[u"resources"][u"limits"], Rounding::Up);
    const auto limitOfPod = [&](Resource resource) -> std::optional<qint64> {
        const std::optional<qint64> ofServer = pod.workload.limits[resource];
        if (podLimits[resource] || !ofServer)
            return podLimits[resource];
        Resources server;
        server[resource] = *ofServer;
        return server.plus(sidecarLimits(spec))[resource];
    };
    pod.workload.limits = {limitOfPod(Resource::Cpu), limitOfPod(Resource::Memory)};

    const QString& storage = values.root()[u"singleuser"][u"storage"][u"type"].text;
    const qint64 homes = storage.isEmpty() ? sharing.volumesPerUser.value_or(1) : qint64(storage == u"dynamic");
    pod.workload.request[Resource::Volumes] = homes + ownClaimsIn(spawner[u"volumes"]);
    pod.workload.constraints = std::make_shared<Constraints>(constraintsOfSpawner(pod, spawner, spec));
    pod.isRefused |= !pod.faults.isEmpty();
    return pod;
}

} // namespace nodefit
