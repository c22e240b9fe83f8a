#include "core/fit/fit.h"

#include <algorithm>

namespace nodefit {

QList<Resource> Fit::limitedBy() const
{
    QList<Resource> limits;
    for (const Resource resource : allResources) {
        if (shortfall[resource] > 0)
            limits.append(resource);
    }
    return limits;
}

Fit fitOf(const Resources& request, const Resources& room)
{
    Fit fit{.count = unlimited};
    for (const Resource resource : allResources) {
        const bool counts = request[resource] > 0 && room[resource] != unlimited;
        fit.holds[resource] = counts ? room[resource] / request[resource] : unlimited;
        fit.count = std::min(fit.count, fit.holds[resource]);
    }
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

} // namespace nodefit
