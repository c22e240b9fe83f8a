#include "app/command.h"
#include "app/output.h"
#include "app/terminalprogress.h"
#include "core/base/wording.h"
#include "core/checks/evaluate.h"
#include "core/import/importpreview.h"
#include "core/import/inventoryreader.h"
#include "core/model/validation.h"
#include "core/planfile/planwriter.h"
#include "core/present/fitjson.h"
#include "core/present/importoutput.h"

namespace nodefit {
namespace {

ExitStatus runImport(const QCommandLineParser& parser)
{
    refuseToReplacePlan(parser);
    const PlanFile earlier = optionalPlanFile(parser);
    Plan plan = earlier.plan;
    Progress& progress = commandProgress();
    Inventory inventory = takeInventory(parser.positionalArguments(), progress);
    applyLanguage(parser, inventory);
    ImportPreview preview = previewImport(inventory, plan);
    if (parser.isSet("ladder") && !preview.ladderNote().isEmpty())
        preview.notes.append(preview.ladderNote());
    const QString table = tableText(importListing(preview, plan).table());
    preview.applyTo(plan, parser.isSet("ladder"));
    validate(plan);
    const QByteArray bytes = newVersionOf(earlier, plan, parser);
    if (parser.isSet(jsonOption())) {
        const Evaluation evaluation = evaluate(plan);
        QJsonArray nodes;
        for (int node = 0; node < evaluation.nodes.size(); ++node)
            nodes.append(nodeJson(evaluation, node));
        deliver(parser, QJsonObject{{"nodes", nodes},
                                    {"plan", QString::fromUtf8(bytes)},
                                    {"notes", QJsonArray::fromStringList(preview.notes)}});
        return Done;
    }
    if (!parser.isSet("dry-run"))
        deliver(parser, bytes);

    if (parser.isSet("dry-run") || !outputPath(parser).isEmpty())
        print(table.toUtf8());
    else if (parser.isSet("plan"))
        printError(table.chopped(1));
    for (const QString& note : preview.notes)
        printError(note);
    return Done;
}

} // namespace

Command importCommand()
{
    return {"import",
            {"FILE…"},
            Tr::tr("Write a plan with the pools and workloads in cluster dumps, job files, cloud lists or a CSV, or "
                   "with current prices."),
            {{"plan", Tr::tr("Start from this plan: refresh its measured figures and keep its choices."), "PLAN"},
             {"ladder", Tr::tr("Give a ladder of choices to each new pool that a hub's users may use.")},
             {"dry-run", Tr::tr("Only list what would be added or changed.")},
             languageOption(),
             jsonOption(),
             outputOption()},
            runImport,
            false,
            [](const QCommandLineParser& parser) { return !parser.isSet(jsonOption()); }};
}

} // namespace nodefit
