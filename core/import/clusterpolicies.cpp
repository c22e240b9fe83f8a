#include "core/import/clusterpolicies.h"

#include "core/kube/containerrequests.h"

#include "core/base/wording.h"
#include "core/formats/yamltree.h"
#include "core/import/readers.h"
#include "core/kube/podconstraints.h"
#include "core/kube/podrequest.h"
#include "core/kube/podselection.h"
#include "core/kube/quantity.h"
#include "core/model/constraintobjects.h"
#include "core/model/labelsyntax.h"
#include "core/units/notation.h"
#include "core/workloads/resolve.h"

#include <QRegularExpression>

namespace nodefit {
namespace {

void readLimitRange(const YamlNode& object, Inventory& inventory)
{
    LimitRange range;
    for (const YamlNode& item : object[u"spec"][u"limits"].children) {
        range.boundsRatios |= !item[u"maxLimitRequestRatio"].children.isEmpty();
        if (item[u"type"].text == u"Pod") {
            range.podMin = kubernetesAmounts(item[u"min"], Rounding::Up);
            range.podMax = kubernetesAmounts(item[u"max"], Rounding::Up);
        }
        if (item[u"type"].text != u"Container")
            continue;
        range.min = kubernetesAmounts(item[u"min"], Rounding::Up);
        range.max = kubernetesAmounts(item[u"max"], Rounding::Up);
        // The API server fills in each default that is left out from the figure before it.
        overlay(range.defaultLimit = range.max, kubernetesAmounts(item[u"default"], Rounding::Up));
        overlay(range.defaultRequest = range.min, range.defaultLimit);
        overlay(range.defaultRequest, kubernetesAmounts(item[u"defaultRequest"], Rounding::Up));
    }
    inventory.policies.limitRanges[namespaceIn(object)].insert(object[u"metadata"][u"name"].text, range);
}

void readRuntimeClass(const YamlNode& object, Inventory& inventory)
{
    inventory.policies.runtimeClasses.insert(
        object[u"metadata"][u"name"].text,
        {Resources().overriddenBy(kubernetesAmounts(object[u"overhead"][u"podFixed"], Rounding::Up)),
         selectorIn(object[u"scheduling"][u"nodeSelector"]), tolerationsIn(object[u"scheduling"][u"tolerations"])});
}

void readPriorityClass(const YamlNode& object, Inventory& inventory)
{
    const PriorityClass found{object.find(u"value") ? parseScalar(object[u"value"], parsePriority) : 0,
                              object[u"preemptionPolicy"].text != u"Never"};
    inventory.policies.priorityClasses.insert(object[u"metadata"][u"name"].text, found);
    if (object[u"globalDefault"].text == u"true")
        inventory.policies.priorityClasses.insert({}, found);
}

void readNamespace(const YamlNode& object, Inventory& inventory)
{
    Labels labels = labelsIn(object[u"metadata"][u"labels"]);
    labels.remove(namespaceNameLabel);
    inventory.policies.namespaces[object[u"metadata"][u"name"].text].labels = labels;
}

void readQuota(const YamlNode& object, Inventory& inventory)
{
    const YamlNode& spec = object[u"spec"];
    if (!spec[u"scopes"].children.isEmpty() || !spec[u"scopeSelector"].isNull()) {
        inventory.addNote(Tr::tr("ResourceQuotas that apply only to some pods, by their scopes, are not judged."));
        return;
    }
    static const QStringList bareKeys{"cpu", "memory", "pods", "ephemeral-storage"};
    Namespace& bounded = inventory.policies.namespaces[namespaceIn(object)];
    for (const YamlNode& entry : spec[u"hard"].children) {
        const bool isLimit = entry.key == u"limits.cpu" || entry.key == u"limits.memory";
        const bool isRequest = entry.key.startsWith(u"requests.") && entry.key != u"requests.storage";
        const QString key = isLimit || isRequest ? entry.key.section(u'.', 1) : QString(entry.key).remove("count/");
        if (!isLimit && !isRequest && !bareKeys.contains(key))
            continue;
        PartialResources& quota = isLimit ? bounded.limitQuota : bounded.quota;
        const PartialResources amounts = kubernetesAmounts(mapWith(key, entry), Rounding::Down);
        for (const Resource resource : resourcesIn(amounts)) {
            if (amounts[resource])
                quota[resource] = std::min(*amounts[resource], quota[resource].value_or(largestAmount(resource)));
        }
    }
}

bool refuses(const LimitRange& range, const YamlNode& resources)
{
    const Resources request = containerRequest(resources, range.defaultRequest);
    PartialResources limit = range.defaultLimit;
    overlay(limit, kubernetesAmounts(resources[u"limits"], Rounding::Up));
    return std::ranges::any_of(std::array{Resource::Cpu, Resource::Memory, Resource::Disk}, [&](Resource resource) {
        return request[resource] < range.min[resource] || request[resource] > limit[resource].value_or(unlimited) ||
               limit[resource] > range.max[resource].value_or(unlimited);
    });
}

/// Of several LimitRanges the API server may take any first, so the highest default is the safe one.
PartialResources highestDefaults(const QMap<QString, LimitRange>& ranges, PartialResources LimitRange::* part)
{
    PartialResources highest;
    for (const LimitRange& range : ranges) {
        for (const Resource resource : resourcesIn(range.*part))
            highest[resource] = std::max(std::as_const(highest)[resource], (range.*part)[resource]);
    }
    return highest;
}

} // namespace

bool readClusterPolicy(const DumpRecord& record, Inventory& inventory)
{
    static const QHash<QString, void (*)(const YamlNode&, Inventory&)> readers{{"LimitRange", readLimitRange},
                                                                               {"RuntimeClass", readRuntimeClass},
                                                                               {"PriorityClass", readPriorityClass},
                                                                               {"Namespace", readNamespace},
                                                                               {"ResourceQuota", readQuota}};
    const QString& kind = record.fields[u"kind"].text;
    if (!readers.contains(kind))
        return false;
    readers[kind](record.fields, inventory);
    inventory.kinds.insert(kind);
    return true;
}

void ClusterPolicies::admit(Pod& pod, const YamlNode& spec) const
{
    Constraints& constraints = pod.constraints;
    const QMap<QString, LimitRange> ranges = limitRanges.value(namespaceOf(constraints));
    Resources request = podRequest(spec, {}, {}, highestDefaults(ranges, &LimitRange::defaultRequest));
    for (const auto& [name, range] : ranges.asKeyValueRange()) {
        const Resources limits = podLimit(spec, range.defaultLimit);
        const auto isOutOfBounds = [&, &range = range](Resource resource) {
            // Under a maximum, a pod must have a limit.
            return request[resource] < range.podMin[resource] ||
                   (range.podMax[resource] && (limits[resource] == 0 || limits[resource] > range.podMax[resource]));
        };
        if (range.boundsRatios)
            constraints.unmodelled.append(Tr::tr("the maxLimitRequestRatio of the LimitRange %1").arg(cited(name)));
        if (isOutOfBounds(Resource::Cpu) || isOutOfBounds(Resource::Memory) ||
            std::ranges::any_of(spec[u"containers"].children + spec[u"initContainers"].children,
                                [&range = range](const YamlNode& each) { return refuses(range, each[u"resources"]); }))
            constraints.unmodelled.append(
                Tr::tr("the refusal of its containers by the LimitRange %1").arg(cited(name)));
    }

    if (const auto runtime = runtimeClasses.constFind(spec[u"runtimeClassName"].text);
        runtime == runtimeClasses.cend()) {
        constraints.unmodelled += unknownRuntimeClassOf(spec);
    } else if (!spec.find(u"overhead")) {
        request = request.plus(runtime->overhead);
        constraints.selector += runtime->selector;
        std::ranges::copy_if(runtime->tolerations, std::back_inserter(constraints.tolerations),
                             [own = constraints.tolerations](const Toleration& each) { return !own.contains(each); });
    }
    overlay(pod.request, podAsking({}, request).request);

    if (const auto found = priorityClasses.constFind(spec[u"priorityClassName"].text);
        found != priorityClasses.cend() && !spec.find(u"priority"))
        std::tie(constraints.priority, constraints.preempts) = std::pair(found->value, found->preempts);
}

void ClusterPolicies::keepContainers(Pod& pod, const YamlNode& spec) const
{
    static const QRegularExpression nameForm(R"(^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?\z)");
    const QMap<QString, LimitRange> ranges = limitRanges.value(namespaceOf(pod.constraints));
    QList<Container> containers;
    for (const QStringView list : {u"containers", u"initContainers"}) {
        for (const YamlNode& each : spec[list].children) {
            if (!each[u"name"].text.contains(nameForm) || !spec[u"resources"].children.isEmpty())
                return;
            const Resources request =
                containerRequest(each[u"resources"], highestDefaults(ranges, &LimitRange::defaultRequest));
            PartialResources limits = highestDefaults(ranges, &LimitRange::defaultLimit);
            overlay(limits, kubernetesAmounts(each[u"resources"][u"limits"], Rounding::Up));
            Container& container = containers.emplace_back(Container{each[u"name"].text});
            if (list != u"containers")
                container.kind =
                    each[u"restartPolicy"].text == u"Always" ? Container::Kind::Sidecar : Container::Kind::Init;
            for (const Resource resource : {Resource::Cpu, Resource::Memory}) {
                container.request[resource] = request[resource] > 0 ? std::optional(request[resource]) : std::nullopt;
                container.limits[resource] = limits[resource];
            }
        }
    }
    const auto restOf = [&](Resource resource) {
        return pod.request[resource].value_or(0) - requestOfContainers(containers)[resource];
    };
    // An init container that starts before a sidecar does not run beside it.
    if (restOf(Resource::Cpu) < 0 || restOf(Resource::Memory) < 0)
        containers.removeIf([](const Container& each) { return each.kind == Container::Kind::Init; });
    Container rest;
    for (const Resource resource : {Resource::Cpu, Resource::Memory}) {
        if (restOf(resource) < 0)
            return;
        rest.request[resource] = restOf(resource) > 0 ? std::optional(restOf(resource)) : std::nullopt;
    }
    pod.containers = rest.request.isEmpty() ? containers : containers << rest;
}

void ClusterPolicies::keepLimits(Pod& pod, const YamlNode& spec) const
{
    const QString podNamespace = namespaceOf(pod.constraints);
    const PartialResources quota = namespaces.value(podNamespace).limitQuota;
    const Resources limits =
        podLimit(spec, highestDefaults(limitRanges.value(podNamespace), &LimitRange::defaultLimit));
    for (const Resource resource : {Resource::Cpu, Resource::Memory}) {
        if (quota[resource] && limits[resource] > 0)
            pod.limits[resource] = limits[resource];
    }
}

} // namespace nodefit
