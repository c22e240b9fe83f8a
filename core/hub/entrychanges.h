#pragma once

#include "core/hub/audit.h"
#include "core/hub/recut.h"
#include "core/hub/relabel.h"

namespace nodefit {

/// What one entry of a menu wants of one value. Entries that share the value must agree.
struct ProposedEdit : FileEdit {
    /// The entry, for messages.
    QString entry;
    /// Whether it wants the value as it is.
    bool isToKeep = false;
    /// Whether the value can stay as it is if they do not agree.
    bool isOptional = false;
};

/// Works out the edits that change one selection's sizes, its node and the labels that state them.
class EntryChanges {
public:
    /// With `isAlone`, what it inherits is overridden in its own entry, and not changed where it is set.
    EntryChanges(const Audit& audit, const AuditedSelection& selection, bool isAlone);

    WrittenSizes sizesOf(Resource resource) const;

    void keepAll();
    /// Its node must be known, and `to` may be the same.
    void recut(const Plan& plan, const Pool& to);
    /// Leaves its sizes.
    void select(const Plan& plan, const Pool& to);
    void setSizes(Resource resource, const WrittenSizes& sizes);

    /// With those for its labels.
    QList<ProposedEdit> proposedEdits();

private:
    void propose(const YamlEdit& edit, bool isToKeep, bool isOptional);
    void change(const YamlNode& value, const QStringList& keys, const YamlEdit& inPlace);
    void relabel(const YamlNode& entry, bool isOwnEntry);
    void moveAffinity(const Labels& from, const Labels& to);

    const Audit& m_audit;
    const HubValues& m_values;
    const AuditedSelection& m_selection;
    bool m_isAlone;
    QList<ProposedEdit> m_edits;
    QList<std::pair<QStringList, QString>> m_overrides;
    QList<ChangedFigure> m_ownFigures;
    QList<ChangedFigure> m_nodeFigures;
    std::pair<QString, QString> m_types;
};

/// Gives the edits that all entries agree on. Throws InputError where they cannot, or else adds a note.
QList<FileEdit> agreedEdits(const QList<ProposedEdit>& proposed, QStringList& notes);

} // namespace nodefit
