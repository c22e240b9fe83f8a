#include "app/command.h"
#include "app/output.h"
#include "app/terminalprogress.h"
#include "core/checks/evaluate.h"
#include "core/model/validation.h"
#include "core/planfile/planwriter.h"
#include "core/present/usageoutput.h"

namespace nodefit {
namespace {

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
                  {"keep-cache", {"advice", "keep_cache"}}});
    validate(plan);
    Progress& progress = commandProgress();
    const Rightsizing sizing =
        rightsize(std::make_shared<Usage>(readUsage(parser.positionalArguments(), parser.values("unit"), progress)),
                  evaluate(plan));
    if (parser.isSet("adopt")) {
        refuseToReplacePlan(parser);
        sizing.applyTo(plan);
        validate(plan);
        deliver(parser, newVersionOf(earlier, plan, parser));
    } else {
        deliver(parser, adviceJson(sizing),
                (sizing.matchesWorkloads() ? workloadAdviceListing(sizing) : adviceListing(sizing)).table(),
                usageRemarks(sizing));
    }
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
         {"plan", Tr::tr("Map each series to this plan's choices or flavours."), "PLAN"},
         {
             "adopt",
             Tr::tr("Write the plan with the advice as its workloads' requests, or else as its demand."),
         },
         jsonOption(),
         outputOption()},
        runAdvise,
        false,
        [](const QCommandLineParser& parser) { return parser.isSet("adopt"); }};
}

} // namespace nodefit
