#pragma once

#include "core/hub/audit.h"
#include "core/hub/repositoryaudit.h"
#include "core/planning/proposal.h"
#include "core/planning/targetsearch.h"
#include "core/present/comparison.h"
#include "core/present/messages.h"
#include "core/present/scenariooutput.h"
#include "core/simulation/replay.h"
#include "core/usage/rightsizing.h"
#include "core/yarn/scaling.h"

namespace nodefit {

/// What a report is made from: a plan, and whatever else is open beside it.
struct ReportSources {
    /// Any part that the report needs and that it lacks is worked out then.
    Result result;
    std::shared_ptr<const Usage> usage;
    /// The one that gets a chapter.
    HubFiles hub;
    /// The plan itself, if the evaluation is of one of its scenarios.
    std::optional<Plan> whole;
    /// All of them, whose findings count among the risks.
    std::shared_ptr<const Repository> hubs;
};

/// Every result that a report shows. A part is unset if it is not ticked, or if the plan gives nothing for it.
struct ReportData : Result {
    /// Without the pools that are only left to be emptied, which would show rows of zeros.
    std::shared_ptr<const Evaluation> inUse;
    std::optional<Comparison> comparison;
    QList<ScenarioResult> scenarios;
    std::optional<Rightsizing> sizing;
    std::optional<Scaling> scaling;
    std::optional<Audit> audit;
    std::optional<RepositoryAudit> hubs;
    QList<WordedFinding> ofHubs;

    /// It is set if the plan misses its target for the waits, and all the results are those of this setting instead.
    const Trial* recommended = nullptr;
    /// Why a chapter that the plan asks for is missing.
    QStringList gaps;
};

/// Gives the parts of a result that the plan's report shows.
Result::Parts reportParts(const Plan& plan);

ReportData reportDataOf(const ReportSources& sources, Progress& progress);

} // namespace nodefit
