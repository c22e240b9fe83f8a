#include "core/present/hubreview.h"

#include "core/base/wording.h"
#include "core/checks/evaluate.h"
#include "core/hub/hubdirectory.h"
#include "core/planning/result.h"
#include "core/present/hubcomparison.h"
#include "core/present/replayoutput.h"
#include "core/units/display.h"

#include <QFileInfo>

namespace nodefit {

namespace {

using PoolMove = std::pair<Pool, Pool>;

QList<PoolMove> movesBetween(const RepositoryAudit& before, const RepositoryAudit& after)
{
    QList<PoolMove> moves;
    for (qsizetype hub = 0; hub < before.hubs.size(); ++hub) {
        const QList<AuditedSelection> old = before.hubs[hub].selections + before.hubs[hub].otherPods;
        const QList<AuditedSelection> now = after.hubs[hub].selections + after.hubs[hub].otherPods;
        for (qsizetype index = 0; index < old.size() && old.size() == now.size(); ++index) {
            if (!old[index].fit || !now[index].fit || now[index].roams())
                continue;
            const PoolMove move(before.hubs[hub].evaluation.plan.nodes[old[index].fit->node],
                                after.hubs[hub].evaluation.plan.nodes[now[index].fit->node]);
            if (move.first.name != move.second.name && !moves.contains(move))
                moves.append(move);
        }
    }
    return moves;
}

QStringList usersOf(const Pool& pool, const RepositoryAudit& audit)
{
    QStringList names;
    for (const HubResult& hub : audit.hubs) {
        for (const AuditedSelection& each : hub.selections + hub.otherPods) {
            if (std::ranges::count(each.pools, pool.name, &std::pair<QString, qint64>::first) > 0 && !each.roams())
                names.append(audit.isListed ? hub.name : cited(each.label()));
        }
    }
    names.removeDuplicates();
    return names;
}

QString stepThatAdds(const PoolMove& move, const QStringList& poolFiles, const Plan& plan)
{
    const auto& [from, to] = move;
    if (!poolFiles.isEmpty())
        return (from.isKarpenter() ? Tr::tr("Add the pool of %1 first, by applying %2.")
                                   : Tr::tr("Add the pool of %1 first, with eksctl create nodegroup --config-file %2."))
            .arg(to.hardware.instance, poolFiles.first());
    return (plan.knowsCluster() ? Tr::tr("Add a pool of %1 first, with the labels, taints and bounds of %2.")
                                : Tr::tr("Add a pool of %1 first, like that of %2, unless the cluster has one."))
        .arg(to.hardware.instance.isEmpty() ? to.name : to.hardware.instance, from.nameInCluster());
}

QStringList stepsFor(const QList<PoolMove>& moves, const Repository& edited, const RepositoryAudit& after,
                     const Plan& plan)
{
    QStringList values;
    QStringList poolFiles;
    for (const TextFile& file : edited.editedFiles()) {
        const auto listsIt = [&](const RepositoryHub& hub) { return hub.files.contains(file.name); };
        (std::ranges::any_of(edited.hubs, listsIt) ? values : poolFiles).append(QFileInfo(file.name).fileName());
    }
    values.removeDuplicates();
    QStringList steps;
    for (const PoolMove& move : moves) {
        if (!move.second.isDeployed())
            steps.append(stepThatAdds(move, poolFiles, plan));
    }
    if (!values.isEmpty())
        steps.append(Tr::tr("Merge the change to %1, and run helm upgrade. Servers that run stay as they are.")
                         .arg(someOf(values)));
    QStringList removals;
    for (const auto& [from, to] : moves) {
        if (const QStringList users = usersOf(from, after); !users.isEmpty()) {
            removals.append(Tr::tr("Keep %1, which is still used by %2.").arg(from.nameInCluster(), someOf(users)));
            continue;
        }
        steps.append(Tr::tr("Drain %1 once its users have left, since a drain would end their servers.")
                         .arg(from.nameInCluster()));
        removals.append(
            Tr::tr("Remove the old pool %1, unless something besides these hubs uses it.").arg(from.nameInCluster()));
    }
    steps += removals;
    steps.removeDuplicates();
    return steps;
}

/// Each entry keeps its part of a node, so as many nodes run as before.
QString describeNodeCost(const PoolMove& move, const Pricing& pricing)
{
    const auto& [from, to] = move;
    const std::optional<double> old = perHour(pricing.of(from));
    const std::optional<double> now = perHour(pricing.of(to));
    if (!old || !now)
        return {};
    QString text =
        Tr::tr("A node costs %1 an hour on %2, and %3 on %4.")
            .arg(displayCost(*old, pricing.currency), from.name, displayCost(*now, pricing.currency), to.name);
    if (const qint64 running = from.purchase.running.value_or(0); running > 0)
        text += u' ' + Tr::tr("For as many nodes as run today, a month is %1.")
                           .arg(fromTo(monthlyCost(*old * double(running), pricing.currency),
                                       monthlyCost(*now * double(running), pricing.currency)));
    return text;
}

Result resultWith(Plan plan, const Repository& files, Progress& progress)
{
    plan.openHubs = hubsIn(std::make_shared<const Repository>(files));
    Result result{std::make_shared<const Evaluation>(evaluate(plan))};
    result.complete(mainParts, progress);
    return result;
}

/// It is unset if some of the work has no nodes, which would make a change look cheap.
std::optional<double> costOf(const Result& result)
{
    if (!result.proposal || result.proposal->leavesWorkOut())
        return {};
    return result.forecast ? result.forecast->budget.total : result.expectedMonth();
}

void addCost(Comparison& review, const Repository& edited, const Plan& plan, Progress& progress)
{
    bool namesHubs = false;
    forEachDemand(plan, [&](const Demand& each) { namesHubs |= each.namesSelection(); });
    if (!namesHubs)
        return;
    const Result before = resultWith(plan, edited.unedited(), progress);
    const std::optional<double> old = costOf(before);
    const std::optional<double> now = costOf(resultWith(plan, edited, progress));
    if (!old || !now)
        return;
    review.cost = {*old, *now};
    const auto money = [&](double cost) { return displayCost(cost, plan.pricing.currency, 0); };
    review.other.prepend((*now > *old ? Tr::tr("The budget for %1 goes from %2 to %3, which is %4 more.")
                                      : Tr::tr("The budget for %1 goes from %2 to %3, which is %4 less."))
                             .arg(before.forecast ? describeSpan(*before.forecast) : Tr::tr("a month"), money(*old),
                                  money(*now), money(std::abs(*now - *old))));
}

} // namespace

Comparison reviewOfEdits(const Repository& edited, const Plan& plan, Progress& progress, const QString& fallbackNode)
{
    if (edited.editedFiles().isEmpty())
        return {};
    const RepositoryAudit before = auditRepository(edited.unedited(), plan, progress, fallbackNode);
    const RepositoryAudit after = auditRepository(edited, plan, progress, fallbackNode);
    Comparison review = compareHubs(before, after);
    const QList<PoolMove> moves = movesBetween(before, after);
    review.isMove = !moves.isEmpty();
    review.steps = stepsFor(moves, edited, after, plan);
    for (const PoolMove& move : moves) {
        if (const QString cost = describeNodeCost(move, plan.pricing); !cost.isEmpty())
            review.other.prepend(cost);
    }
    addCost(review, edited, plan, progress);
    return review;
}

QStringList numberedSteps(QStringList steps)
{
    for (qsizetype index = 0; index < steps.size(); ++index)
        steps[index].prepend(QString("%1. ").arg(index + 1));
    return steps;
}

} // namespace nodefit
