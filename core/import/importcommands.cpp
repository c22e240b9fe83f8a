#include "core/import/importcommands.h"

#include "core/base/wording.h"
#include "core/fit/room.h"
#include "core/formats/linewriter.h"
#include "core/import/broughtprices.h"

#include <QUrl>

namespace nodefit {
namespace {

using Commands = QList<std::pair<QString, QString>>;

Commands commandsOfCloud(Cloud cloud, const QString& region)
{
    const auto inAddress = [](const QString& text) { return QString::fromLatin1(QUrl::toPercentEncoding(text)); };
    if (cloud == Cloud::Aws)
        return {
            {Tr::tr("AWS types"), "aws ec2 describe-instance-types > types.json"},
            {Tr::tr("AWS prices"),
             "curl --compressed -o prices.json https://b0.p.awsstatic.com/pricing/2.0/meteredUnitMaps/ec2/USD/current/"
             "ec2-ondemand-without-sec-sel/" +
                 inAddress(awsLocations().value(region, "LOCATION")) + "/Linux/index.json"},
            {Tr::tr("AWS spot"), "aws ec2 describe-spot-price-history --region " + shellWord(region) +
                                     " --product-descriptions Linux/UNIX --start-time $(date +%s) > spot.json"}};
    if (cloud == Cloud::Gcp)
        return {{Tr::tr("GCP types"), "gcloud compute machine-types list --format=json > types.json"},
                {Tr::tr("GCP prices"), "curl -O https://raw.githubusercontent.com/Cyclenerd/"
                                       "google-cloud-pricing-cost-calculator/master/pricing.yml"}};
    // The reply comes in pages, each with the address of the next.
    return {
        {Tr::tr("Azure types"), "az vm list-skus --location " + shellWord(region) + " > types.json"},
        {Tr::tr("Azure prices"),
         "url='https://prices.azure.com/api/retail/prices?$filter=" +
             inAddress("serviceName eq 'Virtual Machines' and armRegionName eq '" + region + u'\'') +
             R"sh('; while [ -n "$url" ] && curl -fs "$url" > page.json; do jq -c 'del(.NextPageLink)' page.json; )sh"
             R"sh(url=$(jq -r '.NextPageLink // "" | gsub(" "; "%20")' page.json); done > prices.json)sh"}};
}

} // namespace

Commands importCommands(const Plan& plan)
{
    const auto has = [&](Scheduler scheduler) {
        return std::ranges::count(plan.nodes, scheduler, &Pool::scheduler) > 0;
    };
    const bool isBlank = plan.nodes.isEmpty() && plan.hubs.isEmpty();
    Commands commands;
    if (has(Scheduler::Kubernetes) || !has(Scheduler::Nomad))
        commands.append({Tr::tr("Kubernetes"), measuringCommand(Scheduler::Kubernetes)});
    if (isBlank || has(Scheduler::Nomad) || !plan.flavours.isEmpty())
        commands += Commands{{Tr::tr("Nomad"), measuringCommand(Scheduler::Nomad)},
                             {Tr::tr("System jobs"), allocationsCommand()}};
    if (isBlank || !plan.spark.isEmpty())
        commands.append({Tr::tr("Spark"), "kubectl get sparkapplications -A -o yaml > spark.yaml"});
    const bool knowsCloud =
        std::ranges::any_of(plan.nodes, [](const Pool& pool) { return cloudOfNode(pool).has_value(); });
    for (const Cloud cloud : allClouds) {
        const auto pool = std::ranges::find(plan.nodes, cloud, cloudOfNode);
        if (pool != plan.nodes.end())
            commands += commandsOfCloud(cloud, plan.pricing.billedRegionOf(*pool));
        else if (!knowsCloud)
            commands += commandsOfCloud(cloud, usualRegion(cloud));
    }
    return commands;
}

} // namespace nodefit
