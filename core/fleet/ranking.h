#pragma once

#include "core/fleet/market.h"

#include <QPointF>

namespace nodefit {

/// One node type that holds the whole demand alone.
struct Ranked {
    /// Its position in the market.
    int candidate;
    qint64 nodes;
    std::optional<double> costPerHour;
    /// The part of the nodes' memory that no pod asks for.
    double unusedShare;
    /// What the fleet has least of to spare.
    QList<Resource> binding;
    /// Whether no other is as cheap at the peak with fewer nodes, or cheaper with as few.
    bool isOnFront = false;
};

struct Ranking {
    Market market;
    qint64 pods = 0;
    /// The cheapest first; those without a price last.
    QList<Ranked> ranked;
    /// The candidates on which something does not fit.
    QList<int> excluded;
    /// What was left out, and why.
    QStringList notes;

    const Candidate& candidateOf(const Ranked& row) const { return market.candidates[row.candidate]; }
};

/// Nodes of two schedulers cannot be compared, so only those of one are ranked: by default that of the first line.
Ranking rank(Market market, std::optional<Scheduler> scheduler = {});

/// A sentence if the type might not attach a volume for each of its pods, and else nothing.
QString volumeDoubt(const Ranking& ranking, const Ranked& row);

/// The positions of the points that no other beats in one coordinate without losing in the other, by rising x.
QList<int> paretoFront(const QList<QPointF>& points);

} // namespace nodefit
