#pragma once

#include "core/fit/finding.h"

#include <algorithm>

namespace nodefit {

QString describe(const Message& message);

/// A finding as lists, reports and JSON show it. A page's own remarks take this form too.
struct WordedFinding {
    Severity severity;
    QString code;
    Place place;
    QString message;
    std::optional<Fix> fix;
};

WordedFinding inWords(const Finding& finding);
QList<WordedFinding> inWords(const QList<Finding>& findings);

/// "1 error, 2 warnings", or "no problems".
QString findingsSummary(qsizetype errors, qsizetype warnings);

template <class AnyFinding>
QString findingsSummary(const QList<AnyFinding>& findings)
{
    return findingsSummary(std::ranges::count(findings, Severity::Error, &AnyFinding::severity),
                           std::ranges::count(findings, Severity::Warning, &AnyFinding::severity));
}

} // namespace nodefit
