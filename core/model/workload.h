#pragma once

#include "core/model/constraints.h"
#include "core/model/disruption.h"
#include "core/model/place.h"
#include <memory>

namespace nodefit {

/// What a workload comes from. A selection is the pod that a hub spawns for one way through its menu.
enum class WorkloadKind { Choice, Flavour, Pod, SparkRole, Selection };
inline constexpr std::array allWorkloadKinds{WorkloadKind::Choice, WorkloadKind::Flavour, WorkloadKind::Pod,
                                             WorkloadKind::SparkRole, WorkloadKind::Selection};

/// It stays the same when rows are added, moved or removed, and from one version of a plan to the next.
/// A choice has the same one on every pool that offers it.
struct WorkloadId {
    WorkloadKind kind = WorkloadKind::Choice;
    /// A choice's exported key, or else its name.
    QString key;

    bool operator==(const WorkloadId&) const = default;
};

/// The most that a pod may use. Limits on other resources change no figure.
struct Limits {
    std::optional<qint64> cpu;
    std::optional<qint64> memory;

    std::optional<qint64> operator[](Resource resource) const
    {
        return resource == Resource::Cpu ? cpu : resource == Resource::Memory ? memory : std::nullopt;
    }
    bool operator==(const Limits&) const = default;
};

/// A request for resources, whatever it came from.
struct Workload {
    WorkloadId id;
    /// What tables and charts call it.
    QString label;
    Resources request;
    Limits limits;
    /// How many a choice is meant to put on its node.
    std::optional<qint64> intended;
    /// Shared by its fits on all pools. Null if there are none.
    std::shared_ptr<const Constraints> constraints;
    /// Whole cores count as MHz too, at a speed that depends on the node. These are the MHz of its other tasks.
    qint64 mhzBesideCores = 0;

    const Constraints& restrictions() const;
    /// Gives it constraints of its own, which may be changed until it is copied.
    Constraints& ownConstraints();
};

struct Hub;

/// A workload with how many of it run, and how they behave. The scheduler does not ask what it came from.
struct PlannedWorkload : Workload {
    /// The record that states it, for findings to point at.
    Place source;
    Scheduler scheduler = Scheduler::Kubernetes;
    /// How many run most of the time, which is what is billed, and how many more run at the peak.
    qint64 count = 0;
    qint64 moreAtPeak = 0;
    /// Whether they run all the time, since no period names them.
    bool isConstant = false;
    /// It is set if the request is a share of whichever node it runs on. sizedOn() then gives the request.
    std::optional<Bytes> nominalMemory;
    /// Whether an autoscaler may evict it.
    bool isMovable = false;
    /// Whether its controller makes kube-scheduler spread it, when it has no spread of its own.
    bool hasDefaultSpread = false;
    /// Whether it goes to spot nodes only because no others take it.
    bool isOnSpotUnasked = false;
    /// A job waits, and then runs its whole length. All else leaves at its own end.
    bool isJob = false;
    std::optional<Seconds> runsFor;
    /// How long it stays once its user has left, how often the culler looks, and the age at which that stops it anyway.
    Seconds lingers;
    Seconds cullEvery;
    std::optional<Seconds> maxAge;
    /// A start that takes longer fails.
    std::optional<Seconds> startTimeout;
    std::optional<RollingUpdate> rollingUpdate;
    /// Whether nothing would start a pod again that is evicted.
    bool hasNoController = false;
    /// It is set if the pods that run today ask for something else.
    std::optional<Resources> deployedRequest;

    /// Workloads with the same image share its pull.
    QString image;
    /// Whether each node pulls that as soon as it is ready.
    bool isPrePulled = false;
    /// It is the hub that spawns it, whose placeholders and pre-puller run beside it.
    std::shared_ptr<const Hub> hub;

    bool isUsersServer() const { return startTimeout.has_value(); }
    qint64 peak() const { return count + moreAtPeak; }
    /// A drain waits for people's servers and for jobs, and evicts only the rest.
    bool endsByItself() const { return !isConstant || isJob || startTimeout; }

    /// Jobs that come and go need not all run at once, and the forecast gives their waits.
    bool mayQueue() const { return isJob && !isConstant; }
    bool isSameAs(const PlannedWorkload& other) const
    {
        return id == other.id && restrictions().onlyPool == other.restrictions().onlyPool;
    }
};

/// Some pods of one workload, which is given by its position in a list.
struct PodCount {
    int workload;
    qint64 count;

    auto operator<=>(const PodCount&) const = default;
};
using PodSet = std::vector<PodCount>;

qint64 sizeOf(const PodSet& pods);

struct WorkloadKindInfo {
    /// Its name in JSON and CSV.
    QString key;
    /// The list of the plan that has its records.
    Section section;
    Scheduler scheduler;
};

const WorkloadKindInfo& infoOf(WorkloadKind kind);
/// Unset if the records of this list are no source of workloads.
std::optional<WorkloadKind> workloadKindIn(Section section);

} // namespace nodefit
