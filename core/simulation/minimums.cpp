#include "core/simulation/minimums.h"

#include "core/base/wording.h"
#include "core/model/calendar.h"
#include <cmath>
#include <set>

namespace nodefit {

std::vector<MinimumChange> minimumChanges(const Plan& plan, const Activity& activity)
{
    const qint64 first = activity.isRecorded ? qint64(std::floor(activity.stays.front().start / secondsPerDay)) : 0;
    const qint64 days = activity.isRecorded
                            ? std::min(qint64(activity.stays.back().start / secondsPerDay) - first + 1, 10 * maxDays)
                            : activity.days;
    // 1970 began on a Thursday.
    const int firstWeekday = activity.isRecorded ? int((first % 7 + 10) % 7) : plan.use.firstWeekday();
    const bool shifts = activity.isRecorded && !activity.record.isLocal && !plan.use.timeZone.isEmpty();
    const QTimeZone zone = shifts ? QTimeZone(plan.use.timeZone.toLatin1()) : QTimeZone::utc();
    const auto timeOf = [&](qint64 day, Seconds clock) {
        const qint64 local = (first + day) * secondsPerDay + clock.value;
        return double(shifts ? momentIn(zone, QDate(1970, 1, 1), Seconds(local)).toSecsSinceEpoch() : local);
    };
    std::vector<MinimumChange> edges;
    for (int index = 0; index < plan.warmUp.size(); ++index) {
        const WarmUp& warmUp = plan.warmUp[index];
        const int pool = int(std::ranges::find(plan.nodes, warmUp.node, &Pool::name) - plan.nodes.begin());
        if (pool == plan.nodes.size())
            throw PlanError({Section::WarmUp, index, -1, "node"},
                            Tr::tr("this warm-up names %1, which is no pool of the plan").arg(cited(warmUp.node)));
        for (qint64 day = 0; day < days && warmUp.nodes > 0; ++day) {
            // Where the clocks are put forward, a short one may have no time at all.
            if (!warmUp.days.has(day, firstWeekday) || timeOf(day, warmUp.to) <= timeOf(day, warmUp.from))
                continue;
            edges.push_back({timeOf(day, warmUp.from), pool, warmUp.nodes});
            edges.push_back({timeOf(day, warmUp.to), pool, -warmUp.nodes});
        }
    }
    std::ranges::sort(edges);
    std::vector<std::multiset<qint64>> active(plan.nodes.size(), {0});
    for (auto& [time, pool, nodes] : edges) {
        if (nodes > 0)
            active[pool].insert(nodes);
        else
            active[pool].erase(active[pool].find(-nodes));
        nodes = *active[pool].rbegin();
    }
    return edges;
}

} // namespace nodefit
