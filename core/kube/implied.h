#pragma once

#include "core/model/pool.h"

namespace nodefit {

/// "amd64" or "arm64".
QString architectureOf(const Pool& pool);

// What a node gets from its kubelet and its cloud, without anybody asking for it.

/// Without those that the pool states itself.
Labels impliedLabels(const Pool& pool);
QList<Taint> impliedTaints(const Pool& pool);
/// The label by which its cloud tells spot from on-demand nodes; empty if there is none.
QString purchaseLabel(const Pool& pool);
/// A label's present name, for one of the deprecated ones that nodes still carry.
const QString& currentLabelKey(const QString& key);

/// The machine types that a selector or an affinity asks for.
QStringList instancesNamedBy(const Constraints& constraints);
/// Whether it is one of the labels that all of a hub's user nodes have.
bool isOnAllUserNodes(const QString& labelKey);

/// The keys of labels that its nodes have, although their values are not known.
QStringList labelsOfUnknownValue(const Pool& pool);
/// Whether people set a label of this key, rather than Kubernetes, a cloud or an add-on.
bool isLabelSetByHand(const QString& key);

/// Whether its nodes run the cluster's own control plane.
bool isControlPlane(const Pool& pool);
/// Whether the cluster's own services depend on it: the control plane, a system pool of AKS, or one for critical
/// add-ons.
bool isSystemPool(const Pool& pool);
/// Whether a pool's definition may set it, which is not so for a role or for those that Kubernetes or a cloud keeps.
bool isLabelSettable(const QString& key);

} // namespace nodefit
