#include "core/hub/repositoryaudit.h"

#include "core/base/guard.h"
#include "core/base/wording.h"
#include "core/hub/sharedvalues.h"

namespace nodefit {
namespace {

QList<SharedFinding> eachOnce(const QList<HubResult>& hubs)
{
    QMap<std::tuple<Severity, QString, int, QString, QString>, QList<SharedFinding>> byLine;
    for (int hub = 0; hub < hubs.size(); ++hub) {
        for (const AuditFinding& finding : hubs[hub].findings) {
            // The findings of a lone hub stay in the order in which its files are stacked.
            const QString order =
                hubs.size() > 1 ? finding.origin.file : QString::number(byLine.size()).rightJustified(9);
            QList<SharedFinding>& alike = byLine[{finding.severity, order, finding.origin.line, finding.code(),
                                                  finding.message.subject.value(0)}];
            const auto same = std::ranges::find(alike, finding.message, &SharedFinding::message);
            (same == alike.end() ? alike.emplace_back(SharedFinding{finding}) : *same).hubs.append(hub);
        }
    }
    QList<SharedFinding> findings;
    for (const QList<SharedFinding>& alike : std::as_const(byLine))
        findings += alike;
    return findings;
}

std::optional<InputError> failureToFix(Repository& repository, const QList<SharedFinding>& chosen,
                                       const RepositoryAudit& audit)
{
    return failureOf([&] {
        applyFixes(repository, {chosen.begin(), chosen.end()}, {audit.findings.begin(), audit.findings.end()});
    });
}

/// All of them, or else the first that can be made. `refusals` gets why others could not.
QList<SharedFinding> fixSome(Repository& repository, const QList<SharedFinding>& findings, const RepositoryAudit& audit,
                             QStringList& refusals)
{
    if (!failureToFix(repository, findings, audit))
        return findings;
    for (const SharedFinding& finding : findings) {
        const std::optional<InputError> failure = failureToFix(repository, {finding}, audit);
        if (!failure)
            return {finding};
        refusals.append(Tr::tr("Not fixed: %1.").arg(failure->message()));
    }
    return {};
}

/// Setting right a key that had no effect gives it one, which may keep a working server from starting.
bool wouldBreakAServer(const Repository& repository, const Plan& plan, const QString& fallbackNode,
                       const RepositoryAudit& audit, const SharedFinding& finding)
{
    Repository changed = repository;
    if (!finding.code().endsWith(u"-key") || failureToFix(changed, {finding}, audit))
        return false;
    const auto broken = [](const Audit& hub) {
        return std::ranges::count_if(hub.selections, [&](const AuditedSelection& each) {
            return each.isRefused || (each.fit && hub.fitOf(each)->fit.count == 0);
        });
    };
    return std::ranges::any_of(finding.hubs, [&](int hub) {
        return broken(Auditor(plan, fallbackNode).audit(changed.filesOf(changed.hubs[hub]))) > broken(audit.hubs[hub]);
    });
}

} // namespace

RepositoryAudit auditRepository(const Repository& repository, const Plan& plan, Progress& progress,
                                const QString& fallbackNode)
{
    RepositoryAudit result{.notes = repository.notes, .isListed = repository.isListed};
    Auditor auditor(plan, fallbackNode);
    for (const RepositoryHub& hub : repository.hubs) {
        progress.reach(double(result.hubs.size()) / double(repository.hubs.size()));
        try {
            result.hubs.append({auditor.audit(repository.filesOf(hub)), hub.name});
        } catch (const InputError& error) {
            if (!repository.isListed)
                throw;
            const InputError failure(asSentence(error.cause()), std::max(1, error.line()), error.file());
            const AuditFinding finding{{Severity::Error, {}, Message("unreadable", failure.cause())},
                                       {failure.file(), failure.line()}};
            result.hubs.append({{.findings = {finding}}, hub.name, failure});
        }
    }
    result.findings = eachOnce(result.hubs);
    return result;
}

void applyFixes(Repository& repository, const QList<AuditFinding>& chosen, const QList<AuditFinding>& all)
{
    QList<FileEdit> fixes;
    for (const AuditFinding& finding : chosen) {
        fixes += finding.edits;
        // A fix that moves an entry removes it first, and writes it last.
        if (finding.edits.first().kind == YamlEdit::Kind::Remove && fixes.last().file == finding.edits.first().file)
            fixes.last().commentsOf = finding.edits.first().mark;
    }
    QList<FileEdit> wanted;
    for (const AuditFinding& finding : all)
        wanted += finding.edits;
    repository.apply(sparingOtherUses(repository, fixes, wanted));
}

QList<SharedFinding> fixRepository(Repository& repository, const Plan& plan, Progress& progress,
                                   const QString& fallbackNode)
{
    // One fix may bring the next to light, and two that meet in one place must take turns.
    constexpr int maxRounds = 50;
    QList<SharedFinding> fixed;
    for (int round = 0; round < maxRounds; ++round) {
        QMap<QString, QList<SharedFinding>> byFile;
        const RepositoryAudit audit = auditRepository(repository, plan, progress, fallbackNode);
        for (const SharedFinding& finding : audit.findings) {
            if (finding.isFixCertain && !wouldBreakAServer(repository, plan, fallbackNode, audit, finding))
                byFile[finding.edits.first().file].append(finding);
        }
        const qsizetype before = fixed.size();
        QStringList refusals;
        for (const QList<SharedFinding>& findings : std::as_const(byFile))
            fixed += fixSome(repository, findings, audit, refusals);
        if (fixed.size() == before) {
            repository.notes += refusals;
            repository.notes.removeDuplicates();
            break;
        }
    }
    return fixed;
}

} // namespace nodefit
