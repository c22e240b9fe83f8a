#include "app/fleetoptions.h"

#include "app/catalogueoptions.h"
#include "core/base/wording.h"

namespace nodefit {

QList<QCommandLineOption> fleetOptions()
{
    return catalogueOptions() +
           QList<QCommandLineOption>{
               {"survive", Tr::tr("Hold everything with any one node, or any one zone, gone."), "node|zone"},
               {"spare", Tr::tr("The same with this many nodes gone."), "N"},
               {"max-pools", Tr::tr("Use no more pools than this, if that can be done."), "N"},
               {"region", Tr::tr("Take the catalogue's prices of this region."), "NAME"},
               {"pin", Tr::tr("Part the workloads onto pools of their own, which hold them in any order of arrival.")},
               {"least-share", Tr::tr("Put no choice where it gets less of its name."), "PERCENT"}};
}

Result fleetResultOf(const QCommandLineParser& parser, const PlanFile& file)
{
    Plan plan = file.plan;
    applyOptions(parser, plan,
                 {{"spare", {"fleet", "spare_nodes"}},
                  {"least-share", {"fleet", "least_share"}},
                  {"survive", {"fleet", "survive"}},
                  {"max-pools", {"fleet", "max_pools"}},
                  {"region", "region"}});
    plan.fleet.pins |= parser.isSet("pin");
    // Only the JSON has a ranking, for its best single type, and that is among the types that the proposal may use.
    if (parser.isSet(jsonOption()))
        plan.catalogue.inRanking = parser.isSet("catalogue") || plan.catalogue.inFleet;
    Result result = resultOf(file, plan);
    result.filter = located(file, [&] { return filterOf(parser, result.plan(), plan.catalogue.inFleet); });
    return result;
}

} // namespace nodefit
