#include "core/kube/podrequest.h"

#include "core/kube/quantity.h"

#include <algorithm>

namespace nodefit {
namespace {

PartialResources requestsIn(const YamlNode& resources, QStringView key)
{
    return kubernetesAmounts(resources[key], Rounding::Up);
}

bool isResizeInfeasible(const YamlNode& status)
{
    return status[u"resize"].text == u"Infeasible" ||
           std::ranges::any_of(status[u"conditions"].children, [](const YamlNode& condition) {
               return condition[u"type"].text == u"PodResizePending" && condition[u"reason"].text == u"Infeasible";
           });
}

/// While a container is resized in place, it holds the greatest of what it wants and what it has.
Resources heldBy(const YamlNode& container, const Resources& wanted, const YamlNode& status, QStringView statusKey)
{
    for (const YamlNode& state : status[statusKey].children) {
        if (state[u"name"].text != container[u"name"].text || state[u"resources"].isNull())
            continue;
        const Resources actual = greaterOf(Resources().overriddenBy(requestsIn(state[u"resources"], u"requests")),
                                           Resources().overriddenBy(requestsIn(state, u"allocatedResources")));
        return isResizeInfeasible(status) ? actual : greaterOf(wanted, actual);
    }
    return wanted;
}

bool anyContainerAsksFor(const YamlNode& spec, Resource resource)
{
    return std::ranges::any_of(spec[u"containers"].children + spec[u"initContainers"].children,
                               [&](const YamlNode& container) {
                                   return requestsIn(container[u"resources"], u"requests")[resource] ||
                                          requestsIn(container[u"resources"], u"limits")[resource];
                               });
}

/// An init container runs alone, but for the sidecars that started before it.
Resources sumOfContainers(const YamlNode& spec, const YamlNode& status, const Resources& beside,
                          const std::function<Resources(const YamlNode& resources)>& amountsIn)
{
    Resources sidecars;
    Resources starting;
    for (const YamlNode& container : spec[u"initContainers"].children) {
        const Resources own = amountsIn(container[u"resources"]);
        if (container[u"restartPolicy"].text == u"Always")
            sidecars = sidecars.plus(heldBy(container, own, status, u"initContainerStatuses"));
        else
            starting = greaterOf(starting, sidecars.plus(own));
    }
    Resources running = sidecars.plus(beside);
    for (const YamlNode& container : spec[u"containers"].children)
        running = running.plus(heldBy(container, amountsIn(container[u"resources"]), status, u"containerStatuses"));
    return greaterOf(running, starting);
}

} // namespace

Resources containerRequest(const YamlNode& resources, const PartialResources& defaults)
{
    return Resources()
        .overriddenBy(defaults)
        .overriddenBy(requestsIn(resources, u"limits"))
        .overriddenBy(requestsIn(resources, u"requests"));
}

Resources podLimit(const YamlNode& spec, const PartialResources& defaults)
{
    const auto limitsIn = [&](const YamlNode& resources) {
        return Resources().overriddenBy(defaults).overriddenBy(requestsIn(resources, u"limits"));
    };
    return sumOfContainers(spec, {}, {}, limitsIn).overriddenBy(requestsIn(spec[u"resources"], u"limits"));
}

Resources podRequest(const YamlNode& spec, const YamlNode& status, const Resources& beside,
                     const PartialResources& defaults)
{
    Resources request = sumOfContainers(
        spec, status, beside, [&](const YamlNode& resources) { return containerRequest(resources, defaults); });

    const PartialResources podRequests = requestsIn(spec[u"resources"], u"requests");
    const PartialResources podLimits = requestsIn(spec[u"resources"], u"limits");
    for (const auto& [hugePages, amount] : podLimits.others())
        request[hugePages] = amount.value_or(0);
    for (const Resource resource : {Resource::Cpu, Resource::Memory}) {
        if (podRequests[resource])
            request[resource] = *podRequests[resource];
        else if (podLimits[resource] && !anyContainerAsksFor(spec, resource))
            request[resource] = *podLimits[resource];
    }
    request = request.plus(Resources().overriddenBy(requestsIn(spec, u"overhead")));
    request[Resource::Pods] = 1;
    return request;
}

bool isFinished(const YamlNode& status)
{
    return status[u"phase"].text == u"Succeeded" || status[u"phase"].text == u"Failed";
}

} // namespace nodefit
