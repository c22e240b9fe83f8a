#pragma once

#include "core/fit/evaluation.h"

#include <functional>

namespace nodefit {

/// What a table shows: its main columns, those and more, or those that say where pods may go.
enum class ColumnSet { Main, Extra, Placement };

struct Column {
    using Text = std::function<QString(const Evaluation&, const Place&)>;

    QString title;
    /// The key that it edits. Without one the column is computed.
    FieldKey field;
    /// About the widest text that it shows.
    QString sample;
    QString help;
    /// A heading over this column and its neighbours.
    QString group;
    /// A computed column's text, or what stands in for a field with no value.
    Text computed;
    Text explanation;
    /// Whether the cell should catch the eye.
    std::function<bool(const Evaluation&, const Place&)> flagged;
    bool numeric = true;
    ColumnSet set = ColumnSet::Main;
    /// Whether it is among the placement's columns too.
    bool isInEverySet = false;
    /// Whether it holds long text, and so takes the room that is spare.
    bool stretches = false;
    /// The number behind a computed cell, whose change against a baseline is shown after it.
    std::function<double(const Evaluation&, const Place&)> figure;
    bool changesByCount = false;
    /// Whether `computed` also words a typed value.
    bool alwaysComputed = false;

    /// If it is set, the column is left out of a plan that fails this.
    std::function<bool(const Plan&)> isNeeded;

    bool isShownIn(ColumnSet shown) const
    {
        return isInEverySet || set == shown || (set == ColumnSet::Main && shown == ColumnSet::Extra);
    }
    /// "Allocatable memory".
    QString fullTitle() const { return group.isEmpty() ? title : group + u' ' + title; }
};

inline Column::Text always(const QString& text)
{
    return [=](const Evaluation&, const Place&) { return text; };
}

/// One editable table: a list of the plan, and its columns. The first column names the row.
struct TableSpec {
    Section section;
    /// Of its nodes; unset in a table of all of them.
    std::optional<Scheduler> scheduler;
    /// What a row is: "node type".
    QString noun;
    QString emptyHint;
    QList<Column> columns;
};

TableSpec nodeTable(Scheduler scheduler);
TableSpec shapeTable(WorkloadKind kind);

TableSpec demandTable();
/// Every node with its price and its bounds in a fleet.
TableSpec boundsTable();

TableSpec sparkTable();
TableSpec periodTable();
TableSpec warmUpTable();
TableSpec costTable();
TableSpec scenarioTable();

} // namespace nodefit
