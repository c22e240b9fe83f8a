#include "core/fleet/market.h"

#include "core/fit/fit.h"
#include "core/io/wording.h"
#include "core/plan/edits.h"
#include "core/shapes/fixedshapes.h"
#include "core/shapes/shares.h"
#include "core/shapes/sparkpods.h"
#include "core/units/display.h"

#include <QSet>

#include <set>

namespace nodefit {
namespace {

std::optional<Cloud> cloudOfNode(const NodeType& node)
{
    return node.machine() ? node.machine()->cloud : cloudOf(node.platform);
}

std::optional<Resources> choiceRequest(Candidate& candidate, Bytes size, const Plan& plan)
{
    const NodeType& node = candidate.node;
    if (size > candidate.room.advertised.memory())
        return {};
    const auto offered = std::ranges::find(node.choices, size, &Choice::memory);
    const Shape shape =
        shareOf(offered == node.choices.end() ? Choice{size} : *offered, node, candidate.room, plan.sharing);
    const qint64 memory = shape.limits[Resource::Memory].value_or(shape.request[Resource::Memory]);
    if (memory < size.share(plan.fleet.leastShare, unity).value)
        return {};
    candidate.leastShare = std::min(candidate.leastShare.value_or(1), double(memory) / double(size.value));
    return shape.request;
}

void addCatalogue(Market& market, const Plan& plan, const MachineFilter& filter, Scheduler scheduler)
{
    QSet<QString> ownTypes;
    QSet<QString> names;
    for (const Candidate& known : std::as_const(market.candidates)) {
        names.insert(known.node.name);
        if (known.node.scheduler() == scheduler)
            ownTypes.insert(known.node.instance);
    }
    for (const Machine* machine : filter.matches()) {
        if (ownTypes.contains(machine->name) || (scheduler == Scheduler::Nomad && !machine->coreMhz))
            continue;
        NodeType node = nodeOf(*machine, scheduler);
        if (names.contains(node.name))
            node.name += " (" + platformName(node.platform) + u')';
        market.candidates.append(candidateOf(node, false, market.lines, plan));
    }
}

} // namespace

QList<DemandLine> linesOf(const Plan& plan, const Demand& demand, int position)
{
    const qint64 count = demand.count.value_or(0);
    const auto line = [](const Shape& shape, qint64 pods, Scheduler scheduler = Scheduler::Kubernetes) {
        return DemandLine{shape.key, shape.label, pods, scheduler, {}, shape};
    };
    if (demand.choice)
        return {{choiceKey(*demand.choice), displayBytes(*demand.choice), count, Scheduler::Kubernetes, demand.choice}};
    for (const Flavour& flavour : plan.flavours) {
        if (flavour.name == demand.shape)
            return {line(shapeOf(flavour), count, Scheduler::Nomad)};
    }
    for (const Pod& pod : plan.pods) {
        if (pod.name == demand.shape)
            return {line(shapeOf(pod), count)};
    }
    for (const Shape& shape : sparkShapes(plan)) {
        if (shape.key == demand.shape)
            return {line(shape, count)};
    }
    for (const SparkApp& app : plan.spark) {
        if (app.name == demand.shape)
            return {line(shapeOf(app, SparkPart::Driver), app.mode == SparkMode::Client ? 0 : count),
                    line(shapeOf(app, SparkPart::Executor),
                         std::min(scaled(count, peakExecutors(app), 1), million * million))};
    }
    throw PlanError({Section::Demand, position, -1, "shape"},
                    Tr::tr("the demand names %1, which is no shape of the plan").arg(cited(demand.shape)));
}

DemandLine lineOf(const Plan& plan, const Demand& demand)
{
    return linesOf(plan, demand).last();
}

QList<DemandLine> demandOf(const Plan& plan)
{
    constexpr qsizetype mostLines = 200;
    QList<DemandLine> lines;
    for (int position = 0; position < plan.demand.size(); ++position) {
        const auto app = std::ranges::find(plan.spark, plan.demand[position].shape, &SparkApp::name);
        if (app != plan.spark.end() && app->isDynamic && !app->maxExecutors)
            throw PlanError(
                {Section::Spark, int(app - plan.spark.begin()), -1, "dynamic.max"},
                Tr::tr("%1 has no maximum of executors, so its peak is not known: give it one").arg(app->name));
        for (const DemandLine& line : linesOf(plan, plan.demand[position], position)) {
            if (const auto same = std::ranges::find(lines, line.key, &DemandLine::key); same != lines.end())
                same->count += line.count;
            else if (line.count > 0)
                lines.append(line);
        }
        if (lines.size() > mostLines)
            throw PlanError({Section::Demand, position}, Tr::tr("the demand has more than %1 shapes").arg(mostLines));
    }
    if (lines.isEmpty())
        throw PlanError(
            Place::setting("demand"),
            Tr::tr(
                "the demand is empty: say how many of each shape run at the peak, such as {choice: 8Gi, count: 60}"));
    return lines;
}

Candidate candidateOf(const NodeType& node, bool isOwn, const QList<DemandLine>& lines, const Plan& plan)
{
    Candidate candidate{node, isOwn, roomOf(node, plan.sharing), plan.pricing.of(node)};
    candidate.requests.reserve(lines.size());
    for (const DemandLine& line : lines) {
        std::optional<Resources> request;
        if (line.scheduler == node.scheduler())
            request = line.choice ? choiceRequest(candidate, *line.choice, plan) : line.fixed.request;
        candidate.requests.append(request && countOf(*request, candidate.room.schedulable) > 0 ? request
                                                                                               : std::nullopt);
    }
    return candidate;
}

Market marketOf(const Plan& plan, const std::optional<MachineFilter>& filter)
{
    Market market{.lines = demandOf(plan), .currency = plan.pricing.currency};
    for (const NodeType& node : plan.nodes) {
        if (!filter || !filter->cloud || filter->cloud == cloudOfNode(node))
            market.candidates.append(candidateOf(node, true, market.lines, plan));
    }
    for (const Scheduler scheduler : {Scheduler::Kubernetes, Scheduler::Nomad}) {
        if (filter && std::ranges::count(market.lines, scheduler, &DemandLine::scheduler) > 0)
            addCatalogue(market, plan, *filter, scheduler);
    }
    return market;
}

MachineFilter usualFilter(const Plan& plan)
{
    std::set<Cloud> clouds;
    QSet<QString> architectures;
    for (const NodeType& node : plan.nodes) {
        if (const std::optional<Cloud> cloud = cloudOfNode(node))
            clouds.insert(*cloud);
        if (node.machine())
            architectures.insert(node.machine()->architecture);
    }
    const auto needsGpus = [&](const Demand& demand) {
        return shapeNames(plan).contains(demand.shape) && lineOf(plan, demand).fixed.request[Resource::Gpus] > 0;
    };
    const bool withGpus = std::ranges::any_of(plan.demand, needsGpus);
    return {.cloud = clouds.size() == 1 ? std::optional(*clouds.begin()) : std::nullopt,
            .architecture = architectures.size() > 1 ? QString() : architectures.values().value(0, "amd64"),
            .gpus = {0, withGpus ? unlimited : 0},
            .burstable = false};
}

void adoptCandidate(Plan& plan, const Candidate& candidate)
{
    if (candidate.isOwn)
        return;
    NodeType node = candidate.node;
    std::set<Bytes> sizes;
    for (const Demand& demand : std::as_const(plan.demand)) {
        if (demand.choice && *demand.choice <= node.memory() && node.scheduler() == Scheduler::Kubernetes)
            sizes.insert(*demand.choice);
    }
    // Doubling from the smallest that is asked for, which then needs no rung that pod slots would cut short.
    for (Bytes rung = sizes.empty() ? node.memory() : *sizes.begin(); rung < node.memory(); rung.value *= 2)
        sizes.insert(rung);
    if (!sizes.empty())
        sizes.insert(node.memory());
    for (const Bytes size : sizes) {
        if (node.choices.isEmpty() || choiceRank(node.choices.last().memory) != choiceRank(size))
            node.choices.append({size});
    }
    addNode(plan, node);
}

QString describeRequests(const Market& market, const Candidate& candidate)
{
    QStringList parts;
    for (qsizetype line = 0; line < market.lines.size(); ++line) {
        const std::optional<Resources>& request = candidate.requests[line];
        if (market.lines[line].scheduler != candidate.node.scheduler())
            continue;
        const Resource processor = candidate.room.processor;
        parts.append(!request ? Tr::tr("%1 does not fit").arg(market.lines[line].label)
                              : Tr::tr("%1 gets %2 and %3; %4 per node")
                                    .arg(market.lines[line].label, displayBytes(request->memory()),
                                         describeAmount(processor, (*request)[processor]),
                                         QString::number(countOf(*request, candidate.room.schedulable))));
    }
    return parts.join(u'\n');
}

QString describeDemand(const Plan& plan)
{
    QStringList parts;
    for (const Demand& demand : plan.demand)
        parts.append(QString::number(demand.count.value_or(0)) + " × " +
                     (demand.choice ? displayBytes(*demand.choice) : demand.shape));
    return parts.isEmpty() ? Tr::tr("none") : allOf(parts);
}

} // namespace nodefit
