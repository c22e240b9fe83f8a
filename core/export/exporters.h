#pragma once

#include "core/export/exportfile.h"

namespace nodefit {

/// Throws InputError if the plan has nothing for it.
using Exporter = ExportFiles(const Evaluation& evaluation, const ExportOptions& options);

/// KubeSpawner's profile_list: a profile for each node type, whose one option holds its choices.
Exporter exportProfileList;
/// The same list where the JupyterHub chart takes it.
Exporter exportHelmValues;
/// The bare map of choices.
Exporter exportChoices;

/// One parameterized job, whose size `-var flavour=NAME` picks when it is registered.
Exporter exportNomadFile;
/// One batch job with a group for each flavour, of which `-var flavour=NAME` switches one on.
Exporter exportNomadGroups;
/// A parameterized job for each flavour, each in a file of its own.
Exporter exportNomadDispatch;

/// A body for POST /v1/jobs that runs the default flavour, with the other flavours' groups beside it.
Exporter exportNomadJson;

// Each gives a file for each application, or for the one that the options name.
/// Lines for spark-defaults.conf.
Exporter exportSparkConf;
/// The sizing fields of a SparkApplication, with overheads spelt out so that the operator's forecast is right.
Exporter exportSparkApplication;
/// The driver's annotations for YuniKorn's gang scheduling.
Exporter exportTaskGroups;

/// The fit table: a row for each shape on each node.
Exporter exportCsv;

// The proposal's pools.
Exporter exportEksctl;
Exporter exportKarpenter;
Exporter exportTerraform;
/// The `client` block of each Nomad pool.
Exporter exportNomadClients;
/// Each workload's requests, and what keeps it to its pools.
Exporter exportResources;
/// A patch for each workload that the plan changes.
Exporter exportKustomize;

/// The JupyterHub chart's `scheduling` values.
Exporter exportPlaceholders;
/// When each pool's minimum changes, and to what. With a start date it is a script for the pools' cloud.
Exporter exportSchedule;

} // namespace nodefit
