#pragma once

#include "core/model/plan.h"
#include "core/units/notation.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/formats/yamltree.h"
#include "core/formats/yamlwriter.h"
#include <functional>

namespace nodefit {

/// The kind of a field's value, which decides how a file quotes it and which editor the window offers.
enum class ValueKind { Number, Text, Word, Flag, List };

/// Turns one type of value into text and back. `parse` throws InputError.
template <class Value>
struct Codec {
    ValueKind kind;
    std::function<Value(const QString&, Notation)> parse;
    std::function<QString(const Value&, Notation)> format;
    /// What a Word may be, as a cell shows it.
    QStringList words;
    /// Set if a file may give it as a list or a map. Throws InputError with the line.
    std::function<Value(const YamlNode&)> read;
    /// Set if a file has it as a list or a map.
    std::function<QString(const Value&)> yaml;
};

/// Reads and writes any enumeration, by the positions of its words. Files have them in lower case.
struct Words {
    QStringList words;

    /// Throws InputError.
    qsizetype positionOf(const QString& text) const;
    QString at(qsizetype position, Notation notation) const;
};

/// `words` are in the order of the enumeration.
template <class Enum>
Codec<Enum> wordCodec(const QStringList& words)
{
    const Words known{words};
    return {ValueKind::Word, [known](const QString& text, Notation) { return Enum(known.positionOf(text)); },
            [known](Enum value, Notation notation) { return known.at(qsizetype(value), notation); }, words};
}

Codec<qint64> amountCodec(Resource resource, Rounding rounding = Rounding::Down);
Codec<Bytes> bytesCodec();
Codec<Millicores> cpuCodec(Rounding rounding = Rounding::Down);
Codec<bool> flagCodec();

/// One line of text.
Codec<QString> nameCodec();
/// Any text.
Codec<QString> textCodec();
/// Text that matches `pattern`; `expected` completes "… is not".
Codec<QString> patternCodec(const QString& pattern, const QString& expected);

Codec<QString> gpuResourceCodec();
Codec<Platform> platformCodec();
Codec<Policy> policyCodec();
Codec<Buy> buyCodec();
Codec<QString> regionCodec();
Codec<Source> sourceCodec();
Codec<Driver> driverCodec();
Codec<ReservationRule> ruleCodec();
Codec<Ratio> percentCodec();
Codec<Seconds> durationCodec();
Codec<UsePattern> usePatternCodec();
Codec<Paper> paperCodec();
Codec<SparkLanguage> languageCodec();
Codec<SparkMode> sparkModeCodec();
Codec<AdviceRule> adviceRuleCodec();
/// From 0 to 1, as a plain number.
Codec<Ratio> fractionCodec();
Codec<Scoring> scoringCodec();

QString platformName(Platform platform);
QString policyName(Policy policy);
QString sourceName(Source source);
QString driverName(Driver driver);

/// A list in a file; in a cell, items parted by `separator`.
template <class Item>
Codec<QList<Item>> listCodec(const Codec<Item>& item, QChar separator = u',')
{
    const auto read = [=](const YamlNode& list) {
        QList<Item> items;
        const auto add = [&](const Item& parsed) {
            if (!items.contains(parsed))
                items.append(parsed);
        };
        for (const YamlNode& each : itemsOf(list)) {
            if (each.kind == YamlNode::Kind::Map && item.read) {
                add(item.read(each));
                continue;
            }
            parseScalar(each, [&](const QString& text) {
                // Items that are not parted by commas may hold any sign.
                for (const QString& part :
                     separator == u',' || list.kind != YamlNode::Kind::List ? text.split(separator) : QStringList{text})
                    add(item.parse(part, Notation::file()));
            });
        }
        return items;
    };
    const auto formatEach = [=](const QList<Item>& items, const auto& quote) {
        QStringList texts;
        for (const Item& each : items)
            texts.append(quote(item.format(each, Notation::file())));
        return texts;
    };
    return {.kind = ValueKind::List,
            .parse = [=](const QString& text, Notation) { return read(scalarNode({}, text)); },
            .format = [=](const QList<Item>& items,
                          Notation) { return formatEach(items, std::identity()).join(separator + QString(" ")); },
            .read = read,
            .yaml = [=](const QList<Item>& items) { return yamlFlowList(formatEach(items, yamlText)); }};
}

} // namespace nodefit
