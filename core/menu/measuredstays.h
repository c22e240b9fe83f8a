#pragma once

#include "core/simulation/activity.h"
#include "core/usage/usage.h"

namespace nodefit {

/// One run of a user's server. Its samples lie on the record's steps, from `firstStep` on.
struct MeasuredStay {
    double start;
    double end;
    qsizetype firstStep;
    QList<float> memory;
    /// It is in cores, and empty if it was not measured.
    QList<float> cpu;
    float peak;
    /// It is the guarantee that it had, if the files tell.
    std::optional<qint64> request;
};

/// The measured use of one hub's users.
struct MeasuredStays {
    /// They are in the order of their starts.
    std::vector<MeasuredStay> stays;
    double start = 0;
    double step = 1;
    qsizetype steps = 0;
    /// It is the hub's default selection, or the plan's default choice. Every stay is replayed as one of it.
    PlannedWorkload workload;
    /// It is the namespace of its series, if they have one.
    QString space;
    /// Whether nearly no series ever changes, as with requests.
    bool isFlat = false;
    QStringList notes;

    double end() const { return start + step * double(steps - 1); }
    /// Gives the stays as a history.
    StayLog asLog(const QStringList& files) const;
};

/// Whether these are samples of a hub's users, for which the plan has a menu.
bool isUseOfHub(const Usage& usage, const Plan& plan);
/// It throws InputError.
MeasuredStays measuredStaysOf(const Usage& usage, const Plan& plan);

} // namespace nodefit
