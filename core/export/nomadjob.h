#pragma once

#include "core/export/exportfile.h"

#include <QVariant>

namespace nodefit {

/// A flavour in the numbers that a job file holds.
struct NomadSize {
    QString name;
    /// Safe in a job's ID, and unique.
    QString slug;
    qint64 mhz;
    qint64 memoryMib;
    qint64 diskMib;
    qint64 gpus;
    qint64 cores;
    /// Such as nvidia/gpu, or gpu for any vendor's.
    QString gpuDevice;
    QList<NomadConstraint> constraints;
    qint64 secretsMib;
    QList<int> staticPorts;

    /// Sets the amounts.
    void take(const Resources& request);
    /// Nomad refuses a disk that does not exceed the task's logs, which are ten files of 10 MiB unless we say.
    bool needsSmallLogs() const { return diskMib <= 100; }
    /// The size of each of two log files, which together take at most half the disk.
    qint64 logFileMib() const { return std::min<qint64>(diskMib / 4, 50); }
};

/// The plan's job, as all four styles of export need it.
struct NomadJob {
    /// Throws InputError if the plan has no flavours.
    NomadJob(const Plan& plan, const ExportOptions& options);

    /// With the datacenters of the plan's nodes, unless it names its own. Its node pool is empty for the default one.
    Job settings;
    QString id;
    QList<NomadSize> sizes;
    int defaultSize;

    /// The task's `config` as text, flags and lists. The node expands templates there once more, so they are escaped.
    /// Throws InputError if nothing could run.
    QList<std::pair<QString, QVariant>> taskConfig() const;

    /// Whether the plan counts tasks beside the flavours, which a job that is written anew lacks.
    bool leavesTasksOut = false;
};

/// Only the flavours, for the markers of a user's own job file. `rest` is that file without what is between them.
QString nomadFlavoursFor(const NomadJob& job, const QString& rest);

} // namespace nodefit
