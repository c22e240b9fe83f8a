#pragma once

#include "core/model/pool.h"

namespace nodefit {

/// What `${…}` stands for on its nodes, without the braces: "node.class", "meta.rack", "attr.kernel.name".
Labels nomadTargets(const Pool& node);
/// The key of a constraint's attribute among those.
QString targetKey(const NomadConstraint& constraint);
/// `value` is the node's, if it has one. A constraint that is not modelled holds if there is a value.
bool satisfies(const std::optional<QString>& value, const NomadConstraint& constraint);
bool isModelled(const NomadConstraint& constraint);
bool isAmongDatacenters(const QString& datacenter, const QStringList& patterns);
/// "amd/gpu", from that or from amd.com/gpu.
QString nomadDevice(const QString& gpuResource);

inline const QString driverAttribute = QStringLiteral("attr.driver.");
inline const QString defaultNodePool = QStringLiteral("default");
inline const QString allNodePools = QStringLiteral("all");

} // namespace nodefit
