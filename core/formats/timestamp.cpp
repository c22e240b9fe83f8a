#include "core/formats/timestamp.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/formats/plainnumber.h"

#include <QDateTime>
#include <QLocale>
#include <QRegularExpression>
#include <QRegularExpressionMatch>

#include <algorithm>
#include <cmath>
#include <optional>

namespace nodefit {
namespace {

constexpr double year5000 = 1e11;

/// "2 Mar 2026 9:00 PM" and the like in ISO's spelling. It is empty if this is no such time.
QString inIsoSpelling(const QString& text)
{
    static const QRegularExpression form(
        R"(^(.+?)(?:,?[T ](\d\d?)(:\d\d(?::\d\d(?:[.,]\d+)?)?) ?([AP]M)? ?([+-][\d:]+)? ?(?:Z|UTC|GMT)?)?$)",
        QRegularExpression::CaseInsensitiveOption);
    static const QStringList spellings{"yyyy-M-d",   "yyyy/M/d",   "yyyy.M.d",  "d.M.yyyy",
                                       "d MMM yyyy", "d-MMM-yyyy", "MMM d yyyy"};
    static const QRegularExpression restOfMonth("(?<=[A-Za-z]{3})[a-z]+|,");
    const QRegularExpressionMatch parts = form.match(text);
    int hour = parts.captured(2).toInt();
    if (!parts.captured(4).isEmpty())
        hour = hour > 12 ? -1 : hour % 12 + (parts.captured(4).toUpper() == u"PM" ? 12 : 0);
    for (const QString& spelling : spellings) {
        if (const QDate date = QLocale::c().toDate(parts.captured(1).remove(restOfMonth), spelling); date.isValid())
            return QString("%1T%2%3%4")
                .arg(date.toString(Qt::ISODate), QString::number(hour).rightJustified(2, u'0'),
                     parts.captured(3).leftJustified(3, u'0').replace(0, 1, u':'), parts.captured(5));
    }
    return {};
}

/// Without a zone, Qt would take the machine's.
QDateTime fromIso(const QString& text)
{
    const QStringView time = QStringView(text).mid(10);
    const bool hasZone = time.endsWith(u'Z') || time.contains(u'+') || time.contains(u'-');
    return time.isEmpty() ? QDateTime() : QDateTime::fromString(hasZone ? text : text + u'Z', Qt::ISODateWithMs);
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
    const QString spelt = text.toString();
    if (const double number = plainDouble(QString(spelt).replace(u',', u'.')).value_or(-1);
        number >= 0 && number < 1000 * year5000)
        return timestampOf(number);
    QDateTime time = fromIso(spelt);
    if (!time.isValid())
        time = fromIso(inIsoSpelling(spelt));
    if (time.isValid() && std::abs(time.offsetFromUtc()) <= 14 * 3600)
        return double(time.toMSecsSinceEpoch()) / 1000;
    if (static const QRegularExpression yearLast(R"(^\d\d?([-/])\d\d?\1\d)"); spelt.contains(yearLast))
        throw InputError(
            Tr::tr("in %1 the day or the month may come first; write dates as 2026-12-31").arg(cited(spelt)));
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
