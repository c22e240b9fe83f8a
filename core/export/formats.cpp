#include "core/export/formats.h"

#include "core/base/wording.h"
#include "core/model/edits.h"

namespace nodefit {

const QList<ExportFormat>& exportFormats()
{
    using enum WorkloadKind;
    static const QList<ExportFormat> formats{
        {"profile-list",
         {},
         Tr::tr("JupyterHub profile_list"),
         {Choice},
         {"node"},
         exportProfileList,
         Tr::tr("under profileList:, as deep as its dashes"),
         "profileList"},
        {"helm-values",
         {},
         Tr::tr("Helm values"),
         {Choice},
         {"node", "prefix"},
         exportHelmValues,
         Tr::tr("where singleuser: belongs, in a file that has no other singleuser: there")},
        {"choices",
         {},
         Tr::tr("Bare choices"),
         {Choice},
         {"node"},
         exportChoices,
         Tr::tr("under an option's choices:, indented deeper than that"),
         "choices"},
        {"nomad",
         "file",
         Tr::tr("Nomad: one file"),
         {Flavour},
         {"flavour"},
         exportNomadFile,
         Tr::tr("at the top level of the job file, outside the job")},
        {"nomad", "dispatch", Tr::tr("Nomad: a job per flavour"), {Flavour}, {"flavour"}, exportNomadDispatch},
        {"nomad", "groups", Tr::tr("Nomad: a group per flavour"), {Flavour}, {"flavour"}, exportNomadGroups},
        {"nomad", "json", Tr::tr("Nomad: JSON for the API"), {Flavour}, {"flavour"}, exportNomadJson},
        {"spark", "conf", Tr::tr("Spark settings"), {SparkRole}, {"app"}, exportSparkConf},
        {"spark", "operator", Tr::tr("SparkApplication"), {SparkRole}, {"app"}, exportSparkApplication},
        {"spark", "yunikorn", Tr::tr("YuniKorn task groups"), {SparkRole}, {"app"}, exportTaskGroups},
        {"pools", "terraform", Tr::tr("Node pools: Terraform"), {}, {}, exportTerraform},
        {"pools", "eksctl", Tr::tr("Node pools: eksctl"), {}, {}, exportEksctl},
        {"pools", "karpenter", Tr::tr("Node pools: Karpenter"), {}, {}, exportKarpenter},
        {"pools", "nomad", Tr::tr("Node pools: Nomad clients"), {}, {}, exportNomadClients},
        {"resources", "plain", Tr::tr("Workloads' resources and selectors"), {}, {}, exportResources},
        {"resources", "kustomize", Tr::tr("Workloads' patches: Kustomize"), {}, {}, exportKustomize},
        {"placeholders", {}, Tr::tr("Placeholders, as Helm values"), {}, {"prefix"}, exportPlaceholders},
        {"schedule", {}, Tr::tr("Warm-up schedule"), {}, {}, exportSchedule},
        {"csv", {}, Tr::tr("CSV table"), {Choice, Flavour, Pod}, {"node"}, exportCsv},
    };
    return formats;
}

bool ExportFormat::suits(const Plan& plan) const
{
    const auto hasPool = [&](auto test) { return std::ranges::any_of(plan.nodes, test); };
    const auto has = [&](WorkloadKind kind) {
        return kind == WorkloadKind::Choice ? hasPool([](const Pool& pool) { return !pool.menu.choices.isEmpty(); })
                                            : recordCount(plan, {infoOf(kind).section}) > 0;
    };
    if (name == u"pools")
        return hasDemand(plan) && hasPool([&](const Pool& pool) {
                   return style == u"nomad" ? pool.scheduler() == Scheduler::Nomad
                                            : pool.scheduler() == Scheduler::Kubernetes &&
                                                  (style == u"terraform" ? cloudOfNode(pool).has_value()
                                                                         : cloudOfNode(pool) == Cloud::Aws);
               });
    if (style == u"kustomize")
        return hasDemand(plan) && std::ranges::any_of(plan.pods, [](const Pod& pod) { return !pod.object.isEmpty(); });
    if (name == u"resources")
        return hasDemand(plan) &&
               (has(WorkloadKind::Pod) || has(WorkloadKind::Flavour) || has(WorkloadKind::SparkRole));
    if (name == u"placeholders")
        return plan.autoscaler.placeholders > 0 || (plan.autoscaler.placeholders && !plan.hubs.isEmpty());
    return name == u"schedule" ? !plan.warmUp.isEmpty() : std::ranges::any_of(kinds, has);
}

} // namespace nodefit
