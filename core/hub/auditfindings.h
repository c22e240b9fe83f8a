#pragma once

#include "core/fit/finding.h"
#include "core/hub/hubvalues.h"

#include <QMap>

namespace nodefit {

/// What answers a finding about a hub's files.
struct Remedy {
    Remedy(QString write = {}, QList<YamlEdit> edits = {}, Message label = {})
        : write(std::move(write)), edits(std::move(edits)), label(std::move(label))
    {
    }

    /// A remedy is certain if the fault has only one right answer.
    static Remedy certain(const QString& write, const QList<YamlEdit>& edits, const Message& label = {})
    {
        Remedy remedy(write, edits, label);
        remedy.isCertain = true;
        return remedy;
    }

    /// The value to put on the finding's line.
    QString write;
    /// There are none if the user must make the change by hand.
    QList<YamlEdit> edits;
    /// Without one, the fix is called "Write …".
    Message label;
    bool isCertain = false;
};

struct AuditFinding : Finding {
    FileLine origin;
    /// What its fix does.
    QList<FileEdit> edits;
    bool isFixCertain = false;
};

/// Gathers findings about the lines of stacked files. A value that several selections share is reported once.
class AuditFindings {
public:
    explicit AuditFindings(const HubValues& values) : m_values(values) {}

    /// `place` is the selection's fit, if it has one.
    void add(Severity severity, int line, const Message& message, const Remedy& remedy = {}, const Place& place = {});
    /// The gravest first, then in the order of the files.
    QList<AuditFinding> sorted() const { return m_findings.values(); }

private:
    const HubValues& m_values;
    QMap<std::tuple<Severity, int, QString, QString>, AuditFinding> m_findings;
};

} // namespace nodefit
