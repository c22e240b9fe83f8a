#pragma once

#include "core/formats/yamlreader.h"

#include <QByteArray>

namespace nodefit {

/// The bytes that one key or value takes up.
struct YamlExtent : YamlMark {
    /// Its key or its dash, or else `start`.
    int lead = 0;
    /// Its anchor or its tag, or else `content`. An empty value starts after its colon or its dash.
    int start = 0;
    int content = 0;
    int end = 0;
    int depth = 0;
    /// Whether it stands between brackets.
    bool isInFlow = false;
    /// The marks of its items, or of its entries' values. A key's mark comes just before its value's.
    QList<int> values;

    bool isBlock() const
    {
        return !isFlow && !isAlias && (kind == YamlNode::Kind::List || kind == YamlNode::Kind::Map);
    }
};

/// A YAML text with the extent of each of its marks. yaml-cpp tells only where each starts.
class YamlLayout {
public:
    /// Throws InputError.
    explicit YamlLayout(const QString& text);

    const QString& text() const { return m_text; }
    const QList<YamlNode>& documents() const { return m_documents; }
    /// As UTF-8 in which every line, the last too, ends in a line feed.
    const QByteArray& bytes() const { return m_bytes; }
    bool has(int mark) const { return mark >= 0 && mark < m_extents.size(); }
    const YamlExtent& operator[](int mark) const { return m_extents[mark]; }

    /// Zero outside the text.
    char at(int offset) const { return offset >= 0 && offset < m_bytes.size() ? m_bytes[offset] : '\0'; }
    QByteArray slice(int from, int to) const { return m_bytes.mid(from, std::max(0, to - from)); }
    int lineStart(int offset) const;
    /// The start of the next line.
    int lineAfter(int offset) const;
    int lineOf(int offset) const { return int(m_bytes.left(offset).count('\n')) + 1; }
    bool startsLine(int offset) const { return slice(lineStart(offset), offset).trimmed().isEmpty(); }
    int skipSpaces(int offset) const;
    /// Also past line ends and comments.
    int skipBlank(int offset) const;

    /// The value as it is written, less its indentation. One that has anchors or aliases is spelt out instead.
    QString textOf(const YamlNode& value) const;

    /// Of a key that a map has twice, the later one counts, as for Helm.
    const QStringList& repeatedKeys() const { return m_repeatedKeys; }

private:
    QStringList m_repeatedKeys;
    /// `from` is the end of what comes before it in its parent.
    void measure(int mark, int from, bool isKey);
    void measureChildren(int mark);
    int skipProperties(int offset) const;
    int skipWord(int offset) const;
    int endOfScalar(const YamlExtent& scalar) const;
    int endOfNull(int offset) const;

    QList<YamlNode> m_documents;
    QString m_text;
    QByteArray m_bytes;
    QList<YamlExtent> m_extents;
    QList<QList<int>> m_children;
};

} // namespace nodefit
