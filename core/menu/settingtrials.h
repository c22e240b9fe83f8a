#pragma once

#include "core/menu/evictions.h"
#include "core/scheduler/clustermodel.h"

namespace nodefit {

/// A guarantee and a limit on one pool, and what the record's users would have cost and suffered with them.
struct MenuSetting : Pressure {
    QString node;
    Bytes guarantee;
    std::optional<Bytes> limit;
    /// In a plan of memory choices, it is the choice that has this limit.
    std::optional<Bytes> choice;
    /// It is today's CPU guarantee, or less where that would keep users off the node.
    Millicores cpu;
    qint64 perNode = 0;
    Bytes room;
    /// It is that of the users' nodes, without placeholders.
    std::optional<double> costPerMonth;
    qint64 failedStarts = 0;
    /// It is set if the plan does not have this pool yet.
    std::optional<Pool> newPool;
};

/// Replays a record's stays under the plan's autoscaler, with one setting after another. It borrows what it is given.
class SettingTrials {
public:
    /// It throws InputError if the hub's users fit no pool.
    SettingTrials(const MeasuredStays& record, const Plan& plan, qsizetype splitStep, Progress& progress);

    /// Today's pool comes first, and then those of the plan and of the catalogue that could take its place.
    const QList<Offering>& pools() const { return m_pools; }
    /// Gives the other pools that admit today's users. Unless they move, a setting has the harm of the worst pool.
    QStringList sharedPools() const;
    MenuSetting today();
    /// Gives one setting for each limit, since they share their placements. It is empty if no user fits.
    QList<MenuSetting> tried(const Offering& pool, Bytes guarantee, const QList<std::optional<Bytes>>& limits);
    /// Gives the cost of a month if each stay had the first of these guarantees that is at least what it `needs`.
    std::optional<double> costOfMenu(const Offering& pool, const QList<Bytes>& sizes, const std::vector<double>& needs);

private:
    PlannedWorkload userOn(const Offering& pool, Bytes guarantee) const;
    Replay replayOn(const Offering& pool);
    /// It places the activity's workload as it is.
    QList<MenuSetting> placedOn(const Offering& pool, const QList<std::optional<Bytes>>& limits);

    const MeasuredStays& m_record;
    Plan m_plan;
    qsizetype m_split;
    Progress& m_progress;
    QList<Offering> m_pools;
    /// The smallest come first.
    QList<Offering> m_shared;
    Workload m_today;
    Activity m_activity;
};

} // namespace nodefit
