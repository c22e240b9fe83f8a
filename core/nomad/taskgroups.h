#pragma once

#include "core/formats/yamlreader.h"
#include "core/model/plan.h"

namespace nodefit {

/// A task group of a job, as a flavour.
struct JobGroup {
    Flavour flavour;
    /// It is unset if the job runs only when it is dispatched or due.
    std::optional<qint64> count;
    /// The job's settings, with the driver and the image of the flavour's own task.
    Job job;
    /// The name that the flavour has when only its own job is read: the job's ID, and the group's name if it has
    /// several.
    QString id;
    bool isSystemJob = false;
    /// Whether its size is one of several that a variable picks from.
    bool isVariant = false;
    /// The fields that state the flavour's size: its task's resources, and the group's disk.
    YamlNode resources;
    YamlNode disk;
};

/// Takes a job as Nomad's API has it. The flavour is the first task that `isSized` accepts, or else the group's largest
/// main task. Throws InputError.
QList<JobGroup> groupsOfJob(const YamlNode& job, const std::function<bool(const YamlNode&)>& isSized = {});
/// The same for one job under each key of a map of sizes. The flavour is then the task whose size differs.
QList<JobGroup> groupsOfVariants(const QList<YamlNode>& jobs, const QStringList& keys, const QString& defaultKey);

/// Gives the position of the flavour that stands for one of a job's `groups`, or -1. One that was read from a job
/// stands only for that job's group, and one that was typed goes by its name.
int positionOfFlavour(const QList<Flavour>& flavours, const JobGroup& group, const QList<JobGroup>& groups);

/// What a flavour's whole group takes of a node. Its MHz are those beside any whole cores.
Resources groupRequestOf(const Flavour& flavour);

} // namespace nodefit
