#include "core/planfile/placementcodecs.h"
#include "core/model/constraintobjects.h"
#include "core/model/labelsyntax.h"
#include "core/model/nomadsyntax.h"
#include "core/model/podrulesyntax.h"
#include <QRegularExpression>

#include "core/base/wording.h"
namespace nodefit {

namespace {

using FlowEntries = QList<std::pair<QString, QString>>;

/// For a value that is spelt the same in a cell and in a file.
template <class Value>
Codec<Value> syntaxCodec(Value (*parse)(const QString&), const auto& format, Value (*read)(const YamlNode&) = nullptr)
{
    return {.kind = ValueKind::Text,
            .parse = [parse](const QString& text, Notation) { return parse(text); },
            .format = [format = std::function(format)](const Value& value, Notation) { return format(value); },
            .read = read};
}

QString asItIs(const QString& text)
{
    return text;
}

const QList<YamlNode>& entriesOfMap(const YamlNode& map, const QString& example)
{
    if (map.kind != YamlNode::Kind::Map)
        throw InputError(Tr::tr("expected a map such as %1, not a list").arg(example), map.line);
    return map.children;
}

/// A cell's "a=b, c=d" as the map that a file would have.
YamlNode mapOfCell(const QString& text, const QRegularExpression& separator, const QString& example)
{
    static const QRegularExpression pair(R"(^\s*([^=:]*?)\s*[=:]\s*(.*?)\s*$)");
    YamlNode map = mapNode({}, {});
    for (const QString& item : text.split(separator, Qt::SkipEmptyParts)) {
        const QRegularExpressionMatch parts = pair.match(item);
        if (!parts.hasMatch())
            throw InputError(Tr::tr("%1 has no value; write one such as %2").arg(cited(item), example));
        if (map.find(parts.captured(1)))
            throw InputError(Tr::tr("%1 is given twice").arg(cited(parts.captured(1))));
        map.children.append(scalarNode(parts.captured(1), parts.captured(2)));
    }
    return map;
}

QString cellOfMap(const FlowEntries& entries, const QString& separator)
{
    QStringList items;
    for (const auto& [key, value] : entries)
        items.append(key + u'=' + value);
    return items.join(separator);
}

FlowEntries entriesOfLabels(const Labels& labels, QString (*quote)(const QString&))
{
    FlowEntries entries;
    for (const auto& [key, value] : labels.asKeyValueRange())
        entries.append({key, quote(value)});
    return entries;
}

Labels labelsOfMap(const YamlNode& map)
{
    entriesOfMap(map, "{pool: general}");
    return labelsIn(map);
}

Labels nomadMetaIn(const YamlNode& map)
{
    static const Codec<QString> key = patternCodec(R"([\w.-]+)", Tr::tr("a key of letters, digits and . - _"));
    Labels meta;
    for (const YamlNode& entry : entriesOfMap(map, "{rack: r1}"))
        parseScalar(entry, [&](const QString& value) { meta.insert(key.parse(entry.key, {}), value); });
    return meta;
}

QString selectorYaml(const SelectorTerm& term)
{
    FlowEntries entries;
    for (const auto& [key, op, values] : term) {
        if (op != Requirement::Operator::In || std::ranges::count(term, key, &Requirement::key) > 1)
            return yamlText(formatSelector(term));
        QStringList quoted;
        std::ranges::transform(values, std::back_inserter(quoted), yamlText);
        entries.append({key, quoted.size() == 1 ? quoted.first() : yamlFlowList(quoted)});
    }
    return yamlFlowMap(entries);
}

SelectorTerm selectorOfMap(const YamlNode& map)
{
    for (const YamlNode& entry : entriesOfMap(map, "{pool: general}")) {
        if (entry.isNull())
            throw InputError(Tr::tr("%1 has no value; for an empty one, write \"\"").arg(cited(entry.key)), entry.line);
    }
    return selectorIn(map);
}

SelectorTerm affinityTermIn(const YamlNode& map)
{
    SelectorTerm term = map.find(u"matchExpressions") || map.find(u"matchFields") ? termIn(map) : selectorOfMap(map);
    if (term.isEmpty())
        throw InputError(Tr::tr("a term with no condition matches no node"), map.line);
    return term;
}

} // namespace

Codec<Labels> labelsCodec()
{
    Codec<Labels> codec = syntaxCodec(parseLabels, formatLabels, labelsOfMap);
    codec.yaml = [](const Labels& labels) { return yamlFlowMap(entriesOfLabels(labels, yamlText)); };
    return codec;
}

Codec<Labels> nomadMetaCodec()
{
    Codec<Labels> codec = labelsCodec();
    codec.parse = [](const QString& text, Notation) {
        return nomadMetaIn(mapOfCell(text, QRegularExpression(R"(;|,(?=\s*[\w.-]+=))"), "rack=r1"));
    };
    codec.format = [](const Labels& meta, Notation) { return cellOfMap(entriesOfLabels(meta, asItIs), "; "); };
    codec.read = nomadMetaIn;
    return codec;
}

Codec<QList<Taint>> taintsCodec()
{
    return listCodec(syntaxCodec(parseTaint, formatTaint, taintIn));
}

Codec<QList<Toleration>> tolerationsCodec()
{
    return listCodec(syntaxCodec(parseToleration, formatToleration, tolerationIn));
}

Codec<QList<SelectorTerm>> affinityCodec()
{
    return listCodec(syntaxCodec(parseSelector, formatSelector, affinityTermIn), u';');
}

Codec<SelectorTerm> selectorCodec()
{
    Codec<SelectorTerm> codec = syntaxCodec(parseSelector, formatSelector, selectorOfMap);
    codec.yaml = selectorYaml;
    return codec;
}

Codec<QList<PodRule>> podRulesCodec(PodRule::Kind kind)
{
    Codec<QList<PodRule>> codec =
        listCodec(Codec<PodRule>{.kind = ValueKind::Text,
                                 .parse = [kind](const QString& text, Notation) { return parsePodRule(kind, text); },
                                 .format = [](const PodRule& rule, Notation) { return formatPodRule(rule); },
                                 .read = [kind](const YamlNode& object) { return podRuleIn(kind, object); }},
                  u';');
    codec.yaml = [list = codec.yaml](const QList<PodRule>& rules) {
        return rules.size() == 1 ? yamlText(formatPodRule(rules.first())) : list(rules);
    };
    return codec;
}

Codec<QList<NodePreference>> preferencesCodec()
{
    return listCodec(syntaxCodec(parsePreference, formatPreference, preferenceIn), u';');
}

Codec<QList<VolumeZones>> volumeZonesCodec()
{
    return listCodec(syntaxCodec(parseVolumeZones, formatVolumeZones));
}

Codec<PodsOrPercent> podsOrPercentCodec()
{
    Codec<PodsOrPercent> codec = syntaxCodec(parsePodsOrPercent, formatPodsOrPercent);
    codec.kind = ValueKind::Number;
    return codec;
}

Codec<QMap<QString, qint64>> nodesByZoneCodec()
{
    using Counts = QMap<QString, qint64>;
    const auto read = [](const YamlNode& map) {
        Counts counts;
        for (const YamlNode& entry : entriesOfMap(map, "{us-east-1a: 2}"))
            counts.insert(entry.key, parseScalar(entry, [](const QString& text) {
                              return amountCodec(Resource::Pods).parse(text, Notation::file());
                          }));
        return counts;
    };
    const auto entries = [](const Counts& counts) {
        FlowEntries all;
        for (const auto& [zone, count] : counts.asKeyValueRange())
            all.append({zone, QString::number(count)});
        return all;
    };
    return {.kind = ValueKind::Text,
            .parse = [=](const QString& text,
                         Notation) { return read(mapOfCell(text, QRegularExpression(","), "us-east-1a=2")); },
            .format = [=](const Counts& counts, Notation) { return cellOfMap(entries(counts), ", "); },
            .read = read,
            .yaml = [=](const Counts& counts) { return yamlFlowMap(entries(counts)); }};
}

Codec<QString> namespaceCodec()
{
    return patternCodec("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?",
                        Tr::tr("a namespace of lower-case letters, digits and -"));
}

Codec<qint64> priorityCodec()
{
    return {ValueKind::Number, [](const QString& text, Notation) { return parsePriority(text); },
            [](qint64 priority, Notation) { return QString::number(priority); }};
}

Codec<QStringList> labelKeysCodec()
{
    return listCodec(syntaxCodec(parseLabelKey, asItIs));
}

Codec<QStringList> zonesCodec()
{
    return listCodec(patternCodec(R"([A-Za-z0-9]([\w.-]{0,61}[A-Za-z0-9])?)", Tr::tr("a zone such as us-west-2a")));
}

Codec<QStringList> hostPortsCodec()
{
    return listCodec(syntaxCodec(parseHostPort, asItIs));
}

Codec<QList<NomadConstraint>> nomadConstraintsCodec()
{
    return listCodec(syntaxCodec(parseNomadConstraint, formatNomadConstraint), u';');
}

Codec<QString> nodePoolCodec()
{
    return syntaxCodec(parseNodePool, asItIs);
}

Codec<QStringList> datacentersCodec()
{
    return listCodec(syntaxCodec(parseDatacenter, asItIs));
}

Codec<PartialResources> extendedCodec(Rounding rounding)
{
    const auto read = [=](const YamlNode& map) {
        PartialResources amounts;
        for (const YamlNode& entry : entriesOfMap(map, "{nvidia.com/mig-1g.10gb: 1}")) {
            parseScalar(entry, [&](const QString& text) {
                const Resource resource = parseExtendedName(entry.key);
                amounts[resource] = parseAmount(resource, text, Notation::file(), rounding);
            });
        }
        return amounts;
    };
    const auto entries = [=](const PartialResources& amounts) {
        FlowEntries all;
        for (const auto& [resource, amount] : amounts.others()) {
            if (amount)
                all.append({resourceKey(resource), formatAmount(resource, *amount, Notation::file(), rounding)});
        }
        return all;
    };
    return {
        .kind = ValueKind::Text,
        .parse = [=](const QString& text,
                     Notation) { return read(mapOfCell(text, QRegularExpression(","), "nvidia.com/mig-1g.10gb=1")); },
        .format = [=](const PartialResources& amounts, Notation) { return cellOfMap(entries(amounts), ", "); },
        .read = read,
        .yaml = [=](const PartialResources& amounts) { return yamlFlowMap(entries(amounts)); }};
}

} // namespace nodefit
