#include "core/hub/typechecks.h"

#include "core/base/wording.h"
#include "core/formats/yamltree.h"
#include "core/formats/yamlwriter.h"

namespace nodefit {
namespace {

class TypeChecks {
public:
    using Kind = YamlNode::Kind;

    explicit TypeChecks(AuditFindings& findings) : m_findings(findings) {}

    bool hasFaults = false;

    /// `mayBeEmpty` is false where a null is no way to say "none".
    void require(const YamlNode& parent, QStringView key, const QList<Kind>& kinds, bool mayBeEmpty,
                 const Message& effect)
    {
        const YamlNode* value = parent.find(key);
        if (!value || kinds.contains(value->kind) || (value->isNull() && (mayBeEmpty || value->site < 0)))
            return;
        const Message wanted(kinds.first() == Kind::Map ? "part.map" : "part.list");
        if (value->isNull())
            report(*value, Message("wrong-type.empty", value->key, effect, wanted),
                   Remedy::certain({}, {YamlEdit::remove(*value)}, Message("fix.remove")));
        else
            report(*value, Message("wrong-type", value->key, wanted, effect,
                                   value->text.contains(u':') ? lacksSpace() : Message()));
    }

    void checkSettings(const YamlNode& settings)
    {
        const Message effect("part.cannot-start");
        for (const QStringView key :
             {u"extra_resource_limits", u"extra_resource_guarantees", u"extra_container_config", u"extra_pod_config"})
            require(settings, key, {Kind::Map}, false, effect);
        require(settings, u"node_selector", {Kind::Map}, true, effect);
        for (const QStringView key :
             {u"tolerations", u"init_containers", u"extra_containers", u"node_affinity_required", u"volumes"})
            require(settings, key, {Kind::List, Kind::Map}, false, effect);
        for (const YamlNode& entry : settings.children) {
            if (entry.isNull() && entry.key.contains(u':'))
                report(entry, Message("wrong-type.no-value", cited(entry.key), lacksSpace()));
        }
    }

    void checkMenuEntry(const YamlNode& entry)
    {
        require(entry, u"kubespawner_override", {Kind::Map}, false, Message("part.cannot-start"));
        checkSettings(entry[u"kubespawner_override"]);
    }

    void checkOptions(const YamlNode& profile)
    {
        const Message effect("part.cannot-show-menu");
        require(profile, u"profile_options", {Kind::Map}, false, effect);
        for (const YamlNode& option : profile[u"profile_options"].children) {
            require(profile[u"profile_options"], option.key, {Kind::Map}, false, effect);
            require(option, u"choices", {Kind::Map}, true, effect);
            for (const YamlNode& choice : option[u"choices"].children)
                require(option[u"choices"], choice.key, {Kind::Map}, false, effect);
        }
    }

    void checkSelector(const YamlNode& selector, const HubValues& values)
    {
        for (const YamlNode& label : selector.children) {
            if (label.kind == Kind::Scalar && !label.quoted && looksTyped(label.text))
                report(label, Message("wrong-type.label", label.key),
                       Remedy::certain(doubleQuoted(label.text), {YamlEdit::set(label, doubleQuoted(label.text))}));
            // Helm drops a null only if it hides one of a chart's own defaults.
            const YamlNode& charts = values.root()[u"singleuser"][u"nodeSelector"][label.key];
            if (label.isNull() && charts.line == label.line && charts.slot == label.slot && !values.lacksDefaults() &&
                !values.baseRoot()[u"singleuser"][u"nodeSelector"].find(label.key))
                report(label, Message("wrong-type.null-label", label.key));
        }
    }

private:
    static Message lacksSpace() { return Message("part.colon-needs-space"); }

    void report(const YamlNode& value, const Message& message, const Remedy& remedy = {})
    {
        m_findings.add(Severity::Error, value.line, message, remedy);
        hasFaults = true;
    }

    AuditFindings& m_findings;
};

} // namespace

bool checkChartTypes(const HubValues& values, AuditFindings& findings)
{
    using Kind = YamlNode::Kind;
    TypeChecks checks(findings);
    const Message effect("part.helm-refuses");
    const YamlNode& chart = values.root()[u"singleuser"];
    if (values.isChart()) {
        for (const QStringView key : {u"singleuser", u"hub", u"scheduling"})
            checks.require(values.root(), key, {Kind::Map}, false, effect);
        for (const QStringView key : {u"memory", u"cpu", u"extraResource", u"storage"})
            checks.require(chart, key, {Kind::Map}, false, effect);
        for (const QStringView key : {u"nodeSelector", u"extraPodConfig", u"extraNodeAffinity"})
            checks.require(chart, key, {Kind::Map}, true, effect);
        for (const QStringView key : {u"profileList", u"initContainers", u"extraContainers", u"extraTolerations"})
            checks.require(chart, key, {Kind::List}, true, effect);
        for (const QStringView key : {u"guarantees", u"limits"})
            checks.require(chart[u"extraResource"], key, {Kind::Map}, true, effect);
        checks.require(values.root()[u"scheduling"][u"userPlaceholder"], u"resources", {Kind::Map}, true, effect);
    }
    checks.checkSettings(values.root()[u"hub"][u"config"][u"KubeSpawner"]);
    const QList<YamlNode> profiles = profilesOf(values);
    for (const YamlNode& profile : profiles)
        checks.checkOptions(profile);

    // A choice that sets no resources is no selection of its own, and fails alone.
    TypeChecks ofChoices(findings);
    for (const YamlNode& profile : profiles) {
        for (const YamlNode& option : profile[u"profile_options"].children) {
            for (const YamlNode& choice : option[u"choices"].children)
                ofChoices.checkMenuEntry(choice);
        }
    }
    return checks.hasFaults;
}

bool checkSelectionTypes(const Selection& selection, const HubValues& values, AuditFindings& findings)
{
    TypeChecks checks(findings);
    for (const YamlNode& entry : selection.entries)
        checks.checkMenuEntry(entry);
    checks.checkSelector(selection.spawner[u"node_selector"], values);
    return checks.hasFaults;
}

} // namespace nodefit
