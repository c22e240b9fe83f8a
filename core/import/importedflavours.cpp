#include "core/import/importedflavours.h"

#include "core/base/wording.h"
#include "core/nomad/feasibility.h"
#include "core/workloads/resolve.h"

#include <QSet>

namespace nodefit {
namespace {

/// The jobs grader-small and grader-large are flavours of grader.
QString commonName(const QList<JobGroup>& groups)
{
    QString name = groups.first().job.name;
    for (const JobGroup& group : groups) {
        while (!name.isEmpty() && group.job.name != name && !group.job.name.startsWith(name + u'-'))
            name = name.section(u'-', 0, -2);
    }
    return name;
}

/// The settings that all the groups share become the plan's, unless it has flavours of other jobs.
std::optional<Job> commonJob(const QList<JobGroup>& groups, const Plan& plan)
{
    QSet<int> imported{-1};
    for (const JobGroup& group : groups)
        imported.insert(positionOfFlavour(plan.flavours, group, groups));
    if (groups.isEmpty() || imported.size() <= plan.flavours.size())
        return {};
    Job job = plan.job;
    const auto takeIfShared = [&](auto... members) {
        const Job& first = groups.first().job;
        if (std::ranges::all_of(groups,
                                [&](const JobGroup& group) { return ((group.job.*members == first.*members) && ...); }))
            ((job.*members = first.*members), ...);
    };
    takeIfShared(&Job::driver, &Job::image, &Job::cpuHardLimit);
    takeIfShared(&Job::datacenters);
    takeIfShared(&Job::nodePool);
    job.name = commonName(groups).isEmpty() ? job.name : commonName(groups);
    return job;
}

ImportItem itemOfGroup(const JobGroup& group, int known, const std::optional<Job>& common, const Plan& plan)
{
    Flavour flavour = group.flavour;
    if (known >= 0)
        std::tie(flavour.name, flavour.runsFor) = std::tie(plan.flavours[known].name, plan.flavours[known].runsFor);
    if (std::ranges::any_of(plan.flavours, &Flavour::isDefault))
        flavour.isDefault = known >= 0 && plan.flavours[known].isDefault;
    const Job& job = common.value_or(plan.job);
    if (group.job.datacenters != job.datacenters)
        flavour.constraints.datacenters = group.job.datacenters;
    if (group.job.nodePool != job.nodePool)
        flavour.constraints.nodePool = group.job.nodePool;
    return {.record = flavour, .replaces = known, .demand = group.count, .job = common};
}

} // namespace

QList<ImportItem> flavoursToImport(const Inventory& inventory, const Plan& plan, QStringList& notes)
{
    QList<ImportItem> items;
    const std::optional<Job> common =
        inventory.taskGroups.isEmpty() || inventory.taskGroups.size() <= inventory.flavours.size()
            ? commonJob(inventory.flavours, plan)
            : std::nullopt;
    bool hasDefault = false;
    for (const JobGroup& group : inventory.flavours) {
        int known = positionOfFlavour(plan.flavours, group, inventory.flavours);
        if (std::ranges::count(items, known, &ImportItem::replaces) > 0)
            known = -1;
        Flavour& flavour = std::get<Flavour>(items.emplace_back(itemOfGroup(group, known, common, plan)).record);
        flavour.isDefault = flavour.isDefault && !std::exchange(hasDefault, true);
    }
    for (const auto& [name, group] : inventory.taskGroups.asKeyValueRange()) {
        if (std::ranges::count(inventory.flavours, name, &JobGroup::id) > 0)
            continue;
        const auto own = std::ranges::find_if(
            plan.flavours, [&, &name = name](const Flavour& each) { return each.name == name || each.key == name; });
        const int known = own == plan.flavours.end() ? -1 : int(own - plan.flavours.begin());
        Flavour flavour = plan.flavours.value(known, Flavour{name});
        // An allocation gives only the sum of its tasks, so what the job has told stays.
        if (flavour.beside.isEmpty() && flavour.atLeast.isEmpty() && !flavour.secrets) {
            flavour.request = podAsking({}, group.request).request;
            if (flavour.request[Resource::Cores])
                flavour.beside[Resource::Mhz] = std::exchange(flavour.request[Resource::Mhz], std::nullopt);
        }
        items.append({.record = flavour, .replaces = known, .demand = group.allocations.size()});
    }
    if (!inventory.taskGroups.isEmpty())
        notes.append(Tr::tr("Allocations do not say their jobs' constraints. Import the jobs too."));
    return items;
}

} // namespace nodefit
