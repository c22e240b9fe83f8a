#include "core/audit/hubvalues.h"

#include "core/io/files.h"
#include "core/io/inputerror.h"
#include "core/io/wording.h"
#include "core/units/quantity.h"

#include <QHash>

#include <algorithm>

namespace nodefit {
namespace {

bool holdsHub(const YamlNode& map)
{
    const YamlNode& hub = map[u"hub"];
    return map.find(u"singleuser") || hub.find(u"config") || hub.find(u"extraConfig") ||
           map[u"scheduling"].find(u"userPlaceholder");
}

/// The nearest to the top; of several, the one with profiles.
const YamlNode* hubWithin(const YamlNode& document)
{
    const YamlNode* first = nullptr;
    QList<const YamlNode*> maps{&document};
    for (qsizetype index = 0; index < maps.size(); ++index) {
        const YamlNode& map = *maps[index];
        if (map[u"singleuser"].find(u"profileList"))
            return &map;
        if (holdsHub(map) && !first)
            first = &map;
        for (const YamlNode& entry : map.children) {
            if (entry.kind == YamlNode::Kind::Map && map.kind == YamlNode::Kind::Map)
                maps.append(&entry);
        }
    }
    return first;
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

HubValues::HubValues(const QList<NamedText>& files)
{
    int firstLine = 1;
    for (const NamedText& file : files) {
        m_starts.append({file.name, firstLine});
        try {
            for (const YamlNode& document : readYaml(file.text, firstLine))
                add(document);
        } catch (const InputError& error) {
            throw InputError(error.cause(), error.line() - firstLine + 1, file.name);
        }
        firstLine += int(file.text.count(u'\n') + file.text.count(u'\r')) + 3;
    }
    if (m_root.isNull())
        throw InputError(Tr::tr("no hub was found: expected Helm values with singleuser, or a list of profiles"), 0,
                         files.value(0).name);
}

void HubValues::add(const YamlNode& document)
{
    if (const YamlNode* hub = hubWithin(document)) {
        m_isChart = true;
        m_wrapper = hub == &document ? m_wrapper
                                     : YamlNode{.kind = YamlNode::Kind::Scalar, .line = hub->line, .text = hub->key};
        mergeInto(m_root, *hub);
    } else if (const YamlNode profiles = bareProfiles(document); !profiles.isNull()) {
        mergeInto(m_root, mapWith("singleuser", mapWith("profileList", profiles)));
    }
}

FileLine HubValues::locate(int line) const
{
    const auto start =
        std::find_if(m_starts.rbegin(), m_starts.rend() - 1, [&](const FileLine& file) { return file.line <= line; });
    return {start->file, std::max(1, line - start->line + 1)};
}

QList<NamedText> readValuesFiles(const QStringList& paths)
{
    QList<NamedText> files;
    for (const QString& path : paths)
        files.append({displayPath(path), readTextFile(path, 8 * mebibyte)});
    return files;
}

// A null stays as a value: it reads as unset, and it also hides a default.
void mergeInto(YamlNode& base, const YamlNode& over)
{
    if (base.kind != YamlNode::Kind::Map || over.kind != YamlNode::Kind::Map) {
        base = over;
        return;
    }
    QHash<QString, qsizetype> positions;
    for (const YamlNode& entry : std::as_const(base.children))
        positions.insert(entry.key, positions.size());
    for (const YamlNode& entry : over.children) {
        if (positions.contains(entry.key))
            mergeInto(base.children[positions[entry.key]], entry);
        else
            base.children.append(entry);
    }
}

YamlNode mapWith(const QString& key, YamlNode value)
{
    value.key = key;
    return {.kind = YamlNode::Kind::Map, .line = value.line, .children = {std::move(value)}};
}

} // namespace nodefit
