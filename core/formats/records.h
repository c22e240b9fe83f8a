#pragma once

#include "core/formats/textsource.h"
#include "core/formats/yamlreader.h"

namespace nodefit {

/// How to take a dump apart. Its records are the items of a list at the top, or of a list under one of
/// `listKeys` near the top; a document without such a list is a record itself.
struct RecordRules {
    QStringList listKeys;
    /// Lists and maps under these keys may be passed over unread. A scalar is kept, since it may be a label such as
    /// env.
    QStringList unwantedKeys;
    std::function<void(const YamlNode& record, bool standsAlone)> take;
    /// What stands around a list of records, without them: where a reply says that it is partial.
    std::function<void(const YamlNode& envelope)> check;
    /// Of a key that a map has twice. If this returns, the later value wins; without it the file is refused.
    RepeatedKey onRepeatedKey;
    /// Of a line between two JSON documents, such as a command's warning.
    std::function<void(const QString& line)> onOtherLine;
    /// In JSON, the list under this key has pairs of a time and a number. They are too many to become nodes, so
    /// they go to `takeSample`, before their record is taken with the list empty. What is no number is NaN.
    QString samplesKey;
    std::function<void(double time, double value)> takeSample;
};

// Both hold one record at a time, and throw InputError on bad syntax or a file that is cut short.
void readJsonRecords(TextSource& source, const RecordRules& rules);
void readYamlRecords(TextSource& source, const RecordRules& rules);

/// Whether JSON starts within the first lines. If so, the lines before it, such as a command's warnings, are skipped.
bool skipToJson(TextSource& source);

} // namespace nodefit
