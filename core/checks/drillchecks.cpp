#include "core/checks/drillchecks.h"

#include "core/base/wording.h"
#include "core/checks/rulechecks.h"
#include "core/kube/podselection.h"

#include <ranges>

namespace nodefit {

namespace {

using Cause = BlockageCause::Kind;

QString budgetName(const Budget& budget)
{
    return namespaceOf({.podNamespace = budget.stated.podNamespace}) + u'/' + budget.stated.name;
}

Message nodeAt(const ClusterModel& model, const NodeGroup& site)
{
    const QString pool = model.offerings[site.pool].pool.nameInCluster();
    return site.zone.isEmpty() ? Message("part.node-of", pool) : Message("part.node-of-in", pool, site.zone);
}

Message occasionOf(const ClusterModel& model, Drill drill, const BlockageCause& cause)
{
    switch (drill) {
    case Drill::Steady:
        return Message("part.at-usual-load");
    case Drill::Rollout:
        return Message("part.in-rollout");
    case Drill::Peak:
        return Message("part.at-peak");
    case Drill::NodeLoss:
        return Message("part.once-lost", nodeAt(model, *cause.site));
    case Drill::ZoneLoss:
        return cause.site->zone.isEmpty() ? Message("part.once-zone-lost")
                                          : Message("part.once-lost", cause.site->zone);
    default:
        return Message("part.while-drained", nodeAt(model, *cause.site));
    }
}

Message lackOf(const PlannedWorkload& workload, const BlockageCause& cause)
{
    const Refusal& refusal = cause.refusal;
    if (cause.kind == Cause::NoNode)
        return Message("part.no-other-node");
    if (refusal.kind == Refusal::Kind::Room)
        return Message("part.no-room", QList{refusal.resource});
    if (!refusal.rule)
        return Message("part.node-limit");
    return refusal.owner == workload.id.key ? Message("part.kept-off.own", messageFor(*refusal.rule))
                                            : Message("part.kept-off.other", messageFor(*refusal.rule), refusal.owner);
}

/// Gives the pool to which a node should be added for the workload, if any takes it.
std::optional<int> poolToGrow(const ClusterModel& model, int workload, const BlockageCause& cause)
{
    const auto pools = std::views::iota(0, int(model.offerings.size()));
    const auto best = std::ranges::max_element(pools, {}, [&](int pool) {
        const Offering& offering = model.offerings[pool];
        return std::tuple(offering.takes(workload), offering.maxNodes() > 0, cause.site && cause.site->pool == pool,
                          offering.pool.purchase.running);
    });
    return best != pools.end() && model.offerings[*best].takes(workload) ? std::optional(*best) : std::nullopt;
}

void checkBudgets(const ClusterModel& model, QList<Finding>& findings)
{
    for (const Budget& budget : model.budgets) {
        const PlannedWorkload& workload = model.workloads[budget.workloads.front()];
        if (budget.allowsNothing() && !workload.endsByItself())
            findings.append(
                {Severity::Warning, workload.source.at({}),
                 Message("budget-never-met", budgetName(budget), budget.mustRun, budget.pods, workload.id.key)});
    }
}

void checkDrills(const Proposal& proposal, QList<Finding>& findings)
{
    const ClusterModel& model = proposal.model;
    const Rehearsal& rehearsal = *proposal.sizing.rehearsal;
    const std::vector<Blockage> harms = rehearsal.harms();
    const auto causeOf = [&](const Blockage& block) { return rehearsal.proposed->blocks.at(block).cause; };
    // A finding tells of the first workload, and names them all.
    const auto report = [&](Severity severity, Message message, const std::vector<Blockage>& blocks) {
        if (blocks.empty())
            return;
        QStringList names;
        for (const Blockage& block : blocks)
            names.append(model.workloads[block.workload].id.key);
        names.removeDuplicates();
        const Blockage& first = blocks.front();
        message.arguments = {
            {drillKey(first.drill)},
            {SomeOf{names}},
            {whyBlocked(model, first, causeOf(first)).about(names.size() > 1 ? names.first(1) : QStringList())},
            {whatWouldHelp(model, first, causeOf(first))}};
        findings.append({severity, model.workloads[first.workload].source.at({}), message});
    };
    for (const Drill drill : allDrills) {
        std::vector<Blockage> harmed = harms;
        std::erase_if(harmed, [&](const Blockage& block) { return block.drill != drill; });
        report(Severity::Error, Message("fails-drill"), harmed);
        std::vector<Blockage> others = rehearsal.blocksOf(drill, false);
        std::erase_if(others, [&](const Blockage& block) {
            const bool matters = drill == Drill::Move || drill == Drill::Peak ||
                                 (block.harm == Blockage::Harm::Stuck && causeOf(block).kind != Cause::NoDisruption);
            return !matters || std::ranges::count(harmed, block) > 0;
        });
        report(Severity::Warning, Message("drill-blocked"), others);
    }
    if (proposal.sizing.hold) {
        const auto& [pool, block, cause] = *proposal.sizing.hold;
        Message message("needs-its-nodes", model.offerings[pool].pool.nameInCluster(), drillKey(block.drill),
                        model.workloads[block.workload].id.key, whyBlocked(model, block, cause));
        if (cause.needsCompany)
            message.arguments.push_back({whatWouldHelp(model, block, cause)});
        findings.append({Severity::Info, model.workloads[block.workload].source.at({}), message});
    }
    for (const PoolChange& change : proposal.changes) {
        if (const std::optional<int> workload = model.unjudgedOn(change.offerings.first());
            workload && change.nodes >= change.today)
            findings.append({Severity::Info, model.workloads[*workload].source.at({}),
                             Message("needs-its-nodes.unjudged", change.name, model.workloads[*workload].id.key,
                                     model.workloads[*workload].restrictions().unmodelled)});
    }
    for (const Loss loss : {Loss::Node, Loss::Zone}) {
        if (rehearsal.regressions.exposesMore[size_t(loss)])
            findings.append({Severity::Error,
                             {Section::Demand, 0},
                             Message(loss == Loss::Node ? "more-exposed.node" : "more-exposed.zone")});
    }
}

/// Karpenter leaves a node alone that has a pod which it may not evict, or whose preferences it would have to break.
void checkConsolidation(const Proposal& proposal, const PoolChange& change, QList<Finding>& findings)
{
    const ClusterModel& model = proposal.model;
    std::array<QStringList, 3> names;
    for (int index = 0; index < model.workloads.size(); ++index) {
        const PlannedWorkload& workload = model.workloads[index];
        if (workload.count == 0 ||
            std::ranges::none_of(change.offerings, [&](int pool) { return model.offerings[pool].takes(index); }))
            continue;
        const auto forbids = [&](const Budget& each) {
            return each.allowsNothing() && std::ranges::count(each.workloads, index) > 0;
        };
        const auto prefersApart = [](const PodRule& rule) {
            return !rule.isHard() && rule.kind != PodRule::Kind::Affinity && rule.topologyKey == hostnameLabel;
        };
        const size_t kind = !workload.isMovable                           ? 0
                            : std::ranges::any_of(model.budgets, forbids) ? 1
                            : workload.count > 1 && std::ranges::any_of(workload.restrictions().podRules, prefersApart)
                                ? 2
                                : names.size();
        if (kind < names.size() && !names[kind].contains(workload.id.key))
            names[kind].append(workload.id.key);
    }
    const std::array causes{Message("part.not-to-disrupt", SomeOf{names[0]}),
                            Message("part.no-disruption", SomeOf{names[1]}),
                            Message("part.prefers-apart", SomeOf{names[2]})};
    Message message("consolidation-blocked", change.name);
    if (!model.offerings[change.offerings.first()].pool.definition.consolidates)
        message.arguments.push_back({Message("part.only-when-empty")});
    for (size_t kind = 0; kind < names.size(); ++kind) {
        if (!names[kind].isEmpty())
            message.arguments.push_back({causes[kind]});
    }
    if (message.arguments.size() > 1)
        findings.append({Severity::Info, Place::ofNode(change.offerings.first()), message});
}

} // namespace

QString drillKey(Drill drill)
{
    constexpr std::array keys{"steady", "rollout", "drain", "peak", "node-loss", "zone-loss", "move"};
    return QString::fromLatin1(keys[size_t(drill)]);
}

Message whyBlocked(const ClusterModel& model, const Blockage& block, const BlockageCause& cause)
{
    const Message lack = lackOf(model.workloads[block.workload], cause);
    switch (cause.kind) {
    case Cause::Preemption:
        return Message("blocked.preempted", model.workloads[cause.preemptor].id.key,
                       occasionOf(model, block.drill, cause));
    case Cause::NoDisruption:
        return Message("blocked.no-disruption", budgetName(model.budgets[cause.budget]));
    case Cause::SeveralBudgets:
        return Message("blocked.several-budgets");
    case Cause::NoController:
        return Message("blocked.no-controller");
    default:
        break;
    }
    if (block.harm == Blockage::Harm::Pending)
        return Message("blocked.pending", occasionOf(model, block.drill, cause), lack);
    return block.drill == Drill::Rollout
               ? Message("blocked.rollout", lack)
               : Message("blocked.drain", nodeAt(model, *cause.site), budgetName(model.budgets[cause.budget]), lack);
}

Message whatWouldHelp(const ClusterModel& model, const Blockage& block, const BlockageCause& cause)
{
    if (cause.kind == Cause::NoDisruption)
        return Message("help.budget");
    if (cause.kind == Cause::SeveralBudgets)
        return Message("help.one-budget");
    if (cause.kind == Cause::NoController)
        return Message("help.controller");
    const std::optional<int> position = poolToGrow(model, block.workload, cause);
    if (!position)
        return Message("help.add-pool");
    const Offering& offering = model.offerings[*position];
    const QString pool = offering.pool.nameInCluster();
    const std::optional<PodRule>& rule = cause.refusal.rule;
    QStringList zones = offering.restrictions.value(block.workload).onlyZones;
    const bool isHeld = !zones.isEmpty() || !model.workloads[block.workload].restrictions().volumeZones.isEmpty();
    zones = zones.isEmpty() && isHeld ? offering.traits.zones : zones;
    if (block.drill == Drill::ZoneLoss && cause.kind == Cause::NoNode)
        return Message(isHeld ? "help.other-zone" : "help.add-zone");
    if (rule && rule->kind == PodRule::Kind::Spread && !rule->honoursTaints &&
        (block.drill == Drill::Drain || block.drill == Drill::Move))
        return Message("help.honour-taints");
    if (block.drill == Drill::Rollout && block.harm == Blockage::Harm::Stuck)
        return rule && rule->topologyKey != hostnameLabel ? Message("help.unavailable")
                                                          : Message("help.add-node-or-unavailable", pool);
    if (cause.needsCompany)
        return Message("help.company");
    if (rule && rule->topologyKey != hostnameLabel)
        return Message("help.soften");
    if (block.drill == Drill::Peak || block.drill == Drill::NodeLoss || block.drill == Drill::ZoneLoss)
        return Message(offering.autoscales ? "help.raise-maximum" : "help.autoscale", pool);
    return zones.isEmpty() ? Message("help.add-node", pool) : Message("help.add-node-in", pool, oneOf(zones));
}

QList<Finding> drillFindings(const Proposal& proposal)
{
    QList<Finding> findings;
    checkBudgets(proposal.model, findings);
    if (proposal.sizing.rehearsal)
        checkDrills(proposal, findings);
    for (const PoolChange& change : proposal.changes) {
        if (change.today > 0 && proposal.adopted.nodes[change.offerings.first()].isKarpenter())
            checkConsolidation(proposal, change, findings);
    }
    return findings;
}

} // namespace nodefit
