#pragma once

#include "core/fit/finding.h"
#include "core/fit/fit.h"
#include "core/plan/planreader.h"
#include "core/shapes/shape.h"

#include <memory>

namespace nodefit {

/// One shape on one node.
struct ShapeFit {
    /// The shape's record; its `node` is the node that it is fitted on.
    Place place;
    Shape shape;
    Fit fit;
    /// Of one pod on a full node. Unknown without a price, or if none fits.
    std::optional<double> costPerHour;
};

struct NodeResult {
    Room room;
    /// After the plan's discount.
    std::optional<Price> price;
    QList<ShapeFit> choices;
    /// The plan's flavours on a Nomad node, its pods on any other.
    QList<ShapeFit> fixed;
    /// Each Spark application's driver and executor, on a Kubernetes node.
    QList<ShapeFit> spark;
    QList<Finding> findings;

    const QList<ShapeFit>& fits(Section section) const
    {
        return section == Section::Choices ? choices : section == Section::SparkPods ? spark : fixed;
    }
    QList<ShapeFit> allFits() const { return choices + fixed + spark; }
    /// Those that have a shape on this node.
    QList<Section> sections() const;
};

/// Everything that follows from a plan. Tables, charts, exports and the report only show it.
struct Evaluation {
    Plan plan;
    /// In step with `plan.nodes`.
    QList<NodeResult> nodes;
    /// The nodes' findings and the plan's own, the gravest first.
    QList<Finding> findings;

    /// What it is being compared with, if anything.
    std::shared_ptr<const Evaluation> baseline;

    const ShapeFit& fitAt(const Place& shape) const { return nodes[shape.node].fits(shape.section)[shape.index]; }
    /// What the hub's menu calls the choice.
    QString menuNameAt(const Place& choice) const;
    /// Whether any of a node's choices, as cut for it, fits another number of times on the other node.
    bool countsDiffer(int node, int other) const;
    /// The positions of one scheduler's nodes.
    QList<int> nodesOf(Scheduler scheduler) const;
};

/// A shape on a node whose room and price are known.
ShapeFit fitOn(const NodeResult& node, const Place& place, Shape shape);

/// The scheduler that places the shapes of a section.
Scheduler schedulerOf(Section shapes);

/// The plan must be valid. Nodes that are as they were in `previous` keep their results. Throws PlanError on overflow.
Evaluation evaluate(const Plan& plan, const Evaluation* previous = nullptr);

/// The same, with the file and the line in what it throws.
Evaluation evaluateFile(const PlanFile& file);

/// The same node, or the same shape on it, in another evaluation. A node is known by its name, or else by its instance.
std::optional<Place> counterpartOf(const Evaluation& evaluation, const Place& place, const Evaluation& other);
/// Null without a baseline, or if that lacks the shape.
const ShapeFit* baselineFit(const Evaluation& evaluation, const Place& place);

} // namespace nodefit
