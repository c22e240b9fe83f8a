#include "core/hub/sizeedit.h"

#include "core/base/wording.h"
#include "core/formats/yamltree.h"
#include "core/hub/entrychanges.h"
#include "core/hub/sharedvalues.h"
#include "core/units/notation.h"

namespace nodefit {

namespace {

void changeSizes(Repository& repository, const Audit& audit, int selection, Resource resource,
                 const std::function<void(WrittenSizes&)>& change)
{
    const AuditedSelection& edited = audit.selections[selection];
    if (edited.isSizedElsewhere)
        throw InputError(Tr::tr("its size is set by its extra resources or its extra config; change it in the file"));
    QList<ProposedEdit> proposed;
    for (const AuditedSelection& each : audit.selections) {
        const bool isEdited = isSameEntry(each, edited);
        EntryChanges changes(audit, each, isEdited);
        WrittenSizes sizes = changes.sizesOf(resource);
        if (isEdited)
            change(sizes);
        changes.setSizes(resource, sizes);
        proposed += changes.proposedEdits();
    }
    QStringList notes;
    const QList<FileEdit> edits = agreedEdits(proposed, notes);
    refuseToChangeOtherParts(repository, edits);
    repository.apply(edits);
}

WrittenSize spelt(Resource resource, qint64 amount)
{
    return {resource, scalarNode({}, hubSpelling(resource, amount))};
}

WrittenSize speltExactly(Resource resource, qint64 amount)
{
    if (spelt(resource, amount).amount() == amount || resource != Resource::Memory)
        return spelt(resource, amount);
    return {resource,
            scalarNode({}, amount % mebibyte == 0 ? QString("%1M").arg(amount / mebibyte) : QString::number(amount))};
}

} // namespace

void setSize(Repository& repository, const Audit& audit, int selection, Resource resource, bool isLimit,
             const QString& text)
{
    if (text.trimmed().isEmpty() && !isLimit)
        throw InputError(Tr::tr("without a guarantee, each server would reserve its whole limit"));
    const WrittenSize size = text.trimmed().isEmpty()
                                 ? WrittenSize(resource, YamlNode())
                                 : spelt(resource, parseAmount(resource, text, Notation::cell(), Rounding::Up));
    changeSizes(repository, audit, selection, resource, [&](WrittenSizes& sizes) {
        const WrittenSizes old = sizes;
        if (isLimit || (old.limit.amount() > 0 && old.limit.amount() == old.guarantee.amount()))
            sizes.limit = size;
        if (!isLimit || (old.guarantee.amount() > 0 && old.guarantee.value().site == old.limit.value().site))
            sizes.guarantee = size;
    });
}

void setGuaranteeAndLimit(Repository& repository, const Audit& audit, int selection, Resource resource,
                          qint64 guarantee, std::optional<qint64> limit)
{
    changeSizes(repository, audit, selection, resource, [&](WrittenSizes& sizes) {
        sizes.guarantee = speltExactly(resource, guarantee);
        if (limit)
            sizes.limit = speltExactly(resource, *limit);
    });
}

} // namespace nodefit
