#include "core/formats/timestamp.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/formats/plainnumber.h"

#include <QDate>
#include <QLocale>
#include <QRegularExpression>
#include <QRegularExpressionMatch>

#include <algorithm>
#include <cmath>
#include <optional>

namespace nodefit {
namespace {

constexpr double year5000 = 1e11;

/// QDateTime would take a microsecond or more for each of millions.
class TimeScanner {
public:
    explicit TimeScanner(QStringView text) : m_text(text) {}

    /// -1 if there are no digits.
    int number(int maxDigits)
    {
        int value = 0;
        const qsizetype start = m_next;
        for (; m_next - start < maxDigits && peek() >= u'0' && peek() <= u'9'; ++m_next)
            value = value * 10 + (peek() - u'0');
        m_digits = int(m_next - start);
        return m_digits > 0 ? value : -1;
    }
    int digits() const { return m_digits; }
    bool skip(QStringView anyOf)
    {
        const bool isThere = !atEnd() && std::ranges::find(anyOf, QChar(peek())) != anyOf.end();
        m_next += isThere ? 1 : 0;
        return isThere;
    }
    char16_t peek() const { return atEnd() ? u'\0' : m_text[m_next].unicode(); }
    bool atEnd() const { return m_next == m_text.size(); }
    QStringView rest() const { return m_text.sliced(m_next).trimmed(); }

private:
    QStringView m_text;
    qsizetype m_next = 0;
    int m_digits = 0;
};

std::optional<double> timeOfDay(TimeScanner& scan)
{
    if (scan.atEnd())
        return 0;
    scan.skip(u",");
    scan.skip(u"Tt ");
    const int hour = scan.number(2);
    const int minute = scan.skip(u":") ? scan.number(2) : -1;
    double second = scan.skip(u":") ? scan.number(2) : 0;
    if (scan.skip(u".,")) {
        const int fraction = scan.number(9);
        second += fraction / std::pow(10.0, scan.digits());
    }
    if (hour < 0 || hour > (minute == 0 && second == 0 ? 24 : 23) || minute < 0 || minute > 59 || second < 0 ||
        second >= 61)
        return {};
    const double seconds = hour * 3600 + minute * 60 + second;
    scan.skip(u" ");
    const int sign = scan.peek() == u'-' ? -1 : 1;
    if (scan.skip(u"+-")) {
        const int hours = scan.number(2);
        scan.skip(u":");
        const int minutes = std::max(0, scan.number(2));
        return hours >= 0 && hours <= 14 && minutes <= 59 && (scan.atEnd() || scan.rest() == u"UTC")
                   ? std::optional(seconds - sign * (hours * 3600 + minutes * 60))
                   : std::nullopt;
    }
    const QString suffix = scan.atEnd() ? QString() : scan.rest().toString().toUpper();
    if (suffix.isEmpty() || suffix == "Z" || suffix == "UTC" || suffix == "GMT")
        return seconds;
    if (hour > 12 || (suffix != "AM" && suffix != "PM"))
        return {};
    return seconds + ((hour % 12) - hour + (suffix == "PM" ? 12 : 0)) * 3600;
}

/// "2 Mar 2026 9:00" and "March 2, 2026 9:00" as "2026-03-02 9:00"; empty if it is neither.
QString withMonthAsNumber(const QString& text)
{
    static const QRegularExpression form(
        R"(^(?:(\d\d?)[ -]([A-Za-z]{3})[a-z]*|([A-Za-z]{3})[a-z]* (\d\d?),?)[ -](\d{4})(.*)$)");
    const QRegularExpressionMatch parts = form.match(text);
    const QDate date = QLocale::c().toDate(parts.captured(1) + parts.captured(4) + u' ' + parts.captured(2) +
                                               parts.captured(3) + u' ' + parts.captured(5),
                                           "d MMM yyyy");
    return date.isValid() ? date.toString(Qt::ISODate) + parts.captured(6) : QString();
}

} // namespace

double timestampOf(double number)
{
    if (number < 0 || number >= 1000 * year5000)
        throw InputError(Tr::tr("%1 is not a time in seconds since 1970").arg(number));
    return number < year5000 ? number : number / 1000;
}

double parseTimestamp(QStringView text)
{
    constexpr qint64 epochDay = 2'440'588;
    if (const double number = text.size() > 4 && text[4] == u'-' ? -1 : plainDouble(text).value_or(-1);
        number >= 0 && number < 1000 * year5000)
        return timestampOf(number);
    TimeScanner scan(text);
    const int first = scan.number(4);
    const bool startsWithYear = scan.digits() == 4;
    const char16_t mark = scan.peek();
    const int month = scan.skip(u"-/.") ? scan.number(2) : -1;
    if (month < 0 || scan.peek() != mark) {
        const double number = plainDouble(text.toString().replace(u',', u'.')).value_or(-1);
        if (number >= 0 && number < 1000 * year5000)
            return timestampOf(number);
        if (const QString formatted = withMonthAsNumber(text.toString()); !formatted.isEmpty())
            return parseTimestamp(formatted);
    } else if (!startsWithYear && mark != u'.') {
        throw InputError(
            Tr::tr("in %1 the day or the month may come first; write dates as 2026-12-31").arg(cited(text.toString())));
    } else {
        scan.skip(u"-/.");
        const int last = scan.number(4);
        const QDate date = startsWithYear       ? QDate(first, month, last)
                           : scan.digits() == 4 ? QDate(last, month, first)
                                                : QDate();
        if (const std::optional<double> time = timeOfDay(scan); time && date.isValid())
            return double(date.toJulianDay() - epochDay) * 86400 + *time;
    }
    throw InputError(
        Tr::tr("%1 is not a time such as 2026-12-31T09:00:00Z, or seconds since 1970").arg(cited(text.toString())));
}

double CsvTimes::read(QStringView text)
{
    const double time = parseTimestamp(text);
    if (text.size() < 15 && text.size() >= 4 && text[text.size() - 4] == u'E' && text[text.size() - 3] == u'+')
        throw InputError(Tr::tr("a spreadsheet has rounded the time to %1; save it with all its digits").arg(text));
    if (m_example.isEmpty() || (!m_hasFraction && time != std::floor(time)))
        m_example = text.toString();
    m_hasFraction = m_hasFraction || time != std::floor(time);
    m_first = std::min(m_first, time);
    m_last = std::max(m_last, time);
    return time;
}

void CsvTimes::finish() const
{
    const auto allWithin = [&](double from, double to) {
        return !m_example.isEmpty() && m_first >= from && m_last < to;
    };
    // From 2009 to 2064. Whole numbers that lie far apart are rather the seconds of a day.
    if (allWithin(40'000, 60'000) && (m_hasFraction || m_last - m_first < 1000))
        throw InputError(
            Tr::tr("times such as %1 look like a spreadsheet's day numbers; format them as 2026-12-31 09:00:00")
                .arg(m_example));
    // Of 8, 12 or 14 digits. The longer two were taken for milliseconds.
    if (allWithin(2.0e7, 2.1e7) || allWithin(2.0e8, 2.1e8) || allWithin(2.0e10, 2.1e10))
        throw InputError(
            Tr::tr("times such as %1 look like dates without their marks; write them as 2026-12-31 09:00:00")
                .arg(m_example));
}

} // namespace nodefit
