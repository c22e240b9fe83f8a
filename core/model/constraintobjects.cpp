#include "core/model/constraintobjects.h"
#include "core/formats/yamltree.h"
#include "core/model/labelsyntax.h"

#include "core/base/wording.h"
namespace nodefit {

namespace {

/// A value that is missing is blamed on the object's line.
auto partOf(const YamlNode& object, QStringView key, const auto& parse)
{
    return parseScalar(object.find(key) ? object[key] : scalarNode({}, {}, object.line), parse);
}

QStringList labelValuesIn(const YamlNode& values)
{
    QStringList texts;
    for (const YamlNode& value : itemsOf(values))
        texts.append(parseScalar(value, parseLabelValue));
    return texts;
}

} // namespace

void requireKeys(const YamlNode& object, const QStringList& known)
{
    if (object.kind != YamlNode::Kind::Map)
        throw InputError(Tr::tr("expected a map with %1").arg(allOf(known.mid(0, 3))), object.line);
    for (const YamlNode& entry : object.children) {
        if (!known.contains(entry.key))
            throw InputError(Tr::tr("unknown key %1; the nearest known one is %2")
                                 .arg(cited(entry.key), cited(nearestWord(entry.key, known))),
                             entry.line);
    }
}

Taint taintIn(const YamlNode& object)
{
    requireKeys(object, {"key", "value", "effect", "timeAdded"});
    return {partOf(object, u"key", parseLabelKey), partOf(object, u"value", parseLabelValue),
            partOf(object, u"effect", parseEffect)};
}

Toleration tolerationIn(const YamlNode& object)
{
    requireKeys(object, {"key", "operator", "value", "effect", "tolerationSeconds"});
    const QString& op = object[u"operator"].text;
    const QStringList operators{"Equal", "Exists"};
    if (!op.isEmpty() && !operators.contains(op))
        throw InputError(
            Tr::tr("%1 is not a toleration's operator; write %2").arg(cited(op), nearestWord(op, operators)),
            object[u"operator"].line);
    if (op == u"Exists" && !object[u"value"].text.isEmpty())
        throw InputError(Tr::tr("a toleration with Exists takes no value; write Equal"), object[u"operator"].line);
    Toleration toleration;
    if (op != u"Exists" || !object[u"key"].text.isEmpty())
        toleration.key = partOf(object, u"key", parseLabelKey);
    if (op != u"Exists")
        toleration.value = partOf(object, u"value", parseLabelValue);
    if (!object[u"effect"].text.isEmpty())
        toleration.effect = partOf(object, u"effect", parseEffect);
    return toleration;
}

SelectorTerm selectorIn(const YamlNode& map)
{
    SelectorTerm term;
    for (const YamlNode& entry : map.children) {
        if (!entry.isNull())
            term.append(onLine(entry.line,
                               [&] { return checked({entry.key, Requirement::Operator::In, labelValuesIn(entry)}); }));
    }
    return term;
}

SelectorTerm termIn(const YamlNode& object)
{
    requireKeys(object, {"matchExpressions", "matchFields"});
    SelectorTerm term;
    for (const YamlNode& list : object.children) {
        for (const YamlNode& item : list.children) {
            requireKeys(item, {"key", "operator", "values"});
            const QString key = list.key == u"matchFields" ? hostnameLabel : item[u"key"].text;
            term.append(onLine(item.line, [&] {
                return checked({key, partOf(item, u"operator", parseOperator), labelValuesIn(item[u"values"])});
            }));
        }
    }
    return term;
}

QList<SelectorTerm> termsIn(const YamlNode& list)
{
    QList<SelectorTerm> terms;
    for (const YamlNode& object : list.children)
        terms.append(termIn(object));
    if (terms.removeAll(SelectorTerm()) > 0 && terms.isEmpty())
        return {{{hostnameLabel, Requirement::Operator::DoesNotExist}}};
    return terms;
}

Labels labelsIn(const YamlNode& map)
{
    Labels labels;
    for (const YamlNode& entry : map.children)
        parseScalar(entry,
                    [&](const QString& value) { labels.insert(parseLabelKey(entry.key), parseLabelValue(value)); });
    return labels;
}

} // namespace nodefit
