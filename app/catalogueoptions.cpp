#include "app/catalogueoptions.h"

#include "app/command.h"
#include "core/base/wording.h"
#include "core/planning/cataloguefilter.h"

namespace nodefit {

QList<QCommandLineOption> catalogueOptions()
{
    return {{"catalogue", Tr::tr("Also the catalogue's types: aws, gcp, azure, all, or own for the plan's cloud."),
             "CLOUD"},
            {"arch", Tr::tr("amd64, arm64 or any. By default the plan's."), "NAME"},
            {"burstable", Tr::tr("Include burstable types.")},
            {"gpus", Tr::tr("Include types with GPUs.")},
            {"match", Tr::tr("Only types whose names hold these words."), "WORDS"}};
}

std::optional<MachineFilter> filterOf(const QCommandLineParser& parser, const Plan& plan, bool withCatalogue)
{
    if (!parser.isSet("catalogue") && !withCatalogue) {
        for (const QCommandLineOption& option : catalogueOptions()) {
            if (parser.isSet(option))
                throw InputError(Tr::tr("--%1 needs --catalogue").arg(option.names().first()));
        }
        return {};
    }
    MachineFilter filter = filterOf(plan);
    if (const QString cloud = parser.isSet("catalogue")
                                  ? wordOf(parser, "catalogue", {"aws", "gcp", "azure", "all", "own"})
                                  : QString("own");
        cloud != "own")
        filter.cloud = cloudNamed(cloud);
    if (parser.isSet("arch"))
        filter.architecture = wordOf(parser, "arch", {"amd64", "arm64", "any"}).remove("any");
    if (parser.isSet("gpus"))
        filter.gpus = {};
    filter.burstable |= parser.isSet("burstable");
    if (parser.isSet("match"))
        filter.words = parser.value("match");
    return filter;
}

} // namespace nodefit
