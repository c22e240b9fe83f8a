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
    HubComparer(Comparison& result, const Audit& before, const Audit& after, QString prefix)
        : m_result(result), m_before(before), m_after(after), m_prefix(std::move(prefix))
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
            m_result.other.append(
                Tr::tr("%1 is new, and open to %2.").arg(m_prefix + selection.label(), accessOf(selection)));
        }
        for (const AuditedSelection& selection : before) {
            if (!earlier.contains(linkOf(selection)))
                continue;
            m_result.shapes.append({nodeOf(m_before, selection), sideOf(m_before, selection), {}, Resource::Cpu});
            (selection.isUser() ? m_result.userImpact : m_result.other)
                .append((selection.isUser() ? Tr::tr("%1 is removed, so links to it stop working.")
                                            : Tr::tr("%1 is removed."))
                            .arg(m_prefix + selection.label()));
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

    WorkloadFit sideOf(const Audit& audit, const AuditedSelection& selection) const
    {
        WorkloadFit side = selection.fit ? *audit.fitOf(selection) : WorkloadFit{.workload = selection.workload};
        side.workload.id.key = side.workload.label = m_prefix + selection.label();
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
            (now.isUser() ? m_result.userImpact : m_result.other)
                .append(m_prefix + now.label() + ": " + allOf(felt) + u'.');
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
            m_result.userImpact.append(m_prefix +
                                       Tr::tr("The menu starts on %1, not on %2.").arg(now.label(), old.label()));
    }

    void comparePlainChoices()
    {
        const QMap<QString, YamlNode> before = plainChoicesOf(m_before);
        const QMap<QString, YamlNode> after = plainChoicesOf(m_after);
        for (const auto& [name, choice] : before.asKeyValueRange()) {
            if (!after.contains(name))
                m_result.userImpact.append(Tr::tr("%1 is removed, so links to it stop working.").arg(m_prefix + name));
            else if (!sameValues(choice, after[name], false))
                m_result.other.append(Tr::tr("%1 has other settings.").arg(m_prefix + name));
        }
        for (const QString& name : after.keys()) {
            if (!before.contains(name))
                m_result.other.append(Tr::tr("%1 is new.").arg(m_prefix + name));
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
                    Tr::tr("A new %1: %2").arg(severityKey(finding.severity), m_prefix + describe(finding.message)));
        }
    }

    Comparison& m_result;
    const Audit& m_before;
    const Audit& m_after;
    QString m_prefix;
};

} // namespace

Comparison compareHubs(const RepositoryAudit& before, const RepositoryAudit& after)
{
    Comparison result;
    const bool isOne = before.hubs.size() == 1 && after.hubs.size() == 1;
    for (const HubResult& hub : after.hubs) {
        const auto old = isOne ? before.hubs.begin() : std::ranges::find(before.hubs, hub.name, &HubResult::name);
        result.currencyBefore = result.currencyAfter = hub.evaluation.plan.pricing.currency;
        if (old == before.hubs.end())
            result.other.append(Tr::tr("%1 is new.").arg(hub.name));
        else
            HubComparer(result, *old, hub, isOne ? QString() : hub.name + ": ").run();
    }
    for (const HubResult& hub : before.hubs) {
        if (!isOne && std::ranges::count(after.hubs, hub.name, &HubResult::name) == 0)
            result.userImpact.append(Tr::tr("%1 is removed.").arg(hub.name));
    }
    return result;
}

} // namespace nodefit
