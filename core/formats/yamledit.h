#pragma once

#include "core/formats/yamlreader.h"

#include <QStringList>

namespace nodefit {

/// One change to a YAML text, addressed by the marks of the values that were read from it.
struct YamlEdit {
    enum class Kind { Set, SetText, Rename, Remove, Insert };
    static constexpr int atStart = -1;
    static constexpr int atEnd = std::numeric_limits<int>::max();

    Kind kind = Kind::Set;
    int mark = -1;
    /// For messages, and to tell the file among several whose lines are numbered on.
    int line = 0;
    /// YAML without indentation, but for SetText and Rename, where it is plain text.
    QString text;
    /// Of an entry that is inserted into a map.
    QString key;
    /// The slot that an insertion follows.
    int after = atEnd;
    /// A comment behind the value that only repeats it, and what that becomes.
    std::pair<QString, QString> comment;
    /// The slot through which a value's anchor was reached.
    int through = -1;
    /// The slot of a removed entry whose comments go where this edit is made. That may be the removal itself.
    int commentsOf = -1;

    /// Through an alias, these two change the anchor, and so every use of it. The second keeps the value's quotes.
    static YamlEdit set(const YamlNode& value, const QString& yaml)
    {
        return {.kind = Kind::Set, .mark = value.site, .line = value.line, .text = yaml, .through = value.slot};
    }
    static YamlEdit setText(const YamlNode& value, const QString& text)
    {
        return {.kind = Kind::SetText, .mark = value.site, .line = value.line, .text = text, .through = value.slot};
    }
    /// Takes an alias's place, and leaves its anchor alone.
    static YamlEdit replace(const YamlNode& value, const QString& yaml)
    {
        return {Kind::Set, value.slot, value.line, yaml};
    }
    static YamlEdit rename(const YamlNode& entry, const QString& key)
    {
        return {Kind::Rename, entry.slot, entry.line, key};
    }
    static YamlEdit remove(const YamlNode& child) { return {Kind::Remove, child.slot, child.line}; }
    /// `key` is empty for a list.
    static YamlEdit insert(const YamlNode& parent, const QString& key, const QString& yaml, int after = atEnd)
    {
        return {Kind::Insert, parent.site, parent.line, yaml, key, after};
    }
    /// Sets the value under these keys, and makes the maps on the way that are missing.
    static YamlEdit setAt(const YamlNode& map, const QStringList& keys, const QString& yaml);

    bool operator==(const YamlEdit&) const = default;
};

/// "key: value", or the key above a block.
QString entryText(const QString& key, const QString& yaml);

/// Whether it is a list or a map without brackets, which needs lines of its own.
bool isBlockText(const QString& yaml);

/// With all its lines but the first moved right.
QString indented(QString text, int columns);

/// Maps with a line for each key; all else as flowText() has it.
QString blockText(const YamlNode& value);

} // namespace nodefit
