#include "app/fleetoptions.h"
#include "app/output.h"
#include "app/terminalprogress.h"
#include "core/base/wording.h"
#include "core/model/edits.h"
#include "core/present/drilloutput.h"
#include "core/present/proposaloutput.h"
#include "core/workloads/demand.h"

namespace nodefit {

namespace {

/// Gives today's nodes, but for the counts of --nodes.
GroupCounts nodesToTry(const QCommandLineParser& parser, const SchedulingTable& table, const Plan& plan)
{
    GroupCounts nodes = groupsOfToday(table);
    for (const QString& value : parser.values("nodes")) {
        bool isNumber = false;
        const qint64 count = value.section(u'=', -1).toUInt(&isNumber);
        const std::optional<int> pool = findPool(plan, value.section(u'=', 0, -2));
        if (!pool || !isNumber || count > million)
            throw InputError(Tr::tr("--nodes: %1 is not a pool of the plan with a count, such as %2=3")
                                 .arg(cited(value), plan.nodes.value(0).name));
        nodes = resized(table, nodes, *pool, count);
    }
    return nodes;
}

std::pair<ClusterModel, Rehearsal> rehearsalFor(const QCommandLineParser& parser, Result result)
{
    const Plan& plan = result.plan();
    if (!parser.isSet("today") && !parser.isSet("nodes")) {
        result.complete(Result::Part::Rehearsal, commandProgress());
        return {result.shown()->model, *result.rehearsal};
    }
    const ClusterModel model = modelOf(plan, demandOf(plan));
    if (parser.isSet("nodes")) {
        const SchedulingTable table(model);
        return {model, rehearse(table, nodesToTry(parser, table, plan), plan.fleet, commandProgress())};
    }
    if (!model.runsToday())
        throw InputError(Tr::tr("no node is known to run today: import the cluster, or give a pool running"));
    return {model, rehearseToday(model, plan.fleet, Rehearser::Depth::Whole, commandProgress())};
}

ExitStatus runRehearse(const QCommandLineParser& parser)
{
    const PlanFile file = openPlanFile(parser, parser.positionalArguments().first());
    const auto [model, rehearsal] = located(file, [&] { return rehearsalFor(parser, fleetResultOf(parser, file)); });
    if (parser.isSet(jsonOption())) {
        deliver(parser, QJsonObject{{"drills", drillsJson(rehearsal, model)}});
    } else {
        const Listing blocks = blockListing(rehearsal, model);
        deliver(parser, (tableText(drillListing(rehearsal, model).table()) + u'\n' +
                         (blocks.rows > 0 ? tableText(blocks.table()) + u'\n' : QString()) +
                         drillVerdict(rehearsal, model) + u'\n')
                            .toUtf8());
    }
    const bool anyFails = std::ranges::any_of(allDrills, [&, &rehearsal = rehearsal](Drill drill) {
        return rehearsal.passes(drill, !rehearsal.proposed) == false;
    });
    return rehearsal.doesHarm() || (anyFails && (parser.isSet("strict") || !rehearsal.proposed)) ? FoundError : Done;
}

} // namespace

Command rehearseCommand()
{
    return {"rehearse",
            {"PLAN"},
            Tr::tr("Play rollouts, drains, the peak, losses and the move on today's nodes and on the proposal."),
            fleetOptions() +
                QList<QCommandLineOption>{
                    {"today", Tr::tr("Rehearse only today's cluster, and exit with 1 if it fails a drill.")},
                    {"nodes", Tr::tr("In place of the proposal, try today's nodes with this count. May be repeated."),
                     "POOL=N"},
                    {"strict", Tr::tr("Exit with 1 also if the proposal fails a drill that today's nodes fail too.")},
                    jsonOption(),
                    outputOption()},
            runRehearse};
}

} // namespace nodefit
