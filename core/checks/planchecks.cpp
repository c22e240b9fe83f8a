#include "core/checks/planchecks.h"

#include "core/base/wording.h"
#include "core/checks/sparkchecks.h"
#include "core/model/edits.h"
#include "core/units/notation.h"

#include <QMultiHash>

#include "core/fit/menu.h"
#include "core/planfile/codecs.h"
#include <algorithm>

namespace nodefit {
namespace {

using enum Resource;

void checkHeadroom(QList<Finding>& findings, const Evaluation& evaluation)
{
    const Sharing& sharing = evaluation.plan.sharing;
    if (!evaluation.plan.cutsChoices(Policy::Proportional))
        return;
    if (sharing.headroom.value == 0 || sharing.headroomMemoryCap.value == 0) {
        const bool byCap = sharing.headroom.value != 0;
        const Place place = Place::setting(byCap ? FieldKey("headroom_cap", "memory") : FieldKey("headroom"));
        findings.append({Severity::Warning, place, Message("no-headroom"),
                         Fix{byCap ? Message("fix.restore-cap") : Message("fix.keep-headroom"), place, QString()}});
        return;
    }
    // Someone who asks for more than the default would not expect the default's cap to undo that.
    const Sharing usual;
    if (sharing.headroom <= usual.headroom || sharing.headroomMemoryCap != usual.headroomMemoryCap)
        return;
    Bytes wanted;
    for (const int node : evaluation.nodesOf(Scheduler::Kubernetes))
        wanted = std::max(wanted, evaluation.nodes[node].room.schedulable.memory().share(sharing.headroom, unity));
    if (wanted <= sharing.headroomMemoryCap)
        return;
    const QString raised = QString::number(scaled(wanted.value, 1, gibibyte, Rounding::Up)) + " GiB";
    const Place cap = Place::setting({"headroom_cap", "memory"});
    findings.append({Severity::Info, cap,
                     Message("headroom-capped", formatPercent(sharing.headroom, Notation::file()), wanted,
                             sharing.headroomMemoryCap),
                     Fix{Message("fix.raise-cap", raised), cap, raised}});
}

void checkClassic(QList<Finding>& findings, const Plan& plan)
{
    if (plan.cutsChoices(Policy::Classic))
        findings.append({Severity::Info, Place::setting("policy"), Message("no-limits")});
}

void checkMenu(QList<Finding>& findings, const Evaluation& evaluation)
{
    const Plan& plan = evaluation.plan;
    const auto keyOf = [&](const WorkloadFit* row) {
        return helmOrderOf(exportedKey(plan.nodes[row->place.node].menu.choices[row->place.index]));
    };
    const auto checkOrder = [&](const QList<const WorkloadFit*>& rows) {
        if (const auto late = std::ranges::is_sorted_until(rows, {}, keyOf); late != rows.end())
            findings.append({Severity::Info, (*late)->place.at("key"),
                             Message("menu-order", (*late)->workload.label, (*(late - 1))->workload.label)});
    };
    const QList<int> nodes = evaluation.nodesOf(Scheduler::Kubernetes);
    const bool isSingle = plan.menu.layout == MenuLayout::Single;
    const QList<const WorkloadFit*> offered = isSingle ? menuEntries(evaluation, nodes) : QList<const WorkloadFit*>();
    checkOrder(offered);
    for (const int node : nodes) {
        if (!isSingle && !std::ranges::all_of(plan.nodes[node].menu.choices, &QString::isEmpty, &Choice::key))
            checkOrder(menuEntries(evaluation, {node}));
        QStringList hidden;
        for (const WorkloadFit& row : isSingle ? evaluation.nodes[node].choices() : std::span<const WorkloadFit>()) {
            if (!offered.contains(&row))
                hidden.append(row.workload.label);
        }
        if (!hidden.isEmpty())
            findings.append({Severity::Info, Place::ofNode(node),
                             Message("not-in-menu", SomeOf{hidden}).about({plan.nodes[node].name})});
    }
}

void checkCurrency(QList<Finding>& findings, const Plan& plan)
{
    if (plan.pricing.isInDollars())
        return;
    QStringList names;
    for (const Pool& node : plan.nodes) {
        if (!node.purchase.price && plan.pricing.beforeDiscount(node))
            names.append(node.name);
    }
    if (!names.isEmpty())
        findings.append(
            {Severity::Warning, Place::setting("currency"), Message("price-in-dollars", plan.pricing.currency, names)});
}

void checkAgeOfPrices(QList<Finding>& findings, const Plan& plan)
{
    QStringList names;
    for (const Pool& node : plan.nodes) {
        if (plan.pricing.hasOldPrice(node))
            names.append(node.name);
    }
    if (!names.isEmpty())
        findings.append({Severity::Info, Place::setting("region"), Message("price-is-old", SomeOf{names})});
}

void checkJob(QList<Finding>& findings, const Plan& plan)
{
    if (plan.flavours.isEmpty())
        return;
    const Job& job = plan.job;
    const Place image = Place::setting({"job", "image"});
    if (job.effectiveDriver() != Driver::Docker) {
        findings.append({Severity::Info, image,
                         job.effectiveDriver() == Driver::RawExec ? Message("cpu-not-capped.raw-exec")
                                                                  : Message("cpu-not-capped.exec")});
        return;
    }
    if (job.image.isEmpty())
        findings.append({Severity::Error, image, Message("image-missing")});
    const Place hardLimit = Place::setting({"job", "cpu_hard_limit"});
    if (!job.cpuHardLimit)
        findings.append({Severity::Info, hardLimit, Message("cpu-not-capped.docker"),
                         Fix{Message("fix.set-hard-limit"), hardLimit, "true"}});
}

void checkNomadClients(QList<Finding>& findings, const Evaluation& evaluation)
{
    QStringList bare;
    std::optional<Place> first;
    for (const int index : evaluation.nodesOf(Scheduler::Nomad)) {
        const Pool& node = evaluation.plan.nodes[index];
        if (node.daemons.isEmpty() && !evaluation.plan.flavours.isEmpty()) {
            bare.append(node.name);
            first = first.value_or(Place::ofNode(index, {"daemons", "memory"}));
        }
        const Labels& attributes = node.client().attributes;
        const QString driver = driverName(evaluation.plan.job.effectiveDriver());
        const auto isDriver = [](const QString& key) { return key.startsWith(u"driver."); };
        const auto usesJobsDriver = [](const Flavour& flavour) { return flavour.constraints.drivers.isEmpty(); };
        if (std::ranges::any_of(evaluation.plan.flavours, usesJobsDriver) &&
            std::ranges::any_of(attributes.keys(), isDriver) && !attributes.contains("driver." + driver))
            findings.append({Severity::Warning, Place::setting({"job", "driver"}),
                             Message("driver-missing", driver).about({node.name})});
        // The first release imported a node's class under `pool`, and never its datacenter.
        const QString& pool = node.placement.pool;
        if (!pool.isEmpty() && pool == evaluation.nodes[index].traits.labels["node.pool"] &&
            node.client().datacenter.isEmpty() && node.client().nodeClass.isEmpty())
            findings.append(
                {Severity::Info, Place::ofNode(index, "pool"), Message("pool-or-class", pool).about({node.name})});
    }
    if (first)
        findings.append({Severity::Info, *first, Message("system-jobs-unknown", SomeOf{bare})});
}

void checkDemand(QList<Finding>& findings, const Plan& plan)
{
    const QStringList names = shapeNames(plan);
    for (int index = 0; index < plan.demand.size(); ++index) {
        if (const QString& pool = plan.demand[index].node;
            !pool.isEmpty() && std::ranges::count(plan.nodes, pool, &Pool::name) == 0) {
            const Place place{Section::Demand, index, -1, "node"};
            findings.append({Severity::Error, place, Message("unknown-node.demand", cited(pool)),
                             Fix{Message("fix.any-pool"), place, QString()}});
        }
        const QString& name = plan.demand[index].shape;
        if (name.isEmpty() || names.contains(name))
            continue;
        const Place place{Section::Demand, index, -1, "shape"};
        findings.append(
            {Severity::Error, place, Message("unknown-shape", cited(name)), Fix{Message("fix.remove-demand"), place}});
    }
}

} // namespace

QList<Finding> planFindings(const Evaluation& evaluation)
{
    const Plan& plan = evaluation.plan;
    QList<Finding> findings;

    checkHeadroom(findings, evaluation);
    checkClassic(findings, plan);
    checkMenu(findings, evaluation);

    checkCurrency(findings, plan);
    checkAgeOfPrices(findings, plan);
    checkJob(findings, plan);
    checkNomadClients(findings, evaluation);
    checkDemand(findings, plan);
    findings.append(sparkFindings(evaluation));
    return findings;
}

} // namespace nodefit
