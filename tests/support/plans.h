#pragma once

#include "core/checks/evaluate.h"
#include "core/fit/evaluation.h"
#include "core/planfile/planreader.h"
#include "core/present/messages.h"

#include <QFileInfo>

namespace nodefit {

/// `body` is a plan without its first line, so its own first line is line 2 of "plan.yaml".
inline Plan planOf(const QString& body)
{
    return parsePlan("nodefit: 1\n" + body, "plan.yaml").plan;
}

inline Evaluation evaluated(const QString& body)
{
    return evaluate(planOf(body));
}

/// The hubs among them are the tests' own, which have the faults that the shipped examples should not show.
inline Plan examplePlan(const QString& name)
{
    const QString kept = TEST_DATA "plans/" + name + ".yaml";
    return loadPlan(QFileInfo::exists(kept) ? kept : EXAMPLES + name + ".yaml").plan;
}

inline QStringList codesOf(const QList<Finding>& findings)
{
    QStringList codes;
    for (const Finding& finding : findings)
        codes.append(finding.code());
    return codes;
}

/// The first with this code; if there is none, one whose message says so.
inline WordedFinding findingOf(const QList<Finding>& findings, const QString& code)
{
    const auto found = std::ranges::find(findings, code, &Finding::code);
    return found == findings.end() ? WordedFinding{.message = "only " + codesOf(findings).join(u' ')} : inWords(*found);
}

} // namespace nodefit
