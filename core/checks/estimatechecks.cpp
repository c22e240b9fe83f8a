#include "core/checks/estimatechecks.h"

namespace nodefit {

namespace {

using enum Resource;

void checkDaemons(QList<Finding>& findings, const Pool& node, int index, const PoolResult& result)
{
    const Room& room = result.room;
    const auto margin = [&](Resource resource) {
        const WorkloadFit* tightest = nullptr;
        for (const WorkloadFit& row : result.fits) {
            if (row.fit.count > 0 && row.workload.request[resource] > 0 &&
                (!tightest || row.fit.unused[resource] < tightest->fit.unused[resource]))
                tightest = &row;
        }
        return tightest;
    };
    QList<Amount> guesses;
    QList<Message> margins;
    for (const Resource resource : {Memory, Cpu}) {
        if (room.daemonsSource[resource] != Source::Estimated || room.daemons[resource] == 0)
            continue;
        guesses.append({resource, room.daemons[resource]});
        if (const WorkloadFit* row = margin(resource)) {
            const qint64 unused = row->fit.unused[resource];
            margins.append(
                Message(row->workload.id.kind == WorkloadKind::Choice ? "part.user-margin" : "part.pod-margin",
                        unused > 0 ? Message("part.verbatim", Amount{resource, unused})
                                   : Message("part.none-of", resourceName(resource)),
                        row->workload.label));
        }
    }
    if (guesses.isEmpty())
        return;
    Message message = margins.isEmpty()     ? Message("daemons-estimated", guesses)
                      : margins.size() == 1 ? Message("daemons-estimated.one-margin", guesses, margins[0])
                                            : Message("daemons-estimated.two-margins", guesses, margins[0], margins[1]);
    findings.append(
        {Severity::Info, Place::ofNode(index, {"daemons", "memory"}), std::move(message).about({node.name})});
}

void checkVolumes(QList<Finding>& findings, const Pool& node, int index, const PoolResult& result)
{
    if (!result.room.uncountedVolumes)
        return;
    const qint64 limit = *result.room.uncountedVolumes;
    bool isMenuOver = false;
    for (const WorkloadFit& row : result.fits) {
        const qint64 each = row.workload.request[Volumes];
        if (each == 0 || row.fit.count <= limit / each)
            continue;
        if (row.workload.id.kind == WorkloadKind::Choice)
            isMenuOver = true;
        else
            findings.append(
                {Severity::Warning, row.place,
                 Message("volumes-uncounted", Amount{Volumes, limit}, limit / each, row.fit.count)
                     .about({node.name, row.workload.label}),
                 Fix{Message("fix.count-volumes"), Place::ofNode(index, "volumes"), QString::number(limit)}});
    }
    if (isMenuOver)
        findings.append({Severity::Info, Place::setting("volumes_per_user"),
                         Message("volumes-uncounted.menu", limit).about({node.name}),
                         Fix{Message("fix.disk-per-user"), Place::setting("volumes_per_user"), "1"}});
}

} // namespace

QList<Finding> estimateFindings(const Plan& plan, int nodeIndex, const PoolResult& result)
{
    QList<Finding> findings;
    checkDaemons(findings, plan.nodes[nodeIndex], nodeIndex, result);
    checkVolumes(findings, plan.nodes[nodeIndex], nodeIndex, result);
    return findings;
}

} // namespace nodefit
