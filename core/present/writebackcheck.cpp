#include "core/present/writebackcheck.h"

#include "core/base/wording.h"
#include "core/fit/menu.h"
#include "core/hub/audit.h"
#include "core/present/messages.h"

namespace nodefit {
namespace {

/// The plan's choice that this selection was exported from, if any.
const WorkloadFit* exportedAs(const AuditedSelection& selection, const QString& node, const Evaluation& evaluation)
{
    for (int index = 0; index < evaluation.nodes.size() && !selection.choices.isEmpty(); ++index) {
        for (const WorkloadFit& row : evaluation.nodes[index].choices()) {
            if (evaluation.plan.nodes[index].name == node &&
                exportedKey(evaluation.plan.nodes[index].menu.choices[row.place.index]) ==
                    selection.choices.last().second)
                return &row;
        }
    }
    return nullptr;
}

} // namespace

QStringList problemsAfterWriteBack(const TextFile& values, const Evaluation& evaluation)
{
    Audit audit;
    try {
        audit = auditHub({{values}}, evaluation.plan);
    } catch (const InputError& error) {
        return {error.message()};
    }
    QStringList remarks;
    for (const AuditedSelection& selection : std::as_const(audit.selections)) {
        const WorkloadFit* audited = audit.fitOf(selection);
        const WorkloadFit* planned =
            audited ? exportedAs(selection, audit.evaluation.plan.nodes[selection.fit->node].name, evaluation)
                    : nullptr;
        if (planned && planned->fit.count != audited->fit.count && !selection.isRefused)
            remarks.append(
                Tr::tr("%1 fits %2 with this file's other settings, and not %3.")
                    .arg(selection.label(), QString::number(audited->fit.count), QString::number(planned->fit.count)));
    }
    for (const AuditFinding& finding : std::as_const(audit.findings)) {
        if (finding.severity != Severity::Info)
            remarks.append(Tr::tr("Line %1: %2").arg(QString::number(finding.origin.line), describe(finding.message)));
    }
    return remarks;
}

} // namespace nodefit
