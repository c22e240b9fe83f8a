#pragma once

#include "core/menu/measuredstays.h"
#include "core/simulation/replay.h"

namespace nodefit {

/// The stays of one part of a record, and those of them that were ended.
struct Harm {
    qint64 stays = 0;
    qint64 evictions = 0;
    qint64 limitKills = 0;

    qint64 harmed() const { return evictions + limitKills; }
    double share() const { return double(harmed()) / double(std::max<qint64>(1, stays)); }
};

/// What the measured use does on the nodes.
struct Pressure {
    Harm whole;
    /// These lie before and after the step at which the record is split. A stay that spans it counts in both.
    Harm earlier;
    Harm later;
    /// It is the most that one node's users wanted, over its room.
    double peakShare = 0;
    /// It has the bytes that the fullest node's users wanted, in each of equal stretches of the record.
    std::vector<double> fullest;
    /// They are the node-hours in which a node's users wanted more CPU than it has. It is unset without CPU samples.
    std::optional<double> hoursShortOfCpu;
};

/// Puts each stay's samples on its seat's node, whose users share `room`. All have the same guarantee and limit.
Pressure pressureOf(const MeasuredStays& record, const std::vector<Replay::Seat>& seats, const Resources& room,
                    std::optional<Bytes> limit, qsizetype splitStep);

} // namespace nodefit
