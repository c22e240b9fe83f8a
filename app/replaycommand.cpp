#include "app/command.h"
#include "app/output.h"
#include "app/terminalprogress.h"
#include "core/base/wording.h"
#include "core/model/validation.h"
#include "core/present/refusals.h"
#include "core/present/replayoutput.h"

namespace nodefit {
namespace {

Pool replayedNode(const QCommandLineParser& parser, const Plan& plan)
{
    const QString name = parser.value("node");
    QStringList names;
    for (const Pool& node : plan.nodes) {
        if (node.name == name || (!parser.isSet("node") && plan.nodes.size() == 1))
            return node;
        names.append(node.name);
    }
    if (const Machine* machine = findMachine(name))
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
    if (parser.isSet("pattern"))
        plan.periods.clear();
    const auto total = [](const auto& lines) {
        qint64 sum = 0;
        for (const Demand& each : lines)
            sum += each.count.value_or(0);
        return sum;
    };
    const qint64 users = std::max<qint64>(1, plan.demand.isEmpty() ? total(plan.periods) : total(plan.demand));
    for (Period& period : plan.periods)
        period.count = parser.isSet("users") ? scaled(*period.count, *plan.use.users, users) : period.count;
}

ExitStatus runReplay(const QCommandLineParser& parser)
{
    const PlanFile file = openPlan(parser, parser.positionalArguments().first()).file;
    Plan plan = file.plan;
    applyOptions(parser, plan,
                 {{"boot", {"autoscaler", "boot"}},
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
    const std::optional<Pool> node =
        parser.isSet("node") || plan.nodes.size() == 1 ? std::optional(replayedNode(parser, plan)) : std::nullopt;
    Progress& progress = commandProgress();
    const auto made = [&](const Plan& each) {
        return syntheticActivity(each, node ? std::optional(node->scheduler()) : std::nullopt);
    };
    const auto replayed = [&](const Activity& each) {
        if (node)
            requireAllToFit(each, *node, plan);
        return node ? replay(each, *node, plan, progress) : replay(each, plan, progress);
    };
    const Activity activity = located(file, [&] {
        return parser.isSet("activity") ? activityOf(readVisits(parser.value("activity"), progress), plan) : made(plan);
    });
    const Forecast result = located(file, [&] {
        return withRange(replayed(activity), activity, plan, [&](const Plan& other) { return replayed(made(other)); });
    });
    const QString& currency = plan.pricing.currency;

    const bool searches = parser.isSet("target") || parser.isSet("search") || parser.isSet("adopt");
    if (searches && parser.isSet("node"))
        throw InputError(Tr::tr("the search tries each of the plan's pools, so it does not take --node"));
    const std::optional<TargetSearch> search =
        searches ? std::optional(searchForTarget(activity, plan, progress)) : std::nullopt;
    const QString verdict = search ? searchVerdict(*search, plan, activity) : QString();
    if (parser.isSet("adopt")) {
        if (!search->best())
            throw InputError(verdict, 0, file.name);
        refuseToReplacePlan(parser, parser.positionalArguments().first());
        deliver(parser, newVersionOf(file, search->best()->plan, parser));
        printError(verdict + u'\n' + describeChanges(plan, *search->best()));
        return Done;
    }

    QStringList notes;
    for (const WordedFinding& finding : forecastFindings(result, plan))
        notes.append(finding.message);
    if (search)
        notes.append(verdict);
    const QList<Replay> others =
        parser.isSet("compare") ? replayAlternatives(activity, plan, progress) : QList<Replay>();
    QJsonArray alternatives;
    for (const Replay& other : others)
        alternatives.append(replayJson(other));
    QJsonObject json = forecastJson(result);
    json[u"alternatives"] = alternatives;
    json[u"notes"] = QJsonArray::fromStringList(notes);
    if (search)
        json[u"search"] = searchJson(*search);
    QStringList figures;
    for (const KeyFigure& figure : forecastFigures(result, currency).all()) {
        if (figure.value != u'–')
            figures.append(figure.value + u' ' + figure.meaning);
    }
    deliver(parser, json, (search ? trialListing(*search, currency) : replayListing(others, currency)).table(),
            QStringList{Tr::tr("%1 under %2: %3.").arg(result.node, activity.name, figures.join("; "))} +
                forecastRemarks(result, plan) + notes);
    return Done;
}

} // namespace

Command replayCommand()
{
    return {"replay",
            {"PLAN"},
            Tr::tr("Forecast cost and waiting under an autoscaler."),
            {{"node", Tr::tr("Only this pool, or a type of the catalogue. Without it, all the plan's pools."), "NAME"},
             {"activity", Tr::tr("A CSV of start,end,shape. Without it, the plan's periods."), "FILE"},
             {"boot", Tr::tr("How long a node takes to be ready (5m)."), "TIME"},
             {"idle", Tr::tr("How long an empty node stays (10m)."), "TIME"},
             {"delay-after-add", Tr::tr("How long no node goes after one was added (10m)."), "TIME"},
             {"autoscaler", Tr::tr("cluster-autoscaler (the default) or karpenter."), "NAME"},
             {"target", Tr::tr("Search for the cheapest setting at which starts wait no longer."), "TIME"},
             {"target-share", Tr::tr("Of the starts that must meet the target (95%)."), "PERCENT"},
             {"search", Tr::tr("The same, for the plan's own target.")},
             {"adopt", Tr::tr("Write the plan with the cheapest setting that meets the target.")},
             {"min-nodes", Tr::tr("Nodes that always run."), "N"},
             {"placeholders", Tr::tr("Keep room free for this many users."), "N"},
             {"placement", Tr::tr("pack (the default) or spread."), "HOW"},
             {"pattern", Tr::tr("class, workshop or research."), "NAME"},
             {"users", Tr::tr("Of the pattern; by default the demand's."), "N"},
             {"days", Tr::tr("Of the pattern."), "N"},
             {"seed", Tr::tr("Of the pattern."), "N"},
             {"compare", Tr::tr("Also replay each node of the plan with several numbers of placeholders.")},
             jsonOption(),
             outputOption()},
            runReplay,
            false,
            [](const QCommandLineParser& parser) { return parser.isSet("adopt"); }};
}

} // namespace nodefit
