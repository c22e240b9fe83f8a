#pragma once

#include "core/fit/evaluation.h"
#include "core/hub/repository.h"
#include "core/planning/result.h"
#include "core/present/messages.h"
#include "core/present/proposaloutput.h"

namespace nodefit {

/// What stands at the top of every page, and of the report.
struct Headline {
    /// The proposal's pools; its cost; and the waits, if the plan says how work comes and goes.
    KeyFigure pools;
    KeyFigure cost;
    KeyFigure waits;
    /// Of the plan, its proposal, its forecast and its hubs' files. The gravest come first.
    QList<WordedFinding> findings;
    /// Whether any workload was fitted on a node. Without that, a lack of findings says nothing.
    bool isJudged = true;
};

Headline headlineOf(const Result& result, const QList<WordedFinding>& ofHubs = {});

/// Each names its file and line. A hub that cannot be read is an error, and hubs of which nothing is judged get a note.
QList<WordedFinding> hubFindings(const Repository& hubs, const Plan& plan, Progress& progress);
/// About this kind of workload, its pools or the settings. Those that differ only in their pool are one.
QList<WordedFinding> findingsAbout(const Evaluation& evaluation, WorkloadKind kind);
/// The message, and then the fix if there is one.
QString withRemedy(const WordedFinding& finding);

} // namespace nodefit
