#pragma once

#include "core/model/plan.h"

namespace nodefit {

/// A node's waterfall: from what the cloud advertises down to what is cut into shares.
struct Room {
    Resources advertised;
    Resources allocatable;
    Resources daemons;
    /// Allocatable less daemons. Counts come from this, because the scheduler knows nothing of headroom.
    Resources schedulable;
    /// The same if every estimate in it comes out at its high end.
    Resources highSchedulable;
    Resources headroom;
    /// Schedulable less headroom.
    Resources available;

    PerResource<Source> allocatableSource;
    PerResource<Source> daemonsSource;
    /// Cpu on Kubernetes, Mhz on Nomad.
    Resource processor = Resource::Cpu;
    /// The catalogue's limit on volumes, while it does not count.
    std::optional<qint64> uncountedVolumes;
    std::optional<qint64> coreMhz;
};

Room roomOf(const Pool& node, const Sharing& sharing);

/// Whether an estimate went into what is schedulable.
bool isEstimated(const Room& room, Resource resource);
/// Whether that many are more than the node may attach, by a limit that does not count or is not known.
bool mayExceedVolumes(const Pool& node, const Room& room, qint64 volumes);
/// Its output, imported, replaces the estimates.
QString measuringCommand(Scheduler scheduler);
/// Its output, imported with the nodes, gives a Nomad node's system jobs.
QString allocationsCommand();
/// The weaker of the sources of the allocatable CPU and memory.
Source overallSource(const Room& room);

struct WaterfallStep {
    enum class Kind { Advertised, System, Allocatable, Daemons, Headroom, Available };

    Kind kind;
    QString label;
    /// The step covers the amounts from `from` to `from + amount`. Levels start at 0; deductions hang from the last.
    qint64 from;
    qint64 amount;
    /// Unset on what is plain arithmetic.
    std::optional<Source> source;

    bool isDeduction() const { return kind == Kind::System || kind == Kind::Daemons || kind == Kind::Headroom; }
};

QList<WaterfallStep> waterfallOf(const Room& room, Resource resource);

/// What this many of a Nomad node's whole cores take of its MHz.
qint64 megahertzOf(qint64 cores, const Room& room);

} // namespace nodefit
