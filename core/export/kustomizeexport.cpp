#include "core/export/cloudpools.h"
#include "core/export/exporters.h"
#include "core/export/workloadpatch.h"
#include "core/formats/yamlwriter.h"
#include "core/present/steps.h"

#include <QJsonArray>
#include <QJsonObject>

namespace nodefit {

namespace {

/// A patch has only maps, lists of maps and texts.
void writeObject(YamlWriter& yaml, const QJsonObject& object)
{
    for (auto entry = object.begin(); entry != object.end(); ++entry) {
        if (entry->isString()) {
            yaml.entry(entry.key(), yamlText(entry->toString()));
            continue;
        }
        yaml.begin(entry.key());
        writeObject(yaml, entry->toObject());
        for (const QJsonValue item : entry->toArray()) {
            yaml.beginItem();
            writeObject(yaml, item.toObject());
            yaml.end();
        }
        yaml.end();
    }
}

QString patchText(const WorkloadPatch& patch, const QJsonObject& metadata)
{
    YamlWriter yaml;
    yaml.line("---");
    for (const QJsonValue step : patch.body.toArray()) {
        yaml.beginItem();
        writeObject(yaml, step.toObject());
        yaml.end();
    }
    if (patch.body.isObject())
        writeObject(yaml, {{"apiVersion", patch.apiVersion},
                           {"kind", patch.kind},
                           {"metadata", metadata},
                           {"spec", patch.body[u"spec"]}});
    return yaml.text();
}

} // namespace

ExportFiles exportKustomize(const Evaluation& /*evaluation*/, const ExportOptions& options)
{
    ExportFiles files;
    QStringList warnings = warningsOf(*options.proposal);
    QJsonArray entries;
    for (const Pod& pod : changedWorkloads(*options.proposal)) {
        const std::optional<WorkloadPatch> patch = patchFor(pod);
        if (!patch) {
            warnings.append(describeUnpatched(pod));
            continue;
        }
        QJsonObject target{{"name", patch->name}};
        if (!patch->podNamespace.isEmpty())
            target[u"namespace"] = patch->podNamespace;
        const QString name = QStringList{patch->podNamespace.isEmpty() ? defaultNamespace : patch->podNamespace,
                                         patch->kind.toLower(), patch->name, "yaml"}
                                 .join(u'.');
        files.append({name, patchText(*patch, target)});
        target[u"kind"] = patch->kind;
        entries.append(patch->body.isArray() ? QJsonObject{{"path", name}, {"target", target}}
                                             : QJsonObject{{"path", name}});
    }
    YamlWriter yaml;
    yaml.comment(files.isEmpty()
                     ? QString("No workload needs a patch.")
                     : QString("Patches from nodefit. List this folder under components in your own kustomization."));
    for (const QString& warning : std::as_const(warnings))
        yaml.comment("WARNING: " + warning);
    writeObject(yaml, {{"apiVersion", "kustomize.config.k8s.io/v1alpha1"}, {"kind", "Component"}});
    if (entries.isEmpty())
        yaml.entry("patches", "[]");
    else
        writeObject(yaml, {{"patches", entries}});
    files.prepend({"kustomization.yaml", yaml.text(), warnings, true});
    return files;
}

} // namespace nodefit
