#include "core/base/guard.h"
#include "core/formats/linewriter.h"
#include "core/import/readers.h"
#include "core/model/nomadsyntax.h"
#include "core/planfile/codecs.h"
#include "core/units/recordnumber.h"
#include "core/workloads/resolve.h"

#include "core/base/wording.h"
namespace nodefit {

namespace {

/// What the job leaves out has Nomad's defaults.
Resources taskRequest(const YamlNode& task, Flavour& flavour)
{
    const YamlNode& resources = task[u"Resources"];
    Resources request;
    request[Resource::Cores] = positiveIn(resources[u"Cores"]).value_or(0);
    request[Resource::Mhz] = request[Resource::Cores] > 0 ? 0 : positiveIn(resources[u"CPU"]).value_or(100);
    request[Resource::Memory] = positiveIn(resources[u"MemoryMB"], mebibyte).value_or(300 * mebibyte);
    for (const YamlNode& device : resources[u"Devices"].children) {
        const QStringList parts = device[u"Name"].text.split(u'/');
        if (!parts.contains(u"gpu"))
            continue;
        request[Resource::Gpus] += positiveIn(device[u"Count"]).value_or(1);
        if (parts.indexOf(u"gpu") == 1)
            flavour.constraints.gpuResource = gpuResourceCodec().parse(parts.first() + "/gpu", {});
    }
    return request;
}

/// Sidecars run all along. Of the tasks before, the main ones and those after, only one kind runs at a time.
Resources groupRequest(const YamlNode& group, Flavour& flavour)
{
    QHash<QString, Resources> byPhase;
    for (const YamlNode& task : group[u"Tasks"].children) {
        const QString& hook = task[u"Lifecycle"][u"Hook"].text;
        const QString phase = hook == u"prestart" && task[u"Lifecycle"][u"Sidecar"].text == u"true" ? QString("sidecar")
                              : hook == u"poststart"                                                ? QString()
                                                                                                    : hook;
        byPhase[phase] = byPhase[phase].plus(taskRequest(task, flavour));
    }
    return byPhase.value("sidecar").plus(
        greaterOf(byPhase.value({}), greaterOf(byPhase.value("prestart"), byPhase.value("poststop"))));
}

void readConstraints(const YamlNode& owner, Flavour& flavour, Inventory& inventory)
{
    for (const YamlNode& each : owner[u"Constraints"].children) {
        const QString text =
            QStringList{each[u"LTarget"].text, each[u"Operand"].isNull() ? QString("=") : each[u"Operand"].text,
                        each[u"RTarget"].text}
                .join(u' ');
        if (failureOf([&] { flavour.constraints.nomad.append(parseNomadConstraint(text)); }))
            inventory.addNote(
                Tr::tr("The constraint %1 of %2 is not modelled.").arg(cited(text.trimmed()), flavour.name));
    }
}

/// What else keeps a group from a node that has room for it.
QStringList otherNeeds(const YamlNode& group)
{
    QStringList needs;
    QList<YamlNode> networks = group[u"Networks"].children;
    for (const YamlNode& task : group[u"Tasks"].children) {
        networks += task[u"Resources"][u"Networks"].children;
        for (const YamlNode& device : task[u"Resources"][u"Devices"].children) {
            if (!device[u"Name"].text.split(u'/').contains(u"gpu"))
                needs.append(Tr::tr("the device %1").arg(cited(device[u"Name"].text)));
        }
    }
    for (const YamlNode& volume : group[u"Volumes"].children)
        needs.append(Tr::tr("the volume %1").arg(cited(volume.key)));
    if (std::ranges::any_of(networks,
                            [](const YamlNode& network) { return !network[u"ReservedPorts"].children.isEmpty(); }))
        needs.prepend(Tr::tr("a static port, which lets only one run on a node"));
    return needs;
}

} // namespace

bool readNomadJob(const DumpRecord& record, Inventory& inventory)
{
    const YamlNode& job = record.fields.find(u"TaskGroups") ? record.fields : record.fields[u"Job"];
    const QList<YamlNode>& groups = job[u"TaskGroups"].children;
    if (groups.isEmpty())
        return false;
    const QString id = job[u"ID"].text.left(100).removeIf(isControl).simplified().leftJustified(1, u'?');
    if (job[u"Type"].text.startsWith(u"sys")) {
        inventory.addNote(
            Tr::tr("%1 is a system job, which counts as a node's daemons once its allocations are imported.").arg(id));
        return true;
    }
    for (const YamlNode& group : groups) {
        FoundFlavour found{
            {groups.size() == 1 ? id : id + u'/' + group[u"Name"].text.left(90).removeIf(isControl).simplified()}};
        Flavour& flavour = found.flavour;
        flavour.request = podAsking({}, onLine(group.line, [&] { return groupRequest(group, flavour); })).request;
        if (flavour.request[Resource::Cores] && std::exchange(flavour.request[Resource::Mhz], std::nullopt))
            inventory.addNote(
                Tr::tr("%1 has tasks with cores and tasks with MHz; only the cores are counted.").arg(flavour.name));
        if (const std::optional<qint64> disk = positiveIn(group[u"EphemeralDisk"][u"SizeMB"], mebibyte);
            disk != nomadDefaultDisk.value)
            flavour.request[Resource::Disk] = disk;
        for (const YamlNode& owner : QList{job, group} + group[u"Tasks"].children)
            readConstraints(owner, flavour, inventory);
        if (const QStringList needs = otherNeeds(group); !needs.isEmpty())
            inventory.addWarning(Tr::tr("%1 also needs %2. That is not modelled.").arg(flavour.name, someOf(needs)));
        if (job[u"ParameterizedJob"].isNull() && job[u"Periodic"].isNull())
            found.count = numberIn(group[u"Count"]).value_or(1);
        inventory.flavours.append(found);
    }
    if (const QString& pool = job[u"NodePool"].text; !pool.isEmpty() && pool != u"default" && pool != u"all")
        inventory.addNote(
            Tr::tr("%1 runs in the node pool %2. Set job.node_pool to count only that.").arg(id, cited(pool)));
    return true;
}

} // namespace nodefit
