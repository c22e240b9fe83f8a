#include "core/fit/evaluation.h"

#include "core/fit/shares.h"

namespace nodefit {

std::span<const WorkloadFit> PoolResult::fitsOf(WorkloadKind kind) const
{
    const auto run =
        std::ranges::equal_range(fits, kind, {}, [](const WorkloadFit& row) { return row.workload.id.kind; });
    return {fits.constData() + (run.begin() - fits.begin()), run.size()};
}

const WorkloadFit* PoolResult::find(const WorkloadId& id) const
{
    const std::span<const WorkloadFit> rows = fitsOf(id.kind);
    const auto found = std::ranges::find_if(rows, [&](const WorkloadFit& row) { return row.workload.id == id; });
    return found == rows.end() ? nullptr : &*found;
}

QList<WorkloadKind> PoolResult::kinds() const
{
    QList<WorkloadKind> present;
    std::ranges::copy_if(allWorkloadKinds, std::back_inserter(present),
                         [&](WorkloadKind kind) { return !fitsOf(kind).empty(); });
    return present;
}

bool Evaluation::countsDiffer(int node, int other) const
{
    return std::ranges::any_of(nodes[node].choices(), [&](const WorkloadFit& row) {
        return countOf(row.workload.request, nodes[other].room.schedulable) != row.fit.count;
    });
}

bool Evaluation::isMeantForOthers(const WorkloadFit& row) const
{
    constexpr qsizetype fewPods = 12;
    return plan.pods.size() > fewPods && row.place.section == Section::Pods && !row.fit.filtered.admits() &&
           std::ranges::any_of(nodes, [&](const PoolResult& other) {
               const std::span<const WorkloadFit> fits = other.fitsOf(WorkloadKind::Pod);
               return !fits.empty() && fits[row.place.index].fit.count > 0;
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

std::optional<int> counterpartOf(const Evaluation& evaluation, int position, const Evaluation& other)
{

    const Pool& node = evaluation.plan.nodes[position];
    const QList<Pool>& theirs = other.plan.nodes;
    auto found = position < theirs.size() && theirs[position].name == node.name
                     ? theirs.begin() + position
                     : std::ranges::find(theirs, node.name, &Pool::name);
    if (found == theirs.end() && !node.hardware.instance.isEmpty()) {
        const auto isMissingFrom = [&](const QList<Pool>& nodes) {
            return [&](const Pool& each) {
                return each.hardware.instance == node.hardware.instance && each.placement.pool == node.placement.pool &&
                       std::ranges::count(nodes, each.name, &Pool::name) == 0;
            };
        };
        // Among several of one type there is no telling which became which.
        if (std::ranges::count_if(evaluation.plan.nodes, isMissingFrom(theirs)) == 1 &&
            std::ranges::count_if(theirs, isMissingFrom(evaluation.plan.nodes)) == 1)
            found = std::ranges::find_if(theirs, isMissingFrom(evaluation.plan.nodes));
    }
    if (found == theirs.end() || found->scheduler() != node.scheduler())
        return {};
    return int(found - theirs.begin());
}

const WorkloadFit* counterpartOf(const Evaluation& evaluation, const WorkloadFit& row, const Evaluation& other)
{
    const std::optional<int> node = counterpartOf(evaluation, row.place.node, other);
    if (!node)
        return nullptr;
    const WorkloadId& id = row.workload.id;
    const WorkloadFit* same = other.nodes[*node].find(id);
    if (same || id.kind == WorkloadKind::Choice)
        return same;
    const std::optional<QString> name =
        id.kind == WorkloadKind::Flavour ? otherNameOf(row.place.index, evaluation.plan.flavours, other.plan.flavours)
        : id.kind == WorkloadKind::Pod   ? otherNameOf(row.place.index, evaluation.plan.pods, other.plan.pods)
                                         : std::nullopt;
    return name ? other.nodes[*node].find({id.kind, *name}) : nullptr;
}

const WorkloadFit* baselineFit(const Evaluation& evaluation, const WorkloadFit& row)
{
    return evaluation.baseline ? counterpartOf(evaluation, row, *evaluation.baseline) : nullptr;
}

} // namespace nodefit
