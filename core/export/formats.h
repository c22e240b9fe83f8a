#pragma once

#include "core/export/exporters.h"
#include "core/export/exportfile.h"

namespace nodefit {

struct ExportFormat {
    /// Its name on the command line, and its --style. The first style of a name is the default.
    QString name;
    QString style;
    /// Its name in the window.
    QString title;
    /// The workloads that it holds. None, if it is of the proposal.
    QList<WorkloadKind> kinds;
    /// Which of the ExportOptions it heeds: "node", "flavour", "app" and "prefix".
    QStringList options;
    Exporter* write;
    /// Of a format that can be written into a file: where its markers belong, and the key above them, if any.
    QString markerPlace;
    QString parentKey;

    /// Whether the plan has what it writes.
    bool suits(const Plan& plan) const;
    bool needsProposal() const { return name == u"pools" || name == u"resources"; }
    bool isMenu() const { return kinds == QList{WorkloadKind::Choice}; }
    /// Whether it can change a file of the user's.
    bool writesInto() const
    {
        return !markerPlace.isEmpty() || style == u"operator" || (name == u"pools" && style != u"nomad");
    }
    bool isHcl() const { return name == u"nomad"; }
};

const QList<ExportFormat>& exportFormats();

} // namespace nodefit
