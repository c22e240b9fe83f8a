#include "core/export/hubmove.h"

#include "core/base/wording.h"
#include "core/export/poolfile.h"
#include "core/hub/relabel.h"
#include "core/model/edits.h"
#include "core/model/labelsyntax.h"
#include "core/workloads/cataloguepools.h"

namespace nodefit {

namespace {

/// Gives the pools that a move takes selections from.
QList<Pool> poolsLeftBy(const Move& move, const RepositoryAudit& audit, const ResizeRequest& request)
{
    QList<Pool> pools;
    for (int index = 0; index < audit.hubs.size(); ++index) {
        const HubResult& hub = audit.hubs[index];
        for (const AuditedSelection& selection : hub.selections + hub.otherPods) {
            if (request.hub.value_or(index) != index || moveOf(hub, selection, request) != &move)
                continue;
            const Pool pool =
                selection.fit ? hub.evaluation.plan.nodes[selection.fit->node] : Pool{move.from, {move.from}};
            if (!pools.contains(pool))
                pools.append(pool);
        }
    }
    return pools;
}

/// It is empty if the users' servers can run on the new type as they do on the old.
Message whyForeign(const Pool& from, const Pool& to)
{
    const Machine* old = from.machine();
    const Machine* next = to.machine();
    if (old && next && old->cloud != next->cloud)
        return Message("resize.other-cloud", next->name, cloudName(next->cloud), old->name, cloudName(old->cloud));
    return old && next && old->architecture != next->architecture
               ? Message(next->architecture == u"arm64" ? "resize.arm" : "resize.x86", next->name)
               : Message();
}

QList<Message> notesOnNewTaints(const Pool& from, const Pool& to)
{
    QList<Message> notes;
    for (const Taint& taint : to.placement.taints) {
        if (taint.repels() && !taint.key.startsWith(u"hub.jupyter.org") && !from.placement.taints.contains(taint))
            notes.append(Message("resize.new-taint", to.name, formatTaint(taint)));
    }
    return notes;
}

class PoolAdder {
public:
    PoolAdder(TextFile file, Moved& moved) : m_text(std::move(file)), m_file(m_text.text), m_moved(moved) {}

    void add(const Pool& from, const Pool& to)
    {
        QList<Pool> models = m_file.pools().values();
        models.removeIf([&](const Pool& each) {
            return from.exists() ? each.name != from.nameInCluster() : each.hardware.instance != from.hardware.instance;
        });
        if (models.isEmpty() || !to.machine())
            throw InputError(to.machine() ? Tr::tr("this has no pool to copy for %1, but only %2")
                                                .arg(cited(from.nameInCluster()), someOf(m_file.pools().keys()))
                                          : Tr::tr("the pool %1 needs an instance type").arg(cited(to.name)));
        for (const Pool& model : std::as_const(models))
            addCopy(model, from, to);
    }

    TextFile file() const { return {m_text.name, m_file.text(), m_text.bytes}; }

private:
    static QString nameFor(const QString& model, const QString& from, const Machine& to)
    {
        const auto dashed = [](const QString& type) { return type.toLower().replace(u'.', u'-'); };
        return !from.isEmpty() && model.contains(dashed(from)) ? QString(model).replace(dashed(from), dashed(to.name))
                                                               : model + u'-' + dashed(to.name);
    }

    void addCopy(const Pool& model, const Pool& from, const Pool& to)
    {
        const QString name = nameFor(model.name, from.hardware.instance, *to.machine());
        Pool heir = retyped(from.exists() ? from : model, *to.machine(), m_moved.plan).value_or(copyOf(to, name));
        heir.name = freeName(m_moved.plan, name);
        heir.placement.pool = name;
        heir.replaces = from.exists() ? from.name : QString();
        for (const auto& [key, value] : from.placement.labels.asKeyValueRange()) {
            if (key.endsWith(u"/nodegroup-name"))
                heir.placement.labels.insert(key, name);
        }
        // Each entry keeps its part of a node, so as many users need as many nodes. The new pool fills as users come.
        const qint64 min = model.definition.minNodes.value_or(0);
        const qint64 max = std::max<qint64>(1, model.definition.maxNodes.value_or(0));
        if (model.isKarpenter() && to.memory() > from.memory())
            m_moved.notes.append(Message("resize.limits", name));
        if (!model.isKarpenter()) {
            heir.purchase.autoscales = max > min;
            std::tie(heir.purchase.minNodes, heir.purchase.maxNodes) = std::pair(min, max);
        }
        if (!m_file.pools().contains(name) && !m_added.contains(name))
            std::ranges::transform(m_file.addCopy(model.name, name, heir, {min, min, max}),
                                   std::back_inserter(m_moved.notes), plainMessage);
        // A pool of the plan may have been measured. Either way the file now defines it.
        QList<Pool>& pools = m_moved.plan.nodes;
        if (const qsizetype known = pools.indexOf(to); !m_added.contains(name)) {
            Pool& added = known < 0 ? pools.emplace_back(heir) : pools[known];
            added.replaces = heir.replaces;
            added.placement.pool = name;
            if (from.exists())
                added.purchase.running = 0;
        }
        m_added.append(name);
    }

    TextFile m_text;
    PoolFile m_file;
    Moved& m_moved;
    QStringList m_added;
};

} // namespace

Moved moveHubs(Repository& repository, const Plan& plan, const ResizeRequest& request, const QString& poolsPath,
               Progress& progress)
{
    Moved moved{{}, plan};
    QList<std::pair<Pool, Pool>> missing;
    const auto object = [&](const Message& why, bool lacksPool) {
        if (!request.isForced)
            throw MoveRefusal(why, {}, lacksPool);
        moved.notes.append(Message("resize.forced", why));
    };
    const RepositoryAudit audit =
        request.moves.isEmpty() ? RepositoryAudit() : auditRepository(repository, plan, progress, request.fallbackNode);
    for (const Move& move : request.moves) {
        const QList<Pool> targets = poolsNamed(plan, move.to);
        const Pool& to = targets.first();
        for (const Pool& from : poolsLeftBy(move, audit, request)) {
            if (const Message why = whyForeign(from, to); !why.isEmpty())
                object(why, false);
            if (std::ranges::all_of(targets, [](const Pool& each) { return each.purchase.maxNodes == 0; }))
                object(Message("resize.no-nodes", to.name), false);
            moved.notes += notesOnNewTaints(from, to);
            if (from.hardware.instance == to.hardware.instance || std::ranges::any_of(targets, &Pool::isDeployed))
                continue;
            if (plan.knowsCluster() && poolsPath.isEmpty())
                object(Message("resize.no-pool", move.to), true);
            missing.append({from, to});
        }
    }
    Repository changed = repository;
    if (!poolsPath.isEmpty()) {
        const TextFile read = TextFile::read(poolsPath, maxYamlBytes);
        try {
            PoolAdder adder(changed.files.value(read.name, read), moved);
            for (const auto& [from, to] : std::as_const(missing))
                adder.add(from, to);
            changed.files.insert(read.name, adder.file());
        } catch (const InputError& error) {
            throw error.inFile(read.name);
        }
    }
    const QList<Message> notes = moved.notes;
    static_cast<Resized&>(moved) = resize(changed, moved.plan, request, progress);
    moved.notes = notes + moved.notes;
    repository = changed;
    return moved;
}

} // namespace nodefit
