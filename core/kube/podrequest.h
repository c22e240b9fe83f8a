#pragma once

#include "core/formats/yamlreader.h"
#include "core/units/resources.h"

namespace nodefit {

// What kube-scheduler sets aside. All throw InputError on a bad quantity.

/// Gives a `resources` map's requests, its limits where it has no request, and `defaults` where it has neither.
Resources containerRequest(const YamlNode& resources, const PartialResources& defaults = {});

/// Gives the request of a pod's spec, with one pod slot. `beside` is a container that the spec does not list, and
/// `defaults` are the requests that a LimitRange gives to each container.
Resources podRequest(const YamlNode& spec, const YamlNode& status = {}, const Resources& beside = {},
                     const PartialResources& defaults = {});
/// Adds up the limits of its containers in the same way, as a quota does.
Resources podLimit(const YamlNode& spec, const PartialResources& defaults = {});
/// Finished pods take nothing, not even a slot.
bool isFinished(const YamlNode& status);

} // namespace nodefit
