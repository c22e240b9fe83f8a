#include "core/model/workload.h"

namespace nodefit {

const WorkloadKindInfo& infoOf(WorkloadKind kind)
{
    static const std::array<WorkloadKindInfo, allWorkloadKinds.size()> kinds{{
        {"choice", Section::Choices, Scheduler::Kubernetes},
        {"flavour", Section::Flavours, Scheduler::Nomad},
        {"pod", Section::Pods, Scheduler::Kubernetes},
        {"spark", Section::Spark, Scheduler::Kubernetes},
        {"selection", Section::Hubs, Scheduler::Kubernetes},
    }};
    return kinds[size_t(kind)];
}

std::optional<WorkloadKind> workloadKindIn(Section section)
{
    const auto* found =
        std::ranges::find(allWorkloadKinds, section, [](WorkloadKind kind) { return infoOf(kind).section; });
    return found == allWorkloadKinds.end() ? std::nullopt : std::optional(*found);
}

qint64 sizeOf(const PodSet& pods)
{
    return std::accumulate(pods.begin(), pods.end(), qint64(0),
                           [](qint64 sum, const PodCount& each) { return sum + each.count; });
}

Constraints& Workload::ownConstraints()
{
    const auto own = std::make_shared<Constraints>(restrictions());
    constraints = own;
    return *own;
}

const Constraints& Workload::restrictions() const
{
    static const Constraints none;
    return constraints ? *constraints : none;
}

} // namespace nodefit
