#pragma once

#include "core/fit/evaluation.h"
#include "core/menu/menustudy.h"
#include "core/planning/ranking.h"
#include "core/planning/savings.h"
#include "core/planning/targetsearch.h"

namespace nodefit {

/// One part of a result. Until it has been worked out it has neither a value nor an error.
template <class Value>
struct ResultPart {
    std::shared_ptr<const Value> value;
    std::optional<InputError> error;
    /// Where in the plan the cause of the error is, if that is known.
    std::optional<Place> place;

    bool isDone() const { return value || error; }
    explicit operator bool() const { return value != nullptr; }
    const Value* operator->() const { return &**this; }
    /// It throws what kept the part from being worked out.
    const Value& operator*() const
    {
        if (error && place)
            throw PlanError(*place, error->cause());
        if (error)
            throw InputError(*error);
        if (!value)
            throw std::logic_error("a part of the result was read before it was worked out");
        return *value;
    }
};

struct FirstLook {
    ClusterModel model;
    Rehearsal rehearsal;
};

/// All that follows from one version of a plan. The top line, the pages, the report, the checks and the exports only
/// read it. Copies share their parts.
struct Result {
    /// Each needs only parts that come before it.
    enum class Part { Today, Proposal, Forecast, Alternative, Rehearsal, Savings, Ranking, Search, Menu };
    using Parts = QList<Part>;

    std::shared_ptr<const Evaluation> evaluation;
    /// It is replayed in place of the plan's periods.
    std::shared_ptr<const StayLog> record;

    std::shared_ptr<const Usage> usage;
    /// It takes the place of the plan's own settings for the catalogue.
    std::optional<MachineFilter> filter;
    /// It is a first look at today's drills, in only a few orders.
    ResultPart<FirstLook> today;
    /// It is on the plan's own pools.
    ResultPart<Proposal> proposal;
    ResultPart<Forecast> forecast;
    /// It is the proposal with the catalogue's types.
    ResultPart<Proposal> alternative;
    /// These two are of the proposal that is shown.
    ResultPart<Rehearsal> rehearsal;
    ResultPart<QList<Saving>> savings;
    ResultPart<Ranking> ranking;
    ResultPart<TargetSearch> search;
    ResultPart<MenuStudy> menu;

    const Plan& plan() const { return evaluation->plan; }
    /// Gives the alternative if one is asked for, and else the proposal.
    const ResultPart<Proposal>& shown() const { return applies(Part::Alternative) ? alternative : proposal; }
    /// Whether the plan states what the part needs. Work that never comes or goes needs no forecast.
    bool applies(Part part) const;
    bool isDone(Part part) const;
    /// Works a part out, with those that it needs, unless that has been done. It keeps an InputError in the part.
    void complete(Part part, Progress& progress);
    /// Does so for those of these that apply.
    void complete(const Parts& parts, Progress& progress);
    /// Gives every part that is not worked out yet this error.
    void abandon(const InputError& reason);

    /// Gives the errors of the parts, each once.
    QList<std::pair<InputError, Place>> errors() const;

    /// Gives what the proposal's nodes cost an hour.
    std::optional<double> costPerHour() const { return proposal ? proposal->bill.nodes : std::nullopt; }
    /// Gives what the nodes cost by the forecast, or without one if the peak never ends.
    std::optional<double> costPerMonth() const;
    /// Gives a month of the budget, or without a forecast the whole bill.
    std::optional<double> expectedMonth() const;
};

/// The parts that the top line shows, and that a plan is checked by.
inline const Result::Parts mainParts{Result::Part::Proposal, Result::Part::Forecast};

} // namespace nodefit
