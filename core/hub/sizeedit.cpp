#include "core/hub/sizeedit.h"

#include "core/base/wording.h"
#include "core/formats/yamltree.h"
#include "core/hub/entrychanges.h"
#include "core/hub/sharedvalues.h"
#include "core/units/notation.h"

namespace nodefit {

void setSize(Repository& repository, const Audit& audit, int selection, Resource resource, bool isLimit,
             const QString& text)
{
    const AuditedSelection& edited = audit.selections[selection];
    if (edited.isSizedElsewhere)
        throw InputError(Tr::tr("its size is set by its extra resources or its extra config; change it in the file"));
    if (text.trimmed().isEmpty() && !isLimit)
        throw InputError(Tr::tr("without a guarantee, each server would reserve its whole limit"));
    const YamlNode typed =
        text.trimmed().isEmpty()
            ? YamlNode()
            : scalarNode({}, hubSpelling(resource, parseAmount(resource, text, Notation::cell(), Rounding::Up)));

    QList<ProposedEdit> proposed;
    for (const AuditedSelection& each : audit.selections) {
        const bool isEdited = isSameEntry(each, edited);
        EntryChanges changes(audit, each, isEdited);
        WrittenSizes sizes = changes.sizesOf(resource);
        const WrittenSize size(resource, typed);
        if (isEdited && (isLimit || (sizes.limit.amount() > 0 && sizes.limit.amount() == sizes.guarantee.amount())))
            sizes.limit = size;
        if (isEdited && (!isLimit || (sizes.guarantee.amount() > 0 &&
                                      sizes.guarantee.value().site == changes.sizesOf(resource).limit.value().site)))
            sizes.guarantee = size;
        changes.setSizes(resource, sizes);
        proposed += changes.proposedEdits();
    }
    QStringList notes;
    const QList<FileEdit> edits = agreedEdits(proposed, notes);
    refuseToChangeOtherParts(repository, edits);
    repository.apply(edits);
}

} // namespace nodefit
