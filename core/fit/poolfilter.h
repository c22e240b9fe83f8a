#pragma once

#include "core/model/workload.h"

namespace nodefit {

/// All that a scheduler looks at on a pool's nodes, besides their room.
struct NodeTraits {
    QString poolName;
    Platform platform = Platform::Kubernetes;
    /// Stated and implied. Under Nomad, what constraints can name.
    Labels labels;
    QList<Taint> taints;
    QStringList zones;
    QString gpuResource;
    /// Those that its daemons hold.
    QStringList hostPorts;
    /// Labels that all its nodes have with a value that is not known, and those in which its nodes differ.
    QStringList unknownValues;
    QStringList varyingLabels;
    QStringList missingLabels;
    bool statesLabels = true;
    bool isNewSpot = false;
    const Machine* machine = nullptr;
};

/// The real scheduler puts any pod on spot nodes that run. Only new ones can be kept for the pods that allow them.
bool isNewSpot(const Pool& pool);
NodeTraits traitsOf(const Pool& pool, const Plan& plan);

/// One reason why a workload may not use a pool.
struct Obstacle {
    enum class Kind {
        Selector,
        Affinity,
        Taint,
        Datacenter,
        NodePool,
        Constraint,
        Driver,
        OtherPool,
        TopologyKey,
        Volume,
        Spot,
        Architecture,
        DiskKind
    };

    Kind kind;
    /// What is not met or not tolerated. A text names the datacenters, the pool, the key, the zones or the processors
    /// that are wanted.
    std::variant<Requirement, Taint, NomadConstraint, QString> subject;
    /// What the pool has instead, if anything.
    std::optional<QString> actual;

    bool operator==(const Obstacle&) const = default;
};

struct FilterResult {
    QList<Obstacle> obstacles;
    /// Set if only some of the pool's zones will do.
    QStringList onlyZones;
    /// Labels that the answer depends on, and whose values the plan does not give.
    QStringList unknownLabels;

    bool admits() const { return obstacles.isEmpty(); }
};

/// Whether a workload may use a pool of its scheduler, and every reason why not. Nothing else decides this.
FilterResult filterOn(const Workload& workload, const NodeTraits& traits);
/// Gives the value of a label on the nodes of one zone. It is unset if they lack the label or the value is not known.
std::optional<QString> labelOf(const NodeTraits& traits, const QString& zone, const QString& key);
/// Whether the nodes of one zone meet a workload's selector and its required node affinity.
bool meetsNodeAffinity(const Constraints& constraints, const NodeTraits& traits, const QString& zone);
bool toleratesTaints(const Workload& workload, const NodeTraits& traits);

/// Whether the cluster itself adds this taint's toleration to a pod that asks for these resources.
bool isToleratedByRequest(const Taint& taint, const Resources& request, const NodeTraits& traits);

} // namespace nodefit
