#pragma once

#include "core/base/progress.h"
#include "core/model/plan.h"
#include "core/model/workload.h"

#include <vector>

namespace nodefit {

/// The time for which one pod is wanted, in seconds.
struct Stay {
    double start;
    double end;
    int workload;
};

/// How long the starts of a record really took, in seconds.
struct RecordedWaits {
    qint64 starts = 0;
    double mean = 0;
    double p95 = 0;
    double max = 0;
};

/// What a record says besides its stays.
struct RecordFacts {
    /// It is set if servers already ran when the record began. Those that start no later were in place.
    std::optional<double> inPlaceAt;
    /// Whether its times are those of a wall clock, and not UTC.
    bool isLocal = false;
    std::optional<qint64> people;
    RecordedWaits waits;
    std::optional<qint64> failedStarts;
    /// They say what its source cannot tell, and what was passed over.
    QStringList notes;
};

struct Activity {
    /// Their counts are their numbers of stays. A constant workload is there from the beginning, and makes no starts.
    QList<PlannedWorkload> workloads;
    /// They are in the order of their starts.
    std::vector<Stay> stays;
    /// It is "synthetic periods of use", or a file's name.
    QString name;
    /// Whether times are dates, and not seconds from the midnight of day 1.
    bool isRecorded = false;
    /// How many whole days it covers. A record has 0, and lasts until its last node has gone.
    qint64 days = 0;
    int firstWeekday = 0;
    /// Whether its replay is to say on which node each stay ran.
    bool wantsSeats = false;
    RecordFacts record;
};

/// What a record says of the pods of some stays. Any part may be missing.
struct RecordedShape {
    QString name;
    /// It is the line on which it first occurs.
    int line = 0;
    /// It is a namespace, which is mostly named after its hub.
    QString hub;
    std::optional<Bytes> memory;
};

/// What a record says of one namespace besides its stays.
struct RecordedHub {
    qint64 people = 0;
    std::vector<float> waits;
};

/// Stays as files give them, before a plan says what their shapes are. It keeps no user's name.
struct StayLog {
    QList<RecordedShape> shapes;
    std::vector<Stay> stays;
    QStringList files;
    QMap<QString, RecordedHub> hubs;
    /// Its people and waits are left to `activityOf`, since they depend on which hubs the plan has.
    RecordFacts facts;

    QString name() const;
};

/// It throws InputError, with the log's line, on a shape that the plan does not know.
Activity activityOf(const StayLog& log, const Plan& plan);

/// Draws stays from the plan's periods, the same for the same seed, and `stretch` times as long as they say. Demand
/// that no period names runs all the time. It throws InputError.
Activity syntheticActivity(const Plan& plan, double stretch = 1);

inline constexpr qint64 maxStays = 10'000'000;

} // namespace nodefit
