#pragma once

#include "core/scheduler/clustermodel.h"
#include "core/simulation/replay.h"

namespace nodefit {

/// Keeps the figures of a simulation as its time passes.
class ReplayTally {
public:
    /// The timeline covers the time from `start` to about `end`.
    ReplayTally(const QList<Offering>& pools, double start, double end);

    double now() const { return m_now; }
    void passTime(double time);
    void changeNodes(int pool, qint64 billed, qint64 ready);
    void addWait(int workload, double seconds);
    /// Nodes that are still there are billed until `end`.
    Replay finish(double end, Ratio targetShare, const QList<PlannedWorkload>& workloads);

    Replay result;
    double askedMemory = 0;
    qint64 queue = 0;

private:
    const QList<Offering>& m_pools;
    double m_now;
    std::vector<qint64> m_nodes;
    /// When each pool's hours were last added up.
    std::vector<double> m_since;
    qint64 m_allNodes = 0;
    double m_billedMemory = 0;
    double m_readyMemory = 0;
    struct Starts {
        qint64 count = 0;
        /// It holds only the waits that were not zero.
        std::vector<double> waits;
    };
    /// It is kept by workload.
    std::vector<Starts> m_starts;
};

} // namespace nodefit
