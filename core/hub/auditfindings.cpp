#include "core/hub/auditfindings.h"

namespace nodefit {

void AuditFindings::add(Severity severity, int line, const Message& message, const Remedy& remedy, const Place& place)
{
    AuditFinding finding{{severity, place, message}, m_values.locate(line)};
    const std::tuple key(severity, line, finding.code(), remedy.write);
    if (m_findings.contains(key))
        return;
    const auto isOwn = [&](const YamlEdit& edit) { return m_values.isOwn({.line = edit.line, .site = edit.mark}); };
    if (std::ranges::all_of(remedy.edits, isOwn))
        finding.edits = m_values.locate(remedy.edits);
    finding.isFixCertain = remedy.isCertain && !finding.edits.isEmpty();
    if (!remedy.write.isEmpty())
        finding.fix =
            Fix{remedy.label.isEmpty() ? Message("fix.write", remedy.write) : remedy.label, place, remedy.write};
    else if (!finding.edits.isEmpty())
        finding.fix = Fix{remedy.label, place};
    m_findings.insert(key, finding);
}

} // namespace nodefit
