#include "core/import/volumes.h"

#include "core/base/wording.h"
#include "core/import/readers.h"
#include "core/kube/implied.h"
#include "core/kube/podselection.h"
#include "core/model/constraintobjects.h"

namespace nodefit {
namespace {

Volume volumeIn(const YamlNode& object)
{
    Volume volume;
    for (const SelectorTerm& term : termsIn(object[u"spec"][u"nodeAffinity"][u"required"][u"nodeSelectorTerms"])) {
        for (const auto& [key, op, values] : term) {
            // Each CSI driver has a key of its own for the zone.
            if (key.endsWith(u"/zone") && op == Requirement::Operator::In)
                volume.zones += values;
            else if (!key.endsWith(u"/region"))
                volume.hasOtherLimits = true;
        }
    }
    for (const YamlNode& label : object[u"metadata"][u"labels"].children) {
        if (currentLabelKey(label.key) == zoneLabel)
            volume.zones += label.text.split("__");
    }
    volume.zones.removeAll(QString());
    volume.zones.removeDuplicates();
    volume.zones.sort();
    return volume;
}

/// Gives the zones that all of these claims can be in. It is empty if they can be anywhere.
QStringList zonesOfClaims(const QStringList& claims, Constraints& constraints, const Inventory& inventory)
{
    QStringList zones;
    for (const QString& claim : claims) {
        const Volume volume = inventory.volumes.value(inventory.claims.value(namespaceOf(constraints) + u'/' + claim));
        const QStringList before = std::exchange(zones, zones.isEmpty() ? volume.zones : zones);
        zones.removeIf([&](const QString& zone) { return !volume.zones.isEmpty() && !volume.zones.contains(zone); });
        if (volume.hasOtherLimits || (zones.isEmpty() && !before.isEmpty()))
            constraints.unmodelled.append(Tr::tr("its volumes, which only some nodes can reach"));
    }
    constraints.unmodelled.removeDuplicates();
    return zones;
}

/// Gives the claims of each pod that has some of its own, with its node if it runs.
QList<Mounts> mountsOfEachPod(const FoundWorkload& workload, const Inventory& inventory)
{
    if (workload.claimTemplates.isEmpty() || inventory.volumes.isEmpty())
        return workload.mounts.values();
    QList<Mounts> all;
    for (qint64 replica = 0; replica < std::min<qint64>(workload.count.value_or(0), inventory.claims.size());
         ++replica) {
        Mounts& mounts = all.emplace_back();
        for (const QString& name : workload.claimTemplates)
            mounts.claims.append(name + u'-' + workload.pod.name + u'-' +
                                 QString::number(workload.firstOrdinal + replica));
    }
    return all;
}

} // namespace

bool readVolume(const DumpRecord& record, Inventory& inventory)
{
    const YamlNode& object = record.fields;
    const QString& name = object[u"metadata"][u"name"].text;
    const QString& kind = object[u"kind"].text;
    if (kind == u"PersistentVolume") {
        const YamlNode& claim = object[u"spec"][u"claimRef"];
        inventory.volumes.insert(name, volumeIn(object));
        if (const QString key = claim[u"namespace"].text + u'/' + claim[u"name"].text;
            object[u"status"][u"phase"].text != u"Released" && !inventory.claims.contains(key))
            inventory.claims.insert(key, name);
    } else if (kind != u"PersistentVolumeClaim") {
        return false;
    } else if (const QString& volume = object[u"spec"][u"volumeName"].text; !volume.isEmpty()) {
        inventory.claims.insert(namespaceIn(object) + u'/' + name, volume);
    }
    if (std::ranges::count(object[u"spec"][u"accessModes"].children, QString("ReadWriteOncePod"), &YamlNode::text) > 0)
        inventory.exclusiveClaims.insert(namespaceIn(object) + u'/' + name);
    inventory.kinds.insert(kind);
    return true;
}

QStringList claimsIn(const YamlNode& spec)
{
    QStringList claims;
    for (const YamlNode& volume : spec[u"volumes"].children) {
        if (const YamlNode* claim = volume.find(u"persistentVolumeClaim"))
            claims.append((*claim)[u"claimName"].text);
    }
    return claims;
}

void keepToVolumes(FoundWorkload& workload, const Inventory& inventory)
{
    Constraints& constraints = workload.pod.constraints;
    const bool areShared = workload.isTemplate && workload.claimTemplates.isEmpty();
    if (const QStringList zones =
            zonesOfClaims(workload.isTemplate ? claimsIn(workload.spec) : QStringList(), constraints, inventory);
        !zones.isEmpty())
        constraints.volumeZones.append({zones});
    for (const QString& claim : workload.isTemplate&& workload.count > 1 ? claimsIn(workload.spec) : QStringList()) {
        if (inventory.exclusiveClaims.contains(namespaceOf(constraints) + u'/' + claim))
            constraints.unmodelled.append(Tr::tr("its claim %1, which only one of its pods may use").arg(cited(claim)));
    }
    if (areShared && !inventory.volumes.isEmpty())
        return;

    QMap<QStringList, qint64> pods;
    for (const auto& [claims, host] : mountsOfEachPod(workload, inventory)) {
        if (!inventory.volumes.isEmpty())
            ++pods[zonesOfClaims(claims, constraints, inventory)];
        else if (workload.pod.request[Resource::Volumes] > 0)
            ++pods[inventory.hosts.value(host).placement.zones];
    }
    pods.remove({});
    for (const auto& [zones, count] : pods.asKeyValueRange())
        constraints.volumeZones.append({zones, areShared && pods.size() == 1 ? std::nullopt : std::optional(count)});
}

} // namespace nodefit
