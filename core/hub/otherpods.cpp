#include "core/hub/otherpods.h"

#include "core/formats/yamltree.h"
#include "core/kube/quantity.h"

namespace nodefit {
namespace {

YamlNode keyed(const QString& key, YamlNode value)
{
    value.key = key;
    return value;
}

} // namespace

qint64 placeholderCountOf(const HubValues& values)
{
    const YamlNode& placeholder = values.root()[u"scheduling"][u"userPlaceholder"];
    return flagIn(placeholder[u"enabled"]).value_or(true) ? std::max(0, placeholder[u"replicas"].text.toInt()) : 0;
}

std::optional<DaemonSet> prePullerOf(const HubValues& values)
{
    const YamlNode& settings = values.root()[u"prePuller"];
    if (!values.isChart() || !flagIn(settings[u"continuous"][u"enabled"]).value_or(true))
        return {};
    // It is meant for the users' nodes, and only those matter here.
    DaemonSet puller{"continuous-image-puller", {}, {.tolerations = {Toleration()}}};
    const PartialResources requests = kubernetesAmounts(settings[u"resources"][u"requests"], Rounding::Up);
    for (const Resource resource : {Resource::Cpu, Resource::Memory})
        puller.request[resource] = requests[resource];
    return puller;
}

Selection placeholderOf(const HubValues& values)
{
    const YamlNode& placeholder = values.root()[u"scheduling"][u"userPlaceholder"];
    const YamlNode chart = chartSettings(values);
    YamlNode resources = placeholder[u"resources"];
    if (resources.children.isEmpty()) {
        // The chart copies the figures of singleuser, which Kubernetes then reads by its own rules.
        const auto amounts = [&](const QString& key, const QString& kind) {
            YamlNode map = mapNode(key, {keyed("cpu", settingOf(chart, Resource::Cpu, kind)),
                                         keyed("memory", settingOf(chart, Resource::Memory, kind))});
            map.children += chart[QString("extra_resource_" + kind + u's')].children;
            map.children.removeIf(std::mem_fn(&YamlNode::isNull));
            return map;
        };
        resources = mapNode({}, {amounts("requests", "guarantee"), amounts("limits", "limit")}, placeholder.line);
    }
    return Selection{
        .profile = Tr::tr("The placeholder"),
        .line = placeholder[u"replicas"].line,
        .spawner = mapNode({}, {keyed("extra_container_config", mapWith("resources", resources)),
                                chart[u"node_selector"], chart[u"tolerations"], chart[u"node_affinity_required"]})};
}

std::optional<Selection> daskWorkerOf(const HubValues& values)
{
    const YamlNode& enabled = values.daskGateway()[u"enabled"];
    const YamlNode& worker = values.daskGateway()[u"gateway"][u"backend"][u"worker"];
    if (enabled.text == u"false" || (enabled.isNull() && worker.isNull()))
        return {};
    YamlNode spawner = mapNode({}, {});
    const auto addSize = [&](const QString& setting, Resource resource, const YamlNode& size, const QString& usual) {
        const YamlNode request = size[u"request"].isNull() ? scalarNode({}, usual) : size[u"request"];
        // It takes more spellings than JupyterHub does.
        const auto asHubs = [&](YamlNode value) {
            if (const QString repair = hubAmount(resource, value).repair; !repair.isEmpty())
                std::tie(value.text, value.quoted) = std::pair(repair, false);
            return value;
        };
        spawner.children << keyed(setting + "_guarantee", asHubs(request))
                         << keyed(setting + "_limit", asHubs(size[u"limit"].isNull() ? request : size[u"limit"]));
    };
    addSize("cpu", Resource::Cpu, worker[u"cores"], "1");
    addSize("mem", Resource::Memory, worker[u"memory"], "2G");
    const YamlNode& pod = worker[u"extraPodConfig"];
    spawner.children << keyed("node_selector", pod[u"nodeSelector"]) << keyed("tolerations", pod[u"tolerations"])
                     << keyed("extra_container_config", worker[u"extraContainerConfig"])
                     << keyed("node_affinity_required",
                              pod[u"affinity"][u"nodeAffinity"][u"requiredDuringSchedulingIgnoredDuringExecution"]
                                 [u"nodeSelectorTerms"]);
    const int line = std::max({worker.line, enabled.line, pod[u"nodeSelector"].line});
    return Selection{.profile = Tr::tr("A dask-gateway worker"), .line = line, .spawner = spawner};
}

} // namespace nodefit
