#pragma once

#include "core/simulation/activity.h"

#include <QHash>

#include <deque>

namespace nodefit {

class HistoryRecorder;

/// Makes stays of the samples that a monitor has taken of each server. Samples that follow each other are one stay.
class SampledServers {
public:
    /// What a sample's value is. Of two series of one server, the earlier kind here gives its size.
    enum class Meaning { Request, Unknown, Other };

    struct Server {
        size_t key;
        /// It is a shape of the log, with only a hub.
        int hub;
        Meaning meaning;
    };

    /// Call it with the time between two samples, before those are added.
    void noteStep(double seconds);
    void add(const Server& server, double time, double value);
    void addStaysTo(HistoryRecorder& recorder);

private:
    struct Run {
        size_t key;
        double first;
        double last;
        float value;
        int hub;
        Meaning meaning;
        bool varies = false;
    };

    /// Adds `next` to the run, and returns true, if it is of the same stay.
    bool extend(Run& run, const Run& next) const;
    void joinRuns();
    bool lookLikeRequests() const;

    std::deque<Run> m_runs;
    /// It has each server's latest run.
    QHash<size_t, size_t> m_latest;
    double m_step = qInf();
};

} // namespace nodefit
