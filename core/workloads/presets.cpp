#include "core/workloads/presets.h"

#include "core/base/guard.h"
#include "core/base/wording.h"
#include "core/model/calendar.h"
#include "core/planfile/scenarios.h"
#include "core/workloads/demand.h"

#include <QRegularExpression>

namespace nodefit {

namespace {

Seconds minutes(qint64 count)
{
    return Seconds(count * secondsPerMinute);
}

Period periodOf(const Demand& demand, qint64 count, const QString& name, const QString& days, qint64 hour,
                Seconds length)
{
    return {demand.withCount(count),
            {parseDays(days), minutes(60 * hour), Seconds(hour * secondsPerHour + std::max(length, minutes(1)).value)},
            name};
}

QList<Period> patternFor(const Demand& demand, qint64 users, const Shorthands& use)
{
    const UsePattern pattern = use.pattern.value_or(UsePattern::Research);
    if (pattern != UsePattern::Research) {
        const bool isClass = pattern == UsePattern::Class;
        Period period = periodOf(demand, users, isClass ? Tr::tr("Class") : Tr::tr("Workshop"),
                                 isClass ? QString("mon-fri") : QString(), isClass ? 10 : 9,
                                 use.stay.value_or(minutes(isClass ? 90 : 420)));
        period.over = use.arrival.value_or(minutes(isClass ? 5 : 30));
        return {period};
    }
    QList<Period> periods{
        periodOf(demand, (users * 80 + 50) / 100, Tr::tr("Weekdays"), "mon-fri", 7, use.arrival.value_or(minutes(600))),
        periodOf(demand, (users * 15 + 50) / 100, Tr::tr("Weekends"), "sat-sun", 7,
                 use.arrival.value_or(minutes(600)))};
    for (Period& period : periods) {
        period.arrival = Arrival::Steadily;
        period.stay = use.stay.value_or(minutes(240));
    }
    return periods;
}

/// It is fitted to the stays and weekdays that UC Berkeley published for a term; docs/forecast.md has the figures.
QList<Period> termFor(const Demand& demand)
{
    constexpr qint64 groups = 4;
    const QStringList labDays{"mon", "tue", "wed", "thu"};
    QList<Period> periods;
    for (qint64 group = 0; group < groups; ++group)
        periods.append(periodOf(demand, (*demand.count + groups - 1 - group) / groups, Tr::tr("Lab %1").arg(group + 1),
                                labDays[group], group % 2 == 0 ? 10 : 14, minutes(120)));
    const auto add = [&](const QString& name, const QString& days, qint64 percent, qint64 stay) {
        Period& own =
            periods.emplace_back(periodOf(demand, (*demand.count * percent + 50) / 100, name, days, 9, minutes(840)));
        own.arrival = Arrival::Steadily;
        own.stay = minutes(stay);
    };
    add(Tr::tr("Short visits"), "mon-fri", 40, 20);
    add(Tr::tr("Long visits"), "mon-fri", 28, 350);
    add(Tr::tr("Short at weekends"), "sat-sun", 32, 20);
    add(Tr::tr("Long at weekends"), "sat-sun", 22, 350);
    return periods;
}

/// The users are shared among the lines of the demand in proportion to their counts.
void spellOutPattern(Plan& plan, const Shorthands& use)
{
    qint64 all = 0;
    for (const Demand& demand : std::as_const(plan.demand))
        all += demand.count.value_or(0);
    const auto usersOf = [&](qint64 count) { return scaled(count, use.users.value_or(all), std::max<qint64>(1, all)); };
    for (qint64 before = 0; const Demand& demand : std::as_const(plan.demand)) {
        plan.periods += patternFor(demand, usersOf(before + *demand.count) - usersOf(before), use);
        before += *demand.count;
    }
    if (!plan.use.days && use.pattern.value_or(UsePattern::Research) != UsePattern::Research)
        plan.use.days = use.pattern == UsePattern::Class ? 5 : 2;
}

/// Gives the first pool that takes the most common workload, or else the first of all.
Pool& mainPoolOf(Plan& plan)
{
    QList<PlannedWorkload> workloads;
    // A fault in the demand is reported where the demand is used.
    if (failureOf([&] { workloads = demandOf(plan); }))
        return plan.nodes.first();
    const PlannedWorkload& main = workloads[mainWorkloadOf(workloads)];
    const auto found = std::ranges::find_if(plan.nodes, [&](const Pool& pool) {
        const TemplateNode node = templateOf(pool, plan);
        const std::optional<Workload> sized = sizedOn(main, pool, node, plan);
        return pool.purchase.maxNodes != 0 && sized && fitOn(node, *sized).fit.count > 0;
    });
    return found == plan.nodes.end() ? plan.nodes.first() : *found;
}

Plan spelledOut(Plan plan)
{
    const Shorthands given = std::exchange(plan.shorthands, {});
    if (plan.periods.isEmpty() && (given.pattern || given.users || given.stay || given.arrival))
        spellOutPattern(plan, given);
    if (given.minNodes && !plan.nodes.isEmpty()) {
        Purchase& bounds = mainPoolOf(plan).purchase;
        bounds.minNodes = std::clamp(*given.minNodes, bounds.minNodes, bounds.maxNodes.value_or(unlimited));
    }
    return plan;
}

} // namespace

void applyPreset(Plan& plan, Preset preset, const Demand& who)
{
    const Plan before = plan;
    const Resolver resolver(before);
    const PlannedWorkload workload = resolver.resolve(who).last();
    plan.demand.removeIf([&](const Demand& each) { return resolver.subjectOf(each) == resolver.subjectOf(who); });
    // Not everybody comes each day, so only the preset knows how many they are.
    if (preset == Preset::Term || preset == Preset::ResearchWeek || plan.use.people)
        plan.use.people = plan.use.people.value_or(peopleOfPeriods(plan)) + (workload.isJob ? 0 : *who.count);
    QList<Period> periods;
    if (preset == Preset::Term) {
        periods = termFor(who);
        plan.use.days = std::max<qint64>(daysOf(plan), qint64(14) * 7);
    } else if (preset == Preset::Deadline) {
        periods = {periodOf(who, *who.count, Tr::tr("Deadline"), "1", 18, minutes(360))};
        periods.first().arrival = Arrival::Rush;
        if (!workload.runsFor)
            periods.first().stay = minutes(workload.isJob ? 3 : 60);
    } else {
        periods =
            patternFor(who, *who.count, {preset == Preset::Workshop ? UsePattern::Workshop : UsePattern::Research});
        if (preset == Preset::Workshop)
            periods.first().days = parseDays("1-2");
    }
    plan.periods += periods;
    if (plan.use.days)
        plan.use.days = std::max(*plan.use.days, daysOf({.periods = periods}));
}

Plan withoutShorthands(const Plan& plan)
{
    const auto mayHaveSome = [](const Scenario& each) {
        static const QRegularExpression keys("activity.*(pattern|users|stay|arrival)|autoscaler.*min_nodes");
        return each.changes.contains(keys);
    };
    if (plan.shorthands == Shorthands() && std::ranges::none_of(plan.scenarios, mayHaveSome))
        return plan;
    Plan whole = spelledOut(plan);
    for (const Scenario& scenario : plan.scenarios) {
        Plan variant;
        // A scenario that cannot be applied stays as it is, and gets its finding.
        if (failureOf([&] { variant = withScenario(plan, scenario.name); }) ||
            (plan.shorthands == Shorthands() && variant.shorthands == Shorthands()))
            continue;
        variant.scenarios = whole.scenarios;
        whole = recordedAs(whole, scenario.name, spelledOut(variant));
    }
    return whole;
}

} // namespace nodefit
