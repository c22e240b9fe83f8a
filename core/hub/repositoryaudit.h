#pragma once

#include "core/base/progress.h"
#include "core/hub/audit.h"
#include "core/hub/repository.h"

namespace nodefit {

struct HubResult : Audit {
    QString name;
    /// It is set if the hub cannot be read.
    std::optional<InputError> failure;
};

/// A finding, and the hubs that have it.
struct SharedFinding : AuditFinding {
    QList<int> hubs;
};

struct RepositoryAudit {
    /// In step with the repository's. One that cannot be read has no selections, and an error that says why.
    QList<HubResult> hubs;
    /// Each once, the gravest first.
    QList<SharedFinding> findings;
    QStringList notes;
    bool isListed = false;
};

/// Throws InputError if the only hub cannot be read.
RepositoryAudit auditRepository(const Repository& repository, const Plan& plan, Progress& progress,
                                const QString& fallbackNode = {});

/// Makes the fixes of `chosen`, which are among `all`. Comments stay, and so does whatever only shares an anchor with a
/// fault. Throws InputError, and then none is made.
void applyFixes(Repository& repository, const QList<AuditFinding>& chosen, const QList<AuditFinding>& all);

/// Makes every fix that has one right answer, and gives the findings that this has answered. A note says why one
/// could not be made.
QList<SharedFinding> fixRepository(Repository& repository, const Plan& plan, Progress& progress,
                                   const QString& fallbackNode = {});

} // namespace nodefit
