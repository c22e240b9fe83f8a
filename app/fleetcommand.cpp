#include "app/catalogueoptions.h"
#include "app/command.h"
#include "app/output.h"
#include "app/terminalprogress.h"
#include "core/base/wording.h"
#include "core/checks/proposalchecks.h"
#include "core/model/validation.h"
#include "core/planning/proposal.h"
#include "core/present/messages.h"
#include "core/present/proposaljson.h"
#include "core/present/proposaloutput.h"
#include "core/present/refusals.h"

namespace nodefit {
namespace {

QString proposalText(const Proposal& proposal, const QStringList& remarks)
{
    QStringList figures;
    for (const KeyFigure& figure : proposalFigures(proposal)) {
        if (figure.value != u'–')
            figures.append(figure.value + u' ' + figure.meaning);
    }
    QStringList lines = remarks;
    for (const Finding& finding : proposalFindings(proposal))
        lines.append(severityKey(finding.severity) + ": " + describe(finding.message));
    lines.removeAll(QString());
    return (figures.isEmpty() ? describePools(proposal) : figures.join("; ")) + ".\n\n" +
           tableText(proposalListing(proposal).table()) + u'\n' + tableText(billListing(proposal).table()) + u'\n' +
           lines.join(u'\n') + u'\n';
}

ExitStatus runFleet(const QCommandLineParser& parser)
{
    const QString path = parser.positionalArguments().first();
    const PlanFile file = openPlan(parser, path).file;
    Plan plan = file.plan;
    applyOptions(parser, plan,
                 {{"spare", {"fleet", "spare_nodes"}},
                  {"least-share", {"fleet", "least_share"}},
                  {"survive", {"fleet", "survive"}},
                  {"max-pools", {"fleet", "max_pools"}},
                  {"region", "region"}});
    plan.fleet.pins |= parser.isSet("pin");
    plan = resultOf(file, plan).plan();
    const std::optional<MachineFilter> filter =
        located(file, [&] { return filterOf(parser, plan, plan.catalogue.inFleet); });
    Progress& progress = commandProgress();
    const Proposal proposal = located(file, [&] { return propose(plan, filter, progress); });
    if (parser.isSet("adopt")) {
        if (parser.isSet(jsonOption()))
            throw InputError(Tr::tr("--adopt writes a plan, so it does not take --json"));
        refuseToReplacePlan(parser, path);
        validate(adoptable(proposal));
        deliver(parser, newVersionOf(file, proposal.adopted, parser));
        printError(proposalText(proposal, proposalRemarks(proposal)).chopped(1));
        return Done;
    }
    if (parser.isSet(jsonOption())) {
        deliver(parser, proposalJson(proposal, located(file, [&] { return rank(plan, filter, {}, progress); })), {},
                {});
        return Done;
    }
    const std::optional<Proposal> own = filter && proposal.today
                                            ? std::optional(located(file, [&] { return propose(plan, {}, progress); }))
                                            : std::nullopt;
    deliver(parser, proposalText(proposal, proposalRemarks(proposal, own ? &*own : nullptr)).toUtf8());
    return Done;
}

} // namespace

Command fleetCommand()
{
    return {
        "fleet",
        {"PLAN"},
        Tr::tr("Propose how many nodes each pool needs, beside today's cost."),
        catalogueOptions() +
            QList<QCommandLineOption>{
                {"survive", Tr::tr("Hold everything with any one node, or any one zone, gone."), "node|zone"},
                {"spare", Tr::tr("The same with this many nodes gone."), "N"},
                {"max-pools", Tr::tr("Use no more pools than this, if that can be done."), "N"},
                {"region", Tr::tr("Take the catalogue's prices of this region."), "NAME"},
                {"pin", Tr::tr("Part the workloads onto pools of their own, which hold them in any order of arrival.")},
                {"adopt", Tr::tr("Write the plan with these pools.")},
                {"least-share", Tr::tr("Put no choice where it gets less of its name."), "PERCENT"},
                jsonOption(),
                outputOption()},
        runFleet,
        false,
        [](const QCommandLineParser& parser) { return parser.isSet("adopt"); }};
}

} // namespace nodefit
