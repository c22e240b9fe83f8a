#include "core/import/sparkoperator.h"

#include "core/base/wording.h"
#include "core/checks/sparkchecks.h"
#include "core/formats/yamltree.h"
#include "core/planfile/codecs.h"
#include "core/spark/settings.h"
#include "core/spark/sparkpods.h"
#include "core/units/sparksize.h"
#include <QRegularExpression>

namespace nodefit {

SparkConf confOfFields(const YamlNode& spec)
{
    SparkConf conf;
    const auto take = [&](const YamlNode& value, const QString& setting) {
        if (!value.isNull())
            conf["spark." + setting] = value;
    };
    for (const QString& role : QStringList{"driver", "executor"}) {
        for (const QString& key : QStringList{"cores", "memory", "memoryOverhead"})
            take(spec[role][key], role + u'.' + key);
        take(spec[role][u"coreRequest"], "kubernetes." + role + ".request.cores");
        take(spec[role][u"coreLimit"], "kubernetes." + role + ".limit.cores");
        take(spec[role][u"gpu"][u"quantity"], role + ".resource.gpu.amount");
    }
    take(spec[u"executor"][u"instances"], "executor.instances");
    if (const YamlNode& dynamic = spec[u"dynamicAllocation"];
        sparkFlag(dynamic[u"enabled"], "dynamicAllocation.enabled")) {
        for (const YamlNode& entry : dynamic.children)
            take(entry, "dynamicAllocation." + entry.key);
    }
    return conf;
}

// The operator's forecast reads the spec's own fields, and of sparkConf only PySpark's and off-heap memory.
void noteYuniKornMiscounts(const SparkApp& app, const YamlNode& spec, const SparkConf& whole, Inventory& inventory)
{
    SparkConf fields = confOfFields(spec);
    keepToVersion(fields, spec[u"sparkVersion"].text);
    if (spec.find(u"memoryOverheadFactor"))
        fields["spark.kubernetes.memoryOverheadFactor"] = spec[u"memoryOverheadFactor"];
    SparkApp seen{.name = app.name,
                  .language =
                      spec.find(u"type") ? languageCodec().parse(spec[u"type"].text, Notation::file()) : app.language,
                  .pysparkMemory = app.pysparkMemory};
    for (const auto& [setting, key] : sparkSettings()) {
        if (fields.contains(setting) && key.name != u"max")
            assignSetting(seen, setting, key, fields[setting]);
        static const QRegularExpression inWholeMib(R"(^\d+[mgt]b?$)", QRegularExpression::CaseInsensitiveOption);
        if (key.name.contains(QRegularExpression("memory|overhead$|off_heap")) && whole.contains(setting) &&
            !whole[setting].text.contains(inWholeMib))
            inventory.addNote(
                Tr::tr("%1: the Spark operator's forecast fails on, or miscounts, the size %2. Write it in m or g.")
                    .arg(app.name, cited(whole[setting].text)));
    }
    if (const QString size = "spark.memory.offHeap.size";
        whole.contains(size) && whole.value("spark.memory.offHeap.enabled", scalarNode({}, "false")).text != "false")
        seen.offHeap = parseSparkSize(whole[size].text, 1);
    if (app.driver.heap && !seen.driver.heap)
        seen.driver.heap = Bytes();
    if (app.executor.heap && !seen.executor.heap)
        seen.executor.heap = Bytes();
    for (const SparkPart part : {SparkPart::Driver, SparkPart::Executor}) {
        if (app.mode == SparkMode::Cluster && sparkPodSize(app, part) != sparkPodSize(seen, part))
            inventory.addNote(Tr::tr("%1: Spark asks for %2, but the Spark operator tells YuniKorn %3.")
                                  .arg(workloadOf(app, part).label, sparkPodSize(app, part), sparkPodSize(seen, part)));
    }
    if (startingExecutors(seen) != startingExecutors(app) && whole.value("spark.executor.instances").line > 0)
        inventory.addNote(
            Tr::tr("%1 starts with %2 executors, but the Spark operator tells YuniKorn %3.")
                .arg(app.name, QString::number(startingExecutors(app)), QString::number(startingExecutors(seen))));
}

} // namespace nodefit
