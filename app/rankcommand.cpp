#include "app/catalogueoptions.h"
#include "app/command.h"
#include "app/output.h"
#include "app/terminalprogress.h"
#include "core/base/wording.h"
#include "core/present/rankingoutput.h"

namespace nodefit {
namespace {

ExitStatus runRank(const QCommandLineParser& parser)
{
    const PlanFile file = openPlanFile(parser, parser.positionalArguments().first());
    Plan plan = file.plan;
    applyOptions(parser, plan, {{"least-share", {"fleet", "least_share"}}});
    plan.catalogue.inRanking = parser.isSet("catalogue");
    plan.catalogue.scheduler.reset();
    if (parser.isSet("scheduler"))
        plan.catalogue.scheduler =
            wordOf(parser, "scheduler", {"kubernetes", "nomad"}) == "nomad" ? Scheduler::Nomad : Scheduler::Kubernetes;
    Result result = resultOf(file, plan);
    result.filter = located(file, [&] { return filterOf(parser, result.plan()); });
    result.complete(Result::Part::Ranking, commandProgress());
    const Ranking& ranking = located(file, [&] { return std::cref(*result.ranking); });
    if (plan.catalogue.scheduler.value_or(ranking.scheduler) != ranking.scheduler)
        throw InputError(Tr::tr("the demand has nothing for this scheduler"), 0, file.name);
    constexpr int usualRows = 30;
    const int shown = parser.isSet("all") ? int(ranking.ranked.size()) : usualRows;
    QStringList remarks = rankingNotes(ranking);
    if (ranking.ranked.size() > shown)
        remarks.prepend(Tr::tr("These are the cheapest of %1; --all lists the rest.").arg(ranking.ranked.size()));
    deliver(parser, rankingJson(ranking), rankingListing(ranking).table(shown), remarks);
    return Done;
}

} // namespace

Command rankCommand()
{
    return {"rank",
            {"PLAN"},
            Tr::tr("Rank node types by what the demand costs on each."),
            catalogueOptions() +
                QList<QCommandLineOption>{
                    {"least-share", Tr::tr("Leave out nodes on which a choice gets less of its name."), "PERCENT"},
                    {"scheduler", Tr::tr("kubernetes or nomad, if the demand has both."), "NAME"},
                    {"all", Tr::tr("List every candidate, as the JSON always does.")},
                    jsonOption(),
                    outputOption()},
            runRank};
}

} // namespace nodefit
