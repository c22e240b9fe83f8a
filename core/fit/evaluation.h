#pragma once

#include "core/base/once.h"
#include "core/fit/finding.h"
#include "core/fit/fit.h"
#include "core/model/workload.h"

#include "core/fit/workloadfit.h"
#include <memory>
#include <span>

namespace nodefit {

/// Names a fit. With an empty key, it names only a pool and a kind; without a pool, `node` is -1.
struct FitId {
    int node = -1;
    WorkloadId workload;

    bool operator==(const FitId&) const = default;
};

struct PoolResult : TemplateNode {
    /// Its choices, then the plan's workloads of its scheduler: in the order of their kinds.
    QList<WorkloadFit> fits;
    /// Read them through findingsOf(). In a large plan they wait until they are wanted.
    Once<QList<Finding>> findings;

    std::span<const WorkloadFit> fitsOf(WorkloadKind kind) const;
    std::span<const WorkloadFit> choices() const { return fitsOf(WorkloadKind::Choice); }
    /// Null if it has no such workload.
    const WorkloadFit* find(const WorkloadId& id) const;
    /// Of the workloads that it has.
    QList<WorkloadKind> kinds() const;
};

/// Everything that follows from a plan. Tables, charts, exports and the report only show it.
struct Evaluation {
    Plan plan;
    QList<PlannedWorkload> workloads;
    /// In step with `plan.nodes`.
    QList<PoolResult> nodes;
    /// From the checks that read the whole plan. findingsOf() gives the pools' too.
    QList<Finding> ownFindings;

    /// What it is being compared with, if anything.
    std::shared_ptr<const Evaluation> baseline;

    /// Of a choice, a flavour or a pod, each of which is one workload.
    const WorkloadFit& fitAt(const Place& record) const
    {
        return nodes[record.node].fitsOf(*workloadKindIn(record.section))[record.index];
    }
    /// Whether any of a node's choices, as cut for it, fits another number of times on the other node.
    bool countsDiffer(int node, int other) const;
    /// Whether a pod's own rules keep it off this pool, while another pool takes it. Among many pods, tables and charts
    /// leave such a row out.
    bool isMeantForOthers(const WorkloadFit& row) const;
    /// The positions of one scheduler's nodes.
    QList<int> nodesOf(Scheduler scheduler) const;
};

/// The position of the same pool in another evaluation. A pool is known by its name, or else by its instance.
std::optional<int> counterpartOf(const Evaluation& evaluation, int node, const Evaluation& other);
/// The same workload on the same pool; null if `other` lacks it.
const WorkloadFit* counterpartOf(const Evaluation& evaluation, const WorkloadFit& row, const Evaluation& other);
/// Null without a baseline, or if that lacks the workload.
const WorkloadFit* baselineFit(const Evaluation& evaluation, const WorkloadFit& row);

/// The name that a record has in another version of its list: its own, or else that of the one record that differs in
/// nothing else. Unset if it was added or removed.
template <class Record>
std::optional<QString> otherNameOf(qsizetype position, const QList<Record>& own, const QList<Record>& others)
{
    const auto lacks = [](const QList<Record>& records, const Record& record) {
        return std::ranges::find(records, record.name, &Record::name) == records.end();
    };
    const auto isTwin = [&](Record record) {
        record.name = own[position].name;
        return record == own[position];
    };
    if (!lacks(others, own[position]))
        return own[position].name;
    const auto isNewTwin = [&](const Record& each) { return isTwin(each) && lacks(own, each); };
    if (std::ranges::count_if(others, isNewTwin) == 1 &&
        std::ranges::count_if(own, [&](const Record& each) { return isTwin(each) && lacks(others, each); }) == 1)
        return std::ranges::find_if(others, isNewTwin)->name;
    return {};
}

} // namespace nodefit
