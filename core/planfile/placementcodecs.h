#pragma once

#include "core/planfile/codecs.h"

namespace nodefit {

/// A map in a file, and "a=b, c=d" in a cell.
Codec<Labels> labelsCodec();
/// The same for Nomad's meta and attributes, whose values may be any text. A cell parts them by semicolons.
Codec<Labels> nomadMetaCodec();
/// A file may also give their items as Kubernetes' objects.
Codec<QList<Taint>> taintsCodec();
Codec<QList<Toleration>> tolerationsCodec();
Codec<QList<SelectorTerm>> affinityCodec();
/// A map in a file if it has only = and in, and else text.
Codec<SelectorTerm> selectorCodec();
Codec<QList<PodRule>> podRulesCodec(PodRule::Kind kind);
Codec<QList<NodePreference>> preferencesCodec();
Codec<QList<VolumeZones>> volumeZonesCodec();
Codec<PodsOrPercent> podsOrPercentCodec();
/// A map from zones to numbers of nodes.
Codec<QMap<QString, qint64>> nodesByZoneCodec();
Codec<QString> namespaceCodec();
Codec<qint64> priorityCodec();
Codec<QStringList> labelKeysCodec();
Codec<QStringList> zonesCodec();
Codec<QStringList> hostPortsCodec();
Codec<QList<NomadConstraint>> nomadConstraintsCodec();
Codec<QString> nodePoolCodec();
Codec<QStringList> datacentersCodec();
/// Only the extended ones of the amounts.
Codec<PartialResources> extendedCodec(Rounding rounding);

} // namespace nodefit
