#include "core/fit/evaluation.h"

#include "core/fit/nodefindings.h"
#include "core/fit/planfindings.h"
#include "core/shapes/fixedshapes.h"
#include "core/shapes/shares.h"
#include "core/shapes/sparkpods.h"

namespace nodefit {
namespace {

NodeResult evaluateNode(const Plan& plan, int nodeIndex)
{
    const NodeType& node = plan.nodes[nodeIndex];
    NodeResult result{.room = roomOf(node, plan.sharing), .price = plan.pricing.of(node)};
    const auto fitAll = [&](Section section, const auto& records, const auto& toShape) {
        QList<ShapeFit> fits;
        fits.reserve(records.size());
        for (int index = 0; index < records.size(); ++index) {
            const Place place{section, index, nodeIndex};
            try {
                fits.append(fitOn(result, place, toShape(records[index])));
            } catch (const InputError& error) {
                throw PlanError(place, error.cause());
            }
        }
        return fits;
    };
    const auto asGiven = [](const auto& record) { return shapeOf(record); };
    result.choices = fitAll(Section::Choices, node.choices,
                            [&](const Choice& choice) { return shareOf(choice, node, result.room, plan.sharing); });
    result.fixed = node.scheduler() == Scheduler::Nomad ? fitAll(Section::Flavours, plan.flavours, asGiven)
                                                        : fitAll(Section::Pods, plan.pods, asGiven);
    if (node.scheduler() == Scheduler::Kubernetes)
        result.spark = fitAll(Section::SparkPods, sparkShapes(plan), [](const Shape& shape) { return shape; });
    result.findings = nodeFindings(plan, nodeIndex, result);
    return result;
}

/// Whether all that evaluateNode() reads, besides the node itself, is the same.
bool sameSurroundings(const Plan& one, const Plan& other)
{
    return one.sharing == other.sharing && one.pricing == other.pricing && one.flavours == other.flavours &&
           one.pods == other.pods && one.spark == other.spark;
}

} // namespace

QList<Section> NodeResult::sections() const
{
    QList<Section> present;
    for (const QList<ShapeFit>& rows : {choices, fixed, spark}) {
        if (!rows.isEmpty())
            present.append(rows.first().place.section);
    }
    return present;
}

QString Evaluation::menuNameAt(const Place& choice) const
{
    const NodeType& node = plan.nodes[choice.node];
    return menuName(node.choices[choice.index], nodes[choice.node].room, plan.sharing.policyOf(node));
}

bool Evaluation::countsDiffer(int node, int other) const
{
    return std::ranges::any_of(nodes[node].choices, [&](const ShapeFit& row) {
        return countOf(row.shape.request, nodes[other].room.schedulable) != row.fit.count;
    });
}

QList<int> Evaluation::nodesOf(Scheduler scheduler) const
{
    QList<int> positions;
    for (int index = 0; index < plan.nodes.size(); ++index) {
        if (plan.nodes[index].scheduler() == scheduler)
            positions.append(index);
    }
    return positions;
}

ShapeFit fitOn(const NodeResult& node, const Place& place, Shape shape)
{
    const Fit fit = fitOf(shape.request, node.room.schedulable);
    return {place, std::move(shape), fit,
            node.price && fit.count > 0 ? std::optional(perHour(*node.price) / double(fit.count)) : std::nullopt};
}

Scheduler schedulerOf(Section shapes)
{
    return shapes == Section::Flavours ? Scheduler::Nomad : Scheduler::Kubernetes;
}

Evaluation evaluate(const Plan& plan, const Evaluation* previous)
{
    const qsizetype reusable = previous && sameSurroundings(plan, previous->plan) ? previous->nodes.size() : 0;
    Evaluation result{.plan = plan};
    result.nodes.reserve(plan.nodes.size());
    for (int index = 0; index < plan.nodes.size(); ++index) {
        const bool unchanged = index < reusable && plan.nodes[index] == previous->plan.nodes[index];
        result.nodes.append(unchanged ? previous->nodes[index] : evaluateNode(plan, index));
    }

    const QList<Finding> general = planFindings(result);
    result.findings.reserve(previous ? previous->findings.size() : 0);
    for (const Severity severity : {Severity::Error, Severity::Warning, Severity::Info}) {
        const auto collect = [&](const QList<Finding>& findings) {
            std::ranges::copy_if(findings, std::back_inserter(result.findings),
                                 [&](const Finding& finding) { return finding.severity == severity; });
        };
        collect(general);
        for (const NodeResult& node : std::as_const(result.nodes))
            collect(node.findings);
    }
    return result;
}

Evaluation evaluateFile(const PlanFile& file)
{
    try {
        return evaluate(file.plan);
    } catch (const PlanError& error) {
        throw file.located(error);
    }
}

std::optional<Place> counterpartOf(const Evaluation& evaluation, const Place& place, const Evaluation& other)
{
    if (place.node < 0)
        return {};
    const NodeType& node = evaluation.plan.nodes[place.node];
    const QList<NodeType>& theirs = other.plan.nodes;
    auto found = std::ranges::find(theirs, node.name, &NodeType::name);
    if (found == theirs.end() && !node.instance.isEmpty()) {
        const auto isMissingFrom = [&](const QList<NodeType>& nodes) {
            return [&](const NodeType& each) {
                return each.instance == node.instance && each.pool == node.pool &&
                       std::ranges::count(nodes, each.name, &NodeType::name) == 0;
            };
        };
        // Among several of one type there is no telling which became which.
        if (std::ranges::count_if(evaluation.plan.nodes, isMissingFrom(theirs)) == 1 &&
            std::ranges::count_if(theirs, isMissingFrom(evaluation.plan.nodes)) == 1)
            found = std::ranges::find_if(theirs, isMissingFrom(evaluation.plan.nodes));
    }
    if (found == theirs.end() || found->scheduler() != node.scheduler())
        return {};
    const int position = int(found - theirs.begin());
    if (place.section == Section::Nodes)
        return Place::ofNode(position);
    for (const ShapeFit& row : other.nodes[position].fits(place.section)) {
        if (row.shape.key == evaluation.fitAt(place).shape.key)
            return row.place;
    }
    return {};
}

const ShapeFit* baselineFit(const Evaluation& evaluation, const Place& place)
{
    const std::optional<Place> before =
        evaluation.baseline ? counterpartOf(evaluation, place, *evaluation.baseline) : std::nullopt;
    return before ? &evaluation.baseline->fitAt(*before) : nullptr;
}

} // namespace nodefit
