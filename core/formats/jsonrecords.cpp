#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/formats/plainnumber.h"
#include "core/formats/records.h"
#include "core/formats/timestamp.h"

#include <QLocale>
#include <QRegularExpression>
#include <QSet>

#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

#include <algorithm>
#include <vector>

namespace nodefit {
namespace {

using Utf16 = rapidjson::UTF16<char16_t>;

// NOLINTBEGIN: RapidJSON fixes the names and signatures of a stream and of a handler.
class JsonStream {
public:
    using Ch = char16_t;

    explicit JsonStream(TextSource& source) : m_source(source), m_line(source.line() + 1) { nextPiece(); }

    Ch Peek() const { return *m_next; }
    Ch Take()
    {
        const Ch letter = *m_next;
        if (++m_next == m_end)
            nextPiece();
        return letter;
    }
    size_t Tell() const { return 0; }
    Ch* PutBegin() { return nullptr; }
    void Put(Ch) {}
    size_t PutEnd(Ch*) { return 0; }

    /// Only white space holds line ends, so they are counted here.
    void skipSpace()
    {
        for (;;) {
            const Ch* next = m_next;
            while (next + 1 != m_end && *next == u' ')
                ++next;
            m_next = next;
            if (*next != u' ' && *next != u'\n' && *next != u'\r' && *next != u'\t')
                return;
            m_line += Take() == u'\n' ? 1 : 0;
        }
    }
    int line() const { return m_line; }

private:
    void nextPiece()
    {
        const QStringView piece = m_source.readPiece();
        m_next = piece.isEmpty() ? u"" : piece.utf16();
        m_end = m_next + std::max<qsizetype>(1, piece.size());
    }

    TextSource& m_source;
    const Ch* m_next = nullptr;
    const Ch* m_end = nullptr;
    int m_line;
};

/// RapidJSON finds this by its argument, and prefers it to its own.
void SkipWhitespace(JsonStream& stream)
{
    stream.skipSpace();
}

class JsonRecordBuilder : public rapidjson::BaseReaderHandler<Utf16, JsonRecordBuilder> {
public:
    JsonRecordBuilder(const JsonStream& stream, const RecordRules& rules)
        : m_stream(stream), m_rules(rules), m_unwanted(rules.unwantedKeys.begin(), rules.unwantedKeys.end())
    {
    }

    bool Null() { return scalar(Kind::Null, {}, false); }
    bool Bool(bool flag) { return scalar(Kind::Scalar, flag ? QStringView(u"true") : QStringView(u"false"), false); }
    // Not kParseNumbersAsStringsFlag, which garbles UTF-16 in RapidJSON 1.1.
    bool Int(int value) { return Int64(value); }
    bool Uint(unsigned value) { return Int64(value); }
    bool Int64(int64_t value) { return number(value); }
    bool Uint64(uint64_t value) { return number(value); }
    bool Double(double value) { return number(value, 'g', QLocale::FloatingPointShortest); }
    bool String(const Ch* text, unsigned size, bool) { return scalar(Kind::Scalar, {text, qsizetype(size)}, true); }
    bool StartObject() { return open(Kind::Map); }
    bool StartArray() { return open(Kind::List); }
    bool EndObject(unsigned) { return close(); }
    bool EndArray(unsigned) { return close(); }
    bool Key(const Ch* text, unsigned size, bool)
    {
        if (m_depth == m_open.size()) {
            const QStringView key(text, qsizetype(size));
            m_isUnwanted = m_unwanted.contains(key);
            m_key = key.toString();
        }
        return true;
    }
    // NOLINTEND

private:
    using Kind = YamlNode::Kind;
    static constexpr size_t maxDepth = 100;
    static constexpr qint64 maxRecordValues = 1'000'000;

    void count()
    {
        if (++m_values > maxRecordValues)
            throw InputError(Tr::tr("more than %1 values in one record").arg(maxRecordValues), m_stream.line());
    }

    YamlNode start(Kind kind)
    {
        count();
        return {.kind = kind, .line = m_stream.line(), .key = std::exchange(m_key, {})};
    }

    bool number(auto value, auto... format)
    {
        if (m_isInSamples)
            return partOfSample(m_sample.empty() ? timestampOf(double(value)) : double(value));
        return scalar(Kind::Scalar, QString::number(value, format...), false);
    }

    bool partOfSample(double value)
    {
        count();
        m_sample.push_back(value);
        return m_depth == m_open.size() + 1 || refuseSample();
    }

    [[noreturn]] bool refuseSample() const { throw InputError(Tr::tr("a sample must be a time and a value")); }

    bool scalar(Kind kind, QStringView text, bool quoted)
    {
        if (m_isInSamples)
            return partOfSample(m_sample.empty() ? parseTimestamp(text) : plainDouble(text).value_or(qQNaN()));
        m_isUnwanted = false;
        if (m_depth == m_open.size()) {
            YamlNode node = start(kind);
            node.text = text.toString();
            node.quoted = quoted;
            finish(std::move(node));
        }
        return true;
    }

    bool open(Kind kind)
    {
        if (m_depth >= maxDepth)
            throw InputError(Tr::tr("nested more than %1 levels deep").arg(maxDepth), m_stream.line());
        if (!std::exchange(m_isUnwanted, false) && m_depth == m_open.size() && !m_isInSamples) {
            m_isInSamples = m_rules.takeSample && kind == Kind::List && m_key == m_rules.samplesKey;
            m_open.push_back(start(kind));
            m_hasList = m_hasList || inRecordList();
        }
        ++m_depth;
        return true;
    }

    bool close()
    {
        if (m_depth-- == m_open.size()) {
            m_isInSamples = false;
            YamlNode node = std::move(m_open.back());
            m_open.pop_back();
            finish(std::move(node));
        } else if (m_isInSamples) {
            if (m_sample.size() != 2)
                refuseSample();
            m_rules.takeSample(m_sample[0], m_sample[1]);
            m_sample.clear();
        }
        return true;
    }

    bool inRecordList() const
    {
        if (m_open.back().kind != Kind::List || m_open.size() > 3)
            return false;
        return m_open.size() == 1 || (m_open.front().kind == Kind::Map && m_open[m_open.size() - 2].kind == Kind::Map &&
                                      m_rules.listKeys.contains(m_open.back().key));
    }

    void finish(YamlNode node)
    {
        if (m_open.empty()) {
            if (!m_hasList)
                m_rules.take(node, true);
            else if (m_rules.check)
                m_rules.check(node);
        } else if (inRecordList()) {
            m_rules.take(node, false);
            m_values = 0;
        } else {
            m_open.back().children.append(std::move(node));
        }
    }

    const JsonStream& m_stream;
    const RecordRules& m_rules;
    const QSet<QStringView> m_unwanted;
    std::vector<YamlNode> m_open;
    /// Deeper than m_open while an unwanted value goes by.
    size_t m_depth = 0;
    QString m_key;
    qint64 m_values = 0;
    std::vector<double> m_sample;
    bool m_isInSamples = false;
    bool m_isUnwanted = false;
    bool m_hasList = false;
};

} // namespace

void readJsonRecords(TextSource& source, const RecordRules& rules)
{
    // Not kParseFullPrecisionFlag, which in RapidJSON 1.1 is undefined on tiny numbers. Up to 15 digits are exact
    // anyway.
    constexpr unsigned flags = rapidjson::kParseStopWhenDoneFlag;
    JsonStream stream(source);
    rapidjson::GenericReader<Utf16, Utf16> reader;
    // Several commands may have written to one file.
    for (stream.skipSpace(); stream.Peek() != 0; stream.skipSpace()) {
        if (QChar(stream.Peek()).isLetter() && rules.onOtherLine) {
            QString line;
            while (stream.Peek() != 0 && stream.Peek() != u'\n' && line.size() < 10'000)
                line += QChar(stream.Take());
            onLine(stream.line(), [&] { rules.onOtherLine(line.trimmed()); });
            continue;
        }
        JsonRecordBuilder builder(stream, rules);
        try {
            if (!reader.Parse<flags>(stream, builder).IsError())
                continue;
        } catch (InputError& error) {
            error.placeOn(stream.line());
            throw;
        }
        if (stream.Peek() == 0)
            throw InputError(Tr::tr("the JSON stops in the middle: the file is cut short"), stream.line());
        const QString cause = QString::fromLatin1(rapidjson::GetParseError_En(reader.GetParseErrorCode()));
        throw InputError(Tr::tr("not valid JSON (%1)").arg(cause.chopped(1).toLower()), stream.line());
    }
}

bool skipToJson(TextSource& source)
{
    static const QRegularExpression opening(R"(^\s?(\{\s*("|\}|$)|\[\s*(\{|\]|$)).*)");
    // Further down, an indented bracket would belong to YAML.
    bool isFirst = true;
    return source.skipTo([&](const QString& line) {
        const QString content = line.trimmed();
        return !content.isEmpty() && (std::exchange(isFirst, false) ? content : line).contains(opening);
    });
}

} // namespace nodefit
