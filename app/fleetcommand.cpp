#include "app/fleetoptions.h"
#include "app/output.h"
#include "app/terminalprogress.h"
#include "core/base/wording.h"
#include "core/checks/proposalchecks.h"
#include "core/model/validation.h"
#include "core/present/costoutput.h"
#include "core/present/drilloutput.h"
#include "core/present/messages.h"
#include "core/present/proposaljson.h"
#include "core/present/proposaloutput.h"
#include "core/present/refusals.h"
#include "core/present/savingsoutput.h"
#include "core/present/steps.h"

namespace nodefit {

namespace {

QString proposalText(const Result& result)
{
    const Proposal& proposal = *result.shown();
    const QString figures = describeFigures(proposalFigures(proposal));
    QStringList parts{(figures.isEmpty() ? describePools(proposal) : figures) + ".\n",
                      tableText(proposalListing(proposal).table()), tableText(billListing(proposal).table())};
    if (const std::optional<Rehearsal>& rehearsal = proposal.sizing.rehearsal)
        parts.append(tableText(drillListing(*rehearsal, proposal.model).table()));
    if (result.savings && !result.savings->isEmpty())
        parts.append(tableText(savingsListing(*result.savings, proposal.currency()).table()) + "  " +
                     savingsRemark(proposal) + u'\n');
    QString steps;
    for (int number = 0; const QString& step : proposal.today ? stepsOf(proposal) : QStringList())
        steps += QString("%1. ").arg(++number) + step + u'\n';
    QStringList lines =
        proposalRemarks(proposal, &result.shown() == &result.alternative ? result.proposal.value.get() : nullptr);
    for (const Finding& finding : proposalFindings(proposal))
        lines.append(severityKey(finding.severity) + ": " + describe(finding.message));
    parts << steps << lines.join(u'\n') + u'\n';
    parts.removeAll(QString());
    return parts.join(u'\n');
}

/// Gives the plan with the saving that --take names as KIND or KIND:POOL.
const Plan& takenPlan(const QString& wanted, const QList<Saving>& savings)
{
    QStringList names;
    const Saving* found = nullptr;
    int matches = 0;
    for (const Saving& each : savings) {
        const QString& name =
            names.emplace_back(savingKey(each.kind) + (each.pool.isEmpty() ? QString() : u':' + each.pool));
        if (wanted == name || wanted == savingKey(each.kind))
            std::tie(found, matches) = std::pair(&each, matches + 1);
    }
    if (matches != 1)
        throw InputError(names.isEmpty() ? Tr::tr("--take: there is no saving to take")
                                         : Tr::tr("--take: name one of %1").arg(oneOf(names)));
    return found->plan;
}

ExitStatus runFleet(const QCommandLineParser& parser)
{
    using enum Result::Part;
    const QString path = parser.positionalArguments().first();
    const PlanFile file = openPlanFile(parser, path);
    Progress& progress = commandProgress();
    Result result = fleetResultOf(parser, file);
    if (parser.isSet("usage"))
        result.usage =
            std::make_shared<const Usage>(readUsage(parser.values("usage"), parser.values("unit"), progress));
    result.complete(result.filter ? Alternative : Proposal, progress);
    const nodefit::Proposal& proposal = located(file, [&] { return std::cref(*result.shown()); });

    if (parser.isSet("adopt") || parser.isSet("take")) {
        if (parser.isSet(jsonOption()))
            throw InputError(Tr::tr("--adopt and --take write a plan, so they do not take --json"));
        refuseToReplacePlan(parser, path);
        Plan plan = adoptable(proposal);
        if (parser.isSet("take")) {
            result.complete(Savings, progress);
            result = resultOf(file, plan = takenPlan(parser.value("take"), *result.savings));
            result.complete(Proposal, progress);
        }
        validate(plan);
        deliver(parser, newVersionOf(file, plan, parser));
        printError(proposalText(result).chopped(1));
    } else if (parser.isSet("costs")) {
        const bool byNamespace = wordOf(parser, "costs", {"namespace", "workload"}) == u"namespace";
        const CostGrouping grouping = byNamespace ? CostGrouping::Namespace : CostGrouping::Workload;
        const Listing costs = costListing(proposal, grouping);
        deliver(parser, QJsonObject{{"costs", costsJson(proposal, grouping)}}, costs.table(),
                costs.rows == 0 ? proposal.bill.gaps : QStringList());
    } else if (parser.isSet(jsonOption())) {
        result.complete(Result::Parts{Forecast, Savings, Ranking}, progress);
        deliver(parser, proposalJson(result), {}, {});
    } else {
        result.complete(proposal.today ? Result::Parts{Proposal, Savings} : Result::Parts(), progress);
        deliver(parser, proposalText(result).toUtf8());
    }
    return Done;
}

} // namespace

Command fleetCommand()
{
    return {"fleet",
            {"PLAN"},
            Tr::tr("Propose how many nodes each pool needs, beside today's cost."),
            fleetOptions() +
                QList<QCommandLineOption>{
                    {"adopt", Tr::tr("Write the plan with these pools.")},
                    {"take", Tr::tr("Write the plan with this one saving, such as newer-type:general."), "KIND[:POOL]"},
                    {"usage", Tr::tr("Also list what requests cut to this measured use would save."), "FILE"},
                    {"unit", Tr::tr("Of that file's numbers, as for advise."), "UNIT"},
                    {"costs", Tr::tr("List only the cost and the unused room of each."), "namespace|workload"},
                    jsonOption(),
                    outputOption()},
            runFleet,
            false,
            [](const QCommandLineParser& parser) { return parser.isSet("adopt") || parser.isSet("take"); }};
}

} // namespace nodefit
