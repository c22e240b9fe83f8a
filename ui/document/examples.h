#pragma once

#include "core/planfile/planreader.h"

namespace nodefit {

/// What a plan is about.
enum class Subject { Hub, Cluster, NomadJobs, Spark, Yarn };

/// The first is the one that a first start shows.
QList<PlanFile> examples();
PlanFile exampleFor(Subject subject);
/// The least that can be edited into a plan. That of a cluster is empty.
PlanFile starterPlan(Subject subject = Subject::Hub);

/// Whether its nodes are still those of a new plan, which only stand in for the user's own.
bool hasOnlyStarterNodes(const Plan& plan);

} // namespace nodefit
