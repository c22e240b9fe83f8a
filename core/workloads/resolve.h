#pragma once

#include "core/fit/workloadfit.h"
#include "core/model/plan.h"
#include "core/spark/sparkpods.h"

#include <QHash>

namespace nodefit {

Workload workloadOf(const Flavour& flavour, const Job& job);
/// Spark must name its GPUs' vendor, so a role that names none gets that of the plan's pools.
Workload workloadOf(const SparkApp& app, SparkPart part, const Plan& plan);
/// Gives the record whose shape this request is.
Pod podAsking(const QString& name, const Resources& request);

/// Turns a plan's flavours, pods, Spark roles, memory choices and hubs' selections into workloads. It borrows the plan.
class Resolver {
public:
    explicit Resolver(const Plan& plan);

    /// Gives the flavours, then the pods, then each Spark application's driver and executor, all with a count of 0.
    const QList<PlannedWorkload>& shapes() const { return m_shapes; }
    /// A Spark application's name stands for its driver and its executors at their peak, which come last.
    /// It throws PlanError at `place` if the plan has no such shape.
    QList<PlannedWorkload> resolve(const Demand& demand, const Place& place = {Section::Demand}) const;

    /// Gives the same text for all lines that name the same workloads, however they spell them.
    QString subjectOf(const Demand& demand, const Place& place = {Section::Demand}) const;

private:
    PlannedWorkload selectionOf(const Demand& demand, const Place& place) const;
    void add(const Workload& workload, const Place& source, bool allowsSpot);
    PlannedWorkload choiceOf(Bytes size) const;
    void decideSpot(PlannedWorkload& workload) const;

    const Plan& m_plan;
    QList<PlannedWorkload> m_shapes;
    QHash<QString, qsizetype> m_positions;
    QHash<QString, Labels> m_namespaces;
    /// It is filled only if the plan has spot pools that do not run yet.
    std::vector<TemplateNode> m_templates;
};

/// Gives a workload as it runs on one pool. It is unset if the pool's nodes are too small to be cut for it.
std::optional<Workload> sizedOn(const PlannedWorkload& workload, const Pool& pool, const TemplateNode& node,
                                const Plan& plan);

/// Gives the workload of a hub's own placeholders, with their count.
PlannedWorkload placeholdersOf(const std::shared_ptr<const Hub>& hub, const Plan& plan);
/// Gives the plan with a pool of each catalogue type that these workloads' hubs select and that it lacks, unless its
/// pools are a real cluster's.
Plan withSelectedTypes(Plan plan, const QList<PlannedWorkload>& workloads);

/// Gives the pool that the hub's menu sends this choice to. It is empty if no pool offers the choice.
QString homeOfChoice(const Plan& plan, Bytes size);
/// Puts a choice of this size on the pool's menu, unless it is there.
void offerChoice(Pool& pool, Bytes size);

} // namespace nodefit
