#include "core/fit/finding.h"

#include "core/model/edits.h"
#include "core/planfile/fieldedits.h"

#include <array>

namespace nodefit {

QString severityKey(Severity severity)
{
    constexpr std::array keys{"error", "warning", "info"};
    return QString::fromLatin1(keys[size_t(severity)]);
}

void applyFix(Plan& plan, const Fix& fix)
{
    if (fix.value)
        setField(plan, fix.place, *fix.value, Notation::cell(QLocale::c()));
    else
        removeRecord(plan, fix.place);
}

} // namespace nodefit
