#pragma once

#include "core/simulation/drills.h"

namespace nodefit {

/// One way in which all the pods may come to a cluster.
struct ArrivalCase {
    enum class Room { AsStated, Most, Random };

    std::shared_ptr<const std::vector<int>> order;
    Scoring scoring = Scoring::Spread;
    Room room = Room::AsStated;
    /// It breaks ties, and picks the zones that get a pool's odd nodes. The easiest cases have 0.
    quint32 seed = 0;
    /// The nodes that are gone are of this group first, and then of the pools in turn.
    int lostGroup = -1;
    qint64 lostNodes = 0;
    std::optional<QString> lostZone;

    bool hasLoss() const { return lostGroup >= 0 || lostZone; }
    bool isEasiest() const { return seed == 0 && !hasLoss(); }
};

/// Gives the cases that a proposal must pass, in pairs of one that spreads and one that packs: the easiest order, and
/// seeded random ones, some with more room than stated. Fewer are drawn for many pods. If nothing runs today, the
/// hardest orders that are known come before those. None has a loss.
std::vector<ArrivalCase> arrivalCases(const SchedulingTable& table, const PodSet& pods);
/// Gives the first of these cases again, once for each loss that the rules name among these pools.
std::vector<ArrivalCase> casesWithLosses(const SchedulingTable& table, const std::vector<int>& pools,
                                         const std::vector<ArrivalCase>& cases, const FleetRules& rules);

struct Placed {
    Cluster cluster;
    PodSet pending;
};

/// Shares each pool's nodes out evenly over its zones, as a cloud does, and lets the pods come.
Placed placeOn(const SchedulingTable& table, const NodeCounts& counts, const ArrivalCase& arrivals);
Placed placeOnGroups(const SchedulingTable& table, const GroupCounts& counts, const ArrivalCase& arrivals);

} // namespace nodefit
