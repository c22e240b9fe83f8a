#pragma once

#include "core/fit/poolfilter.h"
#include "core/hub/selections.h"

namespace nodefit {

/// The entry of the menu that is this selection's alone: its last choice, or else its profile.
const YamlNode& ownEntry(const Selection& selection);

/// Whether the selection's profile or choices set the value, and it is not inherited by all servers.
bool isSetByMenu(const Selection& selection, const YamlNode& value);

/// Sets one of KubeSpawner's settings for this selection, without changing what others inherit.
/// `keys` are the setting and, in a map such as node_selector, the key within.
YamlEdit overriding(const HubValues& values, const Selection& selection, const QStringList& keys, const QString& yaml);

/// Several such edits may each want to make the same missing map. This makes it once.
QList<YamlEdit> overriding(const HubValues& values, const Selection& selection,
                           const QList<std::pair<QStringList, QString>>& settings);

/// The list that lets it past these taints. A profile's list replaces the inherited one, so this repeats that.
QString neededTolerations(const Workload& workload, const FilterResult& filtered);

} // namespace nodefit
