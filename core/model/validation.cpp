#include "core/model/validation.h"

#include "core/base/wording.h"
#include "core/units/display.h"

#include <QSet>

#include "core/model/calendar.h"
#include "core/model/edits.h"
#include "core/model/labelsyntax.h"
#include "core/units/sparksize.h"
#include <vector>

namespace nodefit {
namespace {

using enum Resource;

void requireAtLeast(const Place& record, const PartialResources& figures, Resource resource, qint64 min)
{
    const std::optional<qint64> amount = figures[resource];
    if (amount && *amount >= min)
        return;
    const QString key = resourceKey(resource);
    throw PlanError(record.at(key), amount ? Tr::tr("%1 must be at least %2").arg(key, displayAmount(resource, min))
                                           : Tr::tr("%1 is needed").arg(key));
}

/// Names are how other things refer to a record.
void claimName(QSet<QString>& taken, const Place& record, const QString& name)
{
    if (name.isEmpty())
        throw PlanError(record.at("name"), Tr::tr("a name is needed"));
    const qsizetype before = taken.size();
    taken.insert(name);
    if (taken.size() == before)
        throw PlanError(record.at("name"), Tr::tr("the name %1 is already in use").arg(cited(name)));
}

template <class Record>
void requireOneDefault(const QList<Record>& records, Section section, int node = -1)
{
    bool seen = false;
    for (int index = 0; index < records.size(); ++index) {
        if (defaultMark(records[index]) && std::exchange(seen, true))
            throw PlanError({section, index, node, "default"}, Tr::tr("only one can be the default"));
    }
}

void requireAtMost(qsizetype count, qsizetype max, const Place& place, const QString& things)
{
    if (count > max)
        throw PlanError(place, Tr::tr("more than %1 %2").arg(max).arg(things));
}

/// Imports and advice set figures without parsing them, and a plan must open again once it is saved.
void validateAmounts(const Plan& plan)
{
    const auto check = [](const Place& place, const QString& name,
                          std::initializer_list<const PartialResources*> groups) {
        for (const PartialResources* figures : groups) {
            for (const Resource resource : resourcesIn(*figures)) {
                if ((*figures)[resource] && (*figures)[resource] > largestAmount(resource))
                    throw PlanError(place, Tr::tr("%1: %2 is too large")
                                               .arg(cited(name), describeAmount(resource, *(*figures)[resource])));
            }
        }
    };
    for (int index = 0; const Pool& node : plan.nodes)
        check(Place::ofNode(index++), node.name,
              {&node.hardware.advertised, &node.kubelet().allocatable, &node.daemons, &node.client().reserved});
    for (int index = 0; const Flavour& flavour : plan.flavours)
        check({Section::Flavours, index++}, flavour.name, {&flavour.request, &flavour.beside, &flavour.atLeast});
    for (int index = 0; const Pod& pod : plan.pods)
        check({Section::Pods, index++}, pod.name, {&pod.request});
    for (int index = 0; const SparkApp& app : plan.spark)
        check({Section::Spark, index++}, app.name,
              {&app.driver.sidecars, &app.driver.init, &app.executor.sidecars, &app.executor.init});
    check(Place::setting("backlog"), "backlog", {&plan.backlog.worker, &plan.backlog.allocated, &plan.backlog.pending});
    requireAtMost(plan.backlog.workers.value_or(0), largestAmount(Pods), Place::setting({"backlog", "workers"}),
                  Tr::tr("workers"));
    for (int index = 0; const Demand& demand : plan.demand)
        requireAtMost(demand.count.value_or(0), largestAmount(Pods), {Section::Demand, index++},
                      Tr::tr("pods in a line of demand"));
}

/// Far above real use, and low enough that every edit stays quick.
void validateCounts(const Plan& plan)
{
    const qsizetype shapes = plan.flavours.size() + plan.pods.size() + 2 * plan.spark.size();
    qsizetype fits = 0;
    for (const Pool& node : plan.nodes)
        fits += node.menu.choices.size() +
                (node.scheduler() == Scheduler::Nomad ? plan.flavours.size() : shapes - plan.flavours.size());
    requireAtMost(plan.nodes.size(), maxNodeTypes, Place::setting("nodes"), Tr::tr("node types"));
    requireAtMost(shapes, 2000, Place(), Tr::tr("flavours, pods and Spark pods"));
    requireAtMost(plan.daemonSets.size(), 200, Place::setting("daemon_sets"), Tr::tr("DaemonSets"));
    requireAtMost(plan.namespaces.size(), 2000, Place::setting("namespaces"), Tr::tr("namespaces"));
    requireAtMost(plan.budgets.size(), 2000, Place::setting("disruption_budgets"), Tr::tr("disruption budgets"));
    requireAtMost(plan.demand.size(), 2000, Place::setting("demand"), Tr::tr("lines of demand"));
    requireAtMost(fits, 100'000, Place::setting("nodes"), Tr::tr("pairs of a node type and a shape"));
}

void validateChoices(const Pool& node, int nodeIndex)
{
    requireAtMost(node.menu.choices.size(), 200, Place::ofNode(nodeIndex, "choices"), Tr::tr("choices on one node"));
    std::vector<qint64> ranks;
    ranks.reserve(node.menu.choices.size());
    for (int index = 0; index < node.menu.choices.size(); ++index) {
        const Bytes memory = node.menu.choices[index].memory;
        const auto refusal = [&](const QString& cause) {
            return PlanError({Section::Choices, index, nodeIndex, "memory"}, cause);
        };
        if (node.scheduler() == Scheduler::Nomad)
            throw refusal(Tr::tr("a Nomad node has no choices; list its sizes under flavours"));
        if (memory.value < mebibyte)
            throw refusal(Tr::tr("a choice must be at least 1 MiB"));
        const qint64 rank = choiceRank(memory);
        if (std::ranges::find(ranks, rank) != ranks.end())
            throw refusal(Tr::tr("this node already has a choice of %1").arg(displayBytes(memory)));
        ranks.push_back(rank);
        const QString& key = node.menu.choices[index].key;
        if (!key.isEmpty() && std::ranges::count(node.menu.choices, key, &Choice::key) > 1)
            throw PlanError({Section::Choices, index, nodeIndex, "key"},
                            Tr::tr("two choices of this node have the key %1").arg(cited(key)));
    }
    requireOneDefault(node.menu.choices, Section::Choices, nodeIndex);
}

/// A node with no size of its own was meant to get one from the catalogue.
void requireKnownInstance(const Pool& node, const Place& place)
{
    if (node.hardware.advertised[Memory] || node.machine())
        return;
    if (!node.hardware.instance.isEmpty())
        throw PlanError(
            place.at("instance"),
            Tr::tr("the catalogue has no %1; the nearest is %2. For another machine, give its CPU and memory")
                .arg(cited(node.hardware.instance),
                     cited(nearestMachine(node.hardware.instance, cloudOf(node.platform())))));
    if (findMachine(node.name))
        throw PlanError(place.at("name"),
                        Tr::tr("a size is needed; for the catalogue's, add \"instance: %1\"").arg(node.name));
}

void validateExtended(const PartialResources& request, const Place& place)
{
    for (const auto& [resource, amount] : request.others()) {
        if (!amount || !isCountedInBytes(resource))
            continue;
        const qint64 page = parseAmount(Memory, resourceKey(resource).section(u'-', 1), Notation::file());
        if (page == 0 || *amount % page != 0)
            throw PlanError(
                place.at("extended"),
                Tr::tr("%1 must be a whole number of pages, such as %2")
                    .arg(resourceKey(resource),
                         formatAmount(Memory, (*amount / std::max<qint64>(1, page) + 1) * page, Notation::file())));
    }
}

void validateTaints(const QList<Taint>& taints, const Place& place)
{
    for (const Taint& taint : taints) {
        if (std::ranges::count_if(
                taints, [&](const Taint& other) { return other.key == taint.key && other.effect == taint.effect; }) > 1)
            throw PlanError(place.at("taints"),
                            Tr::tr("Kubernetes takes only one taint with the key %1 and the effect %2")
                                .arg(taint.key, formatEffect(taint.effect)));
    }
}

void validateNode(const Pool& node, int index)
{
    const Place place = Place::ofNode(index);
    const bool isNomad = node.scheduler() == Scheduler::Nomad;

    requireKnownInstance(node, place);
    const PartialResources size = node.size();
    if (isNomad && !size[Mhz] && node.machine())
        throw PlanError(
            place.at("mhz"),
            Tr::tr("the catalogue has no clock speed for %1, so mhz is needed").arg(node.hardware.instance));
    requireAtLeast(place, size, isNomad ? Mhz : Cpu, 1);
    requireAtLeast(place, size, Memory, mebibyte);
    if (node.purchase.minNodes > node.purchase.maxNodes.value_or(unlimited))
        throw PlanError(place.at("min_nodes"), Tr::tr("the least number of nodes is above the most"));
    for (const QString& zone : node.purchase.runningByZone.keys()) {
        if (!node.placement.zones.contains(zone))
            throw PlanError(place.at("running_in"),
                            Tr::tr("running_in names %1, which is not among its zones").arg(cited(zone)));
    }
    validateTaints(node.placement.taints, place);
    validateChoices(node, index);
    for (int choice = 0; choice < node.menu.choices.size(); ++choice)
        validateExtended(node.menu.choices[choice].extended, {Section::Choices, choice, index});
}

void validateFlavour(const Flavour& flavour, const Place& place)
{
    if (flavour.request[Cores] && flavour.request[Mhz])
        throw PlanError(place.at("cores"), Tr::tr("Nomad takes either cores or mhz; leave one of them out"));
    requireAtLeast(place, flavour.request, flavour.request[Cores] ? Cores : Mhz, 1);
    requireAtLeast(place, flavour.request, Memory, minNomadSize.value);
    if (flavour.request[Disk])
        requireAtLeast(place, flavour.request, Disk, minNomadSize.value);
}

void validatePricing(const Pricing& pricing)
{
    requireAtMost(pricing.lists.size(), 200, Place::setting("prices"), Tr::tr("price lists"));
    requireAtMost(pricing.machines.size(), maxNodeTypes, Place::setting("machine_types"), Tr::tr("machine types"));
    for (const PriceList& list : pricing.lists) {
        if (list.region.isEmpty() || !list.date.isValid())
            throw PlanError(Place::setting("prices"), Tr::tr("each price list needs its region and its date"));
    }
    for (const Machine& machine : pricing.machines) {
        if (machine.name.isEmpty() || machine.architecture.isEmpty() || machine.cpu.value < 1 ||
            machine.memory.value < mebibyte)
            throw PlanError(Place::setting("machine_types"),
                            Tr::tr("each machine type needs its name, architecture, cpu and memory"));
    }
}

void validatePod(const Pod& pod, const Place& place)
{
    validateExtended(pod.request, place);
    if (pod.constraints.perNode == 0)
        throw PlanError(place.at("per_node"), Tr::tr("the limit per node must be at least 1"));
}

void validateSparkRole(const SparkRole& role, const Place& place, const QString& roleKey)
{
    if (role.heap && *role.heap < minSparkHeap)
        throw PlanError(
            place.at({roleKey, "memory"}),
            Tr::tr("Spark does not start on a heap of %1; write at least 450m").arg(formatSparkSize(*role.heap)));
    if (role.coreLimit &&
        *role.coreLimit < role.coreRequest.value_or(Millicores(role.cores.value_or(1) * milliPerCore)))
        throw PlanError(place.at({roleKey, "core_limit"}), Tr::tr("Kubernetes refuses a core limit under the request"));
}

void validateSpark(const SparkApp& app, const Place& place)
{
    validateSparkRole(app.driver, place, "driver");
    validateSparkRole(app.executor, place, "executor");
    if (app.offHeap == Bytes())
        throw PlanError(place.at({"executor", "off_heap"}),
                        Tr::tr("off-heap memory must be at least 1m; a bare number is bytes"));
    if (app.isDynamic && app.maxExecutors && (app.maxExecutors == 0 || app.maxExecutors < app.minExecutors))
        throw PlanError(place.at({"dynamic", "max"}),
                        Tr::tr("Spark refuses a maximum of executors that is 0 or under the minimum"));
}

void validateSizing(const Plan& plan)
{
    if (plan.advice.cpuPercentile < 1 || plan.advice.cpuPercentile > 100)
        throw PlanError(Place::setting({"advice", "cpu_percentile"}), Tr::tr("the percentile must be from 1 to 100"));
    if (plan.backlog.min > plan.backlog.max.value_or(unlimited))
        throw PlanError(Place::setting({"backlog", "min"}), Tr::tr("the minimum of workers is above the maximum"));
}

void validateHours(const Hours& hours, const Place& place, const QString& name)
{
    if (hours.to <= hours.from)
        throw PlanError(
            place.at("to"),
            Tr::tr("%1 ends at %2, which is not after its start at %3. Write a time after midnight as 25:00 and so on")
                .arg(name, formatClock(hours.to), formatClock(hours.from)));
}

void validateDemand(const Demand& demand, const Place& place)
{
    if (int(!demand.shape.isEmpty()) + int(demand.choice.has_value()) + int(demand.namesSelection()) != 1)
        throw PlanError(place, Tr::tr("a line of demand or a period names either a shape or a choice, or else a hub"));
    if (demand.choice && demand.choice->value < mebibyte)
        throw PlanError(place.at("choice"), Tr::tr("a choice must be at least 1 MiB"));
    if (!demand.count)
        throw PlanError(place.at("count"), Tr::tr("count is needed"));
}

void validateActivity(const Plan& plan)
{
    requireAtMost(plan.periods.size() + plan.warmUp.size(), 1000, Place::setting("periods"),
                  Tr::tr("periods and warm-ups"));
    requireAtMost(plan.scenarios.size(), 50, Place::setting("scenarios"), Tr::tr("scenarios"));
    for (int index = 0; const Period& period : plan.periods) {
        const Place place{Section::Periods, index++};
        validateDemand(period, place);
        validateHours(period, place,
                      period.name.isEmpty() ? Tr::tr("this period") : Tr::tr("the period %1").arg(cited(period.name)));
    }
    for (int index = 0; const WarmUp& warmUp : plan.warmUp)
        validateHours(warmUp, {Section::WarmUp, index++}, Tr::tr("this warm-up"));
    QSet<QString> names;
    for (int index = 0; const Scenario& scenario : plan.scenarios)
        claimName(names, {Section::Scenarios, index++}, scenario.name);
    requireAtMost(plan.costs.size(), 100, Place::setting("costs"), Tr::tr("costs"));
    for (int index = 0; const FixedCost& cost : plan.costs) {
        if (const Place place{Section::Costs, index++}; cost.name.isEmpty() || (!cost.perMonth && !cost.once))
            throw PlanError(place, Tr::tr("a cost needs a name, and an amount per month or once"));
    }
    for (const HubPool& each : plan.hubPools) {
        if (each.node.isEmpty() || (each.hub.isEmpty() && each.label.isEmpty()))
            throw PlanError(Place::setting("hub_pools"),
                            Tr::tr("each of hub_pools needs a node, and a hub or a label"));
    }
    if (plan.use.uncertainty >= unity)
        throw PlanError(Place::setting({"activity", "uncertainty"}), Tr::tr("the uncertainty must be under 100%"));
    if (plan.target.share > unity || plan.target.share.value == 0)
        throw PlanError(Place::setting({"target", "share"}), Tr::tr("the share must be above 0% and at most 100%"));
}

} // namespace

void validate(const Plan& plan)
{
    validateCounts(plan);
    validateAmounts(plan);
    if (plan.sharing.headroom >= unity)
        throw PlanError(Place::setting("headroom"), Tr::tr("headroom must be under 100%"));

    if (plan.pricing.discount >= unity)
        throw PlanError(Place::setting("discount"), Tr::tr("discount must be under 100%"));
    QSet<QString> nodeNames;
    nodeNames.reserve(plan.nodes.size());
    for (int index = 0; index < plan.nodes.size(); ++index) {
        claimName(nodeNames, Place::ofNode(index), plan.nodes[index].name);
        validateNode(plan.nodes[index], index);
    }
    requireOneDefault(plan.nodes, Section::Nodes);

    validatePricing(plan.pricing);
    QSet<QString> shapeNames; // One set, because demand names flavours and pods alike.
    for (int index = 0; index < plan.flavours.size(); ++index) {
        claimName(shapeNames, {Section::Flavours, index}, plan.flavours[index].name);
        validateFlavour(plan.flavours[index], {Section::Flavours, index});
    }
    requireOneDefault(plan.flavours, Section::Flavours);
    for (int index = 0; index < plan.pods.size(); ++index) {
        claimName(shapeNames, {Section::Pods, index}, plan.pods[index].name);
        validatePod(plan.pods[index], {Section::Pods, index});
    }
    for (int index = 0; index < plan.spark.size(); ++index) {
        const SparkApp& app = plan.spark[index];
        for (const QString& name : {app.name, app.driverName(), app.executorName()})
            claimName(shapeNames, {Section::Spark, index}, name);
        validateSpark(app, {Section::Spark, index});
    }
    QSet<QString> namespaceNames;
    for (const Namespace& each : plan.namespaces) {
        if (each.name.isEmpty() || namespaceNames.contains(each.name))
            throw PlanError(Place::setting("namespaces"), Tr::tr("each namespace needs a name of its own"));
        namespaceNames.insert(each.name);
    }
    for (const DisruptionBudget& budget : plan.budgets) {
        if (budget.name.isEmpty() || budget.minAvailable.has_value() == budget.maxUnavailable.has_value())
            throw PlanError(Place::setting("disruption_budgets"),
                            Tr::tr("the budget %1 needs a name, and either min_available or max_unavailable")
                                .arg(cited(budget.name)));
    }
    validateSizing(plan);
    validateActivity(plan);
    for (int index = 0; index < plan.demand.size(); ++index)
        validateDemand(plan.demand[index], {Section::Demand, index});
}

} // namespace nodefit
