#include "core/model/calendar.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/units/quantity.h"
#include <QRegularExpression>

namespace nodefit {

namespace {

const QStringList weekdayNames{"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"};

qsizetype weekdayOf(const QString& word)
{
    const auto found = std::ranges::find_if(
        weekdayNames, [&](const QString& name) { return word.size() > 1 && (name + u's').startsWith(word); });
    return found == weekdayNames.end() ? -1 : found - weekdayNames.begin();
}

} // namespace

Seconds parseClock(const QString& text)
{
    static const QRegularExpression form(R"(^(\d{1,2})(?:[:.h]([0-5]\d))?(?::00)? ?([ap]m)?$)");
    const QRegularExpressionMatch parts = form.match(text.trimmed().toLower());
    const int hour = parts.captured(1).toInt();
    const bool isHalfDay = parts.hasCaptured(3);
    if (!parts.hasMatch() || hour > (isHalfDay ? 12 : 48))
        throw InputError(Tr::tr("%1 is not a time of day such as 8:30 or 17:00").arg(cited(text)));
    return Seconds((isHalfDay ? hour % 12 + (parts.captured(3) == u"pm" ? 12 : 0) : hour) * secondsPerHour +
                   parts.captured(2).toInt() * secondsPerMinute);
}

QDateTime momentIn(const QTimeZone& zone, QDate date, Seconds clock)
{
    // By offsets, so that an hour which the clocks skip has a moment too.
    const QDateTime wall = QDateTime(date, QTime(0, 0), QTimeZone::utc()).addSecs(clock.value);
    return wall.addSecs(-zone.offsetFromUtc(wall.addSecs(-zone.offsetFromUtc(wall)))).toUTC();
}

QString formatClock(Seconds time)
{
    return QString::asprintf("%d:%02d", int(time.value / secondsPerHour), int(time.value / secondsPerMinute % 60));
}

Days parseDays(const QString& text)
{
    static const QRegularExpression dash(R"(\s*(-|–|\bto\b)\s*)");
    static const QRegularExpression separator(R"([\s,;]+)");
    Days days;
    for (const QString& item : text.toLower()
                                   .replace("weekdays", "mon-fri")
                                   .replace("weekends", "sat-sun")
                                   .remove("daily")
                                   .replace(dash, "-")
                                   .split(separator, Qt::SkipEmptyParts)) {
        const QString first = item.section(u'-', 0, 0);
        const QString last = item.contains(u'-') ? item.section(u'-', 1) : first;
        if (weekdayOf(first) >= 0 && weekdayOf(last) >= 0) {
            for (qsizetype day = weekdayOf(first); days.weekdays |= 1 << day, day != weekdayOf(last);)
                day = (day + 1) % 7;
        } else if (first.toInt() >= 1 && last.toInt() >= first.toInt() && last.toInt() <= maxDays) {
            days.numbered.append({first.toInt(), last.toInt()});
        } else {
            throw InputError(Tr::tr("%1 is not days such as mon-fri, tue, or 1-2 for the first two").arg(cited(item)));
        }
    }
    return days;
}

QString formatDays(const Days& days)
{
    QStringList items;
    const auto run = [](const QString& first, const QString& last) {
        return first == last ? first : first + u'-' + last;
    };
    for (int day = 0; day < 7; ++day) {
        const int first = day;
        while ((days.weekdays >> day & 1) != 0)
            ++day;
        if (day > first)
            items.append(run(weekdayNames[first].left(3), weekdayNames[day - 1].left(3)));
    }
    for (const auto& [first, last] : days.numbered)
        items.append(run(QString::number(first), QString::number(last)));
    return items.isEmpty() ? QString("daily") : items.join(", ");
}

} // namespace nodefit
