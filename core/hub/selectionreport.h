#pragma once

#include "core/hub/audit.h"
#include "core/hub/selectionedits.h"

namespace nodefit {

/// Adds findings about one selection.
class SelectionReport {
public:
    SelectionReport(const AuditedSelection& selection, const HubValues& values, AuditFindings& findings)
        : m_selection(selection), m_values(values), m_findings(findings)
    {
    }

    void operator()(Severity severity, int line, Message message, const Remedy& remedy = {}) const
    {
        // The hub itself works without its other pods.
        m_findings.add(m_selection.isUser() ? severity : std::max(severity, Severity::Warning),
                       line > 0 ? line : m_selection.line, std::move(message).about({m_selection.label()}), remedy,
                       m_selection.fit.value_or(Place()));
    }

    /// Gives this selection these settings. `write` is how the finding spells that.
    Remedy setting(const QString& write, const QList<std::pair<QStringList, QString>>& settings) const
    {
        const bool isEditable = m_selection.isUser() && !m_selection.isSizedElsewhere && !write.isEmpty();
        return {write, isEditable ? overriding(m_values, m_selection, settings) : QList<YamlEdit>()};
    }

    /// The same, of one setting that the finding names.
    Remedy setting(const QString& key, const QString& value) const
    {
        return value.isEmpty() ? Remedy() : setting(key + ": " + value, {{{key}, value}});
    }

private:
    const AuditedSelection& m_selection;
    const HubValues& m_values;
    AuditFindings& m_findings;
};

} // namespace nodefit
