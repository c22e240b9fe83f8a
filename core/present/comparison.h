#pragma once

#include "core/base/progress.h"
#include "core/fit/evaluation.h"
#include "core/present/listing.h"

namespace nodefit {

/// A shape on a node whose figures differ. One side is unset if it is new or gone.
struct ShapeChange {
    QString node;
    std::optional<WorkloadFit> before;
    std::optional<WorkloadFit> after;
    Resource processor;

    /// A hub's selection on an unknown node has no count.
    static std::optional<qint64> countOf(const WorkloadFit& side)
    {
        return side.place.node < 0 ? std::nullopt : std::optional(side.fit.count);
    }
    /// Whether both sides are there, with the same figures.
    bool isNone() const;

    const Workload& shape() const { return (after ? after : before)->workload; }
};

/// "a smaller memory limit (8 GiB → 7 GiB)", and whatever else the users of a workload would lose.
QStringList lossesOf(const ShapeChange& change);

struct Comparison {
    QList<ShapeChange> shapes;
    /// What users would notice.
    QStringList userImpact;
    /// Settings and nodes that differ, and the cost of the demand.
    QStringList other;
    /// They say how to deploy a change of hubs, in order.
    QStringList steps;
    /// Whether users go to another pool.
    bool isMove = false;
    /// It is what the plan's demand costs before and after, over its forecast or else for a month.
    std::optional<std::pair<double, double>> cost;
    QString currencyBefore;
    QString currencyAfter;

    /// "4 sizes changed; 2 changes that users would feel", or "No differences".
    QString summary() const;
    Listing listing() const;
};

Comparison compare(const Evaluation& before, const Evaluation& after);
/// The workloads of one kind on a pool, beside the same on a pool of another evaluation.
Comparison comparePools(const Evaluation& before, int old, const Evaluation& after, int now, WorkloadKind kind);
/// Adds what the cheapest fleet of each plan costs and leaves out, where both have a demand and prices.
void compareFleets(Comparison& comparison, const Plan& before, const Plan& after, Progress& progress);

} // namespace nodefit
