#pragma once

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

    const Constraints& restrictions() const;
};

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
