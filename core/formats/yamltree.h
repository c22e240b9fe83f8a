#pragma once

#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/formats/yamlreader.h"

namespace nodefit {

YamlNode scalarNode(const QString& key, const QString& text, int line = 0);
YamlNode mapNode(const QString& key, const QList<YamlNode>& entries, int line = 0);
/// A map with this one entry.
YamlNode mapWith(const QString& key, YamlNode value);
/// Maps merge key by key, and all else replaces: so Helm stacks values, and KubeSpawner overrides.
/// A null stays as a value, which reads as unset and also hides a default.
void mergeInto(YamlNode& base, const YamlNode& over);

/// The items of a list; a lone value as one item; none of a null.
QList<YamlNode> itemsOf(const YamlNode& value);

/// Runs `parse` on the text of a value that must be a scalar. What it throws gets the value's line.
auto parseScalar(const YamlNode& value, const auto& parse)
{
    if (value.kind == YamlNode::Kind::List || value.kind == YamlNode::Kind::Map)
        throw InputError(Tr::tr("expected one value, not a list or a map; quote it if it is text"), value.line);
    return onLine(value.line, [&] { return parse(value.text); });
}

/// Whether both hold the same, in whatever order their maps have it. With `strict`, "1" is not 1.
bool sameValues(const YamlNode& one, const YamlNode& other, bool strict = true);

/// Whether YAML 1.1, which Helm reads, takes this as a number, a flag or null when it has no quotes.
bool looksTyped(const QString& text);

/// Helm sorts a map's keys as this does, with each run of digits as a number.
QString helmOrderOf(const QString& key);

/// The value on one line, with its aliases spelt out.
QString flowText(const YamlNode& value);

} // namespace nodefit
