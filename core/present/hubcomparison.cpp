#include "core/present/hubcomparison.h"

#include "core/base/wording.h"
#include "core/formats/yamltree.h"
#include "core/present/messages.h"

namespace nodefit {
namespace {

QString linkOf(const Selection& selection)
{
    QStringList parts{selection.entries.isEmpty() ? selection.profile : slugOfProfile(selection.entries.first())};
    for (const auto& [option, choice] : selection.choices)
        parts.append(option + u'=' + choice);
    return parts.join(u'&');
}

/// Each list on the way through the menu must let a user in.
QString accessOf(const Selection& selection)
{
    QStringList rules;
    for (const YamlNode& entry : selection.entries) {
        QStringList groups;
        for (const YamlNode& group : itemsOf(entry[u"allowed_groups"]) + itemsOf(entry[u"allowed_teams"]))
            groups.append(group.text);
        groups.sort();
        if (entry.find(u"allowed_groups") || entry.find(u"allowed_teams"))
            rules.append(groups.isEmpty() ? Tr::tr("nobody") : oneOf(groups));
    }
    return rules.isEmpty() ? Tr::tr("everyone") : rules.join(Tr::tr(", who are also "));
}

/// The choices that set no resources, such as images, by profile, option and key.
QMap<QString, YamlNode> plainChoicesOf(const Audit& audit)
{
    QMap<QString, YamlNode> choices;
    for (const AuditedSelection& selection : audit.selections) {
        const YamlNode profile = selection.entries.value(0);
        for (const YamlNode& option : profile[u"profile_options"].children) {
            if (std::ranges::count(selection.choices, option.key, &std::pair<QString, QString>::first) > 0)
                continue;
            for (const YamlNode& choice : option[u"choices"].children)
                choices.insert(slugOfProfile(profile) + " / " + option.key + " / " + choice.key, choice);
        }
    }
    return choices;
}

class HubComparer {
public:
    HubComparer(Comparison& result, const Audit& before, const Audit& after)
        : m_result(result), m_before(before), m_after(after)
    {
    }

    void run()
    {
        QHash<QString, const AuditedSelection*> earlier;
        const QList<AuditedSelection> before = m_before.selections + m_before.otherPods;
        for (const AuditedSelection& selection : before)
            earlier.insert(linkOf(selection), earlier.value(linkOf(selection), &selection));
        for (const AuditedSelection& selection : m_after.selections + m_after.otherPods) {
            if (const AuditedSelection* old = earlier.take(linkOf(selection))) {
                compare(*old, selection);
                continue;
            }
            m_result.shapes.append({nodeOf(m_after, selection), {}, sideOf(m_after, selection), Resource::Cpu});
            m_result.other.append(Tr::tr("%1 is new, and open to %2.").arg(selection.label(), accessOf(selection)));
        }
        for (const AuditedSelection& selection : before) {
            if (!earlier.contains(linkOf(selection)))
                continue;
            m_result.shapes.append({nodeOf(m_before, selection), sideOf(m_before, selection), {}, Resource::Cpu});
            (selection.isUser() ? m_result.userImpact : m_result.other)
                .append((selection.isUser() ? Tr::tr("%1 is removed, so links to it stop working.")
                                            : Tr::tr("%1 is removed."))
                            .arg(selection.label()));
        }
        compareDefaults();
        comparePlainChoices();
        compareFindings();
    }

private:
    static QString nodeOf(const Audit& audit, const AuditedSelection& selection)
    {
        return selection.fit ? audit.evaluation.plan.nodes[selection.fit->node].name : Tr::tr("not known");
    }

    static WorkloadFit sideOf(const Audit& audit, const AuditedSelection& selection)
    {
        WorkloadFit side = selection.fit ? *audit.fitOf(selection) : WorkloadFit{.workload = selection.workload};
        side.workload.id.key = selection.key();
        side.workload.label = selection.label();
        return side;
    }

    void compare(const AuditedSelection& old, const AuditedSelection& now)
    {
        const ShapeChange change{fromTo(nodeOf(m_before, old), nodeOf(m_after, now)), sideOf(m_before, old),
                                 sideOf(m_after, now), Resource::Cpu};
        if (!change.isNone() || nodeOf(m_before, old) != nodeOf(m_after, now))
            m_result.shapes.append(change);
        QStringList felt =
            now.isRefused && !old.isRefused ? QStringList{Tr::tr("it no longer starts")} : lossesOf(change);
        const auto nameOf = [](const Selection& selection) {
            return selection.choices.isEmpty() ? selection.profile : selection.choiceNames;
        };
        if (nameOf(old) != nameOf(now))
            felt.append(Tr::tr("renamed from %1 to %2").arg(cited(nameOf(old)), cited(nameOf(now))));
        if (accessOf(old) != accessOf(now))
            felt.append(Tr::tr("open to %1, where it was open to %2").arg(accessOf(now), accessOf(old)));
        if (const YamlNode& image = now.spawner[u"image"]; !sameValues(old.spawner[u"image"], image, false))
            felt.append(Tr::tr("another image (%1)").arg(image.isNull() ? Tr::tr("the hub's own") : image.text));
        if (!felt.isEmpty())
            (now.isUser() ? m_result.userImpact : m_result.other).append(now.label() + ": " + allOf(felt) + u'.');
    }

    void compareDefaults()
    {
        const auto defaultOf = [](const Audit& audit) {
            const auto found = std::ranges::find_if(
                audit.selections, [](const Selection& each) { return each.isDefaultProfile && each.isDefaultChoice; });
            return found == audit.selections.end() ? Selection() : Selection(*found);
        };
        if (const Selection old = defaultOf(m_before), now = defaultOf(m_after);
            linkOf(old) != linkOf(now) && !old.entries.isEmpty() && !now.entries.isEmpty())
            m_result.userImpact.append(Tr::tr("The menu starts on %1, not on %2.").arg(now.label(), old.label()));
    }

    void comparePlainChoices()
    {
        const QMap<QString, YamlNode> before = plainChoicesOf(m_before);
        const QMap<QString, YamlNode> after = plainChoicesOf(m_after);
        for (const auto& [name, choice] : before.asKeyValueRange()) {
            if (!after.contains(name))
                m_result.userImpact.append(Tr::tr("%1 is removed, so links to it stop working.").arg(name));
            else if (!sameValues(choice, after[name], false))
                m_result.other.append(Tr::tr("%1 has other settings.").arg(name));
        }
        for (const QString& name : after.keys()) {
            if (!before.contains(name))
                m_result.other.append(Tr::tr("%1 is new.").arg(name));
        }
    }

    void compareFindings()
    {
        const auto isAmong = [](const AuditFinding& finding, const QList<AuditFinding>& others) {
            return std::ranges::any_of(others, [&](const AuditFinding& other) {
                return other.severity == finding.severity && other.code() == finding.code() &&
                       describe(other.message).section(u':', 0, 0) == describe(finding.message).section(u':', 0, 0);
            });
        };
        for (const AuditFinding& finding : m_after.findings) {
            if (finding.severity != Severity::Info && !isAmong(finding, m_before.findings))
                m_result.other.append(
                    Tr::tr("A new %1: %2").arg(severityKey(finding.severity), describe(finding.message)));
        }
    }

    Comparison& m_result;
    const Audit& m_before;
    const Audit& m_after;
};

/// Gathers the changes of several hubs, and keeps one that they share once, after all their names.
template <class Change>
class SharedChanges {
public:
    void add(const QString& hub, const QString& key, const Change& change)
    {
        if (!m_positions.contains(key)) {
            m_positions.insert(key, m_changes.size());
            m_changes.append({change, {}});
        }
        if (QStringList& hubs = m_changes[m_positions[key]].second; !hubs.contains(hub))
            hubs.append(hub);
    }

    /// `prefixed` gives a change with these words before its name.
    QList<Change> all(const std::function<Change(Change, const QString&)>& prefixed) const
    {
        QList<Change> changes;
        changes.reserve(m_changes.size());
        for (const auto& [change, hubs] : m_changes)
            changes.append(
                prefixed(change, (hubs.size() > 3 ? Tr::tr("%1 hubs").arg(hubs.size()) : allOf(hubs)) + ": "));
        return changes;
    }

private:
    QList<std::pair<Change, QStringList>> m_changes;
    QHash<QString, qsizetype> m_positions;
};

ShapeChange withPrefix(ShapeChange change, const QString& prefix)
{
    for (std::optional<WorkloadFit>* side : {&change.before, &change.after}) {
        if (*side)
            (*side)->workload.id.key = (*side)->workload.label.prepend(prefix);
    }
    return change;
}

} // namespace

Comparison compareHubs(const RepositoryAudit& before, const RepositoryAudit& after)
{
    Comparison result;
    if (!after.hubs.isEmpty())
        result.currencyBefore = result.currencyAfter = after.hubs.first().evaluation.plan.pricing.currency;
    if (before.hubs.size() == 1 && after.hubs.size() == 1) {
        HubComparer(result, before.hubs.first(), after.hubs.first()).run();
        return result;
    }
    SharedChanges<ShapeChange> shapes;
    SharedChanges<QString> felt;
    SharedChanges<QString> other;
    for (const HubResult& hub : after.hubs) {
        const auto old = std::ranges::find(before.hubs, hub.name, &HubResult::name);
        if (old == before.hubs.end()) {
            result.other.append(Tr::tr("%1 is new.").arg(hub.name));
            continue;
        }
        Comparison own;
        own.currencyBefore = own.currencyAfter = result.currencyAfter;
        HubComparer(own, *old, hub).run();
        const TextTable rows = own.listing().table();
        for (qsizetype index = 0; index < own.shapes.size(); ++index)
            shapes.add(hub.name, rows.rows[index].join(u'\n'), own.shapes[index]);
        for (const QString& sentence : std::as_const(own.userImpact))
            felt.add(hub.name, sentence, sentence);
        for (const QString& sentence : std::as_const(own.other))
            other.add(hub.name, sentence, sentence);
    }
    const auto prefixed = [](const QString& sentence, const QString& prefix) { return QString(prefix + sentence); };
    result.shapes = shapes.all(withPrefix);
    result.userImpact = felt.all(prefixed);
    result.other += other.all(prefixed);
    for (const HubResult& hub : before.hubs) {
        if (std::ranges::count(after.hubs, hub.name, &HubResult::name) == 0)
            result.userImpact.append(Tr::tr("%1 is removed.").arg(hub.name));
    }
    return result;
}

} // namespace nodefit
