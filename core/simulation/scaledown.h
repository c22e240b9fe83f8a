#pragma once

#include "core/scheduler/cluster.h"

#include <queue>

namespace nodefit {

/// The autoscaler's rules for removing nodes. It is told of each change, and wakes only when a rule may apply.
class ScaleDown {
public:
    static constexpr double scanSeconds = 10;

    /// It borrows each pool's minimum, which may change.
    ScaleDown(Cluster& cluster, const Autoscaler& rules, const std::vector<qint64>& minimums);

    void noteReady(int node, double now);
    void noteChange(int node, double now);
    void noteGrowth(double now)
    {
        m_pausedUntil = m_isKarpenter ? 0 : now + double(m_rules.delayAfterAdd.value) + scanSeconds;
    }
    /// It must be told when a pool's minimum has fallen.
    void noteLowerMinimum(double now);

    /// It is infinite if nothing is due.
    double nextTime() const;
    /// Does what is due at nextTime(), and gives a node to remove now, or -1.
    int step();

private:
    struct Watch {
        /// When it was found to be needed in spite of little use. It is then left alone for some minutes at a time.
        std::optional<double> keptAt;
        std::optional<double> unneededSince;
        bool isLookDue = false;
        bool isHeldByMinimum = false;
        /// A timer is still wanted if it has this number.
        qint64 turn = 0;
    };
    struct Timer {
        double time;
        bool isRemoval;
        qint64 turn;
        int node;

        auto operator<=>(const Timer&) const = default;
    };
    struct Move {
        Cluster::BoundPod pod;
        int from;
        int to;
    };

    bool isWellUsed(int node) const;
    bool hasFixedPods(int node) const;
    bool isAtMinimum(int node) const;
    void look(int node, double now);
    void setUnneeded(int node, std::optional<double> since, double now);
    void keep(int node, double now);
    void wakeStuckNodes(double now);
    bool canDrain(int node);
    bool movePodsOff(int node, std::vector<Move>& moves);

    Cluster& m_cluster;
    Autoscaler m_rules;
    bool m_isKarpenter;
    const std::vector<qint64>& m_minimums;
    std::vector<Watch> m_watches;
    /// The unneeded nodes that have pods.
    std::vector<int> m_draining;
    /// The kept nodes whose pods found no room. A second look would find none either until something changes.
    std::vector<int> m_stuck;
    std::priority_queue<Timer, std::vector<Timer>, std::greater<>> m_timers;
    double m_pausedUntil = -std::numeric_limits<double>::infinity();
    qint64 m_turn = 0;
    int m_cursor = 0;
};

} // namespace nodefit
