#include "core/import/sparkconf.h"

#include "core/base/wording.h"
#include "core/formats/yamltree.h"
#include "core/import/readers.h"
#include "core/kube/quantity.h"
#include "core/model/validation.h"
#include "core/planfile/codecs.h"
#include "core/planfile/fields.h"

#include "core/kube/podconstraints.h"
#include "core/model/constraintobjects.h"
#include "core/spark/settings.h"
#include "core/spark/sparkpods.h"
#include <QRegularExpression>
#include <QVersionNumber>

namespace nodefit {
namespace {

/// The selectors and the GPUs' vendor that Spark's own settings give. A role's selector wins over the common one.
void readPlacementSettings(SparkApp& app, const SparkConf& conf)
{
    QStringList settings = conf.keys();
    settings.sort();
    for (const SparkPart part : {SparkPart::Driver, SparkPart::Executor}) {
        Constraints& constraints = (part == SparkPart::Driver ? app.driver : app.executor).constraints;
        for (const QString& prefix :
             QStringList{"spark.kubernetes.node.selector.", "spark.kubernetes." + roleKey(part) + ".node.selector."}) {
            for (const QString& setting : std::as_const(settings)) {
                if (!setting.startsWith(prefix))
                    continue;
                const QString key = setting.mid(prefix.size());
                constraints.selector.removeIf([&](const Requirement& each) { return each.key == key; });
                constraints.selector += selectorIn(mapWith(key, conf[setting]));
            }
        }
        if (const YamlNode vendor = conf.value("spark." + roleKey(part) + ".resource.gpu.vendor");
            !vendor.text.isEmpty())
            constraints.gpuResource =
                onLine(vendor.line, [&] { return gpuResourceCodec().parse(vendor.text.trimmed() + "/gpu", {}); });
    }
}

void readVolumeSettings(SparkApp& app, SparkPart part, const SparkConf& conf)
{
    SparkRole& role = part == SparkPart::Driver ? app.driver : app.executor;
    const QString prefix = "spark.kubernetes." + roleKey(part) + ".volumes.";
    for (const auto& [setting, value] : conf.asKeyValueRange()) {
        if (setting.startsWith(prefix + "persistentVolumeClaim.") && setting.endsWith(u".options.claimName") &&
            isOwnClaim(value.text.trimmed()))
            role.volumes = role.volumes.value_or(0) + 1;
        if (setting.startsWith(prefix + "emptyDir.") && setting.endsWith(u".options.sizeLimit") &&
            conf.value(setting.section(u'.', 0, -2) + ".medium").text.trimmed() != u"Memory")
            addScratchSpace(role, value);
    }
}

void noteUncounted(SparkApp& app, SparkPart part, const SparkConf& conf, Inventory& inventory)
{
    QStringList& unmodelled = (part == SparkPart::Driver ? app.driver : app.executor).constraints.unmodelled;
    const QString file = conf.value("spark.kubernetes." + roleKey(part) + ".podTemplateFile").text.simplified();
    if (!file.isEmpty()) {
        unmodelled.append(Tr::tr("its pod template"));
        inventory.addWarning(Tr::tr("%1: the %2's pod template, %3, was not seen. Its other containers, GPUs and "
                                    "selectors are not counted.")
                                 .arg(app.name, roleKey(part), cited(file)));
    }
    QStringList devices =
        QStringList(conf.keys())
            .filter(QRegularExpression("^spark\\." + roleKey(part) + R"(\.resource\.(?!gpu\.)\w{1,50}\.amount$)"));
    devices.sort();
    for (const QString& setting : devices.mid(0, 5)) {
        unmodelled.append(Tr::tr("what it asks for of %1").arg(cited(setting.section(u'.', 3, 3))));
        inventory.addWarning(Tr::tr("%1: %2 is not counted.").arg(app.name, setting));
    }
}

Bytes executorInClientMode(SparkApp app)
{
    app.mode = SparkMode::Client;
    return sparkMemory(app, SparkPart::Executor).total();
}

QString modeNote(const SparkApp& app)
{
    return Tr::tr("spark.submit.deployMode is not set, so cluster mode was assumed. In client mode, as under a "
                  "notebook, there is no driver pod, and an executor has %1 MiB in any language.")
        .arg(executorInClientMode(app).value / mebibyte);
}

/// A Java properties file: the last of a key wins, and a final backslash continues the line.
SparkConf propertiesOf(TextSource& source)
{
    static const QRegularExpression property(R"(^\s*(spark\.[^\s=:]+)\s*[=:]?\s*(.*)$)");
    SparkConf conf;
    for (QStringView view; source.readLine(view);) {
        const int number = source.line();
        QString line = view.trimmed().toString();
        while (line.endsWith(u'\\') && !line.startsWith(u'#') && source.readLine(view))
            line = line.chopped(1) + view.trimmed().toString();
        if (const QRegularExpressionMatch parts = property.match(line); parts.hasMatch())
            conf[parts.captured(1)] = scalarNode({}, parts.captured(2), number);
    }
    return conf;
}

} // namespace

bool isOwnClaim(const QString& name)
{
    return name == u"OnDemand" || name.contains(u"SPARK_EXECUTOR_ID");
}

void addScratchSpace(SparkRole& role, const YamlNode& size)
{
    const std::optional<qint64> bytes = kubernetesQuantity(size.text.trimmed(), 1, Rounding::Up);
    if (!bytes || *bytes > largestAmount(Resource::Disk) - role.disk.value_or(Bytes()).value)
        throw InputError(Tr::tr("%1 is not a size such as 50Gi").arg(cited(size.text)), size.line);
    if (*bytes > 0)
        role.disk = Bytes(role.disk.value_or(Bytes()).value + *bytes);
}

bool sparkFlag(const YamlNode& value, const QString& setting)
{
    const QString word = value.text.trimmed().toLower();
    if (!value.isNull() && word != "true" && word != "false")
        throw InputError(Tr::tr("%1: Spark refuses %2; write true or false").arg(setting, cited(value.text)),
                         value.line);
    return word == "true";
}

void assignSetting(SparkApp& app, const QString& setting, const FieldKey& key, const YamlNode& value)
{
    const QString text = value.text.trimmed();
    try {
        const bool isQuantity = key.name == "core_request" || key.name == "core_limit";
        const std::optional<qint64> milli =
            isQuantity ? kubernetesQuantity(text, milliPerCore, Rounding::Up) : std::nullopt;
        if (text.isEmpty() || (isQuantity && !milli))
            throw InputError(isQuantity ? Tr::tr("%1 is not a Kubernetes quantity such as 500m or 1.5").arg(cited(text))
                                        : Tr::tr("the value is missing"));
        findField<SparkApp>(key)->assign(app, milli ? QString::number(*milli) + u'm' : text, Notation::file());
    } catch (const InputError& error) {
        throw InputError(setting + ": " + error.cause(), value.line);
    }
}

QStringList keepToVersion(SparkConf& conf, const QString& version)
{
    const QVersionNumber number = QVersionNumber::fromString(QString(version).remove(u'v'));
    static const QList<std::pair<QVersionNumber, QRegularExpression>> since{
        {QVersionNumber(4), QRegularExpression("minMemoryOverhead$")},
        {QVersionNumber(3, 3),
         QRegularExpression(
             R"(^spark\.((driver|executor)\.memoryOverheadFactor$|kubernetes\.(driver|executor)\.node\.selector\.))")},
        {QVersionNumber(3, 1), QRegularExpression(R"(^spark\.memory\.offHeap\.)")},
        {QVersionNumber(3), QRegularExpression(R"(driver\.request\.cores$)")}};
    QStringList ignored;
    for (const auto& [first, pattern] : since) {
        if (!number.isNull() && number < first)
            ignored += QStringList(conf.keys()).filter(pattern);
    }
    for (const QString& setting : std::as_const(ignored))
        conf.remove(setting);
    // Spark 2 handed the driver's cores to Kubernetes as they were.
    if (const YamlNode cores = conf.value("spark.driver.cores");
        number.majorVersion() == 2 && !cores.isNull() && cores.text.toInt() == 0)
        conf["spark.kubernetes.driver.request.cores"] = conf.take("spark.driver.cores");
    ignored.sort();
    return ignored;
}

SparkApp appOf(SparkConf conf, SparkApp app, int line, Inventory& inventory)
{
    for (const QString& role : QStringList{"driver", "executor"}) {
        const QString older = "spark.yarn." + role + ".memoryOverhead";
        if (const QString newer = "spark." + role + ".memoryOverhead"; !conf.contains(newer) && conf.contains(older))
            conf[newer] = conf.value(older);
    }
    sparkFlag(conf.value("spark.dynamicAllocation.enabled"), "spark.dynamicAllocation.enabled");
    const YamlNode offHeap = conf.value("spark.memory.offHeap.enabled");
    readPlacementSettings(app, conf);
    if (conf.value("spark.dynamicAllocation.maxExecutors").text.toLongLong() == std::numeric_limits<qint32>::max())
        conf.remove("spark.dynamicAllocation.maxExecutors"); // Spark's own word for no maximum.
    for (const SparkPart part : {SparkPart::Driver, SparkPart::Executor}) {
        readVolumeSettings(app, part, conf);
        noteUncounted(app, part, conf, inventory);
    }
    QHash<QString, int> lines;
    for (const auto& [setting, key] : sparkSettings()) {
        if (!conf.contains(setting))
            continue;
        assignSetting(app, setting, key, conf[setting]);
        lines[key.path()] = conf[setting].line;
    }
    if (!sparkFlag(offHeap, "spark.memory.offHeap.enabled"))
        app.offHeap.reset();
    else if (!app.offHeap)
        throw InputError(Tr::tr("off-heap memory is enabled, so Spark needs spark.memory.offHeap.size, such as 1g"),
                         offHeap.line);
    try {
        validate({.spark = {app}});
    } catch (const PlanError& error) {
        throw InputError(error.cause(), lines.value(error.place().field.path(), line));
    }
    return app;
}

void Inventory::assumeLanguage(SparkLanguage language)
{
    for (const qsizetype index : std::as_const(sparkWithoutLanguage))
        spark[index].language = language;
    for (const qsizetype index : std::as_const(sparkWithoutMode)) {
        notes.removeAll(modeNote(spark[index]));
        if (sparkMemory(spark[index], SparkPart::Executor).total() != executorInClientMode(spark[index]))
            addNote(modeNote(spark[index]));
    }
}

bool readSparkDefaults(TextSource& source, Inventory& inventory)
{
    const QStringList head = source.peekLines(1000);
    const bool isTemplate =
        !anyLineStarts(head, R"(\s*[^\s#!])") &&
        (anyLineStarts(head, "(?i).*spark") || (source.name().endsWith(u".conf") && anyLineStarts(head, R"(\s*[#!])")));
    if (!(isTemplate || anyLineStarts(head, R"(\s*spark\.\w)")) || anyLineStarts(head, "(apiVersion|kind|spec):"))
        return false;
    if (anyLineStarts(head, R"([^#!=]*\bspark-submit\s+[-\\])"))
        throw InputError(Tr::tr("this is a spark-submit command. Write its sizes as a spark-defaults.conf, such as "
                                "spark.executor.memory 16g"));
    if (anyLineStarts(head, R"([\w-]+:\s*$)"))
        throw InputError(Tr::tr("this is YAML with Spark settings in it. Give the SparkApplication that it renders, or "
                                "a spark-defaults.conf"));
    const SparkConf conf = propertiesOf(source);
    const QString name = conf.value("spark.app.name").text.left(100).simplified();
    inventory.spark.append(appOf(conf, {name.isEmpty() ? Tr::tr("app") : name}, 0, inventory));
    if (conf.isEmpty())
        inventory.addNote(Tr::tr("The file has only comments, so these are Spark's defaults."));
    if (!conf.contains("spark.submit.deployMode")) {
        inventory.sparkWithoutMode.append(inventory.spark.size() - 1);
        inventory.addNote(modeNote(inventory.spark.last()));
    }
    if (const QString master = conf.value("spark.master").text; !master.isEmpty() && !master.startsWith(u"k8s"))
        inventory.addNote(Tr::tr("spark.master is %1, but these are the pods that Spark would build on Kubernetes.")
                              .arg(cited(master)));
    inventory.sparkWithoutLanguage.append(inventory.spark.size() - 1);
    ++inventory.records;
    return true;
}

} // namespace nodefit
