#include "app/command.h"
#include "app/output.h"
#include "app/terminalprogress.h"
#include "core/base/wording.h"
#include "core/checks/evaluate.h"
#include "core/formats/files.h"
#include "core/import/inventoryreader.h"
#include "core/planfile/codecs.h"
#include "core/planning/sparkonnodes.h"
#include "core/present/sparkoutput.h"

namespace nodefit {
namespace {

Inventory sparkIn(const QCommandLineParser& parser)
{
    Progress& progress = commandProgress();
    Inventory inventory = takeInventory(parser.positionalArguments(), progress);
    if (inventory.spark.isEmpty())
        throw InputError(Tr::tr("there is no SparkApplication or Spark setting here") +
                             (inventory.notes.isEmpty() ? QString() : ". " + inventory.notes.first().chopped(1)),
                         0, displayPath(parser.positionalArguments().first()));
    applyLanguage(parser, inventory);
    return inventory;
}

ExitStatus runSpark(const QCommandLineParser& parser)
{
    const Inventory inventory = sparkIn(parser);
    Plan plan = optionalPlan(parser);
    plan.spark = inventory.spark;
    for (SparkApp& app : plan.spark) {
        if (parser.isSet("runs-for"))
            app.runsFor = durationCodec().parse(parser.value("runs-for"), Notation::file());
    }
    const Evaluation evaluation = evaluate(plan);
    QJsonArray applications;
    QString text;
    for (int index = 0; index < plan.spark.size(); ++index) {
        const SparkApp& app = plan.spark[index];
        applications.append(sparkJson(evaluation, index));
        const QString growth = !app.isDynamic     ? QString()
                               : app.maxExecutors ? Tr::tr(", and up to %1").arg(*app.maxExecutors)
                                                  : Tr::tr(", with no maximum");
        text += Tr::tr("%1\n  driver:    %2\n  executor:  %3\n  executors: %4%5\n")
                    .arg(app.name, describeSparkPod(app, SparkPart::Driver), describeSparkPod(app, SparkPart::Executor),
                         QString::number(startingExecutors(app)), growth);
        if (const QList<SparkOnNode> rows = sparkOnNodes(evaluation, index, commandProgress()); !rows.isEmpty())
            text += u'\n' + tableText(sparkListing(rows, plan.pricing.currency).table());
    }
    QJsonObject json = applications.first().toObject();
    json[u"applications"] = applications;
    json[u"notes"] = QJsonArray::fromStringList(inventory.notes);
    deliver(parser, json, {},
            QStringList{text + Tr::tr("These are the sizes of Spark 4, unless a file gives its sparkVersion.")} +
                inventory.notes);
    return Done;
}

} // namespace

Command sparkCommand()
{
    return {"spark",
            {"FILE…"},
            Tr::tr("Show the pods that Spark builds for a SparkApplication or a spark-defaults.conf."),
            {languageOption(),
             {"plan", Tr::tr("Fit them on this plan's nodes."), "PLAN"},
             {"runs-for", Tr::tr("With --plan: give the cost of a run of this length, such as 90m."), "TIME"},
             jsonOption(),
             outputOption()},
            runSpark};
}

} // namespace nodefit
