#pragma once

#include "core/formats/yamlreader.h"
#include "core/model/plan.h"

namespace nodefit {

// All throw InputError with the line.

/// Reads what a pod's spec says of where it may go. Its labels, its namespace and its classes are not in there.
Constraints constraintsIn(const YamlNode& spec);
/// Gives the words for Constraints::unmodelled if it names a runtime class whose definition is not at hand.
QStringList unknownRuntimeClassOf(const YamlNode& spec);
QStringList hostPortsIn(const YamlNode& spec);
/// Without those that Kubernetes gives every pod.
QList<Toleration> tolerationsIn(const YamlNode& list);
/// The name under which its containers ask for GPUs; empty if they ask for none.
QString gpuResourceOfPod(const YamlNode& spec);

} // namespace nodefit
