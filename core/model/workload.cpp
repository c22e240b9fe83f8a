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

const Constraints& Workload::restrictions() const
{
    static const Constraints none;
    return constraints ? *constraints : none;
}

} // namespace nodefit
