#include "core/simulation/expander.h"

namespace nodefit {

std::optional<Growth> growthFor(Cluster& cluster, const PodSet& pending, AutoscalerKind kind,
                                const RoomToGrow& roomToGrow)
{
    constexpr qint64 maxNodesAtOnce = 1000;
    const QList<Offering>& offerings = cluster.table().model.offerings;
    std::optional<Growth> best;
    double bestScore = 0;
    for (int pool = 0; pool < offerings.size() && !pending.empty(); ++pool) {
        const Offering& offering = offerings[pool];
        const qint64 allowed =
            std::min(roomToGrow ? roomToGrow(pool) : offering.maxNodes() - cluster.nodesIn(pool), maxNodesAtOnce);
        Growth growth = allowed > 0 ? estimateGrowth(cluster, pool, pending, allowed) : Growth();
        if (growth.groups.empty())
            continue;
        const double score =
            kind == AutoscalerKind::Karpenter && offering.price
                ? perHour(*offering.price) * double(growth.groups.size()) / double(sizeOf(growth.helped))
                : 2 - growth.use;
        if (!best || score < bestScore - 1e-12)
            std::tie(best, bestScore) = std::pair(std::move(growth), score);
    }
    return best;
}

} // namespace nodefit
