#pragma once

#include "core/formats/yamlreader.h"
#include "core/import/inventory.h"

namespace nodefit {

/// Spark's settings by their names, each with its line.
using SparkConf = QHash<QString, YamlNode>;

/// A claim is a pod's own if Spark makes it on demand, or if its name has the executor's number.
bool isOwnClaim(const QString& name);
/// Throws InputError unless `size` is a quantity of Kubernetes.
void addScratchSpace(SparkRole& role, const YamlNode& size);
/// Throws InputError unless it is absent, true or false.
bool sparkFlag(const YamlNode& value, const QString& setting);
void assignSetting(SparkApp& app, const QString& setting, const FieldKey& key, const YamlNode& value);
/// The settings as this version of Spark takes them, in the terms of the newest. Gives those that it ignores.
QStringList keepToVersion(SparkConf& conf, const QString& version);
/// `app` with these settings. Throws InputError where Spark would refuse them.
SparkApp appOf(SparkConf conf, SparkApp app, int line, Inventory& inventory);

} // namespace nodefit
