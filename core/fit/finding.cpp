#include "core/fit/finding.h"

#include "core/io/wording.h"
#include "core/plan/edits.h"

namespace nodefit {

QString severityKey(Severity severity)
{
    constexpr std::array keys{"error", "warning", "info"};
    return QString::fromLatin1(keys[size_t(severity)]);
}

QString findingsSummary(const QList<Finding>& findings)
{
    QStringList parts;
    if (const auto errors = std::ranges::count(findings, Severity::Error, &Finding::severity))
        parts.append(counted(errors, Tr::tr("error"), Tr::tr("errors")));
    if (const auto warnings = std::ranges::count(findings, Severity::Warning, &Finding::severity))
        parts.append(counted(warnings, Tr::tr("warning"), Tr::tr("warnings")));
    return parts.isEmpty() ? Tr::tr("no problems") : parts.join(", ");
}

void applyFix(Plan& plan, const Fix& fix)
{
    if (fix.value)
        setField(plan, fix.place, *fix.value, Notation::cell(QLocale::c()));
    else
        removeRecord(plan, fix.place);
}

} // namespace nodefit
