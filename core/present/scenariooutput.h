#pragma once

#include "core/planning/result.h"
#include "core/present/comparison.h"
#include "core/present/messages.h"

namespace nodefit {

/// The plan itself, or one of its scenarios.
struct ScenarioResult : Result {
    QString name;
    /// Of the size that the menu starts on, or else of the first workload.
    std::optional<qint64> perNode;
    /// Against the plan itself.
    QStringList userImpact;
    /// The errors and warnings of its proposal and its forecast that bear on its figures.
    QList<WordedFinding> findings;
};

/// The plan itself comes first. Throws InputError at a scenario that cannot be applied.
QList<ScenarioResult> compareScenarios(const Plan& plan, const std::shared_ptr<const StayLog>& record,
                                       Progress& progress);
Listing scenarioListing(const QList<ScenarioResult>& results);
/// What users would feel in each, and what could not be worked out.
QList<WordedFinding> scenarioFindings(const QList<ScenarioResult>& results);
QJsonObject scenariosJson(const QList<ScenarioResult>& results);

} // namespace nodefit
