#include "core/hub/resize.h"

#include "core/base/wording.h"
#include "core/formats/linediff.h"
#include "core/hub/entrychanges.h"
#include "core/hub/selectionedits.h"
#include "core/hub/sharedvalues.h"
#include "core/kube/implied.h"

#include <QRegularExpression>
#include <QSet>
#include <algorithm>
#include <iterator>

namespace nodefit {
namespace {

bool isOfType(const Pool& pool, const QString& name)
{
    return pool.hardware.instance == name || pool.name == name;
}

class Resizer {
public:
    Resizer(const Plan& plan, const ResizeRequest& request) : m_plan(plan), m_request(request)
    {
        for (const Move& move : request.moves)
            m_targets.append(poolsNamed(plan, move.to));
    }

    QStringList notes;
    qsizetype passedOver = 0;
    QSet<const Move*> reached;

    QStringList idleMoves() const
    {
        QStringList remarks;
        for (qsizetype index = 0; index < m_targets.size(); ++index) {
            if (!reached.contains(&m_request.moves[index]))
                remarks.append(Tr::tr("Nothing is on %1.").arg(m_request.moves[index].from));
        }
        return remarks;
    }

    QList<FileEdit> editsFor(const RepositoryAudit& audit)
    {
        QList<ProposedEdit> proposed;
        for (int index = 0; index < audit.hubs.size(); ++index) {
            const HubResult& hub = audit.hubs[index];
            if (m_request.hub.value_or(index) != index)
                continue;
            if (hub.failure)
                throw InputError(*hub.failure);
            for (const AuditedSelection& selection : hub.selections + hub.otherPods) {
                if (selection.role != PodRole::DaskWorker || targetOf(hub, selection))
                    proposed += proposedEditsOf(hub, selection);
            }
            if (!m_request.selection)
                proposed += inheritedMoves(*hub.values);
        }
        return agreedEdits(proposed, notes);
    }

private:
    const Pool* targetOf(const Audit& audit, const AuditedSelection& selection) const
    {
        const Move* move = moveOf(audit, selection, m_request);
        if (!move)
            return nullptr;
        // Of several pools of one type it takes the one that is meant for it, and of those the smallest, which holds
        // what all hold.
        return &*std::ranges::min_element(m_targets[move - m_request.moves.constData()], {}, [&](const Pool& pool) {
            const TemplateNode node = auditedTemplate(pool, m_plan);
            return std::pair(filterOn(selection.workload, node.traits).obstacles.size(), node.room.available.memory());
        });
    }

    static QString whySizesStay(const Audit& audit, const AuditedSelection& selection)
    {
        if (!selection.fit)
            return Tr::tr("its node is not known");
        if (selection.isRefused)
            return Tr::tr("its pod is refused, as the audit says");
        if (selection.roams())
            return Tr::tr("it may run on any of several pools");
        if (selection.role == PodRole::DaskWorker)
            return Tr::tr("dask-gateway sizes its workers itself");
        if (const YamlNode& size = settingOf(selection.spawner, Resource::Memory, "guarantee");
            selection.isUser() && !audit.values->isOwn(size) &&
            !audit.values->isOwn(settingOf(selection.spawner, Resource::Memory, "limit")) &&
            !audit.values->isOwn(settingOf(selection.spawner, Resource::Cpu, "guarantee")))
            return Tr::tr("it inherits them from a chart's defaults");
        if (selection.isUser() && selection.isSizedElsewhere)
            return Tr::tr("they are not set by mem_guarantee and its kin");
        return !selection.isUser() && audit.fitOf(selection)->countAtMost == 0 ? Tr::tr("it fits no node as it is")
                                                                               : QString();
    }

    QList<ProposedEdit> proposedEditsOf(const Audit& audit, const AuditedSelection& selection)
    {
        const Pool* target = targetOf(audit, selection);
        const Pool* present = selection.fit ? &audit.evaluation.plan.nodes[selection.fit->node] : nullptr;
        EntryChanges changes(audit, selection, target && m_request.selection);
        QString why = whySizesStay(audit, selection);
        if (why.isEmpty() && !target && !m_plan.nodes.contains(*present))
            why = Tr::tr("%1 is not in the plan").arg(present->name);

        if (!target && (m_request.hub || !why.isEmpty())) {
            changes.keepAll();
        } else if (why.isEmpty() && !m_request.keepsSizes) {
            changes.recut(m_plan, target ? *target : *present);
        } else {
            changes.select(m_plan, *target);
        }
        reached.insert(moveOf(audit, selection, m_request));
        if (!why.isEmpty() && (target || !m_request.hub)) {
            const FileLine origin = audit.values->locate(selection.line);
            passedOver += selection.isUser() ? 1 : 0;
            notes.append(InputError(Tr::tr("%1 keeps its sizes, since %2.").arg(cited(selection.label()), why),
                                    origin.line, origin.file)
                             .message());
        }
        return changes.proposedEdits();
    }

    /// Selectors that every entry overrides would still send a new one to the old type.
    QList<ProposedEdit> inheritedMoves(const HubValues& values) const
    {
        QList<YamlNode> selectors{values.root()[u"singleuser"][u"nodeSelector"],
                                  inheritedSettings(values)[u"node_selector"]};
        for (const YamlNode& profile : profilesOf(values))
            selectors.append(profile[u"kubespawner_override"][u"node_selector"]);
        QList<ProposedEdit> proposed;
        for (const YamlNode& selector : std::as_const(selectors)) {
            const YamlNode& type = selector[instanceLabel];
            const auto move = std::ranges::find(m_request.moves, type.text, &Move::from);
            if (move != m_request.moves.end() && values.isOwn(type))
                proposed.append(
                    {values
                         .locate(QList{YamlEdit::setText(
                             type, auditedTemplate(m_targets[move - m_request.moves.begin()].first(), m_plan)
                                       .traits.labels[instanceLabel])})
                         .first(),
                     Tr::tr("the inherited selector")});
        }
        return proposed;
    }

    const Plan& m_plan;
    const ResizeRequest& m_request;
    QList<QList<Pool>> m_targets;
};

Message lossOf(const Audit& before, const Audit& after, qsizetype selection, bool keepsSizes)
{
    const WorkloadFit* old = before.fitOf(before.selections[selection]);
    const WorkloadFit* now = selection < after.selections.size() ? after.fitOf(after.selections[selection]) : nullptr;
    if (!old || (now && now->fit.count >= std::min(keepsSizes ? 1 : unlimited, old->fit.count) &&
                 (now->countAtMost > 0 || old->countAtMost == 0)))
        return {};
    if (!now)
        return Message("resize.no-node");
    if (after.selections[selection].isRefused)
        return Message("resize.above-limit");
    const QString& node = after.evaluation.plan.nodes[now->place.node].name;
    return now->fit.count == 0
               ? Message("resize.no-fit", node, whyNoneFits(now->fit))
               : Message("resize.fewer-users", now->fit.count, node, old->fit.count, now->fit.limitedBy());
}

void checkNoUserIsLost(Resized& resized, const ResizeRequest& request)
{
    for (qsizetype hub = 0; hub < resized.before.hubs.size(); ++hub) {
        const HubResult& before = resized.before.hubs[hub];
        for (qsizetype index = 0; index < before.selections.size(); ++index) {
            const Message loss =
                lossOf(before, resized.after.hubs[hub], index, request.keepsSizes && request.hub == hub);
            if (loss.isEmpty())
                continue;
            const Message whose = Message("resize.loss", before.selections[index].label(), loss)
                                      .about(resized.before.isListed ? QStringList{before.name} : QStringList());
            if (!request.isForced)
                throw MoveRefusal(whose, before.values->locate(before.selections[index].line));
            resized.notes.append(Message("resize.forced", whose));
        }
    }
}

QStringList mentionsLeft(const TextFile& file, const Move& move)
{
    QStringList numbers;
    const QStringList lines = splitLines(file.text);
    for (qsizetype line = 0; line < lines.size(); ++line) {
        if (withTypeRenamed(lines[line], move.from, "?") != lines[line])
            numbers.append(QString::number(line + 1));
    }
    if (numbers.isEmpty() || move.from == move.to)
        return {};
    return {Tr::tr("%1 still names %2, on %3 %4.")
                .arg(file.name, move.from, Tr::tr("line(s)", nullptr, int(numbers.size())), someOf(numbers))};
}

QStringList remarksOnFiles(const Repository& before, const Repository& after, const ResizeRequest& request)
{
    QStringList notes;
    QSet<QString> own;
    for (int hub = 0; hub < after.hubs.size(); ++hub) {
        for (const QString& name : after.hubs[hub].files.mid(
                 request.hub.value_or(hub) == hub ? after.hubs[hub].baseCount : after.hubs[hub].files.size()))
            own.insert(name);
    }
    for (const TextFile& file : after.files) {
        const bool isChanged = file.text != before.files[file.name].text;
        QStringList sharers;
        for (int hub = 0; hub < after.hubs.size() && isChanged; ++hub) {
            if (request.hub.value_or(hub) != hub && after.hubs[hub].files.contains(file.name))
                sharers.append(after.hubs[hub].name);
        }
        if (!sharers.isEmpty())
            notes.append(Tr::tr("This changes %1 too, through %2.").arg(someOf(sharers), file.name));
        if (isChanged && (file.text.contains(u"[[[cog") || file.text.contains(u"# nodefit: begin")))
            notes.append(
                Tr::tr("%1 has a generated block. Change its generator too, or that will undo this.").arg(file.name));
        for (const Move& move : request.selection || !own.contains(file.name) ? QList<Move>() : request.moves) {
            notes += mentionsLeft(file, move);
        }
    }
    return notes;
}

} // namespace

MoveRefusal::MoveRefusal(Message why, const FileLine& origin, bool lacksPool)
    : InputError(Tr::tr("nothing was changed, since fewer users could start"), origin.line, origin.file),
      reason(Message("resize.refused", std::move(why))), lacksPool(lacksPool)
{
}

const Move* moveOf(const Audit& audit, const AuditedSelection& selection, const ResizeRequest& request)
{
    if (request.selection)
        return isSameEntry(selection, audit.selections[*request.selection]) ? request.moves.constData() : nullptr;
    const auto move = std::ranges::find_if(request.moves, [&](const Move& each) {
        return selection.fit
                   ? !selection.roams() && isOfType(audit.evaluation.plan.nodes[selection.fit->node], each.from)
                   : instancesNamedBy(selection.workload.restrictions()).contains(each.from);
    });
    return move == request.moves.end() ? nullptr : &*move;
}

Resized resize(Repository& repository, const Plan& plan, const ResizeRequest& request, Progress& progress)
{
    Repository changed = repository;
    Resized resized{auditRepository(repository, plan, progress, request.fallbackNode)};
    Resizer resizer(plan, request);
    const QList<FileEdit> first = resizer.editsFor(resized.before);
    refuseToChangeOtherParts(repository, first);
    changed.apply(first);
    resized.after = auditRepository(changed, plan, progress, request.fallbackNode);
    std::ranges::transform(resizer.idleMoves() + resizer.notes, std::back_inserter(resized.notes), plainMessage);
    resized.passedOver = resizer.passedOver;

    // A figure may land just beside a share of its new node. A second run would take it there, so the first does.
    constexpr int maxPasses = 3;
    const ResizeRequest settling;
    for (int pass = 0; pass < maxPasses && !request.hub; ++pass) {
        const QList<FileEdit> edits = Resizer(plan, settling).editsFor(resized.after);
        if (edits.isEmpty())
            break;
        refuseToChangeOtherParts(changed, edits);
        changed.apply(edits);
        resized.after = auditRepository(changed, plan, progress, request.fallbackNode);
    }
    checkNoUserIsLost(resized, request);

    for (const Move& move : request.moves) {
        const Pool target = poolsNamed(plan, move.to).first();
        if (isEstimated(roomOf(target, plan.sharing), Resource::Memory) && !changed.editedFiles().isEmpty())
            resized.notes.append(Message("resize.estimated", target.name));
    }
    std::ranges::transform(remarksOnFiles(repository, changed, request), std::back_inserter(resized.notes),
                           plainMessage);
    repository = changed;
    return resized;
}

} // namespace nodefit
