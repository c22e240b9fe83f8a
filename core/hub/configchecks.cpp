#include "core/hub/configchecks.h"

#include "core/base/wording.h"
#include "core/formats/csv.h"
#include "core/formats/slugs.h"
#include "core/formats/yamltree.h"
#include "core/formats/yamlwriter.h"
#include "core/hub/otherpods.h"
#include "core/hub/selections.h"
#include "core/kube/quantity.h"

#include <QCache>
#include <QHash>

namespace nodefit {
namespace {

/// So that memory_request, memGuarantee and mem-guarantee all come close to mem_guarantee.
QString looseKey(const QString& key)
{
    return titleKey(key).replace("memory", "mem").replace("request", "guarantee").replace("cpus", "cpu");
}

/// The known key that this one is, or was probably meant to be.
QString meantAs(const QString& key, const QStringList& known)
{
    if (known.contains(key))
        return key;
    thread_local QCache<QString, QString> answers(2000); // Every choice of every hub has the same few keys.
    const QString question = known.first() + u' ' + key;
    if (const QString* answer = answers[question])
        return *answer;
    constexpr int maxSlips = 2;
    QStringList loose;
    for (const QString& each : known)
        loose.append(looseKey(each));
    const QString typed = looseKey(key.left(60));
    const QString nearest = nearestWord(typed, loose);
    QString meant = editDistance(typed, nearest) <= std::min<qsizetype>(maxSlips, nearest.size() / 4)
                        ? known[loose.indexOf(nearest)]
                        : QString();
    answers.insert(question, new QString(meant));
    return meant;
}

/// A mark that the entry merges in is written before it, and is another entry's too. So that one is overridden.
YamlEdit markingDefault(const YamlNode& entry, const QString& flag, int after = YamlEdit::atEnd)
{
    const YamlNode& mark = entry[u"default"];
    return mark.slot > entry.site ? YamlEdit::replace(mark, flag) : YamlEdit::insert(entry, "default", flag, after);
}

class ConfigChecks {
public:
    ConfigChecks(const HubValues& values, AuditFindings& findings)
        : m_values(values), m_root(values.root()), m_findings(findings)
    {
    }

    void run()
    {
        checkSettings(inheritedSettings(m_values), false);
        checkChartKeys();
        checkPlaceholders();
        checkProfiles();
        reportUnjudged();
    }

private:
    void checkAmount(const YamlNode& value, Resource resource)
    {
        const HubAmount read = hubAmount(resource, value);
        if (read.fault == HubAmount::Fault::NoUnit) {
            m_findings.add(Severity::Error, value.line,
                           Message("missing-unit", value.key, value.text, Message("part.bytes", read.amount)),
                           {read.repair, {YamlEdit::set(value, read.repair)}});
        } else if (read.fault == HubAmount::Fault::Refused) {
            const Message rule(resource == Resource::Cpu ? "part.cpu-syntax" : "part.memory-syntax");
            m_findings.add(Severity::Error, value.line, Message("bad-unit", cited(value.text), value.key, rule),
                           read.repair.isEmpty() ? Remedy() : respelling(value, read));
        }
    }

    void checkSettings(const YamlNode& settings, bool isOverride)
    {
        for (const YamlNode& entry : settings.children) {
            const QString meant = entry.key.contains(u':') ? QString() : meantAs(entry.key, resourceSettings());
            if (entry.key.startsWith(u"gpu"))
                m_findings.add(Severity::Error, entry.line, Message("misspelt-key.gpu", cited(entry.key)),
                               QString("extra_resource_limits: {" + usualGpuResource + ": 1}"));
            else if (!meant.isEmpty() && meant != entry.key)
                reportMisspelt(settings, entry, meant);
            else if (meant.startsWith(u"extra_"))
                checkSpelling(entry, {usualGpuResource, "ephemeral-storage"});
            else if (meant.startsWith(u"mem_") || meant.startsWith(u"cpu_"))
                checkAmount(entry, meant.startsWith(u"cpu_") ? Resource::Cpu : Resource::Memory);

            else if (isOverride && entry.key == "node_selector" && entry.isNull())
                m_findings.add(Severity::Error, entry.line, Message("null-selector"),
                               {"{}", {YamlEdit::set(entry, "{}")}});
        }
    }

    /// Only a comma, or a number without a unit, leaves its meaning open.
    static Remedy respelling(const YamlNode& value, const HubAmount& read)
    {
        Remedy remedy(read.repair, {YamlEdit::set(value, read.repair)});
        remedy.isCertain =
            !value.text.contains(u',') && (read.repair.back().isDigit() || value.text.trimmed().back().isLetter());
        return remedy;
    }

    void reportMisspelt(const YamlNode& map, const YamlNode& entry, const QString& meant)
    {
        m_findings.add(Severity::Error, entry.line, Message("misspelt-key", cited(entry.key), meant),
                       map[meant].site >= 0 ? Remedy(meant) : Remedy::certain(meant, {YamlEdit::rename(entry, meant)}));
    }

    void checkSpelling(const YamlNode& map, const QStringList& known)
    {
        for (const YamlNode& entry : map.children) {
            if (const QString meant = meantAs(entry.key, known); !meant.isEmpty() && meant != entry.key)
                reportMisspelt(map, entry, meant);
        }
    }

    void checkChartKeys()
    {
        const YamlNode& chart = m_root[u"singleuser"];
        checkSpelling(chart, {"profileList", "memory", "nodeSelector", "extraResource"});
        checkSpelling(chart[u"memory"], {"guarantee", "limit"});
        checkSpelling(chart[u"cpu"], {"guarantee", "limit"});
    }

    void checkPlaceholders()
    {
        const YamlNode& placeholder = m_root[u"scheduling"][u"userPlaceholder"];
        const YamlNode chart = chartSettings(m_values);
        const YamlNode& guarantee = chart[u"mem_guarantee"];
        if (placeholderCountOf(m_values) == 0 || !placeholder[u"resources"].children.isEmpty() ||
            restsOnWrapper(m_values, chart, Resource::Memory))
            return;
        const HubAmount user = hubAmount(Resource::Memory, guarantee);
        if (user.fault != HubAmount::Fault::None)
            return;
        const QString bytes = QString::number(user.amount);
        const Remedy remedy =
            m_values.isOwn(guarantee)
                ? Remedy::certain(bytes, {YamlEdit::set(guarantee, bytes)})
                : Remedy::certain("singleuser.memory.guarantee: " + bytes,
                                  {YamlEdit::setAt(m_values.topRoot(), {"singleuser", "memory", "guarantee"}, bytes)});
        if (const auto held = kubernetesQuantity(guarantee.text, 1, Rounding::Up); held && *held != user.amount)
            m_findings.add(Severity::Warning,
                           m_values.isOwn(guarantee) ? guarantee.line : placeholder[u"replicas"].line,
                           Message("placeholder-units", guarantee.text, user.amount, *held), remedy);
    }

    /// Of the profiles, or of one option's choices.
    void checkMenu(const QList<YamlNode>& entries)
    {
        const YamlNode* firstDefault = nullptr;
        for (const YamlNode& entry : entries) {
            checkSettings(entry[u"kubespawner_override"], true);
            checkSpelling(entry, {"kubespawner_override", "profile_options"});
            checkDefaultMark(entry, entries);
            for (const YamlNode& key : entry.children) {
                if (resourceSettings().contains(key.key))
                    m_findings.add(Severity::Error, key.line, Message("misplaced-key", key.key),
                                   entry[u"kubespawner_override"].find(key.key)
                                       ? Remedy({}, {YamlEdit::remove(key)}, Message("fix.remove"))
                                       : Remedy::certain(
                                             {},
                                             {YamlEdit::remove(key),
                                              YamlEdit::setAt(entry, {"kubespawner_override", key.key}, flowText(key))},
                                             Message("fix.move")));
            }
            if (isMarkedDefault(entry) && firstDefault)
                m_findings.add(Severity::Warning, entry[u"default"].line,
                               Message("several-defaults", nameOf(entry), nameOf(*firstDefault)),
                               Remedy::certain("false", {markingDefault(entry, "false")}));
            else if (isMarkedDefault(entry))
                firstDefault = &entry;
        }
    }

    void checkDefaultMark(const YamlNode& entry, const QList<YamlNode>& menu)
    {
        if (const YamlNode& mark = entry[u"default"];
            mark.quoted && mark.text.compare(u"false", Qt::CaseInsensitive) == 0)
            m_findings.add(Severity::Error, mark.line, Message("wrong-type.quoted-false"),
                           Remedy::certain("false", {YamlEdit::set(mark, "false")}));
        const YamlNode& overrides = entry[u"kubespawner_override"];
        const YamlNode* misplaced = overrides.find(u"default");
        if (!misplaced)
            return;
        const bool hasRival = std::ranges::any_of(menu, [&](const YamlNode& other) {
            return other.site != entry.site &&
                   (isMarkedDefault(other) || isMarkedDefault(other[u"kubespawner_override"]));
        });
        const bool isNeedless = !isMarkedDefault(overrides) || isMarkedDefault(entry);
        Remedy remedy = Remedy::certain({}, {YamlEdit::remove(*misplaced)}, Message("fix.remove"));
        if (!isNeedless && !hasRival) {
            remedy.label = Message("fix.move");
            remedy.edits.append(markingDefault(entry, "true", overrides.slot - 1));
        }
        remedy.isCertain = isNeedless || !hasRival;
        m_findings.add(Severity::Warning, misplaced->line, Message("default-in-override"), remedy);
    }

    static QString nameOf(const YamlNode& entry)
    {
        return cited(entry.key.isEmpty() ? entry[u"display_name"].text : entry.key);
    }

    void checkProfiles()
    {
        const QList<YamlNode> profiles = profilesOf(m_values);
        checkMenu(profiles);
        QHash<QString, int> slugLines;
        for (const YamlNode& profile : profiles) {
            if (!profile.find(u"display_name"))
                m_findings.add(Severity::Error, profile.line, Message("no-display-name"));
            const QString slug = slugOfProfile(profile);
            const QString other = yamlText((slug.isEmpty() ? QString("profile") : slug) + u'-' +
                                           QString::number(&profile - profiles.data() + 1));
            if (slugLines.contains(slug) && profile.find(u"display_name"))
                m_findings.add(
                    Severity::Error, profile.find(u"slug") ? profile[u"slug"].line : profile.line,
                    Message("duplicate-slug", nameOf(profile), cited(slug), m_values.locate(slugLines[slug]).line),
                    {(profile.find(u"slug") ? QString() : QString("slug: ")) + other,
                     {YamlEdit::setAt(profile, {"slug"}, other)}});
            else
                slugLines.insert(slug, profile.line);
            for (const YamlNode& option : profile[u"profile_options"].children) {
                checkMenu(entriesInMenuOrder(m_values, option[u"choices"]));
                const YamlNode& unlisted = option[u"unlisted_choice"][u"kubespawner_override"];
                if (std::ranges::any_of(resourceSettings(), [&](const QString& key) { return unlisted.find(key); }))
                    m_findings.add(Severity::Info, unlisted.line, Message("not-judged.typed-in"));
            }
        }
    }

    static bool setsSizes(const YamlNode& value)
    {
        return resourceSettings().contains(value.key) || std::ranges::any_of(value.children, setsSizes);
    }

    /// A hub's own Python reads what stands under `custom`, and gives some users other sizes by it.
    void reportOtherSizes()
    {
        for (const YamlNode& entry : m_root[u"custom"].children) {
            if (setsSizes(entry))
                m_findings.add(Severity::Info, entry.line,
                               Message("not-judged.other-sizes", QString("custom." + entry.key)));
        }
        if (const YamlNode groups = inheritedSettings(m_values)[u"group_overrides"]; setsSizes(groups))
            m_findings.add(Severity::Info, groups.line, Message("not-judged.other-sizes", groups.key));
    }

    void reportUnjudged()
    {
        reportOtherSizes();
        for (const auto& [line, doubt] : m_values.doubts())
            m_findings.add(Severity::Info, line, Message("not-judged.file", doubt));
        if (const YamlNode* python = pythonProfileList(m_values))
            m_findings.add(Severity::Info, python->line, Message("not-judged.python-profiles"));
        for (const YamlNode& file : m_root[u"hub"][u"extraFiles"].children) {
            if (file[u"mountPath"].text.contains(u"jupyterhub_config.d") &&
                &file[u"stringData"] != pythonProfileList(m_values))
                m_findings.add(Severity::Info, file.line, Message("not-judged.extra-file", cited(file.key)));
        }
        if (const YamlNode& python = m_root[u"hub"][u"extraConfig"];
            !python.children.isEmpty() || !python.text.isEmpty())
            m_findings.add(Severity::Info, python.line, Message("not-judged.extra-config"));
        if (m_values.lacksDefaults())
            m_findings.add(Severity::Info, m_values.wrapper().line, Message("not-judged.wrapper"));
    }

    const HubValues& m_values;
    const YamlNode& m_root;
    AuditFindings& m_findings;
};

} // namespace

void checkConfig(const HubValues& values, AuditFindings& findings)
{
    ConfigChecks(values, findings).run();
}

} // namespace nodefit
