#include "core/hub/selections.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/formats/csv.h"
#include "core/formats/slugs.h"
#include "core/formats/yamltree.h"
#include "core/kube/matching.h"
#include "core/kube/podspecwriter.h"
#include "core/kube/quantity.h"
#include "core/model/constraints.h"

#include <QMap>
#include <QRegularExpression>

namespace nodefit {
namespace {

constexpr qsizetype maxSelections = 20'000;

const YamlNode& overrideOf(const YamlNode& entry)
{
    return entry[u"kubespawner_override"];
}

void applyOverride(YamlNode& spawner, const YamlNode& entry)
{
    if (overrideOf(entry).kind == YamlNode::Kind::Map)
        mergeInto(spawner, overrideOf(entry));
}

/// The chart joins its own tolerations and node affinity to those of singleuser.
void addChartScheduling(QMap<QString, YamlNode>& settings, const HubValues& values)
{
    static const YamlNode usualTolerations = [] {
        YamlNode list;
        for (const Toleration& toleration : hubUserTolerations())
            list.children.append(readYaml(tolerationYaml(toleration), 0).first());
        return list;
    }();
    static const YamlNode purposeTerm =
        readYaml("matchExpressions: [{key: hub.jupyter.org/node-purpose, operator: In, values: [user]}]", 0).first();
    const YamlNode& userPods = values.root()[u"scheduling"][u"userPods"];
    const YamlNode& extra = values.root()[u"singleuser"][u"extraTolerations"];
    settings["tolerations"] = {
        .kind = extra.kind == YamlNode::Kind::Map ? YamlNode::Kind::Map : YamlNode::Kind::List,
        .line = extra.line,
        .key = "tolerations",
        .children =
            (userPods.find(u"tolerations") ? userPods[u"tolerations"] : usualTolerations).children + extra.children};
    if (userPods[u"nodeAffinity"][u"matchNodePurpose"].text == u"require")
        settings["node_affinity_required"].children.append(purposeTerm);
}

/// What extra_pod_config sets replaces what KubeSpawner has made of its other settings.
YamlNode withPodConfig(YamlNode spawner)
{
    const YamlNode config = spawner[u"extra_pod_config"];
    const auto replace = [&](const QString& key, YamlNode value) {
        value.key = key;
        spawner.children.removeIf([&](const YamlNode& entry) { return entry.key == key; });
        spawner.children.append(value);
    };
    for (const YamlNode& entry : config.children) {
        if (titleKey(entry.key) == u"nodeselector")
            replace("node_selector", entry);
        else if (entry.key == u"tolerations")
            replace(entry.key, entry);
        else if (titleKey(entry.key) == u"initcontainers")
            replace("init_containers", entry);
        else if (entry.key == u"affinity") {
            const QStringView required = u"requiredDuringSchedulingIgnoredDuringExecution";
            replace("node_affinity_required", entry[u"nodeAffinity"][required][u"nodeSelectorTerms"]);
            replace("pod_affinity_required", entry[u"podAffinity"][required]);
            replace("pod_anti_affinity_required", entry[u"podAntiAffinity"][required]);
        }
    }
    return spawner;
}

/// Each selection once for each choice. Of the choices that set no resources, one stands for all.
QList<Selection> variedBy(const QList<Selection>& selections, const YamlNode& option, const QList<YamlNode>& choices)
{
    const qsizetype usual = defaultAmong(choices);
    const qsizetype plain = affectsResources(choices[usual])
                                ? std::ranges::find_if_not(choices, affectsResources) - choices.begin()
                                : usual;
    QList<Selection> varied;
    for (const Selection& before : selections) {
        for (qsizetype index = 0; index < choices.size(); ++index) {
            const YamlNode& choice = choices[index];
            if (index != plain && !affectsResources(choice))
                continue;
            Selection& selection = varied.emplace_back(before);
            selection.choices.append({option.key, choice.key});
            selection.choiceNames += (before.choices.isEmpty() ? QString() : QString(", ")) +
                                     (choice.find(u"display_name") ? choice[u"display_name"].text : choice.key);
            selection.line = choice.line;
            selection.isDefaultChoice = before.isDefaultChoice && index == usual;
            selection.entries.append(choice);
            applyOverride(selection.spawner, choice);
        }
        if (varied.size() > maxSelections)
            throw InputError(Tr::tr("the options multiply to more than %1 selections").arg(maxSelections), option.line);
    }
    return varied;
}

} // namespace

bool affectsResources(const YamlNode& choice)
{
    const auto asks = [](const YamlNode& container) { return container.find(u"resources"); };
    return std::ranges::any_of(overrideOf(choice).children, [&](const YamlNode& setting) {
        return resourceSettings().contains(setting.key) || setting.key.endsWith(u"_affinity_required") ||
               setting.key == "tolerations" || setting.key == "extra_container_config" ||
               setting.key == "extra_pod_config" || (setting.key == "volumes" && ownClaimsIn(setting) > 0) ||
               (setting.key.endsWith(u"_containers") && std::ranges::any_of(setting.children, asks));
    });
}

qsizetype defaultAmong(const QList<YamlNode>& entries)
{
    const auto marked = std::ranges::find_if(entries, isMarkedDefault);
    return marked == entries.end() ? 0 : marked - entries.begin();
}

QString Selection::label() const
{
    return (choiceNames.isEmpty() ? profile : isOnlyProfile ? choiceNames : profile + ", " + choiceNames).simplified();
}

QString Selection::key() const
{
    QStringList parts{profile};
    for (const auto& [option, choice] : choices)
        parts.append(choice);
    return parts.join(" / ");
}

QList<Selection> selectionsOf(const HubValues& values)
{
    const YamlNode inherited = inheritedSettings(values);
    const QList<YamlNode> profiles = profilesOf(values);
    if (profiles.isEmpty())
        return {
            {Tr::tr("Every server"), {}, {}, values.root()[u"singleuser"].line, true, true, withPodConfig(inherited)}};
    const qsizetype usual = defaultAmong(profiles);
    QList<Selection> all;
    for (qsizetype index = 0; index < profiles.size(); ++index) {
        const YamlNode& profile = profiles[index];
        if (profile.kind != YamlNode::Kind::Map)
            throw InputError(Tr::tr("a profile must be a map with a display_name"), profile.line);
        QList<Selection> selections{
            {profile[u"display_name"].text, {}, {}, profile.line, index == usual, true, inherited, {profile}}};
        selections.first().isOnlyProfile = profiles.size() == 1;
        applyOverride(selections.first().spawner, profile);
        for (const YamlNode& option : entriesInMenuOrder(values, profile[u"profile_options"])) {
            if (const QList<YamlNode> choices = entriesInMenuOrder(values, option[u"choices"]);
                std::ranges::any_of(choices, affectsResources))
                selections = variedBy(selections, option, choices);
        }
        for (Selection& selection : selections)
            selection.spawner = withPodConfig(selection.spawner);
        all.append(selections);
        if (all.size() > maxSelections)
            throw InputError(Tr::tr("the profiles come to more than %1 selections").arg(maxSelections), profile.line);
    }
    return all;
}

YamlNode chartSettings(const HubValues& values)
{
    static const QList<std::pair<QString, QString>> chartKeys{
        {"memory.guarantee", "mem_guarantee"},
        {"memory.limit", "mem_limit"},
        {"cpu.guarantee", "cpu_guarantee"},
        {"cpu.limit", "cpu_limit"},
        {"extraResource.guarantees", "extra_resource_guarantees"},
        {"extraResource.limits", "extra_resource_limits"},
        {"nodeSelector", "node_selector"},
        {"extraNodeAffinity.required", "node_affinity_required"},
        {"storage.extraVolumes", "volumes"},
        {"extraPodAffinity.required", "pod_affinity_required"},
        {"extraPodAntiAffinity.required", "pod_anti_affinity_required"},
        {"initContainers", "init_containers"},
        {"extraContainers", "extra_containers"},
        {"extraPodConfig", "extra_pod_config"}};
    YamlNode chart = values.isChart()
                         ? mapWith("memory", mapWith("guarantee", {.kind = YamlNode::Kind::Scalar, .text = "1G"}))
                         : YamlNode();
    if (!values.root()[u"singleuser"].isNull())
        mergeInto(chart, values.root()[u"singleuser"]);
    QMap<QString, YamlNode> settings;
    for (const auto& [path, setting] : chartKeys) {
        const YamlNode& outer = chart[path.section(u'.', 0, 0)];
        settings[setting] = path.contains(u'.') ? outer[path.section(u'.', 1)] : outer;
        settings[setting].key = setting;
    }
    addChartScheduling(settings, values);
    // The chart adds an init container that blocks the cloud's metadata.
    if (const YamlNode& tools = chart[u"networkTools"];
        !tools[u"resources"].children.isEmpty() && chart[u"cloudMetadata"][u"blockWithIptables"].text != u"false") {
        settings["init_containers"].kind = YamlNode::Kind::List;
        settings["init_containers"].children.append(tools);
    }
    return {.kind = YamlNode::Kind::Map, .children = settings.values()};
}

YamlNode inheritedSettings(const HubValues& values)
{
    QMap<QString, YamlNode> settings;
    const YamlNode chart = chartSettings(values);
    for (const YamlNode& entry : chart.children)
        settings.insert(entry.key, entry);
    // The class's own settings win over its base class's, wherever those came from.
    for (const QStringView owner : {u"Spawner", u"KubeSpawner"}) {
        for (const YamlNode& entry : values.root()[u"hub"][u"config"][owner].children) {
            if (owner == u"KubeSpawner" || settings[entry.key].isNull())
                settings[entry.key] = entry;
        }
    }
    return {.kind = YamlNode::Kind::Map, .children = settings.values()};
}

QList<YamlNode> profilesOf(const HubValues& values)
{
    const YamlNode& configured = values.root()[u"hub"][u"config"][u"KubeSpawner"][u"profile_list"];
    const YamlNode& list = configured.isNull() ? values.root()[u"singleuser"][u"profileList"] : configured;
    if (list.kind == YamlNode::Kind::Scalar)
        throw InputError(Tr::tr("%1 must be a list of profiles").arg(list.key), list.line);
    QList<YamlNode> profiles = list.children;
    if (list.kind == YamlNode::Kind::Map) // KubeSpawner sorts these itself, as Python does: p10 before p2.
        std::ranges::stable_sort(profiles, {}, &YamlNode::key);
    return profiles;
}

QList<YamlNode> entriesInMenuOrder(const HubValues& values, const YamlNode& map)
{
    QList<YamlNode> entries = map.kind == YamlNode::Kind::Map ? map.children : QList<YamlNode>();
    if (values.isChart()) // Helm sorts keys.
        std::ranges::stable_sort(entries, {}, [](const YamlNode& entry) { return helmOrderOf(entry.key); });
    return entries;
}

std::optional<bool> flagIn(const YamlNode& value)
{
    static const QStringList words{"true", "yes", "on", "y", "false", "no", "off", "n"};
    const qsizetype position = words.indexOf(value.text.toLower());
    return position < 0 ? std::nullopt : std::optional(position < words.size() / 2);
}

bool isMarkedDefault(const YamlNode& entry)
{
    const YamlNode& mark = entry[u"default"];
    // To Python any text is true, "false" too.
    return mark.quoted ? !mark.text.isEmpty()
                       : QStringList{"true", "yes", "on", "y", "1"}.contains(mark.text, Qt::CaseInsensitive);
}

const QStringList& resourceSettings()
{
    static const QStringList keys{
        "mem_guarantee",        "mem_limit", "cpu_guarantee", "cpu_limit", "node_selector", "extra_resource_guarantees",
        "extra_resource_limits"};
    return keys;
}

const YamlNode& settingOf(const YamlNode& spawner, Resource resource, const QString& kind)
{
    return spawner[QString((resource == Resource::Cpu ? QString("cpu_") : QString("mem_")) + kind)];
}

std::pair<HubAmount, HubAmount> amountsOf(const YamlNode& spawner, Resource resource)
{
    return {hubAmount(resource, settingOf(spawner, resource, "guarantee")),
            hubAmount(resource, settingOf(spawner, resource, "limit"))};
}

bool restsOnWrapper(const HubValues& values, const YamlNode& spawner, Resource resource)
{
    return values.lacksDefaults() && settingOf(spawner, resource, "guarantee").line == 0;
}

const YamlNode* refusedGpus(const YamlNode& spawner)
{
    const YamlNode& limits = spawner[u"extra_resource_limits"];
    for (const YamlNode* map : {&limits, &spawner[u"extra_resource_guarantees"]}) {
        for (const YamlNode& entry : map->children) {
            if (!isGpuResource(entry.key) || entry.isNull())
                continue;
            const auto thousandths = [](const YamlNode& value) {
                return kubernetesQuantity(value.text, 1000, Rounding::Up);
            };
            if (thousandths(entry).value_or(1) % 1000 != 0 || thousandths(entry) != thousandths(limits[entry.key]))
                return &entry;
        }
    }
    return nullptr;
}

qint64 ownClaimsIn(const YamlNode& volumes)
{
    return std::ranges::count_if(volumes.children, [](const YamlNode& volume) {
        return volume.find(u"ephemeral") || volume[u"persistentVolumeClaim"][u"claimName"].text.contains(u'{');
    });
}

QString slugOfProfile(const YamlNode& profile)
{
    return profile.find(u"slug") ? profile[u"slug"].text : pythonSlug(profile[u"display_name"].text);
}

const YamlNode* pythonProfileList(const HubValues& values)
{
    static const QRegularExpression assignment(R"(^[^#\n]*Spawner\.profile_list\s*=(?!=))",
                                               QRegularExpression::MultilineOption);
    const YamlNode& hub = values.root()[u"hub"];
    QList<const YamlNode*> scripts{&hub[u"extraConfig"]};
    for (const YamlNode& script : hub[u"extraConfig"].children)
        scripts.append(&script);
    for (const YamlNode& file : hub[u"extraFiles"].children)
        scripts.append(&file[u"stringData"]);
    // A script that reads the chart's list, or stands beside one, mostly filters it by who may see what.
    const auto found = std::ranges::find_if(scripts, [&](const YamlNode* script) {
        return values.isOwn(*script) && script->text.contains(assignment) &&
               !script->text.contains(u"singleuser.profileList");
    });
    return found == scripts.end() || !profilesOf(values).isEmpty() ? nullptr : *found;
}

} // namespace nodefit
