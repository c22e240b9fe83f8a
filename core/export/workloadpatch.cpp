#include "core/export/workloadpatch.h"

#include "core/base/wording.h"
#include "core/kube/containerrequests.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

namespace nodefit {

namespace {

struct ContainerChange {
    Container deployed;
    /// The list of the pod's spec that has it, and its position there.
    QString list;
    int position;
    QJsonObject requests;
    /// A limit changes only where the new request would be above it.
    QJsonObject limits;
};

QList<ContainerChange> containerChangesOf(const Pod& pod)
{
    const QList<Container> planned = containersAsPlanned(pod);
    QList<ContainerChange> changes;
    QHash<QString, int> positions;
    for (qsizetype index = 0; index < planned.size(); ++index) {
        const Container& deployed = pod.containers[index];
        const QString list = deployed.kind == Container::Kind::App ? QString("containers") : QString("initContainers");
        ContainerChange change{deployed, list, positions[list]++};
        for (const Resource resource : {Resource::Cpu, Resource::Memory}) {
            const std::optional<qint64> wanted = planned[index].request[resource];
            if (wanted == deployed.request[resource] || !wanted)
                continue;
            change.requests[resourceKey(resource)] = quantityText(resource, *wanted);
            if (deployed.limits[resource].value_or(unlimited) < *wanted)
                change.limits[resourceKey(resource)] = quantityText(resource, *wanted);
        }
        if (!change.requests.isEmpty() && !deployed.name.isEmpty())
            changes.append(change);
    }
    return changes;
}

QString pinIn(const Pod& pod)
{
    const auto pin = std::ranges::find(pod.constraints.selector, pinLabel, &Requirement::key);
    return pin == pod.constraints.selector.end() ? QString() : pin->values.value(0);
}

QJsonObject mergePatchOf(const Pod& pod)
{
    QJsonObject spec;
    for (const ContainerChange& change : containerChangesOf(pod)) {
        QJsonObject resources{{"requests", change.requests}};
        if (!change.limits.isEmpty())
            resources[u"limits"] = change.limits;
        spec[change.list] = spec.value(change.list).toArray()
                            << QJsonObject{{"name", change.deployed.name}, {"resources", resources}};
    }
    if (!pinIn(pod).isEmpty())
        spec[u"nodeSelector"] = QJsonObject{{pinLabel, pinIn(pod)}};
    const QJsonObject patch{{"spec", QJsonObject{{"template", QJsonObject{{"spec", spec}}}}}};
    return pod.kind() == u"CronJob" ? QJsonObject{{"spec", QJsonObject{{"jobTemplate", patch}}}} : patch;
}

/// Each container's name is tested first, so that the patch fails rather than change another.
QJsonArray jsonPatchOf(const Pod& pod)
{
    QJsonArray steps;
    const auto step = [&](const QString& op, const QString& path, const QJsonValue& value) {
        steps.append(QJsonObject{{"op", op}, {"path", "/spec/template/spec/" + path}, {"value", value}});
    };
    for (const ContainerChange& change : containerChangesOf(pod)) {
        const QString path = change.list + u'/' + QString::number(change.position);
        step("test", path + "/name", change.deployed.name);
        // This step replaces all of a container's resources, so it is only for one that can have none.
        if (change.deployed.request.isEmpty() && change.deployed.limits.isEmpty() && !pod.request[Resource::Disk] &&
            !pod.request[Resource::Gpus] && pod.request.others().isEmpty()) {
            step("add", path + "/resources", QJsonObject{{"requests", change.requests}});
            continue;
        }
        for (const auto& [part, amounts] : {std::pair("requests", change.requests), {"limits", change.limits}}) {
            for (const QString& key : amounts.keys())
                step("add", path + "/resources/" + QLatin1String(part) + u'/' + key, amounts[key]);
        }
    }
    if (const QString pin = pinIn(pod); !pin.isEmpty() && pod.constraints.selector.size() > 1)
        step("add", "nodeSelector/" + pinLabel, pin);
    else if (!pin.isEmpty())
        step("add", "nodeSelector", QJsonObject{{pinLabel, pin}});
    return steps;
}

} // namespace

std::optional<WorkloadPatch> patchFor(const Pod& pod)
{
    static const QRegularExpression form(R"(^(Deployment|StatefulSet|CronJob|Rollout)/([-a-z0-9]*)/([-.a-z0-9]+)\z)");
    const QRegularExpressionMatch parts = form.match(pod.object);
    if (!parts.hasMatch() || !pod.owner.isEmpty() || (containerChangesOf(pod).isEmpty() && pinIn(pod).isEmpty()))
        return {};
    const bool isCustom = pod.kind() == u"Rollout";
    return WorkloadPatch{isCustom                   ? QString("argoproj.io/v1alpha1")
                         : pod.kind() == u"CronJob" ? QString("batch/v1")
                                                    : QString("apps/v1"),
                         pod.kind(), parts.captured(2), parts.captured(3),
                         isCustom ? QJsonValue(jsonPatchOf(pod)) : QJsonValue(mergePatchOf(pod))};
}

QString describeUnpatched(const Pod& pod)
{
    QStringList changes;
    for (const ContainerChange& change : containerChangesOf(pod)) {
        for (const QString& key : change.requests.keys())
            changes.append(
                Tr::tr("the %1 request of %2 to %3").arg(key, change.deployed.name, change.requests[key].toString()));
    }
    if (!pinIn(pod).isEmpty())
        changes.append(Tr::tr("the selector %1=%2").arg(pinLabel, pinIn(pod)));
    return (pod.owner.isEmpty() ? Tr::tr("%1 has no object to patch. Set %2.").arg(pod.name, allOf(changes))
            : pod.owner == addOnManager
                ? Tr::tr("%1 is an add-on of your cloud, which would undo a patch. In the add-on's settings, set %2.")
                      .arg(pod.name, allOf(changes))
                : Tr::tr("%1 is owned by %2, which would undo a patch. There, set %3.")
                      .arg(pod.name, pod.owner, allOf(changes)));
}

QString quantityText(Resource resource, qint64 amount)
{
    if (resource == Resource::Cpu)
        return amount % milliPerCore == 0 ? QString::number(amount / milliPerCore) : QString::number(amount) + u'm';
    for (const auto& [unit, suffix] : {std::pair(gibibyte, "Gi"), {mebibyte, "Mi"}}) {
        if (isCountedInBytes(resource) && amount % unit == 0)
            return QString::number(amount / unit) + QLatin1String(suffix);
    }
    return QString::number(amount);
}

} // namespace nodefit
