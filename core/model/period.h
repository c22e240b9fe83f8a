#pragma once

#include "core/model/constraints.h"
#include "core/units/quantity.h"
#include <QList>
#include <QString>
#include <optional>

namespace nodefit {

/// How many of a named shape, of a memory choice, or of a hub's selection run at the peak.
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

    /// These name a selection, by a profile's slug and its choices' keys. What is left out is the hub's default.
    QString hub;
    QString profile;
    Labels options;

    bool namesSelection() const { return !hub.isEmpty() || !profile.isEmpty() || !options.isEmpty(); }
    /// Gives a line for the same workload, on the same pool, with this count.
    Demand withCount(std::optional<qint64> other) const
    {
        return {shape, choice, other, node, {}, {}, hub, profile, options};
    }
    bool operator==(const Demand&) const = default;
};

/// Days of the week, and days by their numbers.
struct Days {
    /// A bit for each, from Monday.
    int weekdays = 0;
    /// From the first to the last of each run.
    QList<std::pair<qint64, qint64>> numbered;

    /// `day` counts from 0, and `firstWeekday` from Monday. With both kinds it must be of both, and with neither any
    /// day is.
    bool has(qint64 day, int firstWeekday) const
    {
        const auto covers = [&](const std::pair<qint64, qint64>& run) {
            return run.first <= day + 1 && day < run.second;
        };
        return (weekdays == 0 || (weekdays >> (day + firstWeekday) % 7 & 1) != 0) &&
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
// These three are the defaults of JupyterHub's chart.
inline constexpr Seconds usualCullTimeout{secondsPerHour};
inline constexpr Seconds usualCullInterval{10 * secondsPerMinute};
inline constexpr Seconds usualStartTimeout{5 * secondsPerMinute};

} // namespace nodefit

Q_DECLARE_TYPEINFO(nodefit::Demand, Q_RELOCATABLE_TYPE);
Q_DECLARE_TYPEINFO(nodefit::Period, Q_RELOCATABLE_TYPE);
Q_DECLARE_TYPEINFO(nodefit::WarmUp, Q_RELOCATABLE_TYPE);
