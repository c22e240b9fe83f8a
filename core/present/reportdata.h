#pragma once

#include "core/fleet/fleet.h"
#include "core/fleet/proposal.h"
#include "core/hub/audit.h"
#include "core/hub/repository.h"
#include "core/present/comparison.h"
#include "core/present/messages.h"
#include "core/present/scenariooutput.h"
#include "core/simulation/replay.h"
#include "core/simulation/targetsearch.h"
#include "core/usage/rightsizing.h"
#include "core/yarn/scaling.h"

namespace nodefit {

/// What a report is made from: a plan, and whatever else is open beside it.
struct ReportSources {
    std::shared_ptr<const Evaluation> evaluation;

    std::shared_ptr<const VisitLog> visits;
    std::shared_ptr<const Usage> usage;
    /// The one that gets a chapter.
    HubFiles hub;
    /// The plan itself, if the evaluation is of one of its scenarios.
    std::optional<Plan> whole;
    /// All of them, whose findings count among the risks.
    std::shared_ptr<const Repository> hubs;
};

/// Every result that a report shows. A part is unset if it is not ticked, or if the plan gives nothing for it.
struct ReportData : Outcome {
    std::shared_ptr<const Evaluation> evaluation;
    /// Without the pools that are only left to be emptied, which would show rows of zeros.
    std::shared_ptr<const Evaluation> inUse;
    std::optional<Comparison> comparison;
    std::optional<Ranking> ranking;

    /// With the catalogue, if the plan asks for that.
    std::optional<Proposal> alternative;
    std::optional<Fleet> packing;
    std::optional<TargetSearch> search;
    QList<ScenarioResult> scenarios;
    std::optional<Rightsizing> sizing;
    std::optional<Scaling> scaling;
    std::optional<Audit> audit;
    QList<WordedFinding> ofHubs;

    const Plan& plan() const { return evaluation->plan; }
};

ReportData reportDataOf(const ReportSources& sources, Progress& progress);

} // namespace nodefit
