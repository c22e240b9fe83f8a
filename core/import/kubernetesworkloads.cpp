#include "core/base/wording.h"
#include "core/import/readers.h"

#include "core/import/volumes.h"
#include "core/kube/podconstraints.h"
#include "core/kube/podrequest.h"
#include "core/model/constraintobjects.h"
#include "core/model/podrulesyntax.h"
#include "core/planfile/placementcodecs.h"
#include "core/units/recordnumber.h"
#include "core/workloads/resolve.h"

namespace nodefit {
namespace {

bool isDaemon(const YamlNode& metadata)
{
    const auto runsEverywhere = [](const YamlNode& owner) {
        return owner[u"kind"].text == u"DaemonSet" || owner[u"kind"].text == u"Node";
    };
    return std::ranges::any_of(metadata[u"ownerReferences"].children, runsEverywhere) ||
           metadata[u"annotations"].find(u"kubernetes.io/config.mirror");
}

/// A claim that several replicas share is attached to a node only once, and is mostly NFS, which is not at all.
qint64 attachedVolumes(const YamlNode& spec, bool isAlone)
{
    return std::ranges::count_if(spec[u"volumes"].children, [&](const YamlNode& volume) {
        return volume.find(u"ephemeral") || (isAlone && volume.find(u"persistentVolumeClaim"));
    });
}

/// A rule passes over a key that its pod lacks, and each revision label is added only by some kinds of controller.
void dropMissingRevisionKeys(Constraints& constraints, const QString& kind)
{
    const auto isMissing = [&](const QString& key) {
        return !constraints.labels.contains(key) &&
               ((key == templateHashLabel && kind != u"Deployment") ||
                (key == revisionHashLabel && kind != u"StatefulSet" && kind != u"DaemonSet"));
    };
    for (PodRule& rule : constraints.podRules) {
        rule.matchLabelKeys.removeIf(isMissing);
        rule.mismatchLabelKeys.removeIf(isMissing);
    }
}

void readRollingUpdate(Pod& pod, const YamlNode& spec)
{
    const YamlNode& strategy = spec.find(u"updateStrategy") ? spec[u"updateStrategy"] : spec[u"strategy"];
    const YamlNode& update = strategy.find(u"canary") ? strategy[u"canary"] : strategy[u"rollingUpdate"];
    const auto stated = [](const YamlNode& value, PodsOrPercent usual) {
        const PodsOrPercent amount = value.isNull() ? usual : parseScalar(value, parsePodsOrPercent);
        return amount == usual ? std::nullopt : std::optional(amount);
    };
    const PodsOrPercent all{100, true};
    if (strategy[u"type"].text == u"Recreate") {
        std::tie(pod.maxSurge, pod.maxUnavailable) = std::pair(PodsOrPercent(), all);
    } else if (strategy.find(u"blueGreen")) {
        std::tie(pod.maxSurge, pod.maxUnavailable) = std::pair(all, PodsOrPercent());
    } else {
        pod.maxSurge = stated(update[u"maxSurge"], RollingUpdate().maxSurge);
        pod.maxUnavailable = stated(update[u"maxUnavailable"], RollingUpdate().maxUnavailable);
    }
}

bool isManagedAddOn(const YamlNode& metadata)
{
    const YamlNode& labels = metadata[u"labels"];
    return labels[u"addonmanager.kubernetes.io/mode"].text == u"Reconcile" ||
           labels.find(u"eks.amazonaws.com/component") || labels[u"kubernetes.azure.com/managedby"].text == u"aks" ||
           labels[u"app.kubernetes.io/managed-by"].text == u"EKS";
}

bool isSafeToEvict(const YamlNode& metadata)
{
    const YamlNode& annotations = metadata[u"annotations"];
    return annotations[u"cluster-autoscaler.kubernetes.io/safe-to-evict"].text != u"false" &&
           annotations[u"karpenter.sh/do-not-disrupt"].text != u"true";
}

void noteAutoscaler(const QString& name, Inventory& inventory)
{
    inventory.hasClusterAutoscaler |= name.contains(u"cluster-autoscaler") && !name.contains(u"operator");
}

/// `pod` is the object itself, or its template.
FoundWorkload foundIn(const YamlNode& object, const YamlNode& pod, std::optional<qint64> count)
{
    const YamlNode& metadata = object[u"metadata"];
    const QString name = (metadata.find(u"name") ? metadata[u"name"] : metadata[u"generateName"]).text.left(100);
    const YamlNode owner = metadata[u"ownerReferences"].children.value(0);
    FoundWorkload workload{
        .pod = podAsking(name.trimmed().isEmpty()
                             ? Tr::tr("pod")
                             : onLine(metadata.line, [&] { return nameCodec().parse(name, Notation::file()); }),
                         podRequest(pod[u"spec"], pod[u"status"])),
        .kind = object[u"kind"].text,
        .podNamespace = metadata[u"namespace"].text.left(63).simplified(),
        .count = count,
        .spec = pod[u"spec"],
        .isTemplate = &pod != &object || (!metadata.find(u"uid") && !pod[u"spec"].find(u"nodeName"))};
    workload.owner = owner[u"kind"].text + u'/' + workload.podNamespace + u'/' + owner[u"name"].text;

    workload.pod.constraints = constraintsIn(pod[u"spec"]);
    workload.pod.constraints.labels = labelsIn(pod[u"metadata"][u"labels"]);
    dropMissingRevisionKeys(workload.pod.constraints, workload.kind);
    if (!workload.podNamespace.isEmpty() && workload.podNamespace != defaultNamespace)
        workload.pod.constraints.podNamespace =
            parseScalar(metadata[u"namespace"], [](const QString& text) { return namespaceCodec().parse(text, {}); });
    for (const YamlNode& claim : object[u"spec"][u"volumeClaimTemplates"].children)
        workload.claimTemplates.append(claim[u"metadata"][u"name"].text);
    workload.firstOrdinal = numberIn(object[u"spec"][u"ordinals"][u"start"]).value_or(0);
    if (const QString& host = pod[u"spec"][u"nodeName"].text; count && !host.isEmpty())
        workload.pod.constraints.unmodelled.append(Tr::tr("its fixed node %1").arg(cited(host)));
    workload.pod.isMovable = count && isSafeToEvict(pod[u"metadata"]);
    if (isManagedAddOn(metadata))
        workload.pod.owner = addOnManager;
    else if (count && !owner.isNull())
        workload.pod.owner =
            QString(owner[u"kind"].text + u'/' + owner[u"name"].text).left(150).removeIf(isControl).simplified();
    if (const qint64 volumes = attachedVolumes(pod[u"spec"], count <= 1) + workload.claimTemplates.size(); volumes > 0)
        workload.pod.request[Resource::Volumes] = volumes;
    return workload;
}

/// The kind and the name of the workload that a pod is of. Kubernetes names what is between them after it.
std::pair<QString, QString> workloadOfPod(const YamlNode& metadata)
{
    static const QRegularExpression hash("-[b-df-hj-np-tv-xz24-9]{5,10}$|-[0-9a-f]{8,10}$");
    static const QRegularExpression minute(R"(-\d{8,}$)");
    const YamlNode owner = metadata[u"ownerReferences"].children.value(0);
    const QString& kind = owner[u"kind"].text;
    const YamlNode& labels = metadata[u"labels"];
    QString name = owner[u"name"].text;
    for (const auto& [label, maker] :
         {std::pair(templateHashLabel, "Deployment"), {"rollouts-pod-template-hash", "Rollout"}}) {
        if (const QString& own = labels[label].text;
            kind == u"ReplicaSet" && !own.isEmpty() && name.endsWith(u'-' + own))
            return {QString::fromLatin1(maker), name.chopped(own.size() + 1)};
    }
    if (kind == u"ReplicaSet" && name.contains(hash))
        return {"Deployment", name.remove(hash)};
    if (kind == u"Job" && name.contains(minute))
        return {"CronJob", name.remove(minute)};
    if (!name.isEmpty())
        return {kind, name};
    for (const QStringView key : {u"component", u"app.kubernetes.io/name", u"app"}) {
        if (!labels[key].text.isEmpty())
            return {{}, labels[key].text};
    }
    return {{}, metadata[u"name"].text};
}

void addToGroup(Inventory& inventory, const YamlNode& pod, const Resources& request)
{
    constexpr qsizetype maxGroups = 20'000;
    const YamlNode& metadata = pod[u"metadata"];
    const YamlNode& spec = pod[u"spec"];
    auto [kind, name] = workloadOfPod(metadata);
    if (inventory.podGroups.size() >= maxGroups)
        std::tie(kind, name) = std::pair(QString("Pod"), Tr::tr("other pods"));
    const QString size = kind.isEmpty() ? describeSize(request) : QString();
    PodGroup& group = inventory.podGroups[kind + u'/' + metadata[u"namespace"].text + u'/' + name +
                                          (kind.isEmpty() ? size + flowText(spec[u"nodeSelector"]) : QString())];
    if (group.pods.isEmpty()) {
        // Only the first is read in full, since a large cluster has a hundred thousand.
        group = {foundIn(pod, pod, {})};
        group.isOwnerless = kind.isEmpty();
        group.pod.name = name.left(100).removeIf(isControl).simplified().leftJustified(1, u'?');
        group.pod.isMovable = !kind.isEmpty() && isSafeToEvict(metadata);
        noteAutoscaler(name, inventory);
        group.kind = kind.isEmpty() ? displayBytes(request.memory()) : kind;
        group.isTemplate = false;
    }
    // A label that differs among them, such as a pod's own name, is not one of the workload.
    group.pod.constraints.labels.removeIf(
        [&](Labels::iterator label) { return metadata[u"labels"][label.key()].text != label.value(); });
    for (const Resource resource : {Resource::Cpu, Resource::Memory}) {
        if (request[resource] > group.pod.request[resource].value_or(0))
            group.pod.request[resource] = request[resource];
    }
    group.pods.insert(qHash(metadata[u"name"].text, 0));
    if (const QStringList claims = claimsIn(spec); !claims.isEmpty())
        group.mounts.insert(metadata[u"name"].text, {claims, spec[u"nodeName"].text});
}

QString idIn(const YamlNode& object, const QString& kind, const QString& name)
{
    return kind + u'/' + object[u"metadata"][u"namespace"].text.left(63).simplified() + u'/' + name.left(100).trimmed();
}

bool hasEnded(const YamlNode& job)
{
    return std::ranges::any_of(job[u"status"][u"conditions"].children, [](const YamlNode& condition) {
        return (condition[u"type"].text == u"Complete" || condition[u"type"].text == u"Failed") &&
               condition[u"status"].text == u"True";
    });
}

} // namespace

bool readKubernetesPod(const DumpRecord& record, Inventory& inventory)
{
    const YamlNode& pod = record.fields;
    const YamlNode& spec = pod[u"spec"];
    const YamlNode& metadata = pod[u"metadata"];
    if (!record.mayBe(u"Pod") || !spec.find(u"containers"))
        return false;

    const Resources request = podRequest(spec, pod[u"status"]);
    const QString& host = spec[u"nodeName"].text;
    if (record.standsAlone && (host.isEmpty() || !isDaemon(metadata))) {
        inventory.workloads.append(foundIn(pod, pod, {}));
    } else if (!isFinished(pod[u"status"])) {
        if (!host.isEmpty())
            inventory.running = inventory.running.plus(request);
        if (!isDaemon(metadata))
            addToGroup(inventory, pod, request);
        if (!isDaemon(metadata) || host.isEmpty())
            return true;
        inventory.runningDaemonSets.insert(metadata[u"ownerReferences"].children.value(0)[u"name"].text);
        DaemonPods& onHost = inventory.daemonPods[host];
        onHost.daemons.insert(metadata[u"namespace"].text + u'/' + metadata[u"name"].text, request);
        onHost.hostPorts += hostPortsIn(spec);
    }
    return true;
}

bool readKubernetesController(const DumpRecord& record, Inventory& inventory)
{
    static const QStringList kinds{"Deployment", "StatefulSet", "ReplicaSet", "ReplicationController",
                                   "Job",        "CronJob",     "DaemonSet"};
    const YamlNode& object = record.fields;
    const QString& kind = object[u"kind"].text;
    const QString& name = object[u"metadata"][u"name"].text;
    if (kind == u"ConfigMap" && name == u"cluster-autoscaler-status")
        return inventory.hasClusterAutoscaler = true;
    if (!kinds.contains(kind) && (kind != u"Rollout" || !object[u"spec"][u"template"][u"spec"].find(u"containers")))
        return false;
    const YamlNode& spec = kind == u"CronJob" ? object[u"spec"][u"jobTemplate"][u"spec"] : object[u"spec"];
    if (spec[u"template"][u"spec"][u"containers"].children.isEmpty())
        throw InputError(Tr::tr("the %1 %2 has no containers; is the file cut short?").arg(kind, cited(name)),
                         object.line);

    const qint64 count = kind.endsWith(u"Job") ? std::min(numberIn(spec[u"parallelism"]).value_or(1),
                                                          numberIn(spec[u"completions"]).value_or(unlimited))
                                               : numberIn(spec[u"replicas"]).value_or(1);
    if (kind == u"DaemonSet") {
        const FoundWorkload set = foundIn(object, spec[u"template"], {});
        inventory.daemonSets.insert(set.pod.name, set);
        if (object[u"status"].find(u"currentNumberScheduled"))
            inventory.runningDaemonSets.insert(name);
    } else if (hasEnded(object)) {
        inventory.addNote(Tr::tr("Jobs that have ended were left out."));
    } else if (kind != u"ReplicaSet" || count > 0) { // A Deployment keeps its earlier versions as empty ones.
        const bool isSuspended = kind.endsWith(u"Job") && object[u"spec"][u"suspend"].text == u"true";
        FoundWorkload& workload =
            inventory.workloads.emplace_back(foundIn(object, spec[u"template"], isSuspended ? 0 : count));
        readRollingUpdate(workload.pod, spec);
        if (kind == u"CronJob")
            workload.usual = 0;
        if (count > 0)
            noteAutoscaler(name, inventory);
    }
    return true;
}

bool readKubernetesScaler(const DumpRecord& record, Inventory& inventory)
{
    const YamlNode& spec = record.fields[u"spec"];
    const YamlNode& target = spec[u"scaleTargetRef"];
    const bool isKeda = record.fields[u"kind"].text == u"ScaledObject";
    if (!isKeda && !(record.mayBe(u"HorizontalPodAutoscaler") && spec.find(u"maxReplicas")))
        return false;
    const qint64 max =
        std::min(isKeda ? numberIn(spec[u"maxReplicaCount"]).value_or(100) : numberIn(spec[u"maxReplicas"]).value_or(1),
                 million);
    const qint64 min =
        isKeda ? numberIn(spec[u"minReplicaCount"]).value_or(0) : numberIn(spec[u"minReplicas"]).value_or(1);
    ReplicaScaler& scaler = inventory.scalers[idIn(
        record.fields, target.find(u"kind") ? target[u"kind"].text : QString("Deployment"), target[u"name"].text)];
    // KEDA's own HPA never goes below one replica.
    if (isKeda || !scaler.wakes)
        std::tie(scaler.min, scaler.max, scaler.wakes) = std::tuple(std::min(min, max), max, isKeda);
    const auto share = [](const YamlNode& percent) {
        const std::optional<qint64> amount = positiveIn(percent, million / 100);
        return amount ? std::optional(Ratio(std::min(*amount, million))) : std::nullopt;
    };
    if (!isKeda && !spec.find(u"metrics"))
        scaler.cpuTarget = share(spec[u"targetCPUUtilizationPercentage"]).value_or(Ratio(80 * million / 100));
    for (const YamlNode& metric : spec[u"metrics"].children) {
        const YamlNode& resource = metric.find(u"resource") ? metric[u"resource"] : metric[u"containerResource"];
        if (const std::optional<Ratio> wanted = share(resource[u"target"][u"averageUtilization"]))
            (resource[u"name"].text == u"cpu" ? scaler.cpuTarget : scaler.memoryTarget) = wanted;
    }
    return true;
}

bool readDisruptionBudget(const DumpRecord& record, Inventory& inventory)
{
    const YamlNode& object = record.fields;
    const YamlNode& spec = object[u"spec"];
    if (object[u"kind"].text != u"PodDisruptionBudget")
        return false;
    inventory.kinds.insert(object[u"kind"].text);
    if (spec[u"selector"].isNull()) // It selects no pod.
        return true;
    DisruptionBudget budget{
        parseScalar(object[u"metadata"][u"name"], [](const QString& text) { return nameCodec().parse(text, {}); }),
        {},
        labelSelectorIn(spec[u"selector"])};
    if (namespaceIn(object) != defaultNamespace)
        budget.podNamespace = onLine(object.line, [&] { return namespaceCodec().parse(namespaceIn(object), {}); });
    // One with neither bound allows no disruption.
    if (!spec[u"minAvailable"].isNull())
        budget.minAvailable = parseScalar(spec[u"minAvailable"], parsePodsOrPercent);
    else
        budget.maxUnavailable = spec[u"maxUnavailable"].isNull()
                                    ? PodsOrPercent()
                                    : parseScalar(spec[u"maxUnavailable"], parsePodsOrPercent);
    inventory.budgets.insert(namespaceIn(object) + u'/' + budget.name, budget);
    return true;
}

bool readCustomResource(const DumpRecord& record, Inventory& inventory)
{
    constexpr qsizetype maxNamed = 200;
    const YamlNode& object = record.fields;
    const QString group = object[u"apiVersion"].text.section(u'/', 0, -2);
    const std::function<bool(const YamlNode&, int)> makesPods = [&](const YamlNode& value, int depth) {
        return std::ranges::any_of(value.children, [&](const YamlNode& child) {
            static const QStringList signs{"replicas", "containers", "instances", "podTemplate", "image", "nodeSets"};
            return signs.contains(child.key) || (depth < 5 && makesPods(child, depth + 1));
        });
    };
    if (!group.contains(u'.') || group.endsWith(u".k8s.io") || !makesPods(object[u"spec"], 0))
        return false;
    if (inventory.podMakers.size() < maxNamed)
        inventory.podMakers.append(
            idIn(object, object[u"kind"].text.left(60), object[u"metadata"][u"name"].text).simplified());
    return true;
}

} // namespace nodefit
