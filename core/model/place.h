#pragma once

#include "core/base/inputerror.h"
#include "core/model/plan.h"

#include "core/model/fieldkey.h"
#include <compare>

namespace nodefit {

/// The plan's settings, and each of its lists.
enum class Section { Settings, Nodes, Choices, Flavours, Pods, Demand, Spark, Periods, WarmUp, Scenarios, Costs, Hubs };

/// A record of a plan, or one field of it. Errors, findings, fixes and cells all point with this.
struct Place {
    Section section = Section::Settings;
    /// The position in the section's list.
    int index = -1;
    /// The node that holds a choice, or that a flavour or pod is fitted on.
    int node = -1;
    FieldKey field;

    static Place setting(const FieldKey& field) { return {.field = field}; }
    static Place ofNode(int node, const FieldKey& field = {}) { return {Section::Nodes, node, node, field}; }

    Place at(const FieldKey& key) const { return {section, index, node, key}; }
    bool operator==(const Place&) const = default;
};

/// An InputError about one place in a plan.
class PlanError : public InputError {
public:
    PlanError(Place place, const QString& cause) : InputError(cause), m_place(std::move(place)) {}

    const Place& place() const { return m_place; }

private:
    Place m_place;
};

} // namespace nodefit
