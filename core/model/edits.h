#pragma once

#include "core/model/place.h"

namespace nodefit {

// Changes to a plan, addressed by Place. None validates: a paste may pass through states that are not valid.

/// The length of the list that `place` is in.
int recordCount(const Plan& plan, const Place& place);

/// Inserts at `place` a record that works as it is. A new node is one of `scheduler`.
void insertRecord(Plan& plan, const Place& place, std::optional<Scheduler> scheduler = {});

/// Appends the node, with a number after its name if that is taken. Only a Kubernetes node can get a ladder.
void addNode(Plan& plan, Pool node, bool withLadder = false);
/// `wanted`, or else "wanted 2", "wanted 3"…
QString freeName(const Plan& plan, const QString& wanted);
/// Inserts a copy after the record, with a name or size of its own.
void duplicateRecord(Plan& plan, const Place& place);

void removeRecord(Plan& plan, const Place& place);
void swapRecords(Plan& plan, const Place& place, int otherIndex);

/// Adds the missing ones of: the whole node, half of it, a quarter, and so on down to 1 GiB or 64 users.
void addHalvingLadder(Pool& node);

/// Gives the position of the pool of this name, or else of the one pool of this instance type. It throws InputError if
/// several have that type.
std::optional<int> findPool(const Plan& plan, const QString& name);

/// What a line of demand can name.
QStringList shapeNames(const Plan& plan);

} // namespace nodefit
