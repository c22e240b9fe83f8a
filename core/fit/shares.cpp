#include "core/fit/shares.h"

#include "core/fit/classic.h"
#include "core/units/decimal.h"
#include "core/units/display.h"

#include "core/kube/quantity.h"
#include <QCache>
#include <algorithm>

namespace nodefit {
namespace {

using enum Resource;

/// Nodes mostly offer the same few sizes, so a large plan shares their spellings.
Workload namedFor(Bytes size)
{
    thread_local QCache<qint64, Workload> known(256);
    if (!known.contains(size.value))
        known.insert(size.value,
                     new Workload{.id = {WorkloadKind::Choice, choiceKey(size)}, .label = displayBytes(size)});
    return *known[size.value];
}

/// Such as a MIG slice, which takes the place of a whole GPU.
bool asksForDevice(const Choice& choice)
{
    return std::ranges::any_of(choice.extended.others(),
                               [](const auto& entry) { return entry.second > 0 && isAccelerator(entry.first); });
}

void cutProportionally(Workload& shape, Bytes choice, const Room& room, Ratio oversubscribe)
{
    const Bytes whole = room.advertised.memory();
    // Never zero: KubeSpawner would leave the guarantee out, and the pod would then reserve its whole limit.
    const Bytes memory = std::max(room.available.memory().share(choice, whole), Bytes(1));
    const Millicores cpu = std::max(room.available.cpu().share(choice, whole), Millicores(1));
    shape.request.set(std::max(memory.share(unity, oversubscribe), Bytes(1)));
    shape.request.set(std::max(cpu.share(unity, oversubscribe), Millicores(1)));
    shape.limits.memory = memory.value;
    // Kubernetes refuses a limit under the guarantee, which a choice larger than the node would have.
    shape.limits.cpu = std::max(room.available.cpu(), shape.request.cpu()).value;
    shape.intended = scaled(whole.value, oversubscribe.value, unity.value) / choice.value;
}

} // namespace

Workload shareOf(const Choice& choice, const Pool& node, const Room& room, const Sharing& sharing)
{
    Workload shape = namedFor(choice.memory);
    const Bytes whole = room.advertised.memory();
    if (sharing.policyOf(node) == Policy::Classic) {
        const ClassicShare share = classicShare(choice.memory, room);
        shape.request.set(share.memory);
        shape.request.set(share.cpu);
        shape.intended = whole.value / choice.memory.value;
    } else {
        cutProportionally(shape, choice.memory, room, sharing.factorOf(choice));
    }
    shape.request = shape.request.overriddenBy(choice.extended);
    shape.request[Pods] = 1;
    shape.request[Volumes] = sharing.volumesPerUser.value_or(1);
    // People pick a GPU node for its GPUs, and a GPU cannot be split.
    const qint64 gpus = room.schedulable[Gpus];
    const qint64 gpuShare = gpus > 0 ? std::max<qint64>(1, scaled(gpus, choice.memory.value, whole.value)) : 0;
    shape.request[Gpus] = choice.gpus.value_or(asksForDevice(choice) ? 0 : gpuShare);
    return shape;
}

QString choiceKey(Bytes memory)
{
    const qint64 rank = choiceRank(memory);
    QString key = "mem_" + QString::number(rank / 1000);
    if (rank % 1000 != 0)
        key += u'_' + QString::number(rank % 1000).rightJustified(3, u'0');
    return key;
}

std::shared_ptr<const Constraints> tolerating(const QList<Taint>& taints)
{
    if (taints.isEmpty())
        return nullptr;
    Constraints constraints;
    std::ranges::transform(taints, std::back_inserter(constraints.tolerations), Toleration::of);
    return std::make_shared<Constraints>(constraints);
}

} // namespace nodefit
