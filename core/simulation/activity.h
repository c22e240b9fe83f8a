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

struct Activity {
    /// Their counts are their numbers of stays. A constant workload is there from the beginning, and makes no starts.
    QList<PlannedWorkload> workloads;
    /// They are in the order of their starts.
    std::vector<Stay> stays;
    /// It is "synthetic periods of use", or a file's name.
    QString name;
    /// Whether times are dates, and not seconds from a Monday's midnight.
    bool isRecorded = false;
    /// How many whole days it covers. A record has 0, and lasts until its last node has gone.
    qint64 days = 0;
};

/// Stays as a file gives them, before a plan says what their shapes are.
struct StayLog {
    /// Each has the line on which it first occurs.
    QList<std::pair<QString, int>> shapes;
    std::vector<Stay> stays;
    QString name;
};

/// Reads a CSV with the columns start, end and shape. It throws InputError.
StayLog readStays(const QString& path, Progress& progress);
/// It throws InputError, with the log's line, on a shape that the plan does not know.
Activity activityOf(const StayLog& log, const Plan& plan);

/// Draws stays from the plan's periods, the same for the same seed. Demand that no period names runs all the time.
/// It throws InputError.
Activity syntheticActivity(const Plan& plan);

inline constexpr qint64 maxStays = 10'000'000;

} // namespace nodefit
