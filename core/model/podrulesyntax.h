#pragma once

#include "core/formats/yamlreader.h"
#include "core/model/constraints.h"
#include "core/model/disruption.h"

namespace nodefit {

// Each parser throws InputError, with the line if it reads an object.

/// Reads a topology key and its options, as in "zone maxSkew=2 pods=(app=web)" or "host soft".
PodRule parsePodRule(PodRule::Kind kind, const QString& text);
QString formatPodRule(const PodRule& rule);
/// Reads an item of topologySpreadConstraints, or a required or weighted term of pod affinity or anti-affinity.
PodRule podRuleIn(PodRule::Kind kind, const YamlNode& object);

/// Reads a selector of pods, with matchLabels and matchExpressions.
SelectorTerm labelSelectorIn(const YamlNode& selector);

/// Reads "2" or "25%".
PodsOrPercent parsePodsOrPercent(const QString& text);
QString formatPodsOrPercent(const PodsOrPercent& amount);

/// Reads a weight and a selector, as in "50: disk=ssd".
NodePreference parsePreference(const QString& text);
QString formatPreference(const NodePreference& preference);
NodePreference preferenceIn(const YamlNode& object);

/// Reads "us-east-1a=2" for two pods, "us-east-1a" for all, or "a|b" for a disk that is in two zones.
VolumeZones parseVolumeZones(const QString& text);
QString formatVolumeZones(const VolumeZones& volumes);

} // namespace nodefit
