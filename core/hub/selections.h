#pragma once

#include "core/hub/hubamount.h"
#include "core/hub/hubvalues.h"

namespace nodefit {

/// What a user gets for one way through the hub's menu.
struct Selection {
    QString profile;
    /// The option and the choice, for each option that affects resources.
    QList<std::pair<QString, QString>> choices;
    /// The display names of those choices.
    QString choiceNames;
    /// Of the choice or else the profile.
    int line = 0;
    bool isDefaultProfile = false;
    bool isDefaultChoice = false;
    /// KubeSpawner's settings, by its own names. A value on line 0 is the chart's default.
    YamlNode spawner;
    /// Its profile, then its choices. Empty in a hub without profiles.
    QList<YamlNode> entries;

    bool isOnlyProfile = false;

    /// "Small / mem_4", which JSON gives.
    QString key() const;
    /// "Small, 4 GB", as its users see it. The name of an only profile tells nothing apart, and is left out.
    QString label() const;
};

/// Throws InputError with a line that HubValues::locate() resolves.
QList<Selection> selectionsOf(const HubValues& values);

/// What the chart itself makes of `singleuser`, by KubeSpawner's names. Placeholders are built from this.
YamlNode chartSettings(const HubValues& values);

/// The settings that every profile starts from.
YamlNode inheritedSettings(const HubValues& values);
/// In the order in which KubeSpawner sees them.
QList<YamlNode> profilesOf(const HubValues& values);
QList<YamlNode> entriesInMenuOrder(const HubValues& values, const YamlNode& map);
bool isMarkedDefault(const YamlNode& entry);
/// Gives the position of the first that is marked, or else of the first.
qsizetype defaultAmong(const QList<YamlNode>& entries);
bool affectsResources(const YamlNode& choice);
/// It is unset if the value is no flag to Helm.
std::optional<bool> flagIn(const YamlNode& value);

/// The profile's own, or the one that KubeSpawner makes of its name.
QString slugOfProfile(const YamlNode& profile);

/// The Python in the hub's own files that replaces the profile list; null if there is none.
const YamlNode* pythonProfileList(const HubValues& values);
/// KubeSpawner's settings that decide what a pod asks for, and where.
const QStringList& resourceSettings();

/// A selection's setting: `kind` is "guarantee" or "limit".
const YamlNode& settingOf(const YamlNode& spawner, Resource resource, const QString& kind);
/// The guarantee and the limit.
std::pair<HubAmount, HubAmount> amountsOf(const YamlNode& spawner, Resource resource);
/// Whether no file sets the guarantee, so that a wrapper whose defaults were not given may.
bool restsOnWrapper(const HubValues& values, const YamlNode& spawner, Resource resource);

/// The entry for GPUs that Kubernetes would refuse, as no whole number or not the same as its limit; or null.
const YamlNode* refusedGpus(const YamlNode& spawner);

/// How many of these volumes each user has for themselves, as a template such as {username} in a claim's name shows.
qint64 ownClaimsIn(const YamlNode& volumes);

} // namespace nodefit
