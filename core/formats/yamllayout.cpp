#include "core/formats/yamllayout.h"

#include "core/formats/yamltree.h"

#include <QRegularExpression>

namespace nodefit {
namespace {

bool isWhite(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\n';
}

bool endsWord(char byte)
{
    return byte == '\0' || isWhite(byte) || byte == ',' || byte == ']' || byte == '}';
}

} // namespace

YamlLayout::YamlLayout(const QString& text)
    : m_text(text), m_bytes(text.toUtf8().replace("\r\n", "\n").replace('\r', '\n'))
{
    if (!m_bytes.endsWith('\n'))
        m_bytes += '\n';
    QList<YamlMark> marks;
    m_documents = readYaml(text, 1, MergeRule::Yaml, &marks,
                           [this](const QString& key, const InputError&) { m_repeatedKeys.append(key); });
    m_children.resize(marks.size());
    for (const YamlMark& mark : std::as_const(marks)) {
        if (mark.parent >= 0)
            m_children[mark.parent].append(int(m_extents.size()));
        m_extents.append({mark});
    }
    for (int mark = 0; mark < marks.size(); ++mark) {
        if (marks[mark].parent < 0)
            measure(mark, marks[mark].offset, false);
    }
}

int YamlLayout::lineStart(int offset) const
{
    return offset <= 0 ? 0 : int(m_bytes.lastIndexOf('\n', std::min<qsizetype>(offset, m_bytes.size()) - 1)) + 1;
}

int YamlLayout::lineAfter(int offset) const
{
    const qsizetype end = m_bytes.indexOf('\n', offset);
    return int(end < 0 ? m_bytes.size() : end + 1);
}

int YamlLayout::skipSpaces(int offset) const
{
    while (at(offset) == ' ' || at(offset) == '\t')
        ++offset;
    return offset;
}

int YamlLayout::skipBlank(int offset) const
{
    while (isWhite(at(offset)) || at(offset) == '#')
        offset = at(offset) == '#' ? lineAfter(offset) : offset + 1;
    return offset;
}

QString YamlLayout::textOf(const YamlNode& value) const
{
    static const QRegularExpression anchor(R"((^|[\s[{,])[&*]\S)");
    const YamlExtent& extent = m_extents[value.site];
    // A block's last line may have a comment of its own.
    const int end = extent.isBlock() ? lineAfter(extent.end) - 1 : extent.end;
    QString text = QString::fromUtf8(slice(extent.content, end));
    if (value.isNull() || text.contains(anchor) || (!extent.isBlock() && text.contains(u'\n')))
        return flowText(value);
    return text.replace(QRegularExpression(QString("\n {0,%1}").arg(extent.content - lineStart(extent.content))), "\n");
}

void YamlLayout::measure(int mark, int from, bool isKey)
{
    YamlExtent& extent = m_extents[mark];
    extent.lead = extent.start = std::clamp(extent.offset, 0, int(m_bytes.size()));
    if (extent.parent >= 0) {
        const YamlExtent& parent = m_extents[extent.parent];
        extent.depth = parent.depth + 1;
        extent.isInFlow = parent.isInFlow || parent.isFlow;
        const int sign = skipBlank(from);
        if (parent.kind == YamlNode::Kind::Map && !isKey) {
            extent.lead = m_extents[mark - 1].start;
            from = at(sign) == ':' ? sign + 1 : from;
        } else if (parent.kind == YamlNode::Kind::List && !parent.isFlow) {
            extent.lead = sign;
            from = sign + 1;
        }
    }
    extent.content = skipProperties(extent.start);
    if (extent.isAlias) {
        extent.end = skipWord(extent.content);
    } else if (extent.kind == YamlNode::Kind::Scalar) {
        extent.end = endOfScalar(extent);
    } else if (extent.kind != YamlNode::Kind::Null) {
        measureChildren(mark);
    } else if (extent.end = endOfNull(extent.content); extent.end == extent.content) {
        // Nothing is written, and yaml-cpp points at whatever comes next.
        extent.start = from;
        const bool hasAnchor = at(skipSpaces(from)) == '&';
        extent.content = extent.end = hasAnchor ? skipWord(skipSpaces(from)) : from;
    }
}

void YamlLayout::measureChildren(int mark)
{
    YamlExtent& extent = m_extents[mark];
    const bool isMap = extent.kind == YamlNode::Kind::Map;
    const bool hasBrackets = extent.isFlow && at(extent.content) == (isMap ? '{' : '[');
    extent.end = extent.content + (hasBrackets ? 1 : 0);
    bool isKey = isMap;
    for (const int child : std::as_const(m_children[mark])) {
        measure(child, extent.end, isKey);
        extent.end = std::max(extent.end, m_extents[child].end);
        if (!isKey)
            extent.values.append(child);
        isKey = isMap && !isKey;
    }
    if (hasBrackets) {
        const int next = skipBlank(extent.end);
        extent.end = (at(next) == ',' ? skipBlank(next + 1) : next) + 1;
    } else if (!extent.values.isEmpty()) {
        extent.content = m_extents[extent.values.first()].lead;
    }
}

int YamlLayout::skipProperties(int offset) const
{
    while (at(offset) == '&' || at(offset) == '!')
        offset = skipBlank(skipWord(offset));
    return offset;
}

int YamlLayout::skipWord(int offset) const
{
    while (!endsWord(at(offset)))
        ++offset;
    return offset;
}

int YamlLayout::endOfScalar(const YamlExtent& scalar) const
{
    int offset = scalar.content;
    const char first = at(offset);
    if (first == '"' || first == '\'') {
        for (++offset; offset < m_bytes.size(); ++offset) {
            const bool isEscape = first == '"' ? at(offset) == '\\' : at(offset) == '\'' && at(offset + 1) == '\'';
            if (isEscape)
                ++offset;
            else if (at(offset) == first)
                break;
        }
        return offset + 1;
    }
    if (first == '|' || first == '>')
        offset = scalar.inkBytes > 0 ? lineAfter(offset) : skipWord(offset);
    // Without quotes there are no escapes, so only white space differs between the text and the value.
    for (int left = scalar.inkBytes; left > 0 && offset < m_bytes.size(); ++offset)
        left -= isWhite(at(offset)) ? 0 : 1;
    return offset;
}

int YamlLayout::endOfNull(int offset) const
{
    const int end = skipWord(offset);
    const QByteArray word = slice(offset, end);
    const bool isSpelt = word == "~" || word == "null" || word == "Null" || word == "NULL";
    const char next = at(skipSpaces(end));
    return isSpelt && (endsWord(next) || next == '#') ? end : offset;
}

} // namespace nodefit
