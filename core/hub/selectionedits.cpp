#include "core/hub/selectionedits.h"

#include "core/formats/yamltree.h"
#include "core/formats/yamlwriter.h"
#include "core/kube/podspecwriter.h"

namespace nodefit {
namespace {

bool holdsValue(const YamlNode& tree, const YamlNode& value)
{
    return (tree.slot == value.slot && tree.line == value.line) ||
           std::ranges::any_of(tree.children, [&](const YamlNode& child) { return holdsValue(child, value); });
}

QStringList chartPathOf(const QStringList& keys)
{
    static const QHash<QString, QString> paths{
        {"mem_guarantee", "memory.guarantee"}, {"mem_limit", "memory.limit"},
        {"cpu_guarantee", "cpu.guarantee"},    {"cpu_limit", "cpu.limit"},
        {"node_selector", "nodeSelector"},     {"tolerations", "extraTolerations"}};
    return QStringList{"singleuser"} + paths.value(keys.first()).split(u'.') + keys.mid(1);
}

} // namespace

const YamlNode& ownEntry(const Selection& selection)
{
    static const YamlNode none;
    return selection.entries.isEmpty() ? none : selection.entries.last();
}

bool isSetByMenu(const Selection& selection, const YamlNode& value)
{
    return value.site >= 0 && std::ranges::any_of(selection.entries, [&](const YamlNode& entry) {
               return holdsValue(entry[u"kubespawner_override"], value);
           });
}

YamlEdit overriding(const HubValues& values, const Selection& selection, const QStringList& keys, const QString& yaml)
{
    if (!selection.entries.isEmpty())
        return YamlEdit::setAt(ownEntry(selection), QStringList{"kubespawner_override"} + keys, yaml);
    const YamlNode& present =
        keys.size() > 1 ? selection.spawner[keys.first()][keys.last()] : selection.spawner[keys.first()];
    return values.isOwn(present) ? YamlEdit::set(present, yaml)
                                 : YamlEdit::setAt(values.topRoot(), chartPathOf(keys), yaml);
}

QList<YamlEdit> overriding(const HubValues& values, const Selection& selection,
                           const QList<std::pair<QStringList, QString>>& settings)
{
    QList<YamlEdit> edits;
    for (const auto& [keys, yaml] : settings) {
        const YamlEdit edit = overriding(values, selection, keys, yaml);
        const auto same = std::ranges::find_if(edits, [&](const YamlEdit& other) {
            return other.mark == edit.mark && other.line == edit.line && other.key == edit.key &&
                   isBlockText(other.text);
        });
        if (same == edits.end()) {
            edits.append(edit);
            continue;
        }
        YamlNode both = readYaml(same->text).first();
        mergeInto(both, readYaml(edit.text).first());
        same->text = blockText(both);
    }
    return edits;
}

QString neededTolerations(const Workload& workload, const FilterResult& filtered)
{
    QList<Toleration> all = workload.restrictions().tolerations;
    for (const Obstacle& obstacle : filtered.obstacles) {
        if (const auto* taint = std::get_if<Taint>(&obstacle.subject))
            all.append(Toleration::of(*taint));
    }
    QStringList items;
    std::ranges::transform(all, std::back_inserter(items), tolerationYaml);
    return yamlFlowList(items);
}

} // namespace nodefit
