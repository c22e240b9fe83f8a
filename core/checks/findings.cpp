#include "core/checks/findings.h"

#include "core/checks/estimatechecks.h"
#include "core/checks/placementchecks.h"
#include "core/checks/poolchecks.h"

namespace nodefit {

const QList<Finding>& findingsOfPool(const Plan& plan, int node, const PoolResult& result)
{
    return result.findings.get([&] {
        QList<Finding> findings = poolFindings(plan, node, result);
        findings += estimateFindings(plan, node, result);
        findings += poolPlacementFindings(plan, node, result);
        return findings;
    });
}

QList<Finding> findingsOf(const Evaluation& evaluation)
{
    QList<Finding> all;
    forEachFinding(evaluation, [&](const Finding& finding) { all.append(finding); });
    return all;
}

void forEachFinding(const Evaluation& evaluation, const std::function<void(const Finding&)>& visit)
{
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Info}) {
        const auto visitAll = [&](const QList<Finding>& findings) {
            for (const Finding& finding : findings) {
                if (finding.severity == severity)
                    visit(finding);
            }
        };
        visitAll(evaluation.ownFindings);
        for (int node = 0; node < evaluation.nodes.size(); ++node)
            visitAll(findingsOfPool(evaluation.plan, node, evaluation.nodes[node]));
    }
}

} // namespace nodefit
