#include "core/hub/audit.h"

#include "core/model/edits.h"

#include "core/base/wording.h"
#include "core/formats/yamltree.h"
#include "core/hub/configchecks.h"
#include "core/hub/otherpods.h"
#include "core/hub/selectedpools.h"
#include "core/hub/selectionchecks.h"
#include "core/hub/selectionedits.h"
#include "core/hub/spawnedpod.h"
#include "core/hub/typechecks.h"
#include "core/kube/implied.h"
#include "core/model/hub.h"
#include "core/units/display.h"

namespace nodefit {
namespace {

/// Each takes its figures from a pool of the plan that has its type, and may have been measured.
Plan withPools(Plan plan, const QList<Pool>& described)
{
    const QList<Pool> own = plan.nodes;
    for (const Pool& pool : described) {
        if (std::ranges::count(own, pool.placement.pool, [](const Pool& each) { return each.placement.pool; }) > 0)
            continue;
        const auto same =
            std::ranges::find(own, pool.hardware.instance, [](const Pool& each) { return each.hardware.instance; });
        Pool& added = plan.nodes.emplace_back(same == own.end() ? pool : *same);
        added.name = pool.name;
        added.placement = pool.placement;
    }
    return plan;
}

class HubAudit {
public:
    HubAudit(const HubValues& values, QString name, const Plan& plan, const PoolSelector& selector,
             const std::optional<Pool>& fallback)
        : m_values(values), m_name(std::move(name)), m_prePuller(prePullerOf(values)), m_plan(plan),
          m_selector(selector), m_fallback(fallback), m_findings(values)
    {
        m_audit.evaluation.plan = {.sharing = plan.sharing, .pricing = plan.pricing, .gpuResource = plan.gpuResource};
    }

    Audit run()
    {
        m_isBroken = checkChartTypes(m_values, m_findings);
        for (const Selection& selection : selectionsOf(m_values))
            m_audit.selections.append(judge(selection, PodRole::User));
        if (placeholderCountOf(m_values) > 0)
            addOtherPod(placeholderOf(m_values), PodRole::Placeholder);
        addOtherPod(daskWorkerOf(m_values), PodRole::DaskWorker);
        checkConfig(m_values, m_findings);
        m_audit.findings = m_findings.sorted();
        return m_audit;
    }

private:
    AuditedSelection judge(const Selection& selection, PodRole role)
    {
        AuditedSelection audited{selection};
        audited.role = role;
        readWorkload(audited);
        if (audited.isUser() && pythonProfileList(m_values))
            return audited;
        place(audited);
        checkSelection(audited, m_audit.evaluation, m_plan, m_values, m_findings);
        return audited;
    }

    void addOtherPod(const std::optional<Selection>& pod, PodRole role)
    {
        if (!pod)
            return;
        try {
            m_audit.otherPods.append(judge(*pod, role));
        } catch (const InputError& error) {
            m_findings.add(Severity::Error, error.line(),
                           Message("bad-unit.other-pod", error.cause()).about({pod->profile}));
            return;
        }
        if (role != PodRole::DaskWorker)
            return;
        const AuditedSelection& worker = m_audit.otherPods.last();
        if (const WorkloadFit* row = m_audit.fitOf(worker); row && row->fit.count > 0)
            m_findings.add(Severity::Info, pod->line,
                           Message("dask-workers", m_audit.evaluation.plan.nodes[row->place.node].name, row->fit.count,
                                   Amount{Resource::Cpu, row->workload.request[Resource::Cpu]},
                                   row->workload.request.memory()),
                           {}, row->place);
    }

    void readWorkload(AuditedSelection& selection)
    {
        const SpawnedPod pod = spawnedPod(selection.spawner, m_values, m_plan.sharing);
        for (const InputError& fault : pod.faults)
            m_findings.add(Severity::Error, fault.line(), Message("bad-placement", fault.cause()));
        selection.isRefused = checkSelectionTypes(selection, m_values, m_findings) || pod.isRefused || m_isBroken;
        selection.isSizedElsewhere = pod.isSizedElsewhere;
        Workload& workload = selection.workload = pod.workload;
        if (!selection.isUser())
            workload.request[Resource::Volumes] = 0;
        workload.id.key = QString::number(m_audit.selections.size() + m_audit.otherPods.size()); // Labels may repeat.
        workload.label = selection.label();
    }

    void place(AuditedSelection& selection)
    {
        const Resources& request = selection.workload.request;
        const QString meant = takeMeantPool(selection.workload, m_name, m_plan);
        auto [nodes, goesAnywhere] =
            meant.isEmpty() ? m_selector.poolsFor(selection.workload) : SelectedPools{poolsNamed(m_plan, meant)};
        if (m_fallback && (nodes.isEmpty() || goesAnywhere) &&
            instancesNamedBy(selection.workload.restrictions()).isEmpty())
            nodes = {*m_fallback};
        else
            selection.isNodeAssumed = goesAnywhere;
        // Where a pool of the cluster comes close, the check of its fit says what stands in the way.
        selection.lacksPool = m_plan.knowsCluster() && m_values.pools().isEmpty() && meant.isEmpty() && !m_fallback &&
                              std::ranges::none_of(nodes, &Pool::exists) &&
                              !m_selector.isAdmittedToday(selection.workload);
        if (nodes.isEmpty())
            return;
        for (Pool& node : nodes) {
            // GPUs are attached to an N1 machine when its pool is made, so its type does not tell.
            const bool mayHaveGpus = node.machine() && node.machine()->family == "n1" &&
                                     !node.hardware.advertised[Resource::Gpus] && node.kubelet().allocatable.isEmpty();
            if (!mayHaveGpus || request[Resource::Gpus] == 0)
                continue;
            node.hardware.advertised[Resource::Gpus] = request[Resource::Gpus];
            node.name += Tr::tr(" with %1").arg(describeAmount(Resource::Gpus, request[Resource::Gpus]));
            m_findings.add(Severity::Info, selection.line, Message("not-judged.attached-gpus", node.hardware.instance));
        }
        // It starts if any holds it, and the count that always holds is the lowest.
        std::vector<std::pair<qint64, qsizetype>> merits;
        for (const Pool& each : std::as_const(nodes)) {
            const Fit fit = fitOn(auditedTemplate(each, m_plan, m_prePuller), selection.workload).fit;
            merits.emplace_back(fit.count > 0 ? fit.count : unlimited, fit.filtered.obstacles.size());
            if (fit.count > 0 && !selection.isRefused)
                selection.pools.append({each.name, fit.count});
        }
        const int node = positionOf(nodes[std::ranges::min_element(merits) - merits.begin()]);
        PoolResult& result = m_audit.evaluation.nodes[node];
        selection.fit = Place{Section::Hubs, int(result.fits.size()), node};
        result.fits.append(fitOn(result, selection.workload, *selection.fit));
        if (selection.isRefused) {
            result.fits.last().fit = {.unused = withSlots(result.room.schedulable, selection.workload, result.traits)};
            result.fits.last().countAtMost = 0;
            result.fits.last().costPerHour.reset();
        }
    }

    int positionOf(const Pool& node)
    {
        QList<Pool>& known = m_audit.evaluation.plan.nodes;
        if (const qsizetype position = known.indexOf(node); position >= 0)
            return int(position);
        known.append(node);
        m_audit.evaluation.nodes.append({auditedTemplate(node, m_plan, m_prePuller)});
        return int(known.size() - 1);
    }

    const HubValues& m_values;
    QString m_name;
    std::optional<DaemonSet> m_prePuller;
    const Plan& m_plan;
    const PoolSelector& m_selector;
    const std::optional<Pool>& m_fallback;
    bool m_isBroken = false;
    AuditFindings m_findings;
    Audit m_audit;
};

} // namespace

Auditor::Auditor(const Plan& plan, const QString& fallbackNode) : m_plan(plan), m_selector(plan)
{
    if (const std::optional<int> own = findPool(plan, fallbackNode); !fallbackNode.isEmpty())
        m_fallback = poolsNamed(plan, own ? plan.nodes[*own].name : fallbackNode).first();
}

Audit Auditor::audit(const HubFiles& hub)
{
    const auto values = std::make_shared<const HubValues>(hub, &m_parsed);
    try {
        Audit audit =
            HubAudit(*values, hub.name, m_plan,
                     values->pools().isEmpty() ? m_selector : PoolSelector(withPools(m_plan, values->pools())),
                     m_fallback)
                .run();
        audit.values = values;
        return audit;
    } catch (const InputError& error) {
        throw values->locate(error);
    }
}

bool isSameEntry(const AuditedSelection& one, const AuditedSelection& other)
{
    return one.isUser() && other.isUser() && ownEntry(one).site == ownEntry(other).site;
}

} // namespace nodefit
