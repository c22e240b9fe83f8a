#include "core/fit/fit.h"

#include <algorithm>

namespace nodefit {

QList<Resource> Fit::limitedBy() const
{
    QList<Resource> limits;
    forEachResource(shortfall, [&](Resource resource) {
        if (shortfall[resource] > 0)
            limits.append(resource);
    });
    return limits;
}

static qint64 heldBy(Resource resource, const Resources& request, const Resources& room)
{
    return request[resource] > 0 && room[resource] != unlimited ? room[resource] / request[resource] : unlimited;
}

qint64 Fit::holdsBy(Resource resource, const Resources& request) const
{
    const qint64 more = heldBy(resource, request, unused);
    return more == unlimited ? unlimited : count + more;
}

qint64 countOf(const Resources& request, const Resources& room)
{
    qint64 count = unlimited;
    forEachResource(request, [&](Resource resource) { count = std::min(count, heldBy(resource, request, room)); });
    return count;
}

Fit fitOf(const Resources& request, const Resources& room, FilterResult filtered)
{
    Fit fit{.count = filtered.admits() ? countOf(request, room) : 0, .filtered = std::move(filtered)};
    fit.unused = room.less(request.times(fit.count));
    fit.shortfall = request.less(fit.unused);
    return fit;
}

Breakdown breakdownOf(const Fit& fit, const Room& room, Resource resource)
{
    const qint64 total = std::max(room.advertised[resource], room.allocatable[resource]);
    const qint64 left = fit.unused[resource];
    const qint64 headroom = std::min(left, room.headroom[resource]);
    return {.total = total,
            .system = total - room.allocatable[resource],
            .daemons = room.allocatable[resource] - room.schedulable[resource],
            .used = room.schedulable[resource] - left,
            .headroom = headroom,
            .unused = left - headroom};
}

QStringList limitKeys(const Fit& fit)
{
    QStringList keys;
    for (const Obstacle& obstacle : fit.filtered.obstacles)
        keys.append(obstacle.kind == Obstacle::Kind::Taint ? QString("taints") : QString("selector"));
    for (const Resource resource : fit.limitedBy())
        keys.append(limitKey(resource));
    keys.removeDuplicates();
    return keys;
}

} // namespace nodefit
