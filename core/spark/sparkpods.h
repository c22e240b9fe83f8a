#pragma once

#include "core/model/plan.h"
#include "core/model/workload.h"

namespace nodefit {

/// Where the memory of a driver's or an executor's pod goes, in whole MiB as Spark counts it.
struct SparkMemory {
    Bytes heap;
    Bytes overhead;
    Bytes pyspark;
    Bytes offHeap;

    /// Of Spark's own container: its request and its limit.
    Bytes total() const { return Bytes(heap.value + overhead.value + pyspark.value + offHeap.value); }
};

enum class SparkPart { Driver, Executor };

const SparkRole& roleOf(const SparkApp& app, SparkPart part);
SparkMemory sparkMemory(const SparkApp& app, SparkPart part);
Millicores sparkCpu(const SparkRole& role);
/// The whole pod, with its sidecars.
Workload workloadOf(const SparkApp& app, SparkPart part);
WorkloadId idOf(const SparkApp& app, SparkPart part);
/// "driver" or "executor".
QString roleKey(SparkPart part);

qint64 startingExecutors(const SparkApp& app);
/// Under dynamic allocation its maximum; without one, nothing better is known than the start.
qint64 peakExecutors(const SparkApp& app);

/// What the Spark operator sees when it forecasts pods for YuniKorn: no factor or floor of a role's own.
SparkApp asOperatorSees(SparkApp app);

/// Gives the positions of the applications that may stand for one in a file. A namespace that either leaves out may be
/// any, and an application that was typed goes by its name.
QList<int> positionsOfApplication(const QList<SparkApp>& apps, const SparkApp& read);

} // namespace nodefit
