#include "core/present/workloadwords.h"
#include "core/base/wording.h"

namespace nodefit {

WorkloadWords wordsFor(WorkloadKind kind)
{
    const std::array<WorkloadWords, allWorkloadKinds.size()> words{{
        {Tr::tr("Choice"), Tr::tr("Memory choices"), Tr::tr("One user"), Tr::tr("Users per node, by memory choice")},
        {Tr::tr("Flavour"), Tr::tr("Flavours"), Tr::tr("One task"), Tr::tr("Tasks per node, by flavour")},
        {Tr::tr("Pod"), Tr::tr("Pods"), Tr::tr("One pod"), Tr::tr("Pods per node")},
        {Tr::tr("Pod"), Tr::tr("Spark pods"), Tr::tr("One pod"), Tr::tr("Spark pods per node")},
        {Tr::tr("Selection"), Tr::tr("Selections"), Tr::tr("One user"), Tr::tr("Users per node, by selection")},
    }};
    return words[size_t(kind)];
}

QString countedPods(WorkloadKind kind, qint64 count)
{
    return (infoOf(kind).scheduler == Scheduler::Nomad ? Tr::tr("%1 task(s)", nullptr, pluralFor(count))
                                                       : Tr::tr("%1 pod(s)", nullptr, pluralFor(count)))
        .arg(count);
}

} // namespace nodefit
