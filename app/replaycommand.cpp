#include "app/command.h"
#include "app/output.h"
#include "app/terminalprogress.h"
#include "core/base/wording.h"
#include "core/checks/proposalchecks.h"
#include "core/checks/resultchecks.h"
#include "core/model/edits.h"
#include "core/model/validation.h"
#include "core/present/budgetoutput.h"
#include "core/present/hubsettings.h"
#include "core/present/menuoutput.h"
#include "core/present/refusals.h"
#include "core/present/replayoutput.h"
#include "core/workloads/demand.h"

namespace nodefit {
namespace {

Pool replayedNode(const QCommandLineParser& parser, const Plan& plan)
{
    const QString name = parser.value("node");
    if (const std::optional<int> own = findPool(plan, name))
        return plan.nodes[*own];
    QStringList names;
    std::ranges::transform(plan.nodes, std::back_inserter(names), &Pool::name);
    if (const Machine* machine = plan.pricing.machineNamed(name))
        return nodeOf(*machine,
                      plan.flavours.isEmpty() || !machine->coreMhz ? Scheduler::Kubernetes : Scheduler::Nomad);

    throw InputError(Tr::tr("--node: neither the plan nor the catalogue has %1; the nearest is %2")
                         .arg(cited(name), cited(nearestWord(name, names << nearestMachine(name)))));
}

/// --pattern stands in for the plan's periods, and --users scales them.
void applyPatternOptions(const QCommandLineParser& parser, Plan& plan)
{
    if (plan.periods.isEmpty())
        return;
    if (parser.isSet("adopt") && (parser.isSet("pattern") || parser.isSet("users")))
        throw InputError(
            Tr::tr("--adopt would save over the plan's periods, so it takes neither --pattern nor --users"));
    if (parser.isSet("pattern")) {
        plan.demand = wholeDemand(plan);
        plan.periods.clear();
    }
    const auto total = [](const auto& lines) {
        qint64 sum = 0;
        for (const Demand& each : lines)
            sum += each.count.value_or(0);
        return sum;
    };
    const qint64 users = std::max<qint64>(1, plan.demand.isEmpty() ? total(plan.periods) : total(plan.demand));
    for (Period& period : plan.periods)
        period.count = parser.isSet("users") ? scaled(*period.count, *plan.shorthands.users, users) : period.count;
}

/// Gives the result with its forecast. With --node it is that of a plan which has no other pool.
Result withForecast(const QCommandLineParser& parser, const PlanFile& file, Result result)
{
    if (parser.isSet("node"))
        result = {resultOf(file, onlyOn(result.plan(), replayedNode(parser, result.plan()))).evaluation, result.record};
    result.complete(Result::Part::Forecast, commandProgress());
    if (result.plan().nodes.size() == 1 && !result.forecast->homeless.isEmpty())
        requireAllToFit(result.forecast->activity, result.plan().nodes.first(), result.plan());
    return result;
}

QString forecastLine(const Forecast& forecast, const QString& currency)
{
    return Tr::tr("%1 under %2: %3.")
        .arg(forecast.node, forecast.activity.name, describeFigures(forecastFigures(forecast, currency).all()));
}

ExitStatus runReplay(const QCommandLineParser& parser)
{
    const PlanFile file = openPlanFile(parser, parser.positionalArguments().first());
    Plan plan = file.plan;
    applyOptions(parser, plan,
                 {{"boot", {"autoscaler", "boot"}},
                  {"pull", {"autoscaler", "pull"}},
                  {"attendance", {"activity", "attendance"}},
                  {"idle", {"autoscaler", "idle"}},
                  {"delay-after-add", {"autoscaler", "delay_after_add"}},
                  {"autoscaler", {"autoscaler", "kind"}},
                  {"target", {"target", "wait"}},
                  {"target-share", {"target", "share"}},
                  {"min-nodes", {"autoscaler", "min_nodes"}},
                  {"placeholders", {"autoscaler", "placeholders"}},
                  {"placement", {"autoscaler", "placement"}},
                  {"pattern", {"activity", "pattern"}},
                  {"users", {"activity", "users"}},
                  {"days", {"activity", "days"}},
                  {"seed", {"activity", "seed"}}});
    applyPatternOptions(parser, plan);
    validate(plan);
    const bool searches = parser.isSet("target") || parser.isSet("search") || parser.isSet("adopt");
    if (searches && parser.isSet("node"))
        throw InputError(Tr::tr("the search tries each of the plan's pools, so it does not take --node"));

    Result whole{resultOf(file, plan).evaluation, recordOf(parser)};
    plan = whole.plan();
    std::optional<MenuStudy> use;
    if (parser.isSet("usage")) {
        const Usage usage = readUsage(parser.values("usage"), parser.values("unit"), commandProgress());
        const Plan used = parser.isSet("node") ? onlyOn(plan, replayedNode(parser, plan)) : plan;
        const MeasuredStays stays = located(file, [&] { return measuredStaysOf(usage, used); });
        use = located(file, [&] { return replayUse(stays, used, commandProgress()); });
        use->record.notes += usage.notes;
        if (!whole.record)
            whole.record = std::make_shared<StayLog>(stays.asLog(usage.files));
    }
    const Result shown = located(file, [&] { return withForecast(parser, file, whole); });
    const Forecast& forecast = located(file, [&] { return std::cref(*shown.forecast); });
    TargetSearch search;
    if (searches || parser.isSet("compare")) {
        whole = parser.isSet("node") ? whole : shown;
        whole.complete(Result::Part::Search, commandProgress());
        search = located(file, [&] { return *whole.search; });
    }
    const QString verdict = searches ? searchVerdict(search, plan, forecast.activity) : QString();
    if (parser.isSet("adopt")) {
        if (!search.best())
            throw InputError(verdict, 0, file.name);
        refuseToReplacePlan(parser, parser.positionalArguments().first());
        deliver(parser, newVersionOf(file, search.best()->plan, parser));
        printError(verdict + u'\n' + describeChanges(plan, *search.best()));
        return Done;
    }

    QStringList notes;
    QList<Finding> findings = shown.proposal && !shown.record ? proposalFindings(*shown.proposal) : QList<Finding>();
    findings.removeIf([](const Finding& each) { return each.severity != Severity::Error; });
    for (const Finding& finding : findings + forecastFindings(forecast, shown.plan()))
        notes.append(describe(finding.message));
    QJsonObject json = forecastJson(forecast, plan);
    if (use) {
        json[u"memory"] = pressureJson(use->today());
        notes += pressureRemarks(*use);
    }
    if (searches) {
        notes.append(verdict);
        json[u"search"] = searchJson(search);
    }
    QJsonArray alternatives;
    for (const Trial& trial : parser.isSet("compare") ? search.trials : QList<Trial>())
        alternatives.append(replayJson(trial));
    json[u"alternatives"] = alternatives;
    json[u"notes"] = QJsonArray::fromStringList(notes + forecast.activity.record.notes);
    if (parser.isSet(jsonOption())) {
        deliver(parser, json);
        return Done;
    }
    QStringList parts{forecastLine(forecast, plan.pricing.currency) + u'\n'};
    for (const Listing& listing : {budgetListing(forecast.budget, plan.pricing.currency),
                                   settingsListing(settingsUsedBy(forecast.activity.workloads, plan)),
                                   trialListing(search, plan.pricing.currency)}) {
        if (listing.rows > 0)
            parts.append(tableText(listing.table()));
    }
    parts += forecastRemarks(forecast, plan) + budgetRemarks(forecast, plan) + notes;
    deliver(parser, (parts.join(u'\n') + u'\n').toUtf8());
    return Done;
}

} // namespace

Command replayCommand()
{
    return {"replay",
            {"PLAN"},
            Tr::tr("Forecast cost and waiting under an autoscaler."),
            {{"node", Tr::tr("Only this pool, or a type of the catalogue. Without it, all the plan's pools."), "NAME"},
             {"activity",
              Tr::tr("A history in place of the plan's periods: Prometheus's reply, Grafana's CSV, a hub's log or "
                     "event log, or a CSV of start,end,shape. May be repeated."),
              "FILE"},
             {"usage", Tr::tr("Users' measured memory, to count evictions. Alone it is the history too."), "FILE"},
             {"unit", Tr::tr("Of its numbers that state none, as for advise."), "UNIT"},
             {"attendance", Tr::tr("Scale the periods or the history, as with 130%."), "PERCENT"},
             {"boot", Tr::tr("How long a node takes to be ready (3m)."), "TIME"},
             {"pull", Tr::tr("How long an image takes to come to a new node (1m, or 0 if the boot is given)."), "TIME"},
             {"idle", Tr::tr("How long an empty node stays (10m)."), "TIME"},
             {"delay-after-add", Tr::tr("How long no node goes after one was added (10m)."), "TIME"},
             {"autoscaler", Tr::tr("cluster-autoscaler (the default) or karpenter."), "NAME"},
             {"target", Tr::tr("Search for the cheapest setting at which starts wait no longer."), "TIME"},
             {"target-share", Tr::tr("Of the starts that must meet the target (95%)."), "PERCENT"},
             {"search", Tr::tr("The same, for the plan's own target.")},
             {"adopt", Tr::tr("Write the plan with the cheapest setting that meets the target.")},
             {"min-nodes", Tr::tr("Nodes that always run."), "N"},
             {"placeholders", Tr::tr("Keep room free for this many users."), "N"},
             {"placement", Tr::tr("pack or spread, in place of what the hub's scheduler does."), "HOW"},
             {"pattern", Tr::tr("class, workshop or research."), "NAME"},
             {"users", Tr::tr("Of the pattern; by default the demand's."), "N"},
             {"days", Tr::tr("Of the pattern."), "N"},
             {"seed", Tr::tr("Of the pattern."), "N"},
             {"compare", Tr::tr("Also list the pools and settings that the search tries.")},
             jsonOption(),
             outputOption()},
            runReplay,
            false,
            [](const QCommandLineParser& parser) { return parser.isSet("adopt"); }};
}

} // namespace nodefit
