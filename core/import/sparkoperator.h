#pragma once

#include "core/import/sparkconf.h"

namespace nodefit {

/// What Kubeflow's operator hands to spark-submit for the fields of a spec.
SparkConf confOfFields(const YamlNode& spec);
/// The operator tells YuniKorn the pods' sizes beforehand, and may get them wrong.
void noteYuniKornMiscounts(const SparkApp& app, const YamlNode& spec, const SparkConf& whole, Inventory& inventory);

} // namespace nodefit
