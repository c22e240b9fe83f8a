#pragma once

#include "core/model/place.h"
#include <stdexcept>

namespace nodefit {

/// The plan's list of this type of record.
template <class Record>
auto& recordsOf(auto& plan)
{
    constexpr std::tuple lists{&Plan::nodes,  &Plan::flavours,   &Plan::pods,       &Plan::spark,
                               &Plan::demand, &Plan::daemonSets, &Plan::namespaces, &Plan::budgets};
    if constexpr (std::is_same_v<Record, PriceList>)
        return plan.pricing.lists;
    else
        return plan.*std::get<QList<Record> Plan::*>(lists);
}

/// Calls `action` with the list that `place` is in. All that depends on a record's type goes through here.
template <class SomePlan, class Action>
auto withList(SomePlan& plan, const Place& place, Action action)
{
    using enum Section;
    switch (place.section) {
    case Nodes:
        return action(plan.nodes);
    case Choices:
        return action(plan.nodes[place.node].menu.choices);
    case Flavours:
        return action(plan.flavours);
    case Pods:
        return action(plan.pods);
    case Demand:
        return action(plan.demand);
    case Spark:
        return action(plan.spark);
    case Periods:
        return action(plan.periods);
    case WarmUp:
        return action(plan.warmUp);
    case Scenarios:
        return action(plan.scenarios);
    case Costs:
        return action(plan.costs);
    case Hubs:
    case Settings:
        break;
    }
    throw std::logic_error("the settings are not a list");
}

/// The key of a list in the plan file; empty for the settings.
inline QString listKey(Section section)
{
    constexpr std::array keys{"",      "nodes",   "choices", "flavours",  "pods",  "demand",
                              "spark", "periods", "warm_up", "scenarios", "costs", "hubs"};
    return QString::fromLatin1(keys[size_t(section)]);
}

} // namespace nodefit
