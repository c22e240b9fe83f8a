#pragma once

#include "core/io/listing.h"
#include "core/plan/plan.h"

#include <QJsonObject>

namespace nodefit {

/// How many workers a YARN cluster needs for what is allocated and pending.
struct Scaling {
    /// Each is unset if its figures are not known.
    std::optional<qint64> byMemory;
    std::optional<qint64> byCores;
    std::optional<qint64> byContainers;
    /// The greatest of those, before the factors and the bounds.
    qint64 needed = 0;
    qint64 nodes = 0;
    qint64 primary = 0;
    qint64 secondary = 0;
    std::optional<double> costPerHour;
    /// One container, and how many there are, if they are of one size.
    std::optional<Resources> container;
    qint64 containers = 0;
    /// What decided the answer.
    QString reason;
    QStringList notes;
};

/// Throws PlanError, naming the figure that it lacks.
Scaling scale(const Plan& plan);
/// Adds the containers to the plan as a pod and its demand. Throws InputError if their size is not known.
void addBacklogAsDemand(Plan& plan);

/// "25 workers: 5 primary and 20 preemptible, for $4.75 an hour".
QString scalingHeadline(const Scaling& scaling, const QString& currency);
Listing scalingListing(const Scaling& scaling, const Backlog& backlog);
QJsonObject scalingJson(const Scaling& scaling);

} // namespace nodefit
