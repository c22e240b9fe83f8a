#include "core/model/podrulesyntax.h"

#include "core/base/wording.h"
#include "core/formats/yamltree.h"
#include "core/model/constraintobjects.h"
#include "core/model/labelsyntax.h"

#include <QRegularExpression>

namespace nodefit {
namespace {

constexpr qint64 heaviestWeight = 100;
constexpr qint64 mostPodsInRule = 1'000'000;

const QMap<QString, QString>& topologyShorthands()
{
    static const QMap<QString, QString> keys{{"zone", zoneLabel}, {"host", hostnameLabel}, {"region", regionLabel}};
    return keys;
}

qint64 parseWhole(const QString& name, const QString& text, qint64 most = mostPodsInRule)
{
    const qint64 number = text.toLongLong();
    if (number < 1 || number > most)
        throw InputError(
            Tr::tr("%1 must be a whole number from 1 to %2, not %3").arg(name, QString::number(most), cited(text)));
    return number;
}

/// Gives true for the first of two words, and false for the second.
bool parseEither(const QString& name, const QString& text, const QStringList& words)
{
    if (!words.contains(text))
        throw InputError(Tr::tr("%1 must be %2, not %3").arg(name, oneOf(words), cited(text)));
    return text == words.first();
}

SelectorTerm checkedForPods(SelectorTerm term)
{
    for (const Requirement& each : std::as_const(term)) {
        if (each.op == Requirement::Operator::Gt || each.op == Requirement::Operator::Lt)
            throw InputError(Tr::tr("a selector of pods or namespaces cannot compare %1 with a number").arg(each.key));
    }
    return term;
}

SelectorTerm parseLabelSelector(const QString& text)
{
    return text == u"all" || text.trimmed().isEmpty() ? SelectorTerm() : checkedForPods(parseSelector(text));
}

QStringList parseEach(const QString& text, QString (*parse)(const QString&))
{
    QStringList items = text.split(u',', Qt::SkipEmptyParts);
    std::ranges::transform(items, items.begin(), parse);
    return items;
}

/// Gives the options that are spelt alike in a cell and in Kubernetes' object.
QStringList sharedOptions(PodRule::Kind kind)
{
    return kind == PodRule::Kind::Spread
               ? QStringList{"topologyKey",        "maxSkew",         "minDomains", "matchLabelKeys",
                             "nodeAffinityPolicy", "nodeTaintsPolicy"}
               : QStringList{"topologyKey", "namespaces", "matchLabelKeys", "mismatchLabelKeys"};
}

void setSharedOption(PodRule& rule, const QString& name, const QString& value)
{
    if (name == u"topologyKey")
        rule.topologyKey = parseLabelKey(value);
    else if (name == u"maxSkew")
        rule.maxSkew = parseWhole(name, value);
    else if (name == u"minDomains")
        rule.minDomains = parseWhole(name, value);
    else if (name == u"matchLabelKeys")
        rule.matchLabelKeys = parseEach(value, parseLabelKey);
    else if (name == u"mismatchLabelKeys")
        rule.mismatchLabelKeys = parseEach(value, parseLabelKey);
    else if (name == u"namespaces")
        rule.namespaces = parseEach(value, parseLabelValue);
    else
        (name == u"nodeTaintsPolicy" ? rule.honoursTaints : rule.honoursNodeAffinity) =
            parseEither(name, value, {"Honor", "Ignore"});
}

void setTypedOption(PodRule& rule, const QString& name, const QString& value)
{
    QStringList known = sharedOptions(rule.kind) << "pods" << "soft";
    if (rule.kind != PodRule::Kind::Spread)
        known << "weight" << "namespaceSelector";
    if (!known.contains(name))
        throw InputError(Tr::tr("%1 is no option of this rule; the nearest is %2")
                             .arg(cited(name), cited(nearestWord(name, known))));
    if ((name == u"soft") != value.isNull())
        throw InputError(value.isNull() ? Tr::tr("%1 needs a value after =").arg(name) : Tr::tr("soft takes no value"));
    if (name == u"soft") {
        rule.weight = rule.weight.value_or(heaviestWeight);
    } else if (name == u"weight") {
        rule.weight = parseWhole(name, value, heaviestWeight);
    } else if (name == u"namespaceSelector") {
        rule.namespaceSelector = parseLabelSelector(value);
    } else if (name == u"pods") {
        rule.pods = value == u"none" ? PodRule::Pods::None : PodRule::Pods::Selected;
        rule.selector = value == u"none" ? SelectorTerm() : parseLabelSelector(value);
    } else {
        setSharedOption(rule, name, value);
    }
}

PodRule checkedRule(PodRule rule)
{
    if (rule.topologyKey.isEmpty())
        throw InputError(Tr::tr("the rule needs a topologyKey"));
    if (rule.minDomains > 1 && !rule.isHard())
        throw InputError(Tr::tr("Kubernetes takes minDomains only on a spread that is not soft"));
    return rule;
}

qint64 weightIn(const YamlNode& object)
{
    return onLine(object.find(u"weight") ? object[u"weight"].line : object.line,
                  [&] { return parseWhole("weight", object[u"weight"].text, heaviestWeight); });
}

} // namespace

PodRule parsePodRule(PodRule::Kind kind, const QString& text)
{
    static const QRegularExpression word(
        R"(\G\s*([^\s=()]+)(?:\s*=\s*(?:\(((?:[^()]|\([^()]*\))*+)\)|([^\s()]+)))?\s*)");
    if (text.count(u'(') != text.count(u')'))
        throw InputError(Tr::tr("the brackets in %1 do not pair up").arg(cited(text)));
    PodRule rule{kind};
    qsizetype end = 0;
    for (const QRegularExpressionMatch& match : word.globalMatch(text)) {
        const QString name = match.captured(1);
        const QString value = match.hasCaptured(2) ? match.captured(2) : match.captured(3);
        if (std::exchange(end, match.capturedEnd()) == 0 && value.isNull() && name != u"soft")
            rule.topologyKey = topologyShorthands().value(name.toLower(), parseLabelKey(name));
        else
            setTypedOption(rule, name, value);
    }
    if (end < text.size() || rule.topologyKey.isEmpty())
        throw InputError(Tr::tr("%1 is not a rule; write zone, host or a label's key, and then any options such as "
                                "pods=(app=web) or soft")
                             .arg(cited(text)));
    return checkedRule(rule);
}

QString formatPodRule(const PodRule& rule)
{
    const QString& key = rule.topologyKey;
    const bool isAmbiguous = topologyShorthands().contains(key.toLower()) || key == u"soft";
    QStringList words{isAmbiguous ? "topologyKey=" + key : topologyShorthands().key(key, key)};
    const auto add = [&](bool applies, const QString& name, const QString& value) {
        if (applies)
            words.append(name + u'=' + value);
    };
    const auto selector = [](const SelectorTerm& term) {
        return term.isEmpty() ? QString("all") : u'(' + formatSelector(term) + u')';
    };
    const auto list = [&](const QString& name, const QStringList& items) {
        add(!items.isEmpty(), name, u'(' + items.join(", ") + u')');
    };
    if (rule.weight == heaviestWeight)
        words.append("soft");
    add(rule.weight.value_or(heaviestWeight) != heaviestWeight, "weight", QString::number(rule.weight.value_or(0)));
    add(rule.maxSkew != 1, "maxSkew", QString::number(rule.maxSkew));
    add(rule.minDomains != 1, "minDomains", QString::number(rule.minDomains));
    add(rule.pods != PodRule::Pods::Own, "pods",
        rule.pods == PodRule::Pods::None ? QString("none") : selector(rule.selector));
    list("matchLabelKeys", rule.matchLabelKeys);
    list("mismatchLabelKeys", rule.mismatchLabelKeys);
    list("namespaces", rule.namespaces);
    add(rule.namespaceSelector.has_value(), "namespaceSelector",
        selector(rule.namespaceSelector.value_or(SelectorTerm())));
    add(!rule.honoursNodeAffinity, "nodeAffinityPolicy", "Ignore");
    add(rule.honoursTaints, "nodeTaintsPolicy", "Honor");
    return words.join(u' ');
}

PodRule podRuleIn(PodRule::Kind kind, const YamlNode& object)
{
    const bool isSpread = kind == PodRule::Kind::Spread;
    if (!isSpread && (object.find(u"podAffinityTerm") || object.find(u"weight"))) {
        requireKeys(object, {"weight", "podAffinityTerm"});
        PodRule rule = onLine(object.line, [&] { return podRuleIn(kind, object[u"podAffinityTerm"]); });
        rule.weight = weightIn(object);
        return rule;
    }
    requireKeys(object, sharedOptions(kind)
                            << "labelSelector"
                            << (isSpread ? QString("whenUnsatisfiable") : QString("namespaceSelector")));
    PodRule rule{.kind = kind, .pods = PodRule::Pods::None};
    for (const YamlNode& entry : object.children) {
        if (entry.isNull())
            continue;
        QStringList values;
        std::ranges::transform(itemsOf(entry), std::back_inserter(values), &YamlNode::text);
        onLine(entry.line, [&] {
            if (entry.key == u"labelSelector")
                std::tie(rule.pods, rule.selector) = std::pair(PodRule::Pods::Selected, labelSelectorIn(entry));
            else if (entry.key == u"namespaceSelector")
                rule.namespaceSelector = labelSelectorIn(entry);
            else if (entry.key != u"whenUnsatisfiable")
                setSharedOption(rule, entry.key, values.join(u','));
            else if (!parseEither(entry.key, entry.text, {"DoNotSchedule", "ScheduleAnyway"}))
                rule.weight = heaviestWeight;
        });
    }
    return onLine(object.line, [&] { return checkedRule(rule); });
}

SelectorTerm labelSelectorIn(const YamlNode& selector)
{
    requireKeys(selector, {"matchLabels", "matchExpressions"});
    const YamlNode& labels = selector[u"matchLabels"];
    const YamlNode& expressions = selector[u"matchExpressions"];
    if (!labels.isNull() && labels.kind != YamlNode::Kind::Map)
        throw InputError(Tr::tr("matchLabels must be a map such as {app: web}"), labels.line);
    if (!expressions.isNull() && expressions.kind != YamlNode::Kind::List)
        throw InputError(Tr::tr("matchExpressions must be a list"), expressions.line);
    SelectorTerm term;
    for (const Labels wanted = labelsIn(labels); const auto& [key, value] : wanted.asKeyValueRange())
        term.append({key, Requirement::Operator::In, {value}});
    return onLine(selector.line,
                  [&] { return term + checkedForPods(termIn(mapWith("matchExpressions", expressions))); });
}

PodsOrPercent parsePodsOrPercent(const QString& text)
{
    static const QRegularExpression form(R"(^\s*(\d{1,7})\s*(%?)\s*$)");
    const QRegularExpressionMatch parts = form.match(text);
    if (!parts.hasMatch())
        throw InputError(Tr::tr("%1 is neither a number of pods nor a whole percentage such as 25%").arg(cited(text)));
    return {parts.captured(1).toLongLong(), !parts.captured(2).isEmpty()};
}

QString formatPodsOrPercent(const PodsOrPercent& amount)
{
    return QString::number(amount.value) + (amount.isPercent ? QString("%") : QString());
}

NodePreference parsePreference(const QString& text)
{
    if (!text.contains(u':'))
        throw InputError(Tr::tr("%1 has no weight; write one such as 50: disk=ssd").arg(cited(text)));
    return {parseWhole("weight", text.section(u':', 0, 0), heaviestWeight), parseSelector(text.section(u':', 1))};
}

QString formatPreference(const NodePreference& preference)
{
    return QString::number(preference.weight) + ": " + formatSelector(preference.term);
}

NodePreference preferenceIn(const YamlNode& object)
{
    requireKeys(object, {"weight", "preference"});
    return {weightIn(object),
            onLine(object.line, [&] { return termsIn(mapNode({}, {object[u"preference"]})).first(); })};
}

VolumeZones parseVolumeZones(const QString& text)
{
    VolumeZones volumes{parseEach(text.section(u'=', 0, 0).replace(u'|', u','), parseLabelValue)};
    if (volumes.zones.isEmpty() || volumes.zones.contains(QString()))
        throw InputError(Tr::tr("%1 names no zone; write one such as us-east-1a=2").arg(cited(text)));
    if (text.contains(u'='))
        volumes.pods = parseWhole(Tr::tr("the number of pods"), text.section(u'=', 1));
    return volumes;
}

QString formatVolumeZones(const VolumeZones& volumes)
{
    return volumes.zones.join(u'|') + (volumes.pods ? u'=' + QString::number(*volumes.pods) : QString());
}

} // namespace nodefit
