#include "core/import/workloadnames.h"

#include "core/base/wording.h"
#include "core/fit/room.h"
#include "core/formats/linewriter.h"
#include "core/import/volumes.h"
#include <QRegularExpression>

namespace nodefit {

namespace {

constexpr qsizetype maxImportedWorkloads = 1000;

QList<FoundWorkload> withoutRepeats(const QList<FoundWorkload>& all)
{
    QList<FoundWorkload> workloads;
    QHash<QString, qsizetype> positions;
    for (const FoundWorkload& workload : all) {
        const qsizetype position = positions.value(workload.id(), workloads.size());
        positions.insert(workload.id(), position);
        workloads.resize(positions.size());
        workloads[position] = workload;
    }
    workloads.removeIf([&](const FoundWorkload& each) { return each.count && positions.contains(each.owner); });
    return workloads;
}

/// The ReplicaSets of an Argo Rollout stand for it where it is not in the files itself.
void foldIntoRollouts(QList<FoundWorkload>& workloads)
{
    QHash<QString, qsizetype> positions;
    for (qsizetype index = 0; index < workloads.size(); ++index) {
        FoundWorkload& each = workloads[index];
        if (each.kind != u"ReplicaSet" || !each.owner.startsWith(u"Rollout/"))
            continue;
        if (positions.contains(each.owner)) {
            *workloads[positions[each.owner]].count += *std::exchange(each.count, 0);
            each.kind.clear();
            continue;
        }
        positions.insert(each.owner, index);
        each.kind = "Rollout";
        each.pod.name = std::exchange(each.pod.owner, {}).section(u'/', 1).left(100);
    }
    workloads.removeIf([](const FoundWorkload& each) { return each.kind.isEmpty() && each.count == 0; });
}

void raiseRequest(PartialResources& request, const PartialResources& other)
{
    for (const Resource resource : resourcesIn(other)) {
        if (other[resource] > request[resource] && resource != Resource::Volumes)
            request[resource] = other[resource];
    }
}

/// Pods may ask for more than their template says, as with an injected sidecar. Those whose owner is not in the dump
/// become a workload of their own.
void addRunningPods(QList<FoundWorkload>& workloads, const Inventory& inventory)
{
    QHash<QString, qsizetype> positions;
    for (const FoundWorkload& each : std::as_const(workloads))
        positions.insert(each.id(), positions.size());
    for (const PodGroup& group : inventory.podGroups) {
        qsizetype position = positions.value(group.owner, positions.value(group.id(), -1));
        if (position < 0 || group.isOwnerless) {
            position = workloads.size();
            workloads.append(group);
            workloads.last().count = group.pods.size();
        }
        FoundWorkload& workload = workloads[position];
        if (workload.kind == u"CronJob" && workload.usual) {
            *workload.usual += group.pods.size();
            workload.count = std::max(workload.count, workload.usual);
        }
        raiseRequest(workload.pod.request, group.pod.request);
        workload.mounts.insert(group.mounts);
        // A pod has the priority of its class, which the files may lack.
        if (group.spec.find(u"priority"))
            std::tie(workload.pod.constraints.priority, workload.pod.constraints.preempts) =
                std::pair(group.pod.constraints.priority, group.pod.constraints.preempts);
    }
}

void applyScalers(QList<FoundWorkload>& workloads, const Inventory& inventory, QStringList& notes)
{
    QStringList idle;
    for (const auto& [target, scaler] : inventory.scalers.asKeyValueRange()) {
        const auto found = std::ranges::find(workloads, target, &FoundWorkload::id);
        if (found == workloads.end()) {
            idle.append(target.section(u'/', 2));
        } else if (found->count != 0 || scaler.wakes || scaler.min == 0) { // An HPA leaves a workload at 0 alone.
            found->usual = std::clamp(found->count.value_or(1), scaler.min, scaler.max);
            std::tie(found->minCount, found->count) = std::pair(scaler.min, scaler.max);
            std::tie(found->pod.cpuTarget, found->pod.memoryTarget) = std::pair(scaler.cpuTarget, scaler.memoryTarget);
        }
    }
    if (!idle.isEmpty())
        notes.append(Tr::tr("These have an autoscaler, but are not in the files, and so are not counted: %1.")
                         .arg(someOf(idle)));
}

void noteCustomResources(const Inventory& inventory, QStringList& notes)
{
    QStringList names;
    for (const QString& id : inventory.podMakers) {
        if (std::ranges::count(inventory.workloads, id, &FoundWorkload::owner) +
                std::ranges::count(inventory.podGroups, id, &PodGroup::owner) ==
            0)
            names.append(id.section(u'/', 0, 0) + u' ' + id.section(u'/', 2));
    }
    names.removeDuplicates();
    if (!names.isEmpty())
        notes.append(
            Tr::tr("Not counted: the pods that an operator makes for %1. Import its running pods, or add them by hand.")
                .arg(someOf(names)));
}

FoundWorkload folded(const QList<FoundWorkload>& workloads)
{
    FoundWorkload all{.pod = {Tr::tr("all others")}, .count = 0};
    all.pod.constraints.unmodelled = QStringList{Tr::tr("the constraints of the workloads that it stands for")};
    for (const FoundWorkload& each : workloads) {
        raiseRequest(all.pod.request, each.pod.request);
        *all.count += each.count.value_or(0);
        all.usual = all.usual.value_or(0) + each.usual.value_or(each.count.value_or(0));
    }
    return all;
}

/// Only where names clash: "shop/api", and then "shop/api CronJob".
void qualifyNames(QList<FoundWorkload>& workloads)
{
    for (const bool byKind : {false, true}) {
        QHash<QString, int> uses;
        for (const FoundWorkload& each : std::as_const(workloads))
            ++uses[each.pod.name];
        for (FoundWorkload& each : workloads) {
            if (QString& name = each.pod.name; uses[name] > 1)
                name = byKind                        ? QString(name + u' ' + each.kind).trimmed()
                       : each.podNamespace.isEmpty() ? name
                                                     : each.podNamespace + u'/' + name;
        }
    }
    QHash<QString, int> seen;
    for (FoundWorkload& each : workloads) {
        if (const int number = ++seen[each.pod.name]; number > 1)
            each.pod.name += u' ' + QString::number(number);
    }
}

/// Names the object that a patch would change, or else what owns the pods.
void identify(FoundWorkload& workload)
{
    static const QRegularExpression patchable(
        R"(^(Deployment|StatefulSet|CronJob|Rollout)/[-a-z0-9]{0,63}/[-.a-z0-9]{1,99}\z)");
    if (workload.id().contains(patchable))
        workload.pod.object = workload.id();
    else if (workload.isOwnerless)
        workload.pod.object = "Pod/" + workload.podNamespace + u'/' + workload.pod.name;
    else if (workload.count && !workload.isTemplate && workload.pod.owner.isEmpty())
        workload.pod.owner = workload.kind.left(60).removeIf(isControl).simplified() + u'/' + workload.pod.name;
}

/// Every cluster has namespaces and priority classes, so a dump without them was not made by the full command.
void noteMissingKinds(const Inventory& inventory, QStringList& notes)
{
    if (inventory.hosts.isEmpty() || inventory.workloads.size() + inventory.podGroups.size() == 0)
        return;
    if (!inventory.kinds.contains("PodDisruptionBudget"))
        notes.append(Tr::tr("The files have no PodDisruptionBudget, so drains are rehearsed without any."));
    if (inventory.kinds.contains({"Namespace", "PriorityClass"}))
        return;
    QStringList missing;
    for (const QString& kind :
         QStringList{"Namespace", "PersistentVolume", "LimitRange", "ResourceQuota", "PriorityClass", "RuntimeClass"}) {
        if (!inventory.kinds.contains(kind))
            missing.append(kind);
    }
    notes.append(Tr::tr("The files have no object of the kind %1, so what those add to pods is known only from the "
                        "pods that run. This dumps them too: %2")
                     .arg(oneOf(missing), measuringCommand(Scheduler::Kubernetes)));
}

} // namespace

QList<FoundWorkload> distinctWorkloads(const Inventory& inventory, QStringList& notes)
{
    QList<FoundWorkload> workloads = withoutRepeats(inventory.workloads);
    foldIntoRollouts(workloads);
    for (FoundWorkload& each : workloads) {
        if (each.isTemplate)
            inventory.policies.admit(each.pod, each.spec);
    }
    addRunningPods(workloads, inventory);
    applyScalers(workloads, inventory, notes);
    noteCustomResources(inventory, notes);
    noteMissingKinds(inventory, notes);
    for (FoundWorkload& each : workloads) {
        keepToVolumes(each, inventory);
        inventory.policies.keepLimits(each.pod, each.spec);
        identify(each);
        if (each.count && each.pod.kind() != u"Pod")
            inventory.policies.keepContainers(each.pod, each.spec);
    }
    qualifyNames(workloads);
    if (workloads.size() > maxImportedWorkloads) {
        std::ranges::stable_sort(workloads, std::greater(), [](const FoundWorkload& each) {
            return double(each.pod.request[Resource::Memory].value_or(0)) * double(each.count.value_or(1));
        });
        notes.append(
            Tr::tr(
                "Of %1 workloads, the %2 that ask for the least memory became one, with the largest of their requests.")
                .arg(workloads.size())
                .arg(workloads.size() - maxImportedWorkloads + 1));
        const FoundWorkload rest = folded(workloads.mid(maxImportedWorkloads - 1));
        workloads.resize(maxImportedWorkloads);
        workloads.last() = rest;
    }

    QStringList sizeless;
    for (const FoundWorkload& each : std::as_const(workloads)) {
        if (!each.pod.request[Resource::Cpu] && !each.pod.request[Resource::Memory])
            sizeless.append(each.pod.name);
    }
    if (!sizeless.isEmpty())
        notes.append(
            Tr::tr("No CPU or memory is requested by %1, so only pod slots are counted there.").arg(someOf(sizeless)));

    return workloads;
}

} // namespace nodefit
