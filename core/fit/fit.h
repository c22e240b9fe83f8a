#pragma once

#include "core/fit/poolfilter.h"
#include "core/fit/room.h"

namespace nodefit {

/// How copies of one request fill an empty node.
struct Fit {
    qint64 count = 0;
    /// What one more would lack.
    Resources shortfall;
    /// What the scheduler still has when `count` are placed.
    Resources unused;
    /// With any obstacle, the count is 0.
    FilterResult filtered;

    /// Every resource that stops one more.
    QList<Resource> limitedBy() const;
    /// How many of the fitted request this resource would hold on its own; `unlimited` if it plays no part.
    qint64 holdsBy(Resource resource, const Resources& request) const;
};

/// The count alone.
qint64 countOf(const Resources& request, const Resources& room);
/// The rule of kube-scheduler and of Nomad alike: whole requests against the room, and an exact fill fits.
Fit fitOf(const Resources& request, const Resources& room, FilterResult filtered = {});

/// Where one resource of a full node goes. The parts add up to `total`.
struct Breakdown {
    qint64 total;
    qint64 system;
    qint64 daemons;
    qint64 used;
    /// As much of it as is left: small pods can fill it, since the scheduler does not know of it.
    qint64 headroom;
    /// Beyond the headroom.
    qint64 unused;
};

Breakdown breakdownOf(const Fit& fit, const Room& room, Resource resource);

/// What stops one more, as JSON and CSV name it.
QStringList limitKeys(const Fit& fit);

} // namespace nodefit
