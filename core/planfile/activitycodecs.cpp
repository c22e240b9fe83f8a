#include "core/planfile/activitycodecs.h"

#include "core/formats/plainnumber.h"
#include "core/planfile/placementcodecs.h"
#include "core/units/decimal.h"

#include <QRegularExpression>
#include <QTimeZone>

namespace nodefit {

Codec<QDate> dateCodec()
{
    const auto parse = [](const QString& text, Notation) {
        const QDate date = QDate::fromString(text.trimmed(), "yyyy-M-d");
        if (!date.isValid() || date.year() < 1970)
            throw InputError(Tr::tr("%1 is not a date such as 2027-01-11").arg(cited(text)));
        return date;
    };
    return {ValueKind::Number, parse, [](const QDate& date, Notation) { return date.toString(Qt::ISODate); }};
}

Codec<QString> timeZoneCodec()
{
    const auto parse = [](const QString& text, Notation) {
        static const QRegularExpression form(R"(^[A-Za-z][\w/+-]{1,60}\z)");
        const QString name = text.trimmed();
        if (!name.contains(form) || !QTimeZone::isTimeZoneIdAvailable(name.toLatin1()))
            throw InputError(Tr::tr("%1 is not a time zone such as America/Los_Angeles").arg(cited(text)));
        return QString(name);
    };
    return {ValueKind::Text, parse, [](const QString& name, Notation) { return name; }};
}

Codec<Ratio> attendanceCodec()
{
    const auto parse = [](const QString& text, Notation notation) {
        static const QRegularExpression form(R"(^([+-]?)(\d{1,4}(?:[.,]\d{1,4})?) ?(%?)\z)");
        const QRegularExpressionMatch parts = form.match(text.trimmed());
        const double number = plainDouble(parts.captured(2).replace(u',', u'.')).value_or(0);
        const double percent = parts.capturedView(1) == u'+'   ? 100 + number
                               : parts.capturedView(1) == u'-' ? 100 - number
                                                               : number;
        // A bare 1.3 is rather a factor than a percentage.
        if (!parts.hasMatch() || percent < 1 || (parts.capturedLength(3) == 0 && (!notation.inCell || number < 10)))
            throw InputError(Tr::tr("%1 is not a percentage such as 130% or +30%").arg(cited(text)));
        return Ratio(qRound64(percent * million / 100));
    };
    return {ValueKind::Number, parse, formatPercent};
}

Codec<qint64> moneyCodec()
{
    const auto parse = [](const QString& text, Notation notation) {
        static const QRegularExpression form(QString(R"(^\$? ?(%1)\z)").arg(numberPattern));
        const std::optional<double> amount =
            plainDouble(withDecimalPoint(form.match(text.trimmed()).captured(1), notation));
        if (!amount || *amount < 0 || *amount > 1e9)
            throw InputError(Tr::tr("%1 is not an amount such as 120").arg(cited(text)));
        return qRound64(*amount * million);
    };
    return {ValueKind::Number, parse, [](qint64 amount, Notation notation) {
                return decimalText(amount, million, 6).replace(u'.', notation.decimalComma ? u',' : u'.');
            }};
}

Codec<UseMix> useMixCodec()
{
    const auto parse = [](const QString& text, Notation notation) {
        // The exact chance takes a power of the users on a node for each kind.
        constexpr qsizetype maxKinds = 3;
        static const QRegularExpression separator(R"(\s*(;|,(?=\s|\d+\s*[x×*%]))\s*)");
        static const QRegularExpression form(R"(^([1-9]\d{0,5})\s*(?:%\s*[x×*]?|[x×*])\s*(.+)$)");
        UseMix mix;
        for (const QString& part : text.trimmed().split(separator, Qt::SkipEmptyParts)) {
            const QRegularExpressionMatch parts = form.match(part);
            if (!parts.hasMatch() || mix.size() == maxKinds)
                throw InputError(Tr::tr("%1 is not a mix of up to three kinds of users, such as 7 x 512Mi, 1 x 2Gi")
                                     .arg(cited(text)));
            mix.append({parts.captured(1).toLongLong(), bytesCodec().parse(parts.captured(2), notation)});
        }
        return mix;
    };
    const auto format = [](const UseMix& mix, Notation notation) {
        QStringList parts;
        for (const UseShare& kind : mix)
            parts.append(QString("%1 x %2").arg(kind.users).arg(bytesCodec().format(kind.memory, notation)));
        return parts.join(", ");
    };
    return {ValueKind::Text, parse, format};
}

Codec<Labels> optionsCodec()
{
    Codec<Labels> codec = nomadMetaCodec();
    codec.read = [](const YamlNode& map) {
        if (map.kind != YamlNode::Kind::Map)
            throw InputError(Tr::tr("expected a map such as {size: mem_8}, not a list"), map.line);
        Labels options;
        for (const YamlNode& entry : map.children)
            parseScalar(entry, [&](const QString& key) { options.insert(entry.key, key); });
        return options;
    };
    return codec;
}

} // namespace nodefit
