#include "core/formats/yamltree.h"

#include "core/formats/yamlwriter.h"

#include <QHash>
#include <QRegularExpression>

namespace nodefit {

YamlNode scalarNode(const QString& key, const QString& text, int line)
{
    return {.kind = YamlNode::Kind::Scalar, .line = line, .key = key, .text = text};
}

YamlNode mapNode(const QString& key, const QList<YamlNode>& entries, int line)
{
    return {.kind = YamlNode::Kind::Map, .line = line, .key = key, .children = entries};
}

YamlNode mapWith(const QString& key, YamlNode value)
{
    value.key = key;
    return mapNode({}, {value}, value.line);
}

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

QList<YamlNode> itemsOf(const YamlNode& value)
{
    return value.kind == YamlNode::Kind::List || value.isNull() ? value.children : QList{value};
}

bool sameValues(const YamlNode& one, const YamlNode& other, bool strict)
{
    if (one.kind != other.kind || one.text != other.text || one.children.size() != other.children.size())
        return false;
    if (strict && one.quoted != other.quoted && looksTyped(one.text))
        return false;
    for (qsizetype index = 0; index < one.children.size(); ++index) {
        const YamlNode& child = one.children[index];
        const bool isInStep = one.kind == YamlNode::Kind::List || other.children[index].key == child.key;
        const YamlNode* counterpart = isInStep ? &other.children[index] : other.find(child.key);
        if (!counterpart || !sameValues(child, *counterpart, strict))
            return false;
    }
    return true;
}

QString helmOrderOf(const QString& key)
{
    static const QRegularExpression run(R"(\d+|\D+)");
    QString order;
    for (const QRegularExpressionMatch& match : run.globalMatch(key))
        order += match.captured().rightJustified(match.capturedView().front().isDigit() ? 20 : 0, u'0');
    return order;
}

bool looksTyped(const QString& text)
{
    static const QRegularExpression typed(
        R"(^(|~|null|y|n|yes|no|on|off|true|false|[-+]?(\.inf|\.nan|0[xob][\da-f_]+|(\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(e[-+]?\d+)?))\z)",
        QRegularExpression::CaseInsensitiveOption);
    return text.contains(typed);
}

QString flowText(const YamlNode& value)
{
    static const QRegularExpression bare(R"(^[-+]?[\w.][\w./%+-]*\z)");
    if (value.isNull())
        return "null";
    if (value.kind == YamlNode::Kind::Scalar)
        return !value.quoted && value.text.contains(bare) ? value.text : yamlText(value.text);
    QStringList items;
    for (const YamlNode& child : value.children)
        items.append((value.kind == YamlNode::Kind::Map ? yamlText(child.key) + ": " : QString()) + flowText(child));
    return value.kind == YamlNode::Kind::Map ? u'{' + items.join(", ") + u'}' : yamlFlowList(items);
}

} // namespace nodefit
