#pragma once

#include "core/model/period.h"

#include <QDateTime>
#include <QTimeZone>

namespace nodefit {

// Both parsers throw InputError.

/// "9:00", "8:30", "9", "2pm"; or up to "48:00" for the next day.
Seconds parseClock(const QString& text);
QString formatClock(Seconds time);
/// "mon-fri", "tue, thu", "1-2", "weekdays, 8-14" or "daily".
Days parseDays(const QString& text);
QString formatDays(const Days& days);

/// Gives the moment at which the zone's clocks show this time after the midnight of `date`.
QDateTime momentIn(const QTimeZone& zone, QDate date, Seconds clock);

} // namespace nodefit
