#pragma once

#include "core/formats/yamlreader.h"
#include "core/model/constraints.h"

namespace nodefit {

// Taints, tolerations and selectors as Kubernetes' objects have them. Each throws InputError with the line.

/// Refuses anything but a map with some of these keys.
void requireKeys(const YamlNode& object, const QStringList& known);
Taint taintIn(const YamlNode& object);
Toleration tolerationIn(const YamlNode& object);
/// Of a map such as nodeSelector. A list as a value stands for any of its items; a null one is passed over.
SelectorTerm selectorIn(const YamlNode& map);
/// Of an item of nodeSelectorTerms. A node's name counts as its hostname label.
SelectorTerm termIn(const YamlNode& object);
/// Of nodeSelectorTerms. A term with no condition matches no node, so it is left out, or if alone becomes one that
/// fails.
QList<SelectorTerm> termsIn(const YamlNode& list);
Labels labelsIn(const YamlNode& map);

} // namespace nodefit
