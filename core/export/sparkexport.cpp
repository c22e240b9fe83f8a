#include "core/export/exporters.h"

#include "core/base/wording.h"
#include "core/export/sparksplice.h"
#include "core/formats/slugs.h"
#include "core/formats/yamlwriter.h"
#include "core/kube/podspecwriter.h"
#include "core/planfile/fields.h"
#include "core/spark/settings.h"
#include "core/spark/sparkpods.h"
#include "core/units/sparksize.h"
#include "core/workloads/resolve.h"
#include <QSet>

namespace nodefit {
namespace {

ExportFiles eachApp(const Evaluation& evaluation, const ExportOptions& options, const QString& ending,
                    void (*write)(YamlWriter&, const SparkApp&, const Plan&))
{
    const QList<SparkApp>& apps = evaluation.plan.spark;
    if (apps.isEmpty())
        throw InputError(Tr::tr("the plan has no Spark application to export"));
    QStringList names;
    for (const SparkApp& app : apps)
        names.append(app.name);
    const QStringList slugs = uniqueSlugs(names, "app");
    ExportFiles files;
    for (int index = 0; index < apps.size(); ++index) {
        if (options.app.value_or(index) != index)
            continue;
        YamlWriter writer;
        write(writer, apps[index], evaluation.plan);
        files.append({slugs[index] + ending, writer.text()});
    }
    return files;
}

QString quotedCpu(Millicores cpu)
{
    return doubleQuoted(formatAmount(Resource::Cpu, cpu.value, Notation::file()));
}

void commentOnSidecars(YamlWriter& writer, const SparkApp& app)
{
    for (const SparkPart part : {SparkPart::Driver, SparkPart::Executor}) {
        if (roleOf(app, part).sidecars != PartialResources() || roleOf(app, part).init != PartialResources())
            writer.comment("The " + roleKey(part) + "'s other containers are counted in the plan, but not set here.");
        if (roleOf(app, part).volumes > 0 || roleOf(app, part).disk)
            writer.comment("The " + roleKey(part) + "'s volumes are counted in the plan, but not set here.");
    }
}

Constraints constraintsOf(const SparkApp& app, SparkPart part, const Plan& plan)
{
    return workloadOf(app, part, plan).restrictions();
}

void commentOnLimits(YamlWriter& writer, const Constraints& constraints, SparkPart part)
{
    if (constraints.perNode || !constraints.hostPorts.isEmpty())
        writer.comment("The " + roleKey(part) + "'s limit per node is counted in the plan, but not set here.");
}

void writeConfPlacement(YamlWriter& writer, Constraints constraints, SparkPart part)
{
    commentOnLimits(writer, constraints, part);
    QSet<QString> written;
    constraints.selector.removeIf([&](const Requirement& requirement) {
        if (!requirement.isEquality() || written.contains(requirement.key))
            return false;
        written.insert(requirement.key);
        writer.line("spark.kubernetes." + roleKey(part) + ".node.selector." + requirement.key + u' ' +
                    requirement.values.first());
        return true;
    });
    const QList<std::pair<QString, QString>> fields = placementFields(constraints);
    if (!fields.isEmpty())
        writer.comment("Spark has no setting for these. Put them in the spec of spark.kubernetes." + roleKey(part) +
                       ".podTemplateFile:");
    for (const auto& [name, value] : fields)
        writer.comment("  " + name + ": " + value);
}

void writeConf(YamlWriter& writer, const SparkApp& app, const Plan& plan)
{
    writer.comment("For a " + languageCodec().format(app.language, Notation::cell()) + " application.");
    commentOnSidecars(writer, app);
    for (const auto& [setting, key] : sparkSettings()) {
        const Field<SparkApp>& field = *findField<SparkApp>(key);
        if (field.isDefault(app))
            continue;
        if (key.name == "off_heap")
            writer.line("spark.memory.offHeap.enabled true");
        writer.line(setting + u' ' + field.text(app, Notation::file()));
        if (key.name == "gpus")
            writer.line(setting.section(u'.', 0, -2) + ".vendor " +
                        constraintsOf(app,
                                      key.group == roleKey(SparkPart::Driver) ? SparkPart::Driver : SparkPart::Executor,
                                      plan)
                            .gpuResource.section(u'/', 0, 0));
    }
    for (const SparkPart part : {SparkPart::Driver, SparkPart::Executor})
        writeConfPlacement(writer, roleOf(app, part).constraints, part);
    if (app.isDynamic)
        writer.line("spark.dynamicAllocation.shuffleTracking.enabled true");
}

void writeRole(YamlWriter& yaml, const SparkApp& app, SparkPart part, const Plan& plan)
{
    const SparkRole& role = roleOf(app, part);
    const SparkMemory memory = sparkMemory(app, part);
    yaml.begin(roleKey(part));
    if (part == SparkPart::Executor && (!app.isDynamic || app.instances))
        yaml.entry("instances", QString::number(app.instances.value_or(startingExecutors(app))));
    yaml.entry("cores", QString::number(role.cores.value_or(1)));
    if (role.coreRequest)
        yaml.entry("coreRequest", quotedCpu(*role.coreRequest));
    if (role.coreLimit)
        yaml.entry("coreLimit", quotedCpu(*role.coreLimit));
    yaml.entry("memory", formatSparkSize(memory.heap));
    yaml.entry("memoryOverhead", formatSparkSize(memory.overhead),
               QString("%1 MiB in all").arg(memory.total().value / mebibyte));
    if (role.gpus > 0)
        yaml.entry("gpu",
                   QString("{name: %1, quantity: %2}").arg(constraintsOf(app, part, plan).gpuResource).arg(*role.gpus));
    commentOnLimits(yaml, role.constraints, part);
    for (const auto& [name, value] : placementFields(role.constraints)) {
        if (name != u"nodeSelector" || commonSelectorOf(app).isEmpty())
            yaml.entry(name, value);
    }
    yaml.end();
}

void writeApplication(YamlWriter& yaml, const SparkApp& app, const Plan& plan)
{
    yaml.comment("Add the image and the main file, or merge these fields into your own.");
    commentOnSidecars(yaml, app);
    yaml.entry("apiVersion", "sparkoperator.k8s.io/v1beta2");
    yaml.entry("kind", "SparkApplication");
    yaml.entry("metadata", "{name: " + yamlText(slugOf(app.name, "app")) + u'}');
    yaml.begin("spec");
    yaml.entry("type", languageCodec().format(app.language, Notation::cell()));
    yaml.entry("mode", sparkModeCodec().format(app.mode, Notation::file()));
    if (const QString selector = commonSelectorOf(app); !selector.isEmpty())
        yaml.entry("nodeSelector", selector);
    if (app.pysparkMemory || app.offHeap) {
        yaml.begin("sparkConf");
        if (app.pysparkMemory)
            yaml.entry("spark.executor.pyspark.memory", formatSparkSize(*app.pysparkMemory));
        if (app.offHeap) {
            yaml.entry("spark.memory.offHeap.enabled", doubleQuoted("true"));
            yaml.entry("spark.memory.offHeap.size", formatSparkSize(*app.offHeap));
        }
        yaml.end();
    }
    for (const SparkPart part : {SparkPart::Driver, SparkPart::Executor})
        writeRole(yaml, app, part, plan);
    if (!app.isDynamic)
        return;
    yaml.begin("dynamicAllocation");
    yaml.entry("enabled", "true");
    for (const auto& [key, count] : {std::pair("initialExecutors", app.initialExecutors),
                                     {"minExecutors", app.minExecutors},
                                     {"maxExecutors", app.maxExecutors}}) {
        if (count)
            yaml.entry(QLatin1String(key), QString::number(*count));
    }
}

void writeTaskGroups(YamlWriter& yaml, const SparkApp& app, const Plan& plan)
{
    QStringList groups;
    for (const SparkPart part : {SparkPart::Driver, SparkPart::Executor}) {
        const qint64 members =
            part == SparkPart::Driver ? qint64(app.mode == SparkMode::Cluster) : startingExecutors(app);
        const Resources request = workloadOf(app, part).request;
        const QString gpus =
            request[Resource::Gpus] > 0
                ? QString(R"(,"%1":"%2")").arg(constraintsOf(app, part, plan).gpuResource).arg(request[Resource::Gpus])
                : QString();
        QString placement;
        for (const auto& [name, value] : placementFields(roleOf(app, part).constraints))
            placement += ",\"" + name + "\":" + value;
        if (members > 0)
            groups.append(QString(R"({"name":"spark-%1","minMember":%2,"minResource":{"cpu":%3,"memory":"%4Mi"%5}%6})")
                              .arg(roleKey(part), QString::number(members), quotedCpu(request.cpu()),
                                   QString::number(scaled(request.memory().value, 1, mebibyte, Rounding::Up)), gpus,
                                   placement));
    }
    yaml.comment("The driver's annotations. Executors get only the first, as spark-executor.");
    yaml.entry("yunikorn.apache.org/task-group-name", "spark-driver");
    yaml.entry("yunikorn.apache.org/task-groups", ">-");
    yaml.indent();
    for (qsizetype index = 0; index < std::max<qsizetype>(1, groups.size()); ++index)
        yaml.line((index == 0 ? QString("[") : QString()) + groups.value(index) +
                  (index + 1 < groups.size() ? u',' : u']'));
}

} // namespace

ExportFiles exportSparkConf(const Evaluation& evaluation, const ExportOptions& options)
{
    return eachApp(evaluation, options, ".conf", writeConf);
}

ExportFiles exportSparkApplication(const Evaluation& evaluation, const ExportOptions& options)
{
    return eachApp(evaluation, options, ".yaml", writeApplication);
}

ExportFiles exportTaskGroups(const Evaluation& evaluation, const ExportOptions& options)
{
    return eachApp(evaluation, options, ".yunikorn.yaml", writeTaskGroups);
}

} // namespace nodefit
