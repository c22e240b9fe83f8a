#include "core/export/exporters.h"

#include "core/export/nomadjob.h"
#include "core/planfile/codecs.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace nodefit {
namespace {

QJsonObject groupOf(const NomadJob& job, const NomadSize& size)
{
    QJsonObject config;
    for (const auto& [name, value] : job.taskConfig())
        config[name] = QJsonValue::fromVariant(value);
    QJsonObject resources{{size.cores > 0 ? QString("Cores") : QString("CPU"), size.cores > 0 ? size.cores : size.mhz},
                          {"MemoryMB", size.memoryMib}};
    if (size.secretsMib > 0)
        resources[u"SecretsMB"] = size.secretsMib;
    if (size.gpus > 0)
        resources[u"Devices"] = QJsonArray{QJsonObject{{"Name", size.gpuDevice}, {"Count", size.gpus}}};
    QJsonObject task{{"Name", QString("run")},
                     {"Driver", driverName(job.settings.effectiveDriver())},
                     {"Config", config},
                     {"Resources", resources}};
    if (size.needsSmallLogs())
        task[u"LogConfig"] = QJsonObject{{"MaxFiles", 2}, {"MaxFileSizeMB", size.logFileMib()}};
    QJsonObject group{{"Name", size.slug},
                      {"Count", 1},
                      {"RestartPolicy", QJsonObject{{"Attempts", 0}, {"Mode", QString("fail")}}},
                      {"ReschedulePolicy", QJsonObject{{"Attempts", 0}, {"Unlimited", false}}},
                      {"EphemeralDisk", QJsonObject{{"SizeMB", size.diskMib}}},
                      {"Tasks", QJsonArray{task}}};
    QJsonArray ports;
    for (const int port : size.staticPorts)
        ports.append(QJsonObject{{"Label", QString("port%1").arg(port)}, {"Value", port}});
    if (!ports.isEmpty())
        group[u"Networks"] = QJsonArray{QJsonObject{{"ReservedPorts", ports}}};
    QJsonArray constraints;
    for (const auto& [attribute, op, value] : size.constraints)
        constraints.append(QJsonObject{{"LTarget", attribute}, {"Operand", op}, {"RTarget", value}});
    if (!constraints.isEmpty())
        group[u"Constraints"] = constraints;
    return group;
}

} // namespace

ExportFiles exportNomadJson(const Evaluation& evaluation, const ExportOptions& options)
{
    const NomadJob job(evaluation.plan, options);
    const NomadSize& usual = job.sizes[job.defaultSize];
    QJsonObject flavours;
    for (const NomadSize& size : job.sizes)
        flavours[size.name] = groupOf(job, size);
    QJsonObject meta;
    for (const QString& key : job.settings.meta)
        meta[key] = QString("0");

    QJsonObject registered{{"ID", QString(job.id + u'-' + usual.slug + "-0")},
                           {"Type", QString("batch")},
                           {"Datacenters", QJsonArray::fromStringList(job.settings.datacenters)},
                           {"Meta", meta},
                           {"TaskGroups", QJsonArray{groupOf(job, usual)}}};
    if (!job.settings.nodePool.isEmpty())
        registered[u"NodePool"] = job.settings.nodePool;
    // JSON has no comments. Nomad ignores the keys beside Job, so the file can be sent as it is.
    const QJsonObject body{{"About", QJsonArray::fromStringList(
                                         {"A backend picks a flavour by setting Job.TaskGroups to [Flavours[name]].",
                                          "It gives each run its own Job.ID and sends this to POST /v1/jobs."})},
                           {"Flavours", flavours},
                           {"Job", registered}};
    const QString text = QString::fromUtf8(QJsonDocument(body).toJson());
    return {{job.id + ".nomad.json", text}};
}

} // namespace nodefit
