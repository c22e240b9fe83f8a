#pragma once

#include "core/import/broughtprices.h"
#include "core/import/clusterpolicies.h"
#include "core/nomad/taskgroups.h"

#include <QHash>
#include <QMap>

namespace nodefit {

/// The pods on one machine.
struct DaemonPods {
    /// Those that run on every node, by namespace and name, so that a file given twice counts once.
    QHash<QString, Resources> daemons;
    /// Estimated where they are known only by the form of their names.
    Source source = Source::Measured;
    QStringList hostPorts;
};

/// The claims of one running pod, and its node.
struct Mounts {
    QStringList claims;
    QString host;
};

/// Where a PersistentVolume can be attached.
struct Volume {
    QStringList zones;
    /// Whether more than its zone limits it, as with a disk inside one node.
    bool hasOtherLimits = false;
};

/// A Deployment, a Job or the like, or a pod that was a file's whole content.
struct FoundWorkload {
    Pod pod;
    QString kind;
    QString podNamespace;
    /// How many of its pods run at once. Unset for a lone pod, which is only a shape.
    std::optional<qint64> count;
    /// The pod's spec is kept, since the objects that bear on it may come later in the files.
    YamlNode spec;
    /// Whether no API server has made a pod of that spec yet.
    bool isTemplate = false;
    /// A StatefulSet names the claims of each replica after these, and after its ordinal.
    QStringList claimTemplates;
    qint64 firstOrdinal = 0;
    /// They are kept by the name of the pod.
    QMap<QString, Mounts> mounts;
    /// The CronJob or Deployment that made it, as "kind/namespace/name".
    QString owner;

    std::optional<qint64> minCount;
    /// How many run most of the time, if that is not `count`.
    std::optional<qint64> usual;

    bool isOwnerless = false;

    QString id() const { return kind + u'/' + podNamespace + u'/' + pod.name; }
};

/// The pods of one owner, or like ones that have none.
struct PodGroup : FoundWorkload {
    /// Hashes of their names, so that a file given twice counts once.
    QSet<size_t> pods;
};

/// A HorizontalPodAutoscaler, or KEDA's ScaledObject.
struct ReplicaScaler {
    qint64 min = 0;
    qint64 max = 0;
    std::optional<Ratio> cpuTarget;
    std::optional<Ratio> memoryTarget;
    /// Whether it starts a workload that has no replica, which only KEDA does.
    bool wakes = false;
};

/// The running allocations of one of Nomad's task groups.
struct TaskGroup {
    Resources request;
    QSet<QString> allocations;
};

/// All that is kept of the files of one import: sizes, names and placement.
struct Inventory {
    /// Running machines by their own names, each as a node type.
    QMap<QString, Pool> hosts;
    QHash<QString, DaemonPods> daemonPods;
    /// Types from a cloud's list or from a CSV.
    QList<Pool> listed;
    /// What each machine's CSI drivers can attach.
    QHash<QString, qint64> volumeLimits;
    /// In the order of the files. A later one replaces an earlier one of the same id.
    QList<FoundWorkload> workloads;
    QMap<QString, PodGroup> podGroups;
    QMap<QString, TaskGroup> taskGroups;
    QList<JobGroup> flavours;
    BroughtPrices prices;
    /// They are kept by the id of the workload.
    QMap<QString, ReplicaScaler> scalers;
    /// They are kept by namespace and name.
    QMap<QString, DisruptionBudget> budgets;
    /// Pools as their owner has written them, by their names.
    QMap<QString, Pool> definitions;
    bool hasClusterAutoscaler = false;
    /// The ids of custom resources that seem to make pods.
    QStringList podMakers;
    ClusterPolicies policies;
    QHash<QString, Volume> volumes;
    /// The name of the volume that each "namespace/claim" is bound to.
    QHash<QString, QString> claims;
    /// The claims that only one pod at a time may use.
    QSet<QString> exclusiveClaims;
    /// The kinds of policies and volumes that the files have.
    QSet<QString> kinds;
    QMap<QString, FoundWorkload> daemonSets;
    /// The names of those that run already, and so are among a measured node's daemons.
    QSet<QString> runningDaemonSets;
    QList<SparkApp> spark;
    /// The positions of those from a file that does not say its language.
    QList<qsizetype> sparkWithoutLanguage;
    /// And of those, the ones that do not say their deploy mode.
    QList<qsizetype> sparkWithoutMode;
    /// What all the bound and unfinished pods ask for, daemons or not.
    Resources running;
    /// What a user should know of the files, such as a column that was passed over.
    QStringList notes;
    /// Records that some reader knew, whether or not they gave anything.
    qint64 records = 0;

    /// The latest of several with one name wins.
    void addListed(Pool type);
    /// Keeps the note on the deploy mode only where that changes a size in this language.
    void assumeLanguage(SparkLanguage language);
    void addNote(const QString& note)
    {
        constexpr qsizetype maxNotes = 8;
        if (notes.size() < maxNotes && !notes.contains(note))
            notes.append(note);
    }

    /// A note that something is missing, which no number of others may crowd out.
    void addWarning(const QString& note)
    {
        if (notes.size() < 200 && !notes.contains(note))
            notes.append(note);
    }

private:
    QHash<QString, qsizetype> m_listedAt;
};

/// Throws InputError, naming the node, if it lacks a size or has a name that a plan cannot hold.
void checkImported(const Pool& node, int line);

} // namespace nodefit
