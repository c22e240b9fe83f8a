#include "core/import/ladder.h"

#include "core/base/wording.h"
#include "core/fit/poolfilter.h"
#include "core/kube/implied.h"
#include "core/kube/matching.h"
#include "core/kube/quantity.h"
#include "core/model/edits.h"
#include "core/model/labelsyntax.h"

namespace nodefit {

QString whyNoLadder(const Pool& pool)
{
    if (isControlPlane(pool))
        return Tr::tr("control plane");
    const NodeTraits traits = traitsOf(pool, {});
    if (traits.labels[architectureLabel] != u"amd64" || pool.kubelet().os == NodeOs::Windows)
        return pool.kubelet().os == NodeOs::Windows ? QString("Windows") : traits.labels[architectureLabel];
    for (const QString& key : QStringList{"hub.jupyter.org/node-purpose", "k8s.dask.org/node-purpose"}) {
        if (const QString purpose = traits.labels.value(key); purpose == u"core" || (purpose == u"worker"))
            return Tr::tr("for %1 pods").arg(purpose);
    }
    for (const Taint& taint : traits.taints) {
        if (taint.repels() && !tolerates(hubUserTolerations(), taint) && !isGpuResource(taint.key))
            return Tr::tr("tainted %1").arg(formatTaint(taint));
    }
    return {};
}

void offerLadder(Pool& pool)
{
    if (pool.scheduler() != Scheduler::Kubernetes || !whyNoLadder(pool).isEmpty())
        return;
    addHalvingLadder(pool);
    // People pick a node with shared GPUs or slices for those, as they pick one with whole GPUs.
    const SourcedResources& offered = pool.kubelet().allocatable;
    QList<Resource> devices = resourcesIn(offered);
    devices.removeIf([&](Resource resource) { return offered[resource].value_or(0) == 0 || !isAccelerator(resource); });
    if (devices.size() != 1)
        return;
    const Resource device = devices.first();
    // Each user takes one, so a smaller size would only strand memory.
    const qint64 smallest = pool.memory().value / *offered[device];
    pool.menu.choices.removeIf([&](const Choice& choice) { return 2 * choice.memory.value <= smallest; });
    for (Choice& choice : pool.menu.choices) {
        if (isExtended(device))
            choice.extended[device] = 1;
    }
}

} // namespace nodefit
