#pragma once

#include "core/catalogue/catalogue.h"
#include "core/catalogue/prices.h"
#include "core/model/constraints.h"
#include "core/units/resources.h"
#include <memory>
#include <variant>

namespace nodefit {

enum class Platform { Kubernetes, Gke, Eks, Aks, Nomad };
enum class Scheduler { Kubernetes, Nomad };
enum class Policy { Proportional, Classic };
enum class Source { Measured, Typed, Estimated };
/// How GKE and AKS size the kubelet's reservation: by steps of the machine's memory, or by its pod limit.
enum class ReservationRule { Tiered, PerPod };

/// What makes an EKS pool's nodes, which decides their pod limit and some of their labels.
enum class NodeGroupKind { Managed, SelfManaged, Karpenter };
/// The last three are whole distributions, which reserve by rules of their own.
enum class NodeOs { Linux, Bottlerocket, Ubuntu, Windows, AutoMode, OpenShift, K3s };

/// An entry of a hub's menu: a part of a node, named by the memory that it stands for.
struct Choice {
    Bytes memory;
    /// What users see, in place of "~8 GB, ~1 CPU".
    QString name;
    /// In place of the choice's share of the node's GPUs.
    std::optional<qint64> gpus;
    bool isDefault = false;
    /// The extended resources that each user gets.
    PartialResources extended;
    /// In place of "mem_8". It is in the links that users keep.
    QString key;
    QString description;
    /// In place of the plan's factor.
    std::optional<Ratio> oversubscribe;

    bool operator==(const Choice&) const = default;
};

/// Amounts, with how they came to be known.
struct SourcedResources : PartialResources {
    Source source;

    bool operator==(const SourcedResources&) const = default;
};

/// A type that the plan adds to the catalogue. It follows from the rest of the plan, so two pools never differ in it.
struct AddedMachine {
    std::shared_ptr<const Machine> machine;

    bool operator==(const AddedMachine& /*other*/) const { return true; }
};

/// The machine, as it is sold.
struct Hardware {
    QString instance;
    /// As the plan gives it; Pool::size() has the catalogue's figures too.
    PartialResources advertised;
    /// In place of the plan's.
    QString gpuResource;
    AddedMachine added;

    bool operator==(const Hardware&) const = default;
};

/// What makes a machine a Kubernetes node. Without `allocatable`, the rest gives an estimate of it.
struct Kubelet {
    Platform platform = Platform::Kubernetes;
    SourcedResources allocatable{{}, Source::Measured};
    std::optional<ReservationRule> rule;
    std::optional<qint64> maxPods;
    /// On EKS memory is reserved for this many pods, whatever the pod limit is.
    std::optional<qint64> reservedPods;
    bool prefixDelegation = false;
    NodeGroupKind nodeGroup = NodeGroupKind::Managed;
    NodeOs os = NodeOs::Linux;

    bool operator==(const Kubelet&) const = default;
};

/// What makes a machine a Nomad node.
struct NomadClient {
    PartialResources reserved;
    /// Of its totals and reservations.
    Source source = Source::Typed;
    QString datacenter;
    QString nodeClass;
    Labels meta;
    /// As the client has fingerprinted them, without "attr.".
    Labels attributes;
    /// What Nomad charges for a whole core, if that is not its share of the total.
    std::optional<qint64> coreMhz;
    /// A list of clients leaves their meta out.
    bool isMetaKnown = true;

    bool operator==(const NomadClient&) const = default;
};

/// What decides which workloads may use a pool.
struct Placement {
    /// Its name in the cluster.
    QString pool;
    /// The node label that holds `pool`, if it is not the platform's usual one.
    QString poolLabel;
    /// These two are beside the ones that its cloud adds.
    Labels labels;
    QList<Taint> taints;
    bool hasImpliedTaints = true;
    /// The keys of labels that only some of its nodes have, or in which they differ.
    QStringList varyingLabels;
    /// The keys of labels that its nodes lack, although a cloud usually sets them.
    QStringList missingLabels;
    QStringList zones;
    /// Those that its daemons hold, or that it reserves.
    QStringList hostPorts;

    void addHostPorts(const QStringList& ports)
    {
        (hostPorts += ports).removeDuplicates();
        hostPorts.sort();
    }
    bool operator==(const Placement&) const = default;
};

struct Purchase {
    std::optional<Price> price;
    /// Bounds on how many nodes of it a fleet has.
    qint64 minNodes = 0;
    std::optional<qint64> maxNodes;
    Buy buy = Buy::OnDemand;
    /// How many run today.
    std::optional<qint64> running;
    /// In place of the size that its cloud gives by default.
    std::optional<Bytes> bootDisk;
    /// Whether that is on the machine's own disk, which costs nothing more.
    bool hasEphemeralDisk = false;
    /// Plan::autoscales() decides where this is unset.
    std::optional<bool> autoscales;
    /// How many run in each zone today. Without it they are shared out evenly.
    QMap<QString, qint64> runningByZone;
    /// How many of the proposed nodes are to be bought for a year.
    qint64 commitment = 0;

    bool operator==(const Purchase&) const = default;
};

/// What the pool's own definition says today, so that an export can tell what must change.
struct Definition {
    std::optional<qint64> minNodes;
    std::optional<qint64> maxNodes;
    /// Whether it gives those for each zone, as GKE may. Here they are for all zones together.
    bool isPerZone = false;
    /// That of its resource in Terraform.
    QString address;
    /// These three are a Karpenter NodePool's, and so hold for all its types together.
    std::optional<Millicores> cpuLimit;
    std::optional<Bytes> memoryLimit;
    bool consolidates = true;

    bool isFixed() const { return maxNodes && minNodes >= maxNodes; }
    bool operator==(const Definition&) const = default;
};

/// What a hub offers on a pool.
struct Menu {
    QList<Choice> choices;
    /// In place of the plan's.
    std::optional<Policy> policy;
    /// Whether the hub offers it first.
    bool isDefault = false;

    bool operator==(const Menu&) const = default;
};

/// Nodes of one kind: an entry of the plan's `nodes`.
struct Pool {
    QString name;
    Hardware hardware;
    std::variant<Kubelet, NomadClient> agent;
    /// What runs on each of its nodes: DaemonSets, or Nomad's system jobs.
    SourcedResources daemons{{}, Source::Typed};
    Placement placement;
    Purchase purchase;
    Menu menu;
    Definition definition;
    /// The name of the plan's pool that it is to take the place of.
    QString replaces;

    Scheduler scheduler() const
    {
        return std::holds_alternative<Kubelet>(agent) ? Scheduler::Kubernetes : Scheduler::Nomad;
    }
    Platform platform() const { return scheduler() == Scheduler::Nomad ? Platform::Nomad : kubelet().platform; }
    /// A change of scheduler starts with a blank agent.
    void setPlatform(Platform platform);
    // Each is blank under the other scheduler.
    const Kubelet& kubelet() const;
    const NomadClient& client() const;

    const Machine* machine() const
    {
        const Machine* added = hardware.added.machine.get();
        return added && added->name == hardware.instance ? added : findMachine(hardware.instance);
    }
    /// The advertised size, with what the plan leaves out taken from the catalogue.
    PartialResources size() const;
    Bytes memory() const;
    /// By its label or its zones; empty if they do not say.
    QString region() const;

    /// Gives "user" or "core", as JupyterHub's guides label and taint a pool, or nothing.
    QString purpose() const;
    /// The label that selects it; empty if it has none.
    QString poolSelector() const;
    /// The label in which its cloud names a node's pool; empty outside a cloud.
    QString usualPoolLabel() const;
    bool isKarpenter() const
    {
        return kubelet().nodeGroup == NodeGroupKind::Karpenter || kubelet().os == NodeOs::AutoMode ||
               poolSelector() == karpenterLabel;
    }
    /// Whether the room of its nodes is stated.
    bool isMeasured() const { return kubelet().allocatable[Resource::Cpu] && kubelet().allocatable[Resource::Memory]; }
    /// Whether the cluster has it today, if only without a node.
    bool exists() const { return purchase.running > 0 || (purchase.running && !placement.pool.isEmpty()); }
    /// A pool that a move has only written into its file exists, but is not yet known to be deployed.
    bool isDeployed() const { return exists() && (replaces.isEmpty() || purchase.running > 0); }
    /// Entries of the plan that share this name are the types of one pool.
    QString nameInCluster() const { return exists() && !placement.pool.isEmpty() ? placement.pool : name; }
    /// Whether it pays for Windows or for attached GPUs, which the catalogue's price leaves out.
    bool hasUnlistedCosts() const
    {
        return kubelet().os == NodeOs::Windows ||
               (machine() && hardware.advertised[Resource::Gpus] > 0 && machine()->gpus == 0);
    }

    bool operator==(const Pool&) const = default;
};

/// The managed Kubernetes of a cloud.
Platform platformOf(Cloud cloud);
std::optional<Cloud> cloudOf(Platform platform);
/// A node that is nothing but an entry of the catalogue.
Pool nodeOf(const Machine& machine, Scheduler scheduler = Scheduler::Kubernetes);

/// Whether a pool, a choice or a flavour is marked as the one that is offered first.
auto& defaultMark(auto& record)
{
    if constexpr (requires { record.menu; })
        return record.menu.isDefault;
    else
        return record.isDefault;
}

template <class Record>
concept MayBeDefault = requires(Record record) { record.menu; } || requires(Record record) { record.isDefault; };

/// That of its machine, or else of its platform.
std::optional<Cloud> cloudOfNode(const Pool& node);

} // namespace nodefit

Q_DECLARE_TYPEINFO(nodefit::Choice, Q_RELOCATABLE_TYPE);
Q_DECLARE_TYPEINFO(nodefit::Pool, Q_RELOCATABLE_TYPE);
