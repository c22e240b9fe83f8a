#pragma once

#include "core/fit/room.h"

#include "core/model/plan.h"

namespace nodefit {

/// What some nodes cost an hour. Each part is unset if any price in it is not known.
struct Bill {
    qint64 nodeCount = 0;
    std::optional<double> nodes = 0;
    std::optional<double> bootDisks = 0;
    double controlPlane = 0;
    /// Why a price is not known, and where the others come from.
    QStringList gaps;
    QStringList origins;

    void add(const Pool& pool, qint64 count, const Pricing& pricing);
    /// Boot disks of unknown price are left out, which `gaps` says.
    std::optional<double> total() const
    {
        return nodes ? std::optional(*nodes + bootDisks.value_or(0) + controlPlane) : std::nullopt;
    }
};

/// Of the nodes that run today; unset if no pool says.
std::optional<Bill> billOfToday(const Plan& plan);
/// An hour of one node with its boot disk, as far as that is known.
std::optional<Price> priceWithDisk(const Pool& pool, const Pricing& pricing);
/// Gives the part of a node's price that a request stands for: half by its CPU, and half by its memory.
double shareOfNode(const Resources& request, const Room& room);

/// "there is no price for r5.xlarge as spot in eu-north-1".
QString whyUnpriced(const Pool& pool, const Pricing& pricing);

} // namespace nodefit
