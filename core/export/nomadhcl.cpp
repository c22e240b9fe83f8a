#include "core/export/exporters.h"

#include "core/export/nomadjob.h"
#include "core/formats/hclwriter.h"
#include "core/planfile/codecs.h"

#include <QRegularExpression>

namespace nodefit {
namespace {

/// A group's size as HCL expressions. Those that are empty leave their block out.
struct SizeExpressions {
    QString mhz;
    QString memory;
    QString disk;
    QString logFile;
    QString gpus;
    /// Whether `gpus` may come to zero, which Nomad takes only as no device at all.
    bool gpusVary = false;
    QString cores;
    QString gpuDevice;
    QString secrets;
};

SizeExpressions literally(const NomadSize& size)
{
    return {size.cores > 0 ? QString() : QString::number(size.mhz),
            QString::number(size.memoryMib),
            QString::number(size.diskMib),
            size.needsSmallLogs() ? QString::number(size.logFileMib()) : QString(),
            size.gpus > 0 ? QString::number(size.gpus) : QString(),
            false,
            size.cores > 0 ? QString::number(size.cores) : QString(),
            hclText(size.gpuDevice),
            size.secretsMib > 0 ? QString::number(size.secretsMib) : QString()};
}

QString expressionOf(const QVariant& value)
{
    if (value.typeId() == QMetaType::QStringList)
        return hclList(value.toStringList());
    return value.typeId() == QMetaType::Bool ? value.toString() : hclText(value.toString());
}

void writeResources(HclWriter& hcl, const SizeExpressions& size)
{
    hcl.begin("resources");
    QList<HclWriter::Attribute> amounts{
        {"cpu", size.mhz}, {"cores", size.cores}, {"memory", size.memory}, {"secrets", size.secrets}};
    amounts.removeIf([](const HclWriter::Attribute& amount) { return amount.second.isEmpty(); });
    hcl.attributes(amounts);
    if (size.gpusVary) {
        hcl.begin("dynamic \"device\"");
        hcl.attributes({{"for_each", size.gpus + " > 0 ? [1] : []"}, {"labels", u'[' + size.gpuDevice + u']'}});
        hcl.block("content", {{"count", size.gpus}});
        hcl.end();
    } else if (!size.gpus.isEmpty()) {
        hcl.block("device " + size.gpuDevice, {{"count", size.gpus}});
    }
    hcl.end();
}

/// With a `condition`, the block is there only while that is true.
void beginWhile(HclWriter& hcl, const QString& type, const QString& condition)
{
    if (!condition.isEmpty()) {
        hcl.begin("dynamic " + hclText(type));
        hcl.attributes({{"for_each", condition + " ? [1] : []"}});
    }
    hcl.begin(condition.isEmpty() ? type : QString("content"));
}

void endWhile(HclWriter& hcl, const QString& condition)
{
    if (!condition.isEmpty())
        hcl.end();
    hcl.end();
    hcl.line();
}

void writeConstraints(HclWriter& hcl, const NomadSize& size, const QString& condition = {})
{
    for (const auto& [attribute, op, value] : size.constraints) {
        QList<HclWriter::Attribute> content{
            {"attribute", hclText(attribute)}, {"operator", hclText(op)}, {"value", hclText(value)}};
        content.removeIf([](const HclWriter::Attribute& each) { return each.second == hclText({}); });
        beginWhile(hcl, "constraint", condition);
        hcl.attributes(content);
        endWhile(hcl, condition);
    }
}

void writePorts(HclWriter& hcl, const NomadSize& size, const QString& condition = {})
{
    if (size.staticPorts.isEmpty())
        return;
    beginWhile(hcl, "network", condition);
    for (const int port : size.staticPorts)
        hcl.block(QString("port \"port%1\"").arg(port), {{"static", QString::number(port)}});
    endWhile(hcl, condition);
}

QStringList warningsOfJob(const NomadJob& job)
{
    return job.leavesTasksOut ? QStringList{Tr::tr("This job has only each flavour's own task. To keep the tasks "
                                                   "beside it, write the sizes into your own job file.")}
                              : QStringList();
}

/// What is inside a group. A job that is dispatched can be given a payload.
void writeGroupBody(HclWriter& hcl, const NomadJob& job, const SizeExpressions& size, bool dispatched)
{
    hcl.comment("A failed run is a result, so it is not tried again.");
    hcl.block("restart", {{"attempts", "0"}, {"mode", hclText("fail")}});
    hcl.block("reschedule", {{"attempts", "0"}, {"unlimited", "false"}});
    hcl.block("ephemeral_disk", {{"size", size.disk}});
    hcl.line();
    hcl.begin("task \"run\"");
    hcl.attributes({{"driver", hclText(driverName(job.settings.effectiveDriver()))}});
    QList<HclWriter::Attribute> config;
    for (const auto& [name, value] : job.taskConfig())
        config.append({name, expressionOf(value)});
    hcl.block("config", config);
    if (dispatched)
        hcl.block("dispatch_payload", {{"file", hclText("payload")}});
    if (!size.logFile.isEmpty())
        hcl.block("logs", {{"max_files", "2"}, {"max_file_size", size.logFile}});
    writeResources(hcl, size);
    hcl.end();
}

void beginJob(HclWriter& hcl, const NomadJob& job, const QString& label, const QString& idExpression = {})
{
    QList<HclWriter::Attribute> attributes;
    if (!idExpression.isEmpty())
        attributes = {{"id", idExpression}, {"name", idExpression}};
    attributes.append({{"type", hclText("batch")}, {"datacenters", hclList(job.settings.datacenters)}});
    if (!job.settings.nodePool.isEmpty())
        attributes.append({"node_pool", hclText(job.settings.nodePool)});
    hcl.begin("job " + hclText(label));
    hcl.attributes(attributes);
    hcl.line();
}

void beginDispatchedGroup(HclWriter& hcl, const NomadJob& job, const QString& name)
{
    hcl.block("parameterized", {{"payload", hclText("optional")}, {"meta_optional", hclList(job.settings.meta)}});
    hcl.line();
    hcl.begin("group " + hclText(name));
}

void commentOnDispatch(HclWriter& hcl, const NomadJob& job, const QString& jobId)
{
    hcl.comment("  nomad job dispatch -meta " + job.settings.meta.first() + "=42 " + jobId);
    hcl.comment("  or POST /v1/job/" + jobId + "/dispatch");
}

void beginFlavourVariable(HclWriter& hcl, const NomadJob& job)
{
    hcl.begin("variable \"flavour\"");
    hcl.attributes({{"type", "string"}, {"default", hclText(job.sizes[job.defaultSize].name)}});
}

void writeSizeMap(HclWriter& hcl, const NomadJob& job, bool withGpus, bool withCores)
{
    hcl.comment("cpu is in MHz; memory and disk are in MiB.");
    hcl.begin("variable \"flavours\"");
    hcl.attributes({{"type", "map(map(number))"}});
    hcl.begin("default =");
    QList<HclWriter::Attribute> entries;
    for (const NomadSize& size : job.sizes) {
        const QString others =
            (withGpus ? QString(", gpus = %1").arg(size.gpus) : QString()) +
            (withCores ? QString(", cores = %1").arg(size.cores) : QString()) +
            (std::ranges::any_of(job.sizes, &NomadSize::secretsMib) ? QString(", secrets = %1").arg(size.secretsMib)
                                                                    : QString());
        entries.append({hclText(size.name), QString("{ cpu = %1, memory = %2, disk = %3%4 }")
                                                .arg(size.mhz)
                                                .arg(size.memoryMib)
                                                .arg(size.diskMib)
                                                .arg(others)});
    }
    hcl.attributes(entries);
    hcl.end();
    hcl.end();
}

QString deviceExpression(const NomadJob& job)
{
    const QString& usual = job.sizes.first().gpuDevice;
    QStringList others;
    for (const NomadSize& size : job.sizes) {
        if (size.gpuDevice != usual)
            others.append(hclText(size.name) + " = " + hclText(size.gpuDevice));
    }
    return others.isEmpty() ? hclText(usual)
                            : "lookup({ " + others.join(", ") + " }, var.flavour, " + hclText(usual) + u')';
}

/// The part of the job's ID that names the flavour: its own name, unless that is not safe there.
QString slugExpression(const NomadJob& job)
{
    QStringList renamed;
    for (const NomadSize& size : job.sizes) {
        if (size.slug != size.name)
            renamed.append(hclText(size.name) + " = " + hclText(size.slug));
    }
    return renamed.isEmpty() ? QString("var.flavour")
                             : "lookup({ " + renamed.join(", ") + " }, var.flavour, var.flavour)";
}

} // namespace

ExportFiles exportNomadFile(const Evaluation& evaluation, const ExportOptions& options)
{
    const NomadJob job(evaluation.plan, options);
    const NomadSize& usual = job.sizes[job.defaultSize];
    const QString fileName = job.id + ".nomad.hcl";
    const bool anyCores = std::ranges::any_of(job.sizes, [](const NomadSize& size) { return size.cores > 0; });
    const bool anyGpus = std::ranges::any_of(job.sizes, [](const NomadSize& size) { return size.gpus > 0; });

    HclWriter hcl;
    hcl.comment("Register this file once for each flavour:");
    hcl.comment("  nomad job run -var " + shellWord("flavour=" + usual.name) + u' ' + fileName);
    hcl.comment("A backend then picks a flavour by the job's name:");
    commentOnDispatch(hcl, job, job.id + u'-' + usual.slug);
    hcl.line();
    writeSizeMap(hcl, job, anyGpus, anyCores);
    hcl.line();
    beginFlavourVariable(hcl, job);
    hcl.end();
    hcl.line();
    hcl.block("locals", {{"size", "var.flavours[var.flavour]"}, {"slug", slugExpression(job)}});
    hcl.line();
    beginJob(hcl, job, job.id, "\"" + job.id + "-${local.slug}\"");
    for (const NomadSize& size : job.sizes)
        writeConstraints(hcl, size, "var.flavour == " + hclText(size.name));
    // Looked up with defaults, so that a size added with -var needs only cpu and memory.
    const QString disk = "lookup(local.size, \"disk\", 300)";
    const bool smallLogs = std::ranges::any_of(job.sizes, &NomadSize::needsSmallLogs);
    beginDispatchedGroup(hcl, job, "run");
    for (const NomadSize& size : job.sizes)
        writePorts(hcl, size, "var.flavour == " + hclText(size.name));
    writeGroupBody(
        hcl, job,
        {"local.size.cpu", "local.size.memory", disk, smallLogs ? "min(floor(" + disk + " / 4), 50)" : QString(),
         anyGpus ? QString("lookup(local.size, \"gpus\", 0)") : QString(), anyGpus,
         anyCores ? QString("lookup(local.size, \"cores\", 0)") : QString(), deviceExpression(job),
         std::ranges::any_of(job.sizes, &NomadSize::secretsMib) ? QString("lookup(local.size, \"secrets\", 0)")
                                                                : QString()},
        true);
    hcl.end();
    hcl.end();
    return {{fileName, hcl.text(), warningsOfJob(job)}};
}

ExportFiles exportNomadGroups(const Evaluation& evaluation, const ExportOptions& options)
{
    const NomadJob job(evaluation.plan, options);
    const QString fileName = job.id + ".nomad.hcl";
    QStringList names;
    for (const NomadSize& size : job.sizes)
        names.append(size.name);
    // The meta keys become variables, and the first of them tells the runs apart.
    QStringList keys = job.settings.meta;
    keys.removeAll(QString("flavour"));
    if (keys.isEmpty())
        keys.append("submission");

    HclWriter hcl;
    hcl.comment("A backend picks a flavour with -var, which switches one group on:");
    hcl.comment("  nomad job run -var " + shellWord("flavour=" + names[job.defaultSize]) + " -var " + keys.first() +
                "=42 " + fileName);
    hcl.comment("Each run needs its own " + keys.first() + ": the same job again runs nothing.");
    hcl.comment("Do not dispatch or scale this job: scaling reruns finished groups.");
    hcl.line();
    beginFlavourVariable(hcl, job);
    hcl.block("validation", {{"condition", "contains(" + hclList(names) + ", var.flavour)"},
                             {"error_message", hclText("There is no flavour of that name.")}});
    hcl.end();
    QList<HclWriter::Attribute> meta;
    for (const QString& key : std::as_const(keys)) {
        hcl.line();
        hcl.block("variable " + hclText(key), {{"type", "string"}, {"default", hclText("0")}});
        meta.append({key, "var." + key});
    }
    hcl.line();
    beginJob(hcl, job, job.id, "\"" + job.id + "-${var." + keys.first() + "}\"");
    hcl.block("meta", meta);
    for (const NomadSize& size : job.sizes) {
        hcl.line();
        hcl.begin("group " + hclText(size.slug));
        hcl.attributes({{"count", "var.flavour == " + hclText(size.name) + " ? 1 : 0"}});
        hcl.line();
        writeConstraints(hcl, size);
        writePorts(hcl, size);
        writeGroupBody(hcl, job, literally(size), false);
        hcl.end();
    }
    hcl.end();
    return {{fileName, hcl.text(), warningsOfJob(job)}};
}

ExportFiles exportNomadDispatch(const Evaluation& evaluation, const ExportOptions& options)
{
    const NomadJob job(evaluation.plan, options);
    ExportFiles files;
    for (int index = 0; index < job.sizes.size(); ++index) {
        if (options.flavour.value_or(index) != index)
            continue;
        const NomadSize& size = job.sizes[index];
        const QString jobId = job.id + u'-' + size.slug;
        const QString fileName = jobId + ".nomad.hcl";
        HclWriter hcl;
        hcl.comment("Register once: nomad job run " + fileName);
        hcl.comment("A backend picks the flavour " + size.name + " by this job's name:");
        commentOnDispatch(hcl, job, jobId);
        hcl.line();
        beginJob(hcl, job, jobId);
        writeConstraints(hcl, size);
        beginDispatchedGroup(hcl, job, size.slug);
        writePorts(hcl, size);
        writeGroupBody(hcl, job, literally(size), true);
        hcl.end();
        hcl.end();
        files.append({fileName, hcl.text(), warningsOfJob(job)});
    }
    return files;
}

QString nomadFlavoursFor(const NomadJob& job, const QString& rest)
{
    const auto declares = [&](const QString& pattern) {
        return rest.contains(QRegularExpression(pattern, QRegularExpression::MultilineOption));
    };
    if (declares(R"(^\s*variable\s+"?flavours\b)"))
        throw InputError(Tr::tr("the variable \"flavours\" stands outside the markers. Put them around it"));
    HclWriter hcl;
    hcl.comment("A task takes its size as cpu = var.flavours[var.flavour].cpu, and likewise memory.");
    writeSizeMap(hcl, job, std::ranges::any_of(job.sizes, &NomadSize::gpus),
                 std::ranges::any_of(job.sizes, &NomadSize::cores));
    if (!declares(R"(^\s*variable\s+"?flavour\b)")) {
        hcl.line();
        beginFlavourVariable(hcl, job);
        hcl.end();
    }
    // What the whole export has, in case the markers were put into that.
    QList<HclWriter::Attribute> locals{{"size", "var.flavours[var.flavour]"}, {"slug", slugExpression(job)}};
    locals.removeIf([&](const HclWriter::Attribute& each) {
        return !rest.contains("local." + each.first) || declares(R"(locals\s*\{[^}]*\b)" + each.first + R"(\s*=)");
    });
    if (!locals.isEmpty()) {
        hcl.line();
        hcl.block("locals", locals);
    }
    return hcl.text();
}

} // namespace nodefit
