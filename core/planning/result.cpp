#include "core/planning/result.h"

#include "core/base/guard.h"
#include "core/planning/cataloguefilter.h"
#include "core/workloads/demand.h"

namespace nodefit {
namespace {

template <class Value>
void workOut(ResultPart<Value>& part, Progress& progress, const auto& work)
{
    ResultPart<Value> found;
    found.error = failureOf([&] {
        try {
            found.value = std::make_shared<const Value>(work());
        } catch (const PlanError& error) {
            found.place = error.place();
            throw;
        }
    });
    progress.reach(1); // Work that was cancelled has failed too, but that is no result.
    part = found;
}

/// A setting for a scheduler that the demand no longer has is passed over.
std::optional<Scheduler> rankedScheduler(const Plan& plan)
{
    const QList<PlannedWorkload> workloads = demandOf(plan);
    const std::optional<Scheduler> wanted = plan.catalogue.scheduler;
    return wanted && std::ranges::count(workloads, *wanted, &PlannedWorkload::scheduler) > 0 ? wanted : std::nullopt;
}

} // namespace

bool Result::applies(Part part) const
{
    if (part == Part::Forecast || part == Part::Search)
        return record || !plan().periods.isEmpty();
    if (part == Part::Menu)
        return usage && isUseOfHub(*usage, plan());
    if (part == Part::Today || part == Part::Savings)
        return hasDemand(plan()) &&
               std::ranges::any_of(plan().nodes, [](const Pool& pool) { return pool.purchase.running > 0; });
    return hasDemand(plan()) && (part != Part::Alternative || filter || plan().catalogue.inFleet);
}

bool Result::isDone(Part part) const
{
    return std::array{today.isDone(),   proposal.isDone(), forecast.isDone(), alternative.isDone(), rehearsal.isDone(),
                      savings.isDone(), ranking.isDone(),  search.isDone(),   menu.isDone()}[size_t(part)];
}

void Result::complete(Part part, Progress& progress)
{
    if (isDone(part))
        return;
    const auto catalogue = [&] { return filter ? *filter : filterOf(plan()); };
    if (part == Part::Rehearsal || part == Part::Savings)
        complete(applies(Part::Alternative) ? Part::Alternative : Part::Proposal, progress);
    switch (part) {
    case Part::Today:
        workOut(today, progress, [&] {
            FirstLook look{modelOf(plan(), demandOf(plan()))};
            if (isRehearsed(look.model))
                look.rehearsal = rehearseToday(look.model, plan().fleet, Rehearser::Depth::Glance, progress);
            return look;
        });
        break;
    case Part::Rehearsal:
        workOut(rehearsal, progress, [&] { return rehearsalOf(*shown(), progress); });
        break;
    case Part::Savings:
        workOut(savings, progress, [&] { return savingsOf(*shown(), usage, progress); });
        break;
    case Part::Proposal:
        workOut(proposal, progress, [&] { return propose(plan(), {}, progress); });
        break;
    case Part::Forecast:
        complete(Parts{Part::Proposal}, progress);
        workOut(forecast, progress, [&] {
            return nodefit::forecast(plan(), proposal.error && !record ? &*proposal : proposal.value.get(),
                                     record.get(), progress);
        });
        if (proposal && forecast)
            proposal.value = std::make_shared<const Proposal>(withRoomFor(*forecast, *proposal));
        break;
    case Part::Alternative:
        workOut(alternative, progress, [&] { return propose(plan(), catalogue(), progress); });
        break;
    case Part::Ranking:
        workOut(ranking, progress, [&] {
            return rank(plan(), plan().catalogue.inRanking ? std::optional(catalogue()) : std::nullopt,
                        rankedScheduler(plan()), progress);
        });
        break;
    case Part::Menu:
        workOut(menu, progress, [&] { return studyMenu(*usage, plan(), progress); });
        break;
    case Part::Search:
        complete(Part::Forecast, progress);
        workOut(search, progress, [&] {
            // The pins are part of what was forecast, so they stay as they are while the settings change.
            Plan searched = plan().fleet.pins && proposal ? proposal->adopted : plan();
            searched.fleet.pins = false;
            return searchForTarget(searched, record.get(), *forecast, progress);
        });
    }
}

void Result::complete(const Parts& parts, Progress& progress)
{
    for (const Part part : parts) {
        if (applies(part))
            complete(part, progress);
    }
}

void Result::abandon(const InputError& reason)
{
    const auto fail = [&](auto&... parts) { ((parts.error = parts.isDone() ? parts.error : reason), ...); };
    fail(today, proposal, forecast, alternative, rehearsal, savings, ranking, search, menu);
}

QList<std::pair<InputError, Place>> Result::errors() const
{
    QList<std::pair<InputError, Place>> all;
    const auto add = [&](const auto& part) {
        if (part.error &&
            std::ranges::none_of(all, [&](const auto& each) { return each.first.cause() == part.error->cause(); }))
            all.append({*part.error, part.place.value_or(Place{Section::Demand, 0})});
    };
    add(proposal);
    add(forecast);
    add(alternative);
    add(savings);
    add(ranking);
    add(search);
    return all;
}

std::optional<double> Result::costPerMonth() const
{
    if (forecast)
        return forecast->costPerMonth();
    return costPerHour() ? std::optional(*costPerHour() * hoursPerMonth) : std::nullopt;
}

std::optional<double> Result::expectedMonth() const
{
    if (forecast)
        return forecast->totalPerMonth();
    return proposal && proposal->bill.total() ? std::optional(*proposal->bill.total() * hoursPerMonth) : costPerMonth();
}

} // namespace nodefit
