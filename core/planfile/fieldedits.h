#pragma once

#include "core/model/place.h"
#include "core/planfile/fields.h"

namespace nodefit {

// A plan's fields as text, addressed by Place. None validates: a paste may pass through states that are not valid.

const FieldInfo& fieldInfo(Section section, const FieldKey& key);

/// Empty if the field has no value.
QString fieldText(const Plan& plan, const Place& place, Notation notation);

/// Empty text restores the default. A new default unmarks the old one, and demand follows a new name.
/// Throws PlanError.
void setField(Plan& plan, const Place& place, const QString& text, Notation notation);

/// A line without a count, from a shape's name, a hub's selection, a choice's size or its key. Throws InputError.
Demand demandFor(const Plan& plan, const QString& text, Notation notation);

} // namespace nodefit
