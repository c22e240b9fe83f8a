#pragma once

#include "core/hub/audit.h"
#include "core/hub/resize.h"
#include "core/present/listing.h"
#include "core/present/messages.h"

#include "core/hub/adoption.h"
#include "core/hub/repositoryaudit.h"
#include <QJsonObject>

namespace nodefit {

enum class SelectionColumn { Name, Guarantee, Limit, Cpu, Node };

/// A row for each selection, and then for each of the other pods.
Listing selectionListing(const Audit& audit);
QJsonObject auditJson(const Audit& audit);
QJsonObject auditJson(const RepositoryAudit& audit);

/// A row for each hub.
Listing hubListing(const RepositoryAudit& audit);
/// "7 selections: 1 error, 2 warnings; 1 not judged". It says "no problems" only if all were judged.
QString auditSummary(const Audit& audit);
QString auditSummary(const RepositoryAudit& audit);

/// With what to write, if its fix has a value.
QString messageWithRemedy(const AuditFinding& finding);
/// Each with its file and line before its message.
QList<WordedFinding> locatedFindings(const Audit& audit);

/// What a resize left as it is, and why. Each is said once.
QStringList resizeNotes(const Resized& resized);

Listing adoptionListing(const QList<Adopted>& rows);

} // namespace nodefit
