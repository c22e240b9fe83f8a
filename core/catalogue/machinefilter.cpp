#include "core/catalogue/machinefilter.h"

#include <QStringList>

#include <algorithm>

namespace nodefit {

QList<const Machine*> MachineFilter::matches() const
{
    const QStringList wanted = words.simplified().split(u' ', Qt::SkipEmptyParts);
    QList<const Machine*> found;
    const auto consider = [&](const Machine& machine) {
        const auto occurs = [&](const QString& word) {
            return machine.name.contains(word, Qt::CaseInsensitive) ||
                   machine.gpuModel.contains(word, Qt::CaseInsensitive) || cloudNamed(word) == machine.cloud;
        };
        const bool ofKind =
            cloud.value_or(machine.cloud) == machine.cloud && (family.isEmpty() || family == machine.family) &&
            (architecture.isEmpty() || architecture == machine.architecture) && (burstable || !machine.isBurstable());
        const bool ofSize =
            cpu.holds(machine.cpu.value) && memory.holds(machine.memory.value) && gpus.holds(machine.gpus);
        if (ofKind && ofSize && std::ranges::all_of(wanted, occurs))
            found.append(&machine);
    };
    std::ranges::for_each(catalogue(), consider);
    std::ranges::for_each(added, consider);
    return found;
}

} // namespace nodefit
