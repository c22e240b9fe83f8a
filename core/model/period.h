#pragma once

#include "core/units/quantity.h"
#include <QList>
#include <QString>
#include <optional>

namespace nodefit {

/// How many of a named shape, or of a memory choice, run at the peak.
struct Demand {
    QString shape;
    std::optional<Bytes> choice;
    std::optional<qint64> count;
    /// The one pool that they run on.
    QString node;
    /// How many run at the quietest time.
    std::optional<qint64> minCount;
    /// How many run most of the time, if that is not the peak.
    std::optional<qint64> usual;

    bool operator==(const Demand&) const = default;
};

/// Days of the week, and days by their numbers. Day 1 is a Monday.
struct Days {
    /// A bit for each, from Monday.
    int weekdays = 0;
    /// From the first to the last of each run.
    QList<std::pair<qint64, qint64>> numbered;

    /// `day` counts from 0. With both kinds it must be of both, and with neither any day is.
    bool has(qint64 day) const
    {
        const auto covers = [&](const std::pair<qint64, qint64>& run) {
            return run.first <= day + 1 && day < run.second;
        };
        return (weekdays == 0 || (weekdays >> day % 7 & 1) != 0) &&
               (numbered.isEmpty() || std::ranges::any_of(numbered, covers));
    }

    bool operator==(const Days&) const = default;
};

/// The same hours on each of some days, as times since midnight.
struct Hours {
    Days days;
    Seconds from{9 * secondsPerHour};
    Seconds to{17 * secondsPerHour};

    bool operator==(const Hours&) const = default;
};

enum class Arrival { Together, Steadily, Rush };

/// Some people, or some jobs, that come on each of some days. Its count is that of one day.
struct Period : Demand, Hours {
    QString name;
    Arrival arrival = Arrival::Together;
    /// How long those take to come who come together.
    Seconds over{10 * secondsPerMinute};
    /// On average. Without it they stay to the end, and a job runs for its own time.
    std::optional<Seconds> stay;

    bool operator==(const Period&) const = default;
};

/// A pool's minimum for some hours.
struct WarmUp : Hours {
    QString node;
    qint64 nodes = 1;

    bool operator==(const WarmUp&) const = default;
};

inline constexpr qint64 maxDays = 1000;
/// How often a hub's culler looks for idle servers.
inline constexpr Seconds cullerInterval{10 * secondsPerMinute};

} // namespace nodefit

Q_DECLARE_TYPEINFO(nodefit::Demand, Q_RELOCATABLE_TYPE);
Q_DECLARE_TYPEINFO(nodefit::Period, Q_RELOCATABLE_TYPE);
Q_DECLARE_TYPEINFO(nodefit::WarmUp, Q_RELOCATABLE_TYPE);
