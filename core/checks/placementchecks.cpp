#include "core/checks/placementchecks.h"
#include "core/checks/placementfix.h"
#include "core/fit/menuplacement.h"
#include "core/kube/podselection.h"
#include "core/model/nomadsyntax.h"
#include "core/nomad/feasibility.h"
#include "core/spark/sparkpods.h"

#include "core/base/wording.h"
namespace nodefit {

namespace {

bool lacksCoreCount(const WorkloadFit& row, const Room& room)
{
    return row.workload.request[Resource::Cores] > 0 && room.advertised[Resource::Cores] == 0 &&
           row.fit.filtered.admits();
}

/// How much of a request the node can meet, in its scarcest resource.
double nearness(const WorkloadFit& row)
{
    double min = 1;
    for (const Resource resource : row.fit.limitedBy())
        min = std::min(min, double(row.fit.unused[resource]) / double(row.workload.request[resource]));
    return min;
}

Finding neverFits(const Evaluation& evaluation, const PlannedWorkload& workload, const QList<const WorkloadFit*>& rows)
{
    const WorkloadKind kind = workload.id.kind;
    const bool isSpark = kind == WorkloadKind::SparkRole;
    Finding finding{isSpark && rows.isEmpty() ? Severity::Warning : Severity::Error, workload.source};
    Message why = kind == WorkloadKind::Flavour ? Message("part.no-nomad-node") : Message("part.no-kubernetes-node");
    if (!rows.isEmpty()) {
        // A pool that lacks only a toleration is nearer than one that is too small.
        const WorkloadFit& nearest = *std::ranges::max(rows, {}, [](const WorkloadFit* row) {
            return std::tuple(row->fit.limitedBy().isEmpty(), -row->fit.filtered.obstacles.size(), nearness(*row));
        });
        const QString& pool = evaluation.plan.nodes[nearest.place.node].name;
        finding.place.node = nearest.place.node;
        why = nearest.fit.filtered.admits() ? Message("part.nearest-is-short", pool, shortfallOf(nearest.fit))
                                            : Message("part.nearest-refuses", pool, nearest.fit.filtered.obstacles);
        finding.fix = placementFix(evaluation.plan, nearest);
    }
    finding.message = Message("never-fits.anywhere", workload.label, why);
    if (!finding.fix && !isSpark)
        finding.fix = Fix{kind == WorkloadKind::Flavour ? Message("fix.remove-flavour") : Message("fix.remove-pod"),
                          finding.place};
    return finding;
}

void checkFitsSomewhere(QList<Finding>& findings, const Evaluation& evaluation)
{
    for (const WorkloadKind kind : allWorkloadKinds) {
        const QList<int> nodes = evaluation.nodesOf(infoOf(kind).scheduler);
        size_t position = 0;
        for (const PlannedWorkload& workload : evaluation.workloads) {
            if (workload.id.kind != kind)
                continue;
            const auto on = [&, at = position++](int node) { return &evaluation.nodes[node].fitsOf(kind)[at]; };
            const bool isNoPod = kind == WorkloadKind::SparkRole &&
                                 evaluation.plan.spark[workload.source.index].mode == SparkMode::Client &&
                                 workload.source.field.group == roleKey(SparkPart::Driver);
            if (isNoPod || std::ranges::any_of(nodes, [&](int node) { return on(node)->fit.count > 0; }))
                continue;
            QList<const WorkloadFit*> rows;
            std::ranges::transform(nodes, std::back_inserter(rows), on);
            if (std::ranges::none_of(rows, [&](const WorkloadFit* row) {
                    return lacksCoreCount(*row, evaluation.nodes[row->place.node].room);
                }))
                findings.append(neverFits(evaluation, workload, rows));
        }
    }
}

void checkModelled(QList<Finding>& findings, const Evaluation& evaluation)
{
    for (const PlannedWorkload& workload : evaluation.workloads) {
        if (const QStringList unmodelled = unmodelledRulesOf(workload); !unmodelled.isEmpty())
            findings.append({Severity::Warning, workload.source,
                             Message("not-modelled.constraints", unmodelled).about({workload.label})});
    }
}

void checkMenusStay(QList<Finding>& findings, const Evaluation& evaluation)
{
    const MenuPlacer placer(evaluation);
    for (int index = 0; index < evaluation.nodes.size(); ++index) {
        const Pool& node = evaluation.plan.nodes[index];
        const MenuPlacement placement = node.menu.choices.isEmpty() ? MenuPlacement() : placer.placementOf(index);
        if (!placement.strayPool)
            continue;
        if (placement.selector.isEmpty())
            findings.append(
                {Severity::Warning, Place::ofNode(index, "instance"), Message("no-selector").about({node.name})});
        else
            findings.append(
                {Severity::Warning, Place::ofNode(index, "pool"),
                 Message("shared-selector", evaluation.plan.nodes[*placement.strayPool].name).about({node.name})});
    }
}

} // namespace

QStringList unmodelledRulesOf(const Workload& workload)
{
    QStringList unmodelled = workload.restrictions().unmodelled;
    for (const NomadConstraint& constraint : workload.restrictions().nomad) {
        if (!isModelled(constraint))
            unmodelled.append(formatNomadConstraint(constraint));
    }
    // Reading an anti-affinity widely is safe under every version, but an affinity then holds under only some.
    for (const PodRule& rule : workload.restrictions().podRules) {
        if (rule.kind == PodRule::Kind::Affinity && rule.isHard() && asReadForItsOwnPod(rule) != rule)
            unmodelled.append(
                Tr::tr("a namespaceSelector that only excludes, which versions of Kubernetes read differently"));
    }
    return unmodelled;
}

QList<Finding> poolPlacementFindings(const Plan& plan, int nodeIndex, const PoolResult& result)
{
    const QString& pool = plan.nodes[nodeIndex].name;
    QList<Finding> findings;
    for (const WorkloadFit& row : result.fits) {
        const FilterResult& filtered = row.fit.filtered;
        if (lacksCoreCount(row, result.room))
            findings.append({Severity::Warning, Place::ofNode(nodeIndex, "cores"),
                             Message("cores-unknown", row.workload.label).about({pool})});
        if (row.fit.count == 0)
            continue;
        if (!filtered.onlyZones.isEmpty())
            findings.append({Severity::Info, row.place,
                             Message("some-zones", filtered.onlyZones).about({pool, row.workload.label})});
        if (!filtered.unknownLabels.isEmpty())
            findings.append(
                {filtered.unknownLabels == QStringList{"node.datacenter"} ? Severity::Info : Severity::Warning,
                 row.place, Message("unknown-label", filtered.unknownLabels).about({pool, row.workload.label})});
    }
    return findings;
}

QList<Finding> placementFindings(const Evaluation& evaluation)
{
    QList<Finding> findings;
    checkFitsSomewhere(findings, evaluation);
    checkModelled(findings, evaluation);
    checkMenusStay(findings, evaluation);
    return findings;
}

} // namespace nodefit
