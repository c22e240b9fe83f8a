#pragma once

#include <QMap>
#include <QStringList>
#include <algorithm>
#include <numeric>
#include <optional>

namespace nodefit {

using Labels = QMap<QString, QString>;

enum class TaintEffect { NoSchedule, PreferNoSchedule, NoExecute };

struct Taint {
    QString key;
    QString value;
    TaintEffect effect = TaintEffect::NoSchedule;

    /// A preference changes no count.
    bool repels() const { return effect != TaintEffect::PreferNoSchedule; }
    bool operator==(const Taint&) const = default;
};

/// Each part that is empty or unset matches any.
struct Toleration {
    QString key;
    std::optional<QString> value;
    std::optional<TaintEffect> effect;

    static Toleration of(const Taint& taint)
    {
        return {taint.key, taint.value.isEmpty() ? std::nullopt : std::optional(taint.value), taint.effect};
    }
    bool operator==(const Toleration&) const = default;
};

/// A condition on one of a node's labels.
struct Requirement {
    enum class Operator { In, NotIn, Exists, DoesNotExist, Gt, Lt };

    QString key;
    Operator op = Operator::In;
    QStringList values;

    bool isEquality() const { return op == Operator::In && values.size() == 1; }
    bool operator==(const Requirement&) const = default;
};

/// All of them must hold.
using SelectorTerm = QList<Requirement>;

/// A `constraint` block of a Nomad job.
struct NomadConstraint {
    /// Such as "${meta.rack}".
    QString attribute;
    QString op;
    QString value;

    bool operator==(const NomadConstraint&) const = default;
};

/// A topology spread constraint, or a term of affinity or anti-affinity between pods.
struct PodRule {
    enum class Kind { Spread, Affinity, AntiAffinity };
    /// Which pods it counts: those of its own workload, those that match `selector`, or none.
    enum class Pods { Own, Selected, None };

    Kind kind = Kind::Spread;
    QString topologyKey;
    Pods pods = Pods::Own;
    SelectorTerm selector;
    QStringList matchLabelKeys;
    /// A soft rule has a weight. It changes the score of a node, and never rules one out.
    std::optional<qint64> weight;

    // These four apply to a spread.
    qint64 maxSkew = 1;
    qint64 minDomains = 1;
    bool honoursNodeAffinity = true;
    bool honoursTaints = false;

    // These three apply to the other kinds. If both of the last are unset, only the pod's own namespace counts.
    QStringList mismatchLabelKeys;
    QStringList namespaces;
    std::optional<SelectorTerm> namespaceSelector;

    bool isHard() const { return !weight; }
    bool operator==(const PodRule&) const = default;
};

/// A term of preferred node affinity.
struct NodePreference {
    qint64 weight = 1;
    SelectorTerm term;

    bool operator==(const NodePreference&) const = default;
};

/// Volumes that exist already, and hold their pods to one of these zones.
struct VolumeZones {
    QStringList zones;
    /// How many of the workload's pods have such a volume. If it is unset, they all share one.
    std::optional<qint64> pods;

    bool operator==(const VolumeZones&) const = default;
};

/// Where a workload may go, and how many of it. The filter and the fit judge them.
struct Constraints {
    SelectorTerm selector;
    /// Required node affinity: one of the terms must hold.
    QList<SelectorTerm> affinity;
    QList<Toleration> tolerations;
    std::optional<qint64> perNode;
    /// Such as "8080/TCP".
    QStringList hostPorts;
    /// The name under which it asks for its GPUs. Without one, it takes any vendor's.
    QString gpuResource;
    /// Whether it shares no node with another workload.
    bool needsDedicatedNodes = false;
    QList<NodePreference> preferences;
    QList<VolumeZones> volumeZones;
    /// They are kept in the order of their kinds.
    QList<PodRule> podRules;
    /// The rules of other pods go by these two. An empty namespace is "default".
    QString podNamespace;
    Labels labels;
    qint64 priority = 0;
    bool preempts = true;
    /// What else restricts it, in words.
    QStringList unmodelled;

    QList<NomadConstraint> nomad;
    /// Those that its tasks run under.
    QStringList drivers;
    /// Patterns. Without any, all will do.
    QStringList datacenters;
    /// Without one, any will do.
    QString nodePool;

    // No file states the rest, which is filled in when the workload is resolved.
    /// The name of the plan's pool that a line of demand or a hub's menu keeps it to.
    QString onlyPool;
    /// Whether it must be kept off spot pools that do not run yet.
    bool avoidsSpot = false;
    /// The processors that its images are known to run on. If it is empty, any will do.
    QStringList architectures;
    /// The kind of disk that its volumes are known to be, as its machine names it. If it is empty, any will do.
    QString diskKind;
    Labels namespaceLabels;
    /// Whether a pool that states no labels is taken to have those that it selects, as for a hub's pods.
    bool assumesLabels = false;

    bool hasHardRules() const { return std::ranges::any_of(podRules, &PodRule::isHard); }

    /// Those of the selector, and of every term of the affinity.
    SelectorTerm requirements() const { return std::accumulate(affinity.begin(), affinity.end(), selector); }

    bool operator==(const Constraints&) const = default;
};

inline const QString defaultNamespace = QStringLiteral("default");
inline const QString namespaceNameLabel = QStringLiteral("kubernetes.io/metadata.name");
/// A Deployment adds the first to its pods, and a StatefulSet or a DaemonSet the second.
inline const QString templateHashLabel = QStringLiteral("pod-template-hash");
inline const QString revisionHashLabel = QStringLiteral("controller-revision-hash");
inline const QString instanceLabel = QStringLiteral("node.kubernetes.io/instance-type");
/// The label, or under Nomad the meta, by which a proposal keeps workloads to their pools.
inline const QString pinLabel = QStringLiteral("nodefit_pool");
inline const QString karpenterLabel = QStringLiteral("karpenter.sh/nodepool");
inline const QString hostnameLabel = QStringLiteral("kubernetes.io/hostname");
inline const QString architectureLabel = QStringLiteral("kubernetes.io/arch");
inline const QString osLabel = QStringLiteral("kubernetes.io/os");
inline const QString zoneLabel = QStringLiteral("topology.kubernetes.io/zone");
inline const QString regionLabel = QStringLiteral("topology.kubernetes.io/region");

} // namespace nodefit

Q_DECLARE_TYPEINFO(nodefit::Taint, Q_RELOCATABLE_TYPE);
Q_DECLARE_TYPEINFO(nodefit::Toleration, Q_RELOCATABLE_TYPE);
Q_DECLARE_TYPEINFO(nodefit::Requirement, Q_RELOCATABLE_TYPE);
Q_DECLARE_TYPEINFO(nodefit::NomadConstraint, Q_RELOCATABLE_TYPE);
