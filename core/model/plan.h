#pragma once

#include "core/catalogue/catalogue.h"
#include "core/model/reportsettings.h"
#include "core/model/sizing.h"
#include "core/model/sparkapp.h"
#include "core/units/resources.h"

#include <QDate>
#include <QList>
#include <QStringList>
#include <QStringLiteral>

#include "core/model/cataloguesettings.h"
#include "core/model/container.h"
#include "core/model/disruption.h"
#include "core/model/period.h"
#include "core/model/pool.h"
#include <algorithm>
#include <memory>
#include <optional>

namespace nodefit {

enum class Driver { Docker, Exec, RawExec };

inline const QString usualGpuResource = QStringLiteral("nvidia.com/gpu");

/// Nomad refuses less memory or disk than this.
inline constexpr Bytes minNomadSize{10 * mebibyte};

/// A size of Nomad task.
struct Flavour {
    QString name;
    PartialResources request;
    bool isDefault = false;
    Constraints constraints;
    std::optional<Seconds> runsFor;
    /// Its task's secrets directory, which takes memory too.
    std::optional<Bytes> secrets;
    /// What the other tasks of its group take while it runs, and the most that they take before or after.
    PartialResources beside;
    PartialResources atLeast;
    /// The job that it was read from, after any namespace and a slash, and its name in that job.
    QString job;
    QString key;

    bool operator==(const Flavour&) const = default;
};

/// A Kubernetes pod with a fixed request.
struct Pod {
    QString name;
    PartialResources request;
    Constraints constraints;
    /// Whether it has a controller, so that an autoscaler may evict it.
    bool isMovable = false;
    /// Whether it can bear to lose its node at any time.
    bool allowsSpot = false;
    /// With it, the pod is a job: it waits, and then runs this long.
    std::optional<Seconds> runsFor;
    /// What makes it in the cluster, as "Deployment/namespace/name".
    QString object;
    /// The limits of its containers together. Only a quota goes by them.
    PartialResources limits;
    /// Without these two, it rolls as its kind of object does by default.
    std::optional<PodsOrPercent> maxSurge;
    std::optional<PodsOrPercent> maxUnavailable;
    /// What would undo a change to its object, such as "Prometheus/main".
    QString owner;
    /// Its HPA adds replicas when they use more than this share of their requests.
    std::optional<Ratio> cpuTarget;
    std::optional<Ratio> memoryTarget;
    QList<Container> containers;

    /// Gives "Deployment" or the like, or nothing if it has no object.
    QString kind() const { return object.section(u'/', 0, 0); }
    /// It is unset if nothing rolls it.
    std::optional<RollingUpdate> rollingUpdate() const;

    bool operator==(const Pod&) const = default;
};

/// The owner of an add-on that the cloud keeps as it wants it.
inline const QString addOnManager = QStringLiteral("addon-manager");

struct DaemonSet {
    QString name;
    PartialResources request;
    Constraints constraints;

    bool operator==(const DaemonSet&) const = default;
};

struct Namespace {
    QString name;
    Labels labels;
    /// The most that its ResourceQuotas let its pods request, and have as limits.
    PartialResources quota;
    PartialResources limitQuota;

    bool operator==(const Namespace&) const = default;
};

/// A variant of the plan.
struct Scenario {
    QString name;
    /// The keys that differ, as a YAML map on one line.
    QString changes;

    bool operator==(const Scenario&) const = default;
};

/// What the exported Nomad job runs.
struct Job {
    QString name = "job";
    std::optional<Driver> driver;
    QString image;
    /// A line for /bin/sh.
    QString command;
    QStringList datacenters{"*"};
    /// The keys that a dispatch may pass.
    QStringList meta{"submission"};
    bool cpuHardLimit = false;
    /// If empty, that of the plan's Nomad nodes.
    QString nodePool;

    /// Without an image, raw_exec: the one driver that needs nothing installed on the node.
    Driver effectiveDriver() const { return driver.value_or(image.isEmpty() ? Driver::RawExec : Driver::Docker); }
    bool operator==(const Job&) const = default;
};

/// So many users in the whole mix take this much memory.
struct UseShare {
    qint64 users;
    Bytes memory;

    bool operator==(const UseShare&) const = default;
};
using UseMix = QList<UseShare>;

/// How nodes are cut into choices.
struct Sharing {
    Policy policy = Policy::Proportional;
    Ratio headroom{2 * million / 100};
    Millicores headroomCpuCap{milliPerCore};
    Bytes headroomMemoryCap{2 * gibibyte};
    Ratio oversubscribe = unity;
    /// It is what users are said to take, where nothing is measured.
    UseMix use;
    /// Unless it is stated, one; and a limit that only the catalogue knows then does not count.
    std::optional<qint64> volumesPerUser;

    Policy policyOf(const Pool& node) const { return node.menu.policy.value_or(policy); }
    Ratio factorOf(const Choice& choice) const { return choice.oversubscribe.value_or(oversubscribe); }
    bool operator==(const Sharing&) const = default;
};

enum class UsePattern { Class, Workshop, Research };
enum class Scoring { Pack, Spread };

/// What a file or a flag may state in short. It becomes periods and a pool's minimum before anything reads the plan.
struct Shorthands {
    std::optional<UsePattern> pattern;
    std::optional<qint64> users;
    std::optional<Seconds> stay;
    /// The time over which the users arrive.
    std::optional<Seconds> arrival;
    /// The minimum of the pool that the most common workload uses.
    std::optional<qint64> minNodes;

    bool operator==(const Shorthands&) const = default;
};

/// How the periods become starts and stops.
struct SyntheticUse {
    std::optional<qint64> days;
    qint64 seed = 1;
    /// How long an idle server stays before the culler stops it, in place of what its hub says.
    std::optional<Seconds> cull;
    /// It is the date of day 1, which is otherwise a Monday.
    std::optional<QDate> start;
    QString timeZone;
    /// How many people share the cost, if the periods or the record do not tell.
    std::optional<qint64> people;
    /// It scales the periods, or the record.
    Ratio attendance = unity;
    /// By how much the attendance and the stays may be off, which gives the forecast its range.
    Ratio uncertainty{million / 5};

    int firstWeekday() const { return start ? start->dayOfWeek() - 1 : 0; }
    qint64 attending(qint64 count) const { return (scaled(count, 2 * attendance.value, million) + 1) / 2; }

    bool operator==(const SyntheticUse&) const = default;
};

enum class AutoscalerKind { ClusterAutoscaler, Karpenter };

/// The placeholders, the placement and the timeout are a hub's own unless they are stated.
struct Autoscaler {
    std::optional<Seconds> boot;
    /// How long an image takes to come to a node that lacks it.
    std::optional<Seconds> pull;
    Seconds idle{10 * secondsPerMinute};
    std::optional<qint64> placeholders;
    std::optional<Scoring> placement;
    Seconds delayAfterAdd{10 * secondsPerMinute};
    AutoscalerKind kind = AutoscalerKind::ClusterAutoscaler;
    /// A user's start that takes longer fails.
    std::optional<Seconds> startTimeout;

    /// By default the two together stay under the chart's timeout.
    Seconds bootTime() const { return boot.value_or(Seconds(3 * secondsPerMinute)); }
    /// A time to boot that is stated alone includes the pull.
    Seconds pullTime() const { return pull.value_or(Seconds(boot ? 0 : secondsPerMinute)); }

    bool operator==(const Autoscaler&) const = default;
};

/// This share of the starts should wait no longer than this.
struct WaitTarget {
    std::optional<Seconds> wait;
    Ratio share{95 * million / 100};

    bool operator==(const WaitTarget&) const = default;
};

enum class Loss { Node, Zone };

struct FleetRules {
    qint64 spareNodes = 0;
    /// A node on which a choice's memory is a smaller part of its name does not hold that choice.
    Ratio minShare;
    /// With any one of these gone, the rest must still hold everything.
    std::optional<Loss> survive;
    std::optional<qint64> maxPools;
    /// Whether the proposal may part the workloads onto pools of their own.
    bool pins = false;
    /// Whether the proposal may count on Karpenter to remove the nodes that it can.
    bool consolidates = false;

    qint64 lostNodes() const { return std::max<qint64>(spareNodes, survive == Loss::Node ? 1 : 0); }

    bool hasSpares() const { return survive || spareNodes > 0; }

    bool operator==(const FleetRules&) const = default;
};

struct Pricing {
    /// Off every price.
    Ratio discount;
    /// Only a label: nothing is converted.
    QString currency = "$";

    /// Whose list prices count.
    QString region;
    /// Those that the user has brought. The later of such a price and the catalogue's counts.
    QList<PriceList> lists;
    /// The types in those that the catalogue lacks.
    QList<Machine> machines;

    /// The plan's, or else that of the pool's zones. Empty for its cloud's usual one.
    QString regionOf(const Pool& node) const;
    /// The same, with that usual one spelt out. It is empty for a pool that is in no cloud.
    QString billedRegionOf(const Pool& node) const;
    /// Of the catalogue or of `machines`. It is null if there is none.
    const Machine* machineNamed(const QString& name) const;
    /// A list's or the catalogue's, whatever price the plan gives.
    std::optional<ListPrice> listed(const Pool& node) const;
    /// Whether the pool goes by a list price that is over a year old.
    bool hasOldPrice(const Pool& node) const;
    std::optional<Price> beforeDiscount(const Pool& node) const;
    Price discounted(Price price) const { return price.share(Ratio(unity.value - discount.value), unity); }
    bool isInDollars() const { return currency == u'$' || currency == u"USD" || currency == u"US$"; }
    /// What the node costs after the discount.
    std::optional<Price> of(const Pool& node) const;
    bool operator==(const Pricing&) const = default;
};

enum class MenuLayout { ByNode, Single };
/// Whether a choice's label gives its share of the advertised size, or what its user gets.
enum class MenuLabels { Nominal, Actual };

struct MenuStyle {
    MenuLayout layout = MenuLayout::ByNode;
    std::optional<MenuLabels> labels;

    /// Only the classic policy, which copies a script, promises more than a user gets.
    MenuLabels labelsUnder(Policy policy) const
    {
        return labels.value_or(policy == Policy::Classic && layout == MenuLayout::ByNode ? MenuLabels::Nominal
                                                                                         : MenuLabels::Actual);
    }
    bool operator==(const MenuStyle&) const = default;
};

/// Where a hub's configuration is. Once a plan is loaded from a file, its paths are absolute.
struct HubSource {
    QString name;
    /// In Helm's order; or a cluster.yaml or a folder, which may hold many hubs.
    QStringList values;
    /// A wrapper chart's defaults, which lie beneath the values and are never edited.
    QStringList base;

    bool operator==(const HubSource&) const = default;
};

/// Says which pool a node label, or a hub that selects no type, means.
struct HubPool {
    QString hub;
    /// It is written "key=value".
    QString label;
    QString node;

    bool operator==(const HubPool&) const = default;
};

class HubDirectory;

/// The files of a plan's hubs as they are now. They are no part of the plan, so two plans never differ in them.
struct OpenHubs {
    std::shared_ptr<const HubDirectory> directory;

    bool operator==(const OpenHubs& /*other*/) const { return true; }
};

/// A line of the budget that nodefit cannot work out itself.
struct FixedCost {
    QString name;
    /// These two are in millionths of the plan's currency.
    std::optional<qint64> perMonth;
    std::optional<qint64> once;

    bool operator==(const FixedCost&) const = default;
};

inline constexpr qsizetype maxNodeTypes = 5000;

struct Plan {
    QString name;
    Sharing sharing;
    Pricing pricing;
    QString gpuResource = usualGpuResource;
    MenuStyle menu;
    QList<Pool> nodes;
    QList<Flavour> flavours;
    Job job;
    QList<Pod> pods;
    /// They count on each pool that admits them, unless it states its daemons.
    QList<DaemonSet> daemonSets;
    QList<Namespace> namespaces;
    QList<DisruptionBudget> budgets;
    QList<SparkApp> spark;
    QList<Demand> demand;
    CatalogueSettings catalogue;
    FleetRules fleet;
    Autoscaler autoscaler;
    SyntheticUse use;
    QList<Period> periods;
    QList<WarmUp> warmUp;
    WaitTarget target;
    QList<Scenario> scenarios;
    AdviceRules advice;
    Backlog backlog;
    ReportSettings report;
    QList<HubSource> hubs;
    QList<HubPool> hubPools;
    OpenHubs openHubs;
    QList<FixedCost> costs;
    Shorthands shorthands;

    /// Whether its pools are those of a Kubernetes cluster that exists.
    bool knowsCluster() const
    {
        return std::ranges::any_of(
            nodes, [](const Pool& pool) { return pool.exists() && pool.scheduler() == Scheduler::Kubernetes; });
    }

    /// The name under which its nodes offer their GPUs.
    QString gpuResourceOf(const Pool& node) const;
    /// Whether the pool gets more nodes when pods wait. One that runs today does so only on evidence.
    bool autoscales(const Pool& pool) const;

    bool hasChoiceWithOwnFactor() const
    {
        return std::ranges::any_of(nodes, [](const Pool& node) {
            return std::ranges::any_of(node.menu.choices, [](const Choice& each) { return bool(each.oversubscribe); });
        });
    }

    /// Whether any node has choices that this policy cuts.
    bool cutsChoices(Policy policy) const
    {
        return std::ranges::any_of(
            nodes, [&](const Pool& node) { return !node.menu.choices.isEmpty() && sharing.policyOf(node) == policy; });
    }

    bool operator==(const Plan&) const = default;
};

/// Lets its pools find the types that it adds to the catalogue.
void linkAddedMachines(Plan& plan);

/// Whether people start servers on it, from a hub's own menu or from its memory choices.
inline bool hasUsers(const Plan& plan)
{
    return !plan.hubs.isEmpty() || plan.cutsChoices(plan.sharing.policy);
}

/// Whether it says how much runs, in its demand or by its periods.
inline bool hasDemand(const Plan& plan)
{
    return !plan.demand.isEmpty() || !plan.periods.isEmpty();
}

/// Each line of its demand, and each period.
void forEachDemand(auto& plan, auto action)
{
    std::ranges::for_each(plan.demand, action);
    std::ranges::for_each(plan.periods, action);
}

/// The size of a choice in thousandths of a GiB: what its key is made of, so two choices must differ in it.
inline qint64 choiceRank(Bytes memory)
{
    return scaled(memory.value + gibibyte / 2000, 1000, gibibyte);
}

} // namespace nodefit

Q_DECLARE_TYPEINFO(nodefit::Flavour, Q_RELOCATABLE_TYPE);
Q_DECLARE_TYPEINFO(nodefit::Pod, Q_RELOCATABLE_TYPE);
Q_DECLARE_TYPEINFO(nodefit::DaemonSet, Q_RELOCATABLE_TYPE);
Q_DECLARE_TYPEINFO(nodefit::Scenario, Q_RELOCATABLE_TYPE);
Q_DECLARE_TYPEINFO(nodefit::HubSource, Q_RELOCATABLE_TYPE);
