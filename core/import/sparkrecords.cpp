#include "core/base/wording.h"
#include "core/formats/linewriter.h"
#include "core/formats/yamltree.h"
#include "core/import/readers.h"
#include "core/kube/podrequest.h"
#include "core/planfile/codecs.h"

#include "core/import/sparkoperator.h"
#include "core/kube/podconstraints.h"
#include "core/kube/quantity.h"
#include "core/model/constraintobjects.h"
#include "core/units/recordnumber.h"
#include "core/workloads/resolve.h"

namespace nodefit {
namespace {

Constraints constraintsOfRole(const YamlNode& spec, SparkPart part)
{
    const YamlNode& fields = spec[roleKey(part)];
    YamlNode pod = mapWith("nodeSelector", mapNode({}, spec[u"nodeSelector"].children));
    mergeInto(pod, mapNode({}, fields[u"template"][u"spec"].children));
    mergeInto(pod, mapNode({}, fields.children));
    Constraints constraints = constraintsIn(pod);
    constraints.unmodelled += unknownRuntimeClassOf(pod);
    constraints.labels = labelsIn(fields[u"labels"]);
    if (!constraints.podRules.isEmpty() || !constraints.labels.isEmpty())
        constraints.labels.insert("spark-role", roleKey(part));
    if (const YamlNode& name = fields[u"gpu"][u"name"]; !name.isNull())
        constraints.gpuResource = onLine(name.line, [&] { return gpuResourceCodec().parse(name.text, {}); });
    return constraints;
}

/// Spark runs in the template's container of this name, or else in the first. It sets that one's CPU and memory itself.
YamlNode takeSparkContainer(QList<YamlNode>& containers, const QString& name)
{
    const auto named =
        std::ranges::find_if(containers, [&](const YamlNode& each) { return each[u"name"].text == name; });
    return containers.isEmpty() ? YamlNode()
                                : containers.takeAt(named == containers.end() ? 0 : named - containers.begin());
}

void readOwnDevices(SparkRole& role, const YamlNode& container)
{
    for (const YamlNode& entry :
         container[u"resources"][u"limits"].children + container[u"resources"][u"requests"].children) {
        if (isGpuResource(entry.key)) {
            role.gpus = numberIn(entry);
            role.constraints.gpuResource = onLine(entry.line, [&] { return gpuResourceCodec().parse(entry.key, {}); });
        } else if (entry.key == u"ephemeral-storage") {
            role.disk.reset(); // The request comes last, and replaces the limit.
            addScratchSpace(role, entry);
        } else if (entry.key != u"cpu" && entry.key != u"memory") {
            role.constraints.unmodelled.append(Tr::tr("what its template asks for of %1").arg(cited(entry.key)));
        }
    }
}

void readContainers(SparkRole& role, const YamlNode& fields, const QString& sparkContainer)
{
    const YamlNode& pattern = fields[u"template"][u"spec"];
    QList<YamlNode> containers = pattern[u"containers"].children;
    readOwnDevices(role, takeSparkContainer(containers, sparkContainer));
    const YamlNode beside = mapNode("containers", fields[u"sidecars"].children + containers);
    const YamlNode before =
        mapNode("initContainers", fields[u"initContainers"].children + pattern[u"initContainers"].children);
    YamlNode lasting = before;
    lasting.children.removeIf([](const YamlNode& container) { return container[u"restartPolicy"].text != u"Always"; });
    role.sidecars = podAsking({}, podRequest(mapNode({}, {beside, lasting}))).request;
    role.init = podAsking({}, podRequest(mapNode({}, {before}))).request;
    for (PartialResources* amounts : {&role.sidecars, &role.init}) {
        for (const Resource resource : resourcesIn(*amounts)) {
            if (resource == Resource::Cpu || resource == Resource::Memory || !(*amounts)[resource])
                continue;
            role.constraints.unmodelled.append(
                Tr::tr("what its other containers ask for of %1").arg(resourceName(resource).left(140)));
            (*amounts)[resource].reset();
        }
    }
    role.constraints.unmodelled.removeDuplicates();
}

/// A pod's emptyDir volumes are part of its ephemeral storage, so the larger of the two counts.
void readVolumes(SparkRole& role, const YamlNode& spec, const YamlNode& fields)
{
    QList<YamlNode> volumes = spec[u"volumes"].children;
    volumes.removeIf([&](const YamlNode& volume) {
        return std::ranges::none_of(fields[u"volumeMounts"].children,
                                    [&](const YamlNode& mount) { return mount[u"name"].text == volume[u"name"].text; });
    });
    const std::optional<Bytes> requested = std::exchange(role.disk, {});
    for (const YamlNode& volume : volumes + fields[u"template"][u"spec"][u"volumes"].children) {
        if (volume.find(u"ephemeral") || isOwnClaim(volume[u"persistentVolumeClaim"][u"claimName"].text))
            role.volumes = role.volumes.value_or(0) + 1;
        if (const YamlNode& folder = volume[u"emptyDir"];
            folder.find(u"sizeLimit") && folder[u"medium"].text != u"Memory")
            addScratchSpace(role, folder[u"sizeLimit"]);
    }
    role.disk = std::max(role.disk, requested);
}

/// Spark goes by the main file's ending, and never sees the spec's type.
SparkLanguage languageOf(const YamlNode& spec, const QString& name, Inventory& inventory)
{
    SparkLanguage stated = SparkLanguage::Java;
    try {
        if (spec.find(u"type"))
            stated = languageCodec().parse(spec[u"type"].text, Notation::file());
    } catch (const InputError& error) {
        throw InputError("type: " + error.cause(), spec[u"type"].line);
    }
    const QString& file = spec[u"mainApplicationFile"].text;
    const SparkLanguage real = file.endsWith(u".py")                              ? SparkLanguage::Python
                               : file.endsWith(u".R")                             ? SparkLanguage::R
                               : file.isEmpty() || stated < SparkLanguage::Python ? stated
                                                                                  : SparkLanguage::Java;
    if (real != stated && spec.find(u"type"))
        inventory.addNote(Tr::tr("%1 has the type %2, but Spark goes by its main file, and takes it as %3.")
                              .arg(name, spec[u"type"].text, languageCodec().format(real, Notation::cell())));
    return real;
}

/// Apache's operator has the same kind as Kubeflow's, but other keys.
YamlNode inKubeflowTerms(const YamlNode& spec)
{
    YamlNode result = mapNode({}, {}, spec.line);
    const auto put = [&](const QString& key, YamlNode value) {
        value.key = key;
        if (!value.isNull())
            result.children.append(value);
    };
    put("sparkConf", spec[u"sparkConf"]);
    put("sparkVersion", spec[u"runtimeVersions"][u"sparkVersion"]);
    put("mode", scalarNode({}, spec[u"deploymentMode"].text == u"ClientMode" ? QString("client") : QString("cluster")));
    const bool isPython =
        spec.find(u"pyFiles") && (!spec.find(u"jars") || spec[u"mainClass"].text.endsWith(u"PythonRunner"));
    put("type", scalarNode({}, isPython                                           ? QString("Python")
                               : spec.find(u"sparkRFiles") && !spec.find(u"jars") ? QString("R")
                                                                                  : QString("Java")));
    for (const QString& role : QStringList{"driver", "executor"})
        put(role, mapWith("template", spec[role + "Spec"][u"podTemplateSpec"]));
    return result;
}

} // namespace

bool readSparkApplication(const DumpRecord& record, Inventory& inventory)
{
    const QString& kind = record.fields[u"kind"].text;
    if (kind != u"SparkApplication" && kind != u"ScheduledSparkApplication")
        return false;
    const YamlNode& given = kind == u"SparkApplication" ? record.fields[u"spec"] : record.fields[u"spec"][u"template"];
    if (given.kind != YamlNode::Kind::Map)
        throw InputError(Tr::tr("this %1 has no spec; is the file cut short?").arg(kind), record.fields.line);
    const QString& api = record.fields[u"apiVersion"].text;
    const bool isApaches = api.startsWith(u"spark.apache.org/");
    if (!isApaches && !api.isEmpty() && !api.startsWith(u"sparkoperator.k8s.io/")) {
        inventory.addWarning(
            Tr::tr("A SparkApplication of %1 is not counted: nodefit knows only Kubeflow's and Apache's operators.")
                .arg(cited(api)));
        return true;
    }
    const YamlNode spec = isApaches ? inKubeflowTerms(given) : given;
    SparkConf conf;
    if (spec.find(u"memoryOverheadFactor"))
        conf["spark.kubernetes.memoryOverheadFactor"] = spec[u"memoryOverheadFactor"];
    for (const YamlNode& entry : spec[u"sparkConf"].children)
        conf[entry.key] = entry;
    conf.insert(confOfFields(spec));
    if (!isApaches && !conf.contains("spark.executor.instances") &&
        !sparkFlag(spec[u"dynamicAllocation"][u"enabled"], {}))
        conf["spark.executor.instances"] = scalarNode({}, "1"); // The operator's default, not Spark's.
    conf["spark.submit.deployMode"] =
        scalarNode({}, spec[u"mode"].text.endsWith(u"client") ? QString("client") : QString("cluster"));

    const QString name = record.fields[u"metadata"][u"name"].text.left(100).simplified();
    SparkApp app{name.isEmpty() ? Tr::tr("app") : name, languageOf(spec, name, inventory)};
    const QString where = record.fields[u"metadata"][u"namespace"].text.left(63).simplified();
    app.object = QString(where.isEmpty() ? name : where + u'/' + name).removeIf(isControl).trimmed();
    if (const QStringList ignored = keepToVersion(conf, spec[u"sparkVersion"].text); !ignored.isEmpty())
        inventory.addNote(Tr::tr("%1: Spark %2 sizes its pods without %3.")
                              .arg(app.name, spec[u"sparkVersion"].text.left(20).simplified(), someOf(ignored)));
    for (const SparkPart part : {SparkPart::Driver, SparkPart::Executor}) {
        SparkRole& role = part == SparkPart::Driver ? app.driver : app.executor;
        const YamlNode usual = scalarNode({}, isApaches ? QString() : "spark-kubernetes-" + roleKey(part));
        role.constraints = constraintsOfRole(spec, part);
        readContainers(role, spec[roleKey(part)],
                       conf.value("spark.kubernetes." + roleKey(part) + ".podTemplateContainerName", usual).text);
        readVolumes(role, spec, spec[roleKey(part)]);
    }
    if (spec.find(u"sparkConfigMap"))
        inventory.addWarning(
            Tr::tr("%1: its sparkConfigMap was not seen. Sizes that are set there are not counted.").arg(app.name));
    inventory.spark.append(appOf(conf, app, record.fields.line, inventory));
    if (!isApaches)
        noteYuniKornMiscounts(inventory.spark.last(), spec, conf, inventory);
    return true;
}

} // namespace nodefit
