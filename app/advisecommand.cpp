#include "app/command.h"
#include "app/huboptions.h"
#include "app/output.h"
#include "app/terminalprogress.h"
#include "core/checks/evaluate.h"
#include "core/export/menutaking.h"
#include "core/model/validation.h"
#include "core/planfile/planwriter.h"
#include "core/present/hubreview.h"
#include "core/present/menuoutput.h"
#include "core/present/usageoutput.h"

namespace nodefit {
namespace {

/// A hub with more users than this gets its settings in place of a row for each.
constexpr qsizetype maxSeriesListed = 30;

void takeAdvice(const QCommandLineParser& parser, const PlanFile& earlier, Plan plan, const MenuStudy& study)
{
    const QStringList remarks = menuRemarks(study);
    if (!study.recommended)
        throw InputError(remarks.first());
    const MenuSetting& setting = study.settings[*study.recommended];
    if (!study.meetsTarget(setting.later))
        throw InputError(Tr::tr("nothing was changed. %1").arg(remarks.mid(0, 2).join(u' ')));
    std::ranges::for_each(remarks, printError);
    if (!study.record.workload.hub) {
        refuseToReplacePlan(parser);
        if (*study.recommended > 0)
            takeIntoPlan(plan, setting);
        validate(plan);
        if (parser.isSet("dry-run"))
            print(newVersionOf(earlier, plan, parser));
        else
            deliver(parser, newVersionOf(earlier, plan, parser));
        return;
    }
    if (parser.isSet(outputOption()))
        throw InputError(Tr::tr("--take changes the hub's own files, so it takes no -o"));
    Repository repository = readHubs(parser, withRelativePaths(plan, QDir::current()).hubs);
    if (*study.recommended > 0)
        withMoveConsent(parser, [&](const MoveConsent& consent) {
            plan = takeIntoHub(repository, plan, study, setting, consent, commandProgress());
        });
    print(repository.diff().toUtf8());
    std::ranges::for_each(numberedSteps(reviewOfEdits(repository, plan, commandProgress()).steps), printError);
    if (!parser.isSet("dry-run"))
        std::ranges::for_each(saveRepository(repository), printError);
}

ExitStatus runAdvise(const QCommandLineParser& parser)
{
    const PlanFile earlier = optionalPlanFile(parser);
    Plan plan = earlier.plan;
    applyOptions(parser, plan,
                 {{"rule", {"advice", "rule"}},
                  {"margin", {"advice", "memory_margin"}},
                  {"percentile", {"advice", "cpu_percentile"}},
                  {"request-cpu", {"advice", "request_cpu"}},
                  {"request-memory", {"advice", "request_memory"}},
                  {"keep-cache", {"advice", "keep_cache"}},
                  {"harm", {"advice", "harm"}}});
    validate(plan);
    Progress& progress = commandProgress();
    const auto usage =
        std::make_shared<Usage>(readUsage(parser.positionalArguments(), parser.values("unit"), progress));
    Result result{.evaluation = std::make_shared<const Evaluation>(evaluate(plan)), .usage = usage};
    if (parser.isSet("take")) {
        if (parser.isSet("adopt") || !result.applies(Result::Part::Menu))
            throw InputError(Tr::tr("--take needs samples of users' memory and a --plan with a hub or memory choices, "
                                    "and does not go with --adopt"));
        takeAdvice(parser, earlier, plan, studyMenu(*usage, plan, progress));
        return Done;
    }
    const Rightsizing sizing = rightsize(usage, *result.evaluation);
    if (parser.isSet("adopt")) {
        refuseToReplacePlan(parser);
        sizing.applyTo(plan);
        validate(plan);
        deliver(parser, newVersionOf(earlier, plan, parser));
        return Done;
    }
    result.complete(Result::Parts{Result::Part::Menu}, progress);
    QJsonObject json = adviceJson(sizing);
    json[u"menu"] = result.menu ? QJsonValue(menuJson(*result.menu)) : QJsonValue();
    if (result.menu && (result.menu->recommended || sizing.usage->series.size() > maxSeriesListed)) {
        deliver(parser, json, settingListing(*result.menu).table(), menuRemarks(*result.menu) + usage->notes);
        return Done;
    }
    QStringList remarks = usageRemarks(sizing) + (result.menu ? menuRemarks(*result.menu) : QStringList());
    if (result.menu.error)
        printError(Tr::tr("The use was not replayed: %1").arg(result.menu.error->message()));
    deliver(parser, json, (sizing.matchesWorkloads() ? workloadAdviceListing(sizing) : adviceListing(sizing)).table(),
            remarks);
    return Done;
}

} // namespace

Command adviseCommand()
{
    return {
        "advise",
        {"FILE…"},
        Tr::tr("Advise requests from measured usage."),
        {{"rule", Tr::tr("percentile (the default) or arvados."), "RULE"},
         {"margin", Tr::tr("On top of the peak of memory (15%)."), "PERCENT"},
         {"percentile", Tr::tr("Of CPU, weighted by time (95)."), "N"},
         {"unit", Tr::tr("Of numbers that state none, once for each such file or column: %1.").arg(oneOf(usageUnits())),
          "UNIT"},
         {"request-cpu", Tr::tr("What is asked for today."), "CPU"},
         {"request-memory", Tr::tr("What is asked for today."), "SIZE"},
         {"keep-cache", Tr::tr("arvados: today's Keep cache (256Mi)."), "SIZE"},
         {"plan", Tr::tr("Replay the use on this plan's hub, or map each series to its workloads."), "PLAN"},
         {"harm", Tr::tr("Of a hub's stays, those that may be evicted or killed (0.1%)."), "PERCENT"},
         {"take", Tr::tr("Write the advised setting into the hub's own values, or write the plan with it.")},
         {"pools", Tr::tr("With --take: an eksctl or Karpenter file, which gets the pool of a new type."), "FILE"},
         {"force", Tr::tr("With --take: move to a type even if the cluster has no pool of it.")},
         {"dry-run", Tr::tr("With --take: print the result, and change nothing.")},
         {
             "adopt",
             Tr::tr("Write the plan with the advice as its workloads' requests, or else as its demand."),
         },
         jsonOption(),
         outputOption()},
        runAdvise,
        false,
        [](const QCommandLineParser& parser) { return parser.isSet("adopt") || parser.isSet("take"); }};
}

} // namespace nodefit
