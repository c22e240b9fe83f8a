#pragma once

#include "core/fit/fit.h"

namespace nodefit {

/// One empty node of a pool, as the scheduler sees it.
struct TemplateNode {
    Room room;
    NodeTraits traits;
    /// After the plan's discount.
    std::optional<Price> price;
};

TemplateNode templateOf(const Pool& pool, const Plan& plan);

/// One workload on one pool.
struct WorkloadFit {
    /// The workload's record; its `node` is the pool that it is fitted on.
    Place place;
    /// With its request in the terms of this pool.
    Workload workload;
    Fit fit;
    /// The count if every estimate comes out at its high end.
    qint64 countAtMost = 0;
    /// Of one pod on a full node. Unknown without a price, or if none fits.
    std::optional<double> costPerHour;
};

/// The one fit, for the tables, the audit, the exports, the fleet and the replay.
WorkloadFit fitOn(const TemplateNode& node, Workload workload, const Place& place = {});

/// `room`, with what the node has of the slots that the workload takes: its limit per node, and its host ports.
Resources withSlots(Resources room, const Workload& workload, const NodeTraits& traits);

} // namespace nodefit

Q_DECLARE_TYPEINFO(nodefit::WorkloadFit, Q_RELOCATABLE_TYPE);
