#pragma once

#include "core/units/resources.h"

#include <QList>
#include <QStringList>

#include <algorithm>
#include <optional>

namespace nodefit {

enum class Platform { Kubernetes, Gke, Eks, Aks, Nomad };
enum class Scheduler { Kubernetes, Nomad };
enum class Policy { Proportional, Classic };
enum class Source { Measured, Typed, Estimated };
enum class Driver { Docker, Exec, RawExec };

/// An entry of a hub's menu: a part of a node, named by the memory that it stands for.
struct Choice {
    Bytes memory;
    /// What users see, in place of "~8 GB, ~1 CPU".
    QString name;
    /// In place of the choice's share of the node's GPUs.
    std::optional<qint64> gpus;
    bool isDefault = false;

    bool operator==(const Choice&) const = default;
};

struct NodeType {
    QString name;
    Platform platform = Platform::Kubernetes;
    QString instance;
    Figures advertised;
    Figures allocatable;
    Source allocatableSource = Source::Measured;
    Figures daemons;
    Source daemonsSource = Source::Typed;
    /// What a Nomad client holds back.
    Figures reserved;
    std::optional<Price> price;
    std::optional<Policy> policy;
    bool isDefault = false;
    QList<Choice> choices;

    Scheduler scheduler() const { return platform == Platform::Nomad ? Scheduler::Nomad : Scheduler::Kubernetes; }
    Bytes memory() const { return Bytes(advertised[Resource::Memory].value_or(0)); }
    bool operator==(const NodeType&) const = default;
};

/// Nomad refuses less memory or disk than this.
inline constexpr Bytes leastNomadSize{10 * mebibyte};

/// A size of Nomad task.
struct Flavour {
    QString name;
    Figures request;
    bool isDefault = false;

    bool operator==(const Flavour&) const = default;
};

/// A Kubernetes pod with a fixed request.
struct Pod {
    QString name;
    Figures request;

    bool operator==(const Pod&) const = default;
};

/// How many of a named shape, or of a memory choice, run at the peak.
struct Demand {
    QString shape;
    std::optional<Bytes> choice;
    std::optional<qint64> count;

    bool operator==(const Demand&) const = default;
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

    /// Without an image, raw_exec: the one driver that needs nothing installed on the node.
    Driver effectiveDriver() const { return driver.value_or(image.isEmpty() ? Driver::RawExec : Driver::Docker); }
    bool operator==(const Job&) const = default;
};

/// How nodes are cut into choices.
struct Sharing {
    Policy policy = Policy::Proportional;
    Ratio headroom{2 * million / 100};
    Millicores headroomCpuCap{milliPerCore};
    Bytes headroomMemoryCap{2 * gibibyte};
    Ratio oversubscribe = unity;
    qint64 volumesPerUser = 1;

    Policy policyOf(const NodeType& node) const { return node.policy.value_or(policy); }
    bool operator==(const Sharing&) const = default;
};

struct Plan {
    QString name;
    Sharing sharing;
    QString gpuResource = "nvidia.com/gpu";
    QList<NodeType> nodes;
    QList<Flavour> flavours;
    Job job;
    QList<Pod> pods;
    QList<Demand> demand;

    /// Whether any node has choices that this policy cuts.
    bool cutsChoices(Policy policy) const
    {
        return std::ranges::any_of(
            nodes, [&](const NodeType& node) { return !node.choices.isEmpty() && sharing.policyOf(node) == policy; });
    }

    bool operator==(const Plan&) const = default;
};

/// The size of a choice in thousandths of a GiB: what its key is made of, so two choices must differ in it.
inline qint64 choiceRank(Bytes memory)
{
    return scaled(memory.value + gibibyte / 2000, 1000, gibibyte);
}

} // namespace nodefit
