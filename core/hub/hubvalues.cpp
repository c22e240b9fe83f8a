#include "core/hub/hubvalues.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/formats/files.h"
#include "core/formats/yamltree.h"
#include "core/hub/nebari.h"

#include <QDir>
#include <QRegularExpression>
#include <algorithm>

namespace nodefit {
namespace {

bool holdsHub(const YamlNode& map)
{
    const YamlNode& hub = map[u"hub"];
    return map.find(u"singleuser") || map.key == u"jupyterhub" || hub.find(u"extraFiles") || hub.find(u"config") ||
           hub.find(u"extraConfig") || map[u"scheduling"].find(u"userPlaceholder") ||
           map[u"scheduling"].find(u"userScheduler") || map[u"scheduling"].find(u"podPriority") ||
           map.find(u"prePuller") || map[u"cull"].kind == YamlNode::Kind::Map;
}

/// Those with profiles first, and then the nearest to the top.
QList<const YamlNode*> hubsWithin(const YamlNode& document)
{
    QList<const YamlNode*> maps{&document};
    for (qsizetype index = 0; index < maps.size(); ++index) {
        const YamlNode& map = *maps[index];
        for (const YamlNode& entry : map.children) {
            // The chart passes `custom` on without reading it.
            if (entry.kind == YamlNode::Kind::Map && map.kind == YamlNode::Kind::Map && entry.key != u"custom" &&
                entry.key != u"singleuser")
                maps.append(&entry);
        }
    }
    maps.removeIf([](const YamlNode* map) { return !holdsHub(*map); });
    std::ranges::stable_sort(maps, {}, [](const YamlNode* map) {
        return std::pair(!(*map)[u"singleuser"].find(u"profileList"), !map->find(u"singleuser"));
    });
    return maps;
}

std::optional<QStringList> keysLeadingTo(const YamlNode& wanted, const YamlNode& map)
{
    if (&map == &wanted)
        return QStringList();
    for (const YamlNode& entry : map.children) {
        if (const std::optional<QStringList> keys = keysLeadingTo(wanted, entry))
            return QStringList{entry.key} + *keys;
    }
    return {};
}

bool isWrapperDefaults(const QString& path)
{
    const QFileInfo file(path);
    return file.fileName().contains(u"defaults") ||
           (file.fileName() == u"values.yaml" && file.dir().exists("Chart.yaml"));
}

void refusePython(const TextFile& file)
{
    static const QRegularExpression setting(R"(^c\.\w+\.\w+ *=)", QRegularExpression::MultilineOption);
    if (file.name.endsWith(u".py") || file.text.contains(setting))
        throw InputError(
            Tr::tr("this is Python, which nodefit cannot judge. Give it the profile list as YAML or JSON: add "
                   "print(json.dumps(c.KubeSpawner.profile_list)) at the end, and save what that prints"),
            0, file.name);
}

bool isMenuEntry(const YamlNode& entry)
{
    return entry.find(u"display_name") || entry.find(u"kubespawner_override");
}

YamlNode bareProfiles(const YamlNode& document)
{
    for (const QStringView key : {u"profileList", u"profile_list"}) {
        if (document.find(key))
            return document[key];
    }
    const YamlNode& entries = document.find(u"choices") ? document[u"choices"] : document;
    if (std::ranges::none_of(entries.children, isMenuEntry))
        return {};
    if (entries.kind == YamlNode::Kind::List)
        return entries;
    YamlNode profile = mapWith("profile_options", mapWith("resource_allocation", mapWith("choices", entries)));
    mergeInto(profile, mapWith("display_name",
                               {.kind = YamlNode::Kind::Scalar, .line = entries.line, .text = Tr::tr("Choices")}));
    return {.kind = YamlNode::Kind::List, .line = entries.line, .children = {profile}};
}

} // namespace

HubValues::HubValues(const HubFiles& hub, ParsedFiles* parsed)
{
    const QList<TextFile>& files = hub.files;
    qsizetype baseCount = hub.baseCount;
    while (hub.baseCount == 0 && baseCount + 1 < files.size() && isWrapperDefaults(files[baseCount].name))
        ++baseCount;

    int firstLine = 1;
    for (const TextFile& file : files) {
        m_starts.append({file.name, firstLine});
        QList<YamlNode> documents = parsed ? parsed->value({file.name, firstLine}) : QList<YamlNode>();
        try {
            if (documents.isEmpty()) {
                refusePython(file);
                documents = readYaml(
                    file.text, firstLine, MergeRule::Helm, nullptr, [&](const QString& key, const InputError& error) {
                        m_doubts.append(
                            {error.line(),
                             Tr::tr("the first %1 of this map, since Helm takes the later one").arg(cited(key))});
                    });
            }
        } catch (const InputError& error) {
            throw InputError(error.cause(), std::max(0, error.line() - firstLine + 1), file.name);
        }
        if (parsed && &file != &files.last())
            parsed->insert({file.name, firstLine}, documents);
        bool isUsed = false;
        for (const YamlNode& document : std::as_const(documents)) {
            isUsed |= add(document);
            isUsed |= addDaskGateway(document);
        }
        if (!isUsed)
            m_doubts.append({firstLine, Tr::tr("this file sets nothing of singleuser or the spawner")});
        firstLine += int(file.text.count(u'\n') + file.text.count(u'\r')) + 3;
        if (m_starts.size() == baseCount) {
            m_firstOwnLine = firstLine;
            m_baseRoot = m_root;
            m_topRoot = {};
        }
    }
    if (m_root.isNull())
        throw InputError(Tr::tr("no hub was found: expected Helm values with singleuser, or a list of profiles"), 0,
                         files.value(0).name);
}

bool HubValues::addDaskGateway(const YamlNode& document)
{
    bool isFound = false;
    for (const YamlNode& map : document.children + QList{document}) {
        if (const YamlNode* gateway = map.find(u"dask-gateway")) {
            mergeInto(m_daskGateway, *gateway);
            isFound = true;
        }
    }
    return isFound;
}

bool HubValues::add(const YamlNode& document)
{
    if (isNebariConfig(document)) {
        m_pools = nebariPools(document);
        mergeInto(m_root, nebariValues(document));
        return true;
    }
    const QList<const YamlNode*> hubs = hubsWithin(document);
    if (hubs.isEmpty()) {
        const YamlNode profiles = bareProfiles(document);
        if (!profiles.isNull())
            mergeInto(m_root, mapWith("singleuser", mapWith("profileList", profiles)));
        return !profiles.isNull();
    }
    const YamlNode& hub = *hubs.first();
    for (const YamlNode* other : hubs.mid(1)) {
        if (other->find(u"singleuser"))
            m_doubts.append({other->line, Tr::tr("a second hub in this file")});
    }
    m_topRoot = hub;
    m_wrapperKeys = keysLeadingTo(hub, document).value_or(QStringList());
    if (&hub != &document)
        m_wrapper = scalarNode({}, hub.key, hub.line);
    else if (!m_wrapper.isNull())
        m_doubts.append(
            {hub.line,
             Tr::tr("whether Helm applies this file. It was stacked, but lacks the key %1 that an earlier one has")
                 .arg(cited(m_wrapper.text))});
    m_isChart = true;
    mergeInto(m_root, hub);
    return true;
}

FileLine HubValues::locate(int line) const
{
    const auto start =
        std::find_if(m_starts.rbegin(), m_starts.rend() - 1, [&](const FileLine& file) { return file.line <= line; });
    return {start->file, std::max(1, line - start->line + 1)};
}

QList<FileEdit> HubValues::locate(const QList<YamlEdit>& edits) const
{
    QList<FileEdit> located;
    for (const YamlEdit& edit : edits) {
        const FileLine origin = locate(edit.line);
        located.append({edit, origin.file});
        located.last().line = origin.line;
    }
    return located;
}

InputError HubValues::locate(const InputError& error) const
{
    const FileLine origin = locate(error.line());
    return InputError(error.cause(), origin.line, origin.file);
}

} // namespace nodefit
