#include "core/kube/containerrequests.h"

#include <algorithm>

namespace nodefit {

namespace {

bool runsOn(const Container& container)
{
    return container.kind != Container::Kind::Init && !container.name.isEmpty();
}

void shareOut(QList<Container>& containers, Resource resource, qint64 wanted)
{
    qint64 held = 0;
    for (const Container& container : std::as_const(containers)) {
        held += runsOn(container) ? container.request[resource].value_or(0) : 0;
        wanted -= container.name.isEmpty() ? container.request[resource].value_or(0) : 0;
    }
    wanted = std::max<qint64>(0, wanted);
    // The shares round down, so that the pod never asks for more than was planned for.
    const qint64 unit =
        resource == Resource::Memory && wanted >= 100 * mebibyte && containers.size() > 1 ? mebibyte : 1;
    for (Container& container : containers) {
        if (!runsOn(container))
            continue;
        if (held == 0) {
            container.request[resource] = wanted;
            return;
        }
        if (const qint64 own = std::as_const(container).request[resource].value_or(0); own > 0)
            container.request[resource] = scaled(own, wanted, held) / unit * unit;
    }
}

} // namespace

Resources requestOfContainers(const QList<Container>& containers)
{
    Resources beside;
    Resources apps;
    Resources starting;
    for (const Container& container : containers) {
        const Resources own = Resources().overriddenBy(container.request);
        if (container.kind == Container::Kind::Init)
            starting = greaterOf(starting, own);
        else if (container.kind == Container::Kind::App && !container.name.isEmpty())
            apps = apps.plus(own);
        else
            beside = beside.plus(own);
    }
    return greaterOf(apps, starting).plus(beside);
}

QList<Container> containersAsPlanned(const Pod& pod)
{
    QList<Container> containers = pod.containers;
    for (Container& container : containers)
        overlay(container.request, container.newRequest);
    for (const Resource resource : {Resource::Cpu, Resource::Memory}) {
        if (const qint64 wanted = pod.request[resource].value_or(0);
            wanted != requestOfContainers(containers)[resource])
            shareOut(containers, resource, wanted);
    }
    return containers;
}

bool hasNewRequest(const Pod& pod)
{
    return containersAsPlanned(pod) != pod.containers;
}

} // namespace nodefit
