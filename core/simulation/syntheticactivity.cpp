#include "core/simulation/activity.h"
#include "core/workloads/demand.h"

#include "core/base/wording.h"
#include <cmath>
#include <random>

namespace nodefit {
namespace {

class ActivityMaker {
public:
    ActivityMaker(const Plan& plan, double stretch)
        : m_plan(plan), m_resolver(plan), m_engine(quint64(plan.use.seed)), m_stretch(stretch)
    {
        m_activity.firstWeekday = plan.use.firstWeekday();
        m_activity.name = plan.periods.isEmpty() ? Tr::tr("constant demand") : Tr::tr("synthetic periods of use");
        m_activity.days = daysOf(plan);
    }

    Activity run()
    {
        if (m_activity.days > 100 * maxDays)
            throw PlanError(Place::setting({"activity", "days"}),
                            Tr::tr("the days must be at most %1").arg(100 * maxDays));
        for (int index = 0; index < m_plan.periods.size(); ++index)
            addPeriod(m_plan.periods[index], {Section::Periods, index});
        if (!m_plan.demand.isEmpty() || m_plan.periods.isEmpty())
            addConstantDemand();
        if (m_activity.stays.empty() || m_activity.days == 0)
            throw PlanError(Place::setting("periods"),
                            Tr::tr("nobody comes in these periods: give them a count and days"));
        std::ranges::stable_sort(m_activity.stays, {}, &Stay::start);
        return std::move(m_activity);
    }

private:
    /// The standard fixes the engine's numbers, but not those of its distributions.
    double uniform() { return double(m_engine() >> 11) / double(1ULL << 53); }

    void addConstantDemand()
    {
        for (const PlannedWorkload& workload : demandOf(m_plan)) {
            if (!workload.isConstant)
                continue;
            m_activity.workloads.emplace_back(workload).count = 0;
            add({0, double(m_activity.days * secondsPerDay), int(m_activity.workloads.size()) - 1}, workload.count);
        }
    }

    /// Gives the pods that one of a period's users starts. For a Spark application those are all of its pods.
    PodSet podsOfUser(const Period& period, const Place& place)
    {
        PodSet pods;
        for (PlannedWorkload workload : m_resolver.resolve(period.withCount(1), place)) {
            const qint64 count = std::exchange(workload.count, 0);
            const std::pair key(workload.id.key, workload.restrictions().onlyPool);
            if (count == 0 || period.count == 0)
                continue;
            if (!m_positions.contains(key)) {
                m_positions.insert(key, int(m_activity.workloads.size()));
                m_activity.workloads.append(workload);
            }
            pods.push_back({m_positions[key], count});
        }
        return pods;
    }

    void add(const Stay& stay, qint64 count)
    {
        requireRoomFor(count);
        m_activity.stays.insert(m_activity.stays.end(), count, stay);
        m_activity.workloads[stay.workload].count += count;
    }

    void requireRoomFor(qint64 starts) const
    {
        if (qint64(m_activity.stays.size()) + starts > maxStays)
            throw PlanError(Place::setting("periods"), Tr::tr("the starts must be at most %1").arg(maxStays));
    }

    Stay stayIn(const Period& period, const PlannedWorkload& workload)
    {
        const auto length = double(period.to.value - period.from.value);
        const double chance = uniform();
        // In a rush the rate grows with the square of the time, so half come in the last fifth.
        const double offset = period.arrival == Arrival::Together
                                  ? chance * std::min(length, double(period.over.value))
                                  : length * (period.arrival == Arrival::Rush ? std::cbrt(chance) : chance);
        double stay = length - offset;
        if (workload.isJob && (period.stay || workload.runsFor))
            stay = double(workload.runsFor.value_or(period.stay.value_or(Seconds())).value);
        else if (period.stay) // People who come as they like mostly stay briefly, and a few for very long.
            stay = double(period.stay->value) *
                   (period.arrival == Arrival::Together ? 0.9 + 0.2 * uniform() : -std::log(1 - uniform()));
        stay *= m_stretch;
        if (workload.lingers.value > 0)
            stay += double(workload.lingers.value) + double(workload.cullEvery.value) * uniform();
        if (workload.maxAge)
            stay = std::min(stay, double(workload.maxAge->value));
        const double start = std::round(double(period.from.value) + offset);
        return {start, start + std::round(stay)};
    }

    void addPeriod(const Period& period, const Place& place)
    {
        const PodSet pods = podsOfUser(period, place);
        if (pods.empty())
            return;
        const PlannedWorkload workload = m_activity.workloads[pods.back().workload];
        if (workload.isJob && !workload.runsFor && !period.stay && period.arrival != Arrival::Together)
            throw PlanError(place.at("stay"),
                            Tr::tr("how long does %1 run? Say how long it runs for, or give this period a stay")
                                .arg(workload.label));
        const qint64 users = m_plan.use.attending(*period.count);
        requireRoomFor(users);
        std::vector<std::optional<size_t>> servers(keepsServers(period, workload) ? users : 0);
        const auto last = double(m_activity.days * secondsPerDay);
        for (qint64 day = 0; day < m_activity.days; ++day) {
            if (!period.days.has(day, m_activity.firstWeekday))
                continue;
            requireRoomFor(users);
            const auto midnight = double(day * secondsPerDay);
            for (qint64 user = 0; user < users; ++user) {
                const Stay drawn = stayIn(period, workload);
                const double start = midnight + drawn.start;
                // A server that no culler stops is billed only for the days of the plan.
                const double end = workload.lingers.value >= secondsPerDay
                                       ? std::min(midnight + drawn.end, std::max(start, last))
                                       : midnight + drawn.end;
                if (!servers.empty() && servers[user] && m_activity.stays[*servers[user]].end > start) {
                    m_activity.stays[*servers[user]].end = end;
                    continue;
                }
                if (!servers.empty())
                    servers[user] = m_activity.stays.size();
                for (const auto& [index, count] : pods)
                    add({start, end, index}, count);
            }
        }
    }

    const Plan& m_plan;
    const Resolver m_resolver;
    std::mt19937_64 m_engine;
    double m_stretch;
    QHash<std::pair<QString, QString>, int> m_positions;
    Activity m_activity;
};

} // namespace

Activity syntheticActivity(const Plan& plan, double stretch)
{
    return ActivityMaker(plan, stretch).run();
}

} // namespace nodefit
