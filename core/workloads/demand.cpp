#include "core/workloads/demand.h"

#include "core/base/wording.h"
#include <QSet>
#include <cmath>
#include <map>

namespace nodefit {
namespace {

struct Presence {
    qint64 from;
    qint64 to;
    qint64 count;
};

Presence presenceOf(const Period& period, qint64 count, const PlannedWorkload& workload)
{
    const qint64 length = period.to.value - period.from.value;
    const qint64 lingering = workload.lingers.value > 0 ? workload.lingers.value + workload.cullEvery.value : 0;
    const std::optional<Seconds> stay = workload.runsFor ? workload.runsFor : period.stay;
    if (!stay)
        return {period.from.value, period.to.value + lingering, count};
    const qint64 arriving = period.arrival == Arrival::Together ? std::min(length, period.over.value) : length;
    // A rush ends at three times its mean rate. Chance seldom adds more than three standard deviations.
    const double usual = double(count) * (period.arrival == Arrival::Rush ? 3 : 1) * double(stay->value + lingering) /
                         double(arriving + 1);
    return {period.from.value, period.from.value + arriving + stay->value + lingering,
            qint64(std::min(double(count), std::ceil(usual + 3 * std::sqrt(usual))))};
}

qint64 lastNumberedDay(const Plan& plan)
{
    qint64 days = 0;
    for (const Period& period : plan.periods) {
        for (const auto& [first, last] : period.days.numbered)
            days = std::max(days, last);
    }
    return days;
}

QSet<QString> subjectsOf(const auto& lines, Section section, const Resolver& resolver)
{
    QSet<QString> subjects;
    for (int index = 0; const Demand& line : lines)
        subjects.insert(resolver.subjectOf(line, {section, index++}));
    return subjects;
}

/// The pods that have a volume come first, as a StatefulSet starts its replicas in order.
QList<PlannedWorkload> partedByVolume(PlannedWorkload workload)
{
    QList<PlannedWorkload> parts;
    for (const auto& [zones, pods] : workload.restrictions().volumeZones) {
        if (!pods || workload.peak() == 0)
            continue;
        PlannedWorkload& part = parts.emplace_back(workload);
        part.ownConstraints().volumeZones.append({zones});
        part.label = Tr::tr("%1 in %2").arg(workload.label, oneOf(zones));
        part.count = std::min(*pods, workload.count);
        part.moreAtPeak = std::min(*pods - part.count, workload.moreAtPeak);
        workload.count -= part.count;
        workload.moreAtPeak -= part.moreAtPeak;
    }
    return workload.peak() > 0 ? parts << workload : parts;
}

void requireKnownPeak(const Plan& plan, const Demand& demand)
{
    const auto app = std::ranges::find(plan.spark, demand.shape, &SparkApp::name);
    if (app != plan.spark.end() && app->isDynamic && !app->maxExecutors)
        throw PlanError({Section::Spark, int(app - plan.spark.begin()), -1, {"dynamic", "max"}},
                        Tr::tr("%1 has no maximum of executors, so its peak is not known: give it one").arg(app->name));
}

} // namespace

bool keepsServers(const Period& period, const PlannedWorkload& workload)
{
    return workload.isUsersServer() && (!period.stay || workload.lingers.value >= secondsPerDay);
}

QList<Demand> peaksOfPeriods(const Plan& plan)
{
    if (plan.periods.isEmpty())
        return {};
    const Resolver resolver(plan);
    const qint64 days = std::min(lastNumberedDay(plan), maxDays) + 8;
    std::map<std::tuple<std::optional<Bytes>, QString, QString>, std::pair<Demand, std::map<qint64, qint64>>> changes;
    for (int position = 0; const Period& period : plan.periods) {
        const Place place{Section::Periods, position++};
        const PlannedWorkload workload = resolver.resolve(period, place).last();
        const Presence presence = presenceOf(period, plan.use.attending(*period.count), workload);
        auto& [line, steps] = changes[{period.choice, resolver.subjectOf(period), period.node}];
        line = period;
        for (qint64 day = 0, until = 0; day < days; ++day) {
            if (!period.days.has(day, plan.use.firstWeekday()))
                continue;
            steps[std::max(day * secondsPerDay + presence.from, keepsServers(period, workload) ? until : 0)] +=
                presence.count;
            steps[until = day * secondsPerDay + presence.to] -= presence.count;
        }
    }
    QList<Demand> peaks;
    for (const auto& [key, own] : changes) {
        qint64 peak = 0;
        for (qint64 present = 0; const auto& [time, step] : own.second)
            peak = std::max(peak, present += step);
        peaks.append(own.first.withCount(peak));
    }
    return peaks;
}

QList<Demand> wholeDemand(const Plan& plan)
{
    QList<Demand> all = plan.demand;
    if (plan.periods.isEmpty())
        return all;
    const Resolver resolver(plan);
    const QSet<QString> stated = subjectsOf(plan.demand, Section::Demand, resolver);
    std::ranges::copy_if(peaksOfPeriods(plan), std::back_inserter(all),
                         [&](const Demand& peak) { return !stated.contains(resolver.subjectOf(peak)); });
    return all;
}

QList<PlannedWorkload> demandOf(const Plan& plan)
{
    constexpr qsizetype maxWorkloads = 2000;
    const Resolver resolver(plan);
    const QSet<QString> periodic = subjectsOf(plan.periods, Section::Periods, resolver);
    QList<PlannedWorkload> merged;
    QHash<std::pair<QString, QString>, qsizetype> positions;
    for (int line = 0; const Demand& demand : wholeDemand(plan)) {
        const Place place = line < plan.demand.size() ? Place{Section::Demand, line++} : Place{Section::Periods, 0};
        requireKnownPeak(plan, demand);
        for (PlannedWorkload workload : resolver.resolve(demand, place)) {
            workload.isConstant = !periodic.contains(resolver.subjectOf(demand));
            if (workload.isConstant && demand.usual && demand.usual < demand.count)
                workload.moreAtPeak = workload.count - scaled(workload.count, *demand.usual, *demand.count);
            workload.count -= workload.moreAtPeak;
            const std::pair key(workload.id.key, workload.restrictions().onlyPool);
            if (positions.contains(key)) {
                merged[positions[key]].count += workload.count;
                merged[positions[key]].moreAtPeak += workload.moreAtPeak;
            } else if (workload.peak() > 0) {
                positions.insert(key, merged.size());
                merged.append(workload);
            }
        }
        if (merged.size() > maxWorkloads)
            throw PlanError(place, Tr::tr("the demand has more than %1 shapes").arg(maxWorkloads));
    }
    if (merged.isEmpty())
        throw PlanError(
            Place::setting("demand"),
            Tr::tr(
                "the demand is empty: say how many of each shape run at the peak, such as {choice: 8Gi, count: 60}"));
    QList<PlannedWorkload> workloads;
    for (const PlannedWorkload& workload : std::as_const(merged))
        workloads += partedByVolume(workload);
    return workloads;
}

int mainWorkloadOf(const QList<PlannedWorkload>& workloads)
{
    const auto common = std::ranges::max_element(workloads, {}, [](const PlannedWorkload& each) {
        return std::tuple(each.isUsersServer(), each.isJob, !each.isConstant, each.count);
    });
    return int(common - workloads.begin());
}

qint64 peopleOfPeriods(const Plan& plan)
{
    qint64 most = 0;
    for (qint64 day = 0, days = std::min(lastNumberedDay(plan), maxDays) + 7; day < days; ++day) {
        qint64 people = 0;
        for (const Period& period : plan.periods)
            people += period.shape.isEmpty() && period.days.has(day, plan.use.firstWeekday()) ? *period.count : 0;
        most = std::max(most, people);
    }
    return most;
}

qint64 daysOf(const Plan& plan)
{
    const bool isWeekly = plan.periods.isEmpty() || std::ranges::any_of(plan.periods, [](const Period& period) {
                              return period.days.numbered.isEmpty();
                          });
    return plan.use.days.value_or(std::max<qint64>(lastNumberedDay(plan), isWeekly ? 7 : 0));
}

} // namespace nodefit
