#include "core/hub/sharedvalues.h"

#include "core/base/wording.h"
#include "core/formats/yamltree.h"

#include <QRegularExpression>
#include <QSet>

namespace nodefit {
namespace {

/// One place that a value has once aliases and merge keys are resolved.
struct ValueUse : YamlNode {
    /// The site of its list or map.
    int holder = -1;
    /// Whether it is in a part of the chart that is not about users' servers.
    bool isElsewhere = false;
};

class ValueUses {
public:
    explicit ValueUses(const Repository& repository) : m_repository(repository) {}

    /// All that the edit would change, in the order of the file.
    QList<ValueUse> reachedBy(const FileEdit& edit)
    {
        // By convention, such keys only hold anchors.
        static const QRegularExpression definitions("^(x-|[_.])");
        if (!m_byFile.contains(edit.file)) {
            ByMark& uses = m_byFile[edit.file];
            for (YamlNode document : readYaml(m_repository.files[edit.file].text)) {
                document.children.removeIf([](const YamlNode& entry) { return entry.key.contains(definitions); });
                collect({document}, uses);
            }
        }
        return m_byFile[edit.file].value(edit.mark);
    }

private:
    using ByMark = QHash<int, QList<ValueUse>>;

    static void collect(const ValueUse& use, ByMark& uses)
    {
        static const QStringList otherParts{"hub",     "proxy",   "prePuller", "userScheduler",
                                            "storage", "traefik", "controller"};
        uses[use.site].append(use);
        if (use.slot != use.site)
            uses[use.slot].append(use);
        for (const YamlNode& child : use.children) {
            const bool isOfServers =
                child.key.endsWith(u"Spawner") || child.key == u"singleuser" || child.key == u"kubespawner_override";
            collect({child, use.site, (use.isElsewhere || otherParts.contains(child.key)) && !isOfServers}, uses);
        }
    }

    const Repository& m_repository;
    QHash<QString, ByMark> m_byFile;
};

void refuseUsesElsewhere(const QList<ValueUse>& uses, const QString& file)
{
    if (const auto use = std::ranges::find(uses, true, &ValueUse::isElsewhere); use != uses.end() && uses.size() > 1)
        throw InputError(Tr::tr("nothing was changed, since %1 shares this value through an anchor, and is no part "
                                "of a user's server. Give it its own value")
                             .arg(use->key),
                         use->line, file);
}

void refuseSeveralHolders(const QList<ValueUse>& uses, const FileEdit& edit)
{
    if (std::ranges::any_of(uses, [&](const ValueUse& use) { return use.holder != uses.first().holder; }))
        throw InputError(Tr::tr("nothing was changed, since other entries share this value through an anchor. Give "
                                "each its own value"),
                         edit.line, edit.file);
}

/// The slots that the fix is meant for. A limit that is its guarantee's alias must stay equal to it.
QSet<int> slotsWanting(const FileEdit& fix, const QList<FileEdit>& wanted, const QList<ValueUse>& uses)
{
    QSet<int> meant;
    for (const FileEdit& other : wanted) {
        if (std::tie(other.mark, other.kind, other.text, other.file) ==
            std::tie(fix.mark, fix.kind, fix.text, fix.file))
            meant.insert(other.through < 0 ? other.mark : other.through);
    }
    const auto isSize = [](const ValueUse& use) {
        return use.key.endsWith(u"limit") || use.key.endsWith(u"guarantee");
    };
    QSet<int> holders;
    for (const ValueUse& use : uses) {
        if (meant.contains(use.slot) && isSize(use))
            holders.insert(use.holder);
    }
    for (const ValueUse& use : uses) {
        if (holders.contains(use.holder) && isSize(use))
            meant.insert(use.slot);
    }
    return meant;
}

/// Whichever side has the anchor keeps it, and the aliases on the other side become values of their own.
QList<FileEdit> partedEdits(const FileEdit& fix, const QList<FileEdit>& wanted, const QList<ValueUse>& uses)
{
    const QSet<int> meant = slotsWanting(fix, wanted, uses);
    QList<ValueUse> changed;
    QList<ValueUse> spared;
    for (const ValueUse& use : uses)
        (meant.contains(use.slot) ? changed : spared).append(use);
    refuseUsesElsewhere(changed, fix.file);
    if (fix.through < 0)
        refuseSeveralHolders(changed, fix);

    QList<FileEdit> edits;
    if (spared.isEmpty() || meant.contains(fix.mark)) {
        edits.append(fix);
        for (const ValueUse& use : std::as_const(spared))
            edits.append({YamlEdit::replace(use, flowText(use)), fix.file});
    } else {
        for (const ValueUse& use : std::as_const(changed))
            edits.emplace_back(fix).mark = use.slot;
    }
    return edits;
}

} // namespace

void refuseToChangeOtherParts(const Repository& repository, const QList<FileEdit>& edits)
{
    ValueUses uses(repository);
    for (const FileEdit& edit : edits)
        refuseUsesElsewhere(uses.reachedBy(edit), edit.file);
}

QList<FileEdit> sparingOtherUses(const Repository& repository, const QList<FileEdit>& fixes,
                                 const QList<FileEdit>& wanted)
{
    ValueUses allUses(repository);
    QList<FileEdit> edits;
    for (const FileEdit& fix : fixes) {
        QList<ValueUse> uses = allUses.reachedBy(fix);
        if (fix.kind == YamlEdit::Kind::Set || fix.kind == YamlEdit::Kind::SetText) {
            edits += partedEdits(fix, wanted, uses);
            continue;
        }
        if (fix.kind == YamlEdit::Kind::Insert)
            refuseSeveralHolders(uses, fix);
        else // A key is not shared by the aliases of its value.
            uses.removeIf([&](const ValueUse& use) { return use.slot != fix.mark; });
        refuseUsesElsewhere(uses, fix.file);
        edits.append(fix);
    }
    return edits;
}

} // namespace nodefit
