#pragma once

#include "core/model/constraints.h"
#include "core/units/resources.h"

namespace nodefit {

enum class SparkLanguage { Java, Scala, Python, R };
enum class SparkMode { Cluster, Client };

/// The driver's settings, or an executor's. What is unset has Spark's default; sizes are whole MiB.
struct SparkRole {
    std::optional<qint64> cores;
    std::optional<Millicores> coreRequest;
    std::optional<Millicores> coreLimit;
    std::optional<Bytes> heap;
    std::optional<Bytes> overhead;
    std::optional<double> overheadFactor;
    std::optional<Bytes> minOverhead;
    std::optional<qint64> gpus;
    /// The claims that each pod has of its own, and its scratch space on the node's disk.
    std::optional<qint64> volumes;
    std::optional<Bytes> disk;
    /// What runs beside Spark's container, and the most that is needed before it starts.
    PartialResources sidecars;
    PartialResources init;
    Constraints constraints;

    bool operator==(const SparkRole&) const = default;
};

struct SparkApp {
    QString name;
    SparkLanguage language = SparkLanguage::Java;
    SparkMode mode = SparkMode::Cluster;
    SparkRole driver;
    SparkRole executor;
    /// Of both roles, unless one has its own.
    std::optional<double> overheadFactor;
    std::optional<Bytes> pysparkMemory;
    std::optional<Bytes> offHeap;
    std::optional<qint64> instances;
    bool isDynamic = false;
    std::optional<qint64> minExecutors;
    std::optional<qint64> initialExecutors;
    std::optional<qint64> maxExecutors;
    /// The length of one run. Without it, the application is taken to run all the time.
    std::optional<Seconds> runsFor;
    /// The SparkApplication that it was read from, as "namespace/name" or "name".
    QString object;

    QString driverName() const { return name + "-driver"; }
    QString executorName() const { return name + "-executor"; }
    bool operator==(const SparkApp&) const = default;
};

/// Spark does not start on a smaller heap.
inline constexpr Bytes minSparkHeap{450 * mebibyte};

} // namespace nodefit

Q_DECLARE_TYPEINFO(nodefit::SparkApp, Q_RELOCATABLE_TYPE);
