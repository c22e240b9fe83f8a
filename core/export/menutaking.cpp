#include "core/export/menutaking.h"

#include "core/export/hubmove.h"
#include "core/hub/sizeedit.h"
#include "core/model/edits.h"
#include "core/model/hub.h"

namespace nodefit {

void takeIntoPlan(Plan& plan, const MenuSetting& setting)
{
    Pool& pool = *std::ranges::find(plan.nodes, setting.node, &Pool::name);
    if (!setting.limit)
        throw InputError(Tr::tr("the classic policy sets no limits, and cannot be oversubscribed"));
    const Room room = roomOf(pool, plan.sharing);
    const Bytes size =
        setting.choice.value_or(Bytes(scaled(setting.limit->value / mebibyte, room.advertised[Resource::Memory],
                                             room.available[Resource::Memory], Rounding::Up) *
                                      mebibyte));
    for (const Pool& each : plan.nodes) {
        if (std::ranges::any_of(each.menu.choices, [&](const Choice& choice) { return choice.memory > size; }))
            throw InputError(Tr::tr("the plan has one factor for all choices, and the larger ones of %1 were not "
                                    "replayed. Remove those, or take the setting into a hub's own values")
                                 .arg(each.name));
    }
    offerChoice(pool, size);
    for (Choice& choice : pool.menu.choices)
        choice.isDefault = choice.memory == size;
    for (Pool& each : plan.nodes)
        each.menu.isDefault = &each == &pool && plan.nodes.size() > 1;
    // Rounded down, the factor could cost the last user on each node.
    plan.sharing.oversubscribe =
        Ratio(std::max<qint64>(1000, scaled(setting.limit->value, 1000, setting.guarantee.value, Rounding::Up)) * 1000);
}

void takeIntoHub(Repository& repository, const Plan& plan, const MenuStudy& study, const MenuSetting& setting,
                 Progress& progress)
{
    const Hub& hub = *study.record.workload.hub;
    const int position = int(hubNames(plan).indexOf(hub.name));
    const int selection = int(&hub.select({}, {}) - hub.selections.constData());
    Repository changed = repository;
    if (setting.node != study.today().node)
        moveHubs(changed, plan,
                 {.moves = {{study.today().node, setting.node}}, .hub = position, .selection = selection}, {},
                 progress);
    const auto audit = [&] { return auditHub(changed.filesOf(changed.hubs[position]), plan); };
    const Workload before = audit().selections[selection].workload;
    const std::optional<qint64> limit = setting.limit && setting.limit->value != before.limits[Resource::Memory]
                                            ? std::optional(setting.limit->value)
                                            : std::nullopt;
    setGuaranteeAndLimit(changed, audit(), selection, Resource::Memory, setting.guarantee.value, limit);
    if (setting.cpu != before.request.cpu())
        setGuaranteeAndLimit(changed, audit(), selection, Resource::Cpu, setting.cpu.value, {});
    const Workload after = audit().selections[selection].workload;
    const Bytes replayed = poolsNamed(plan, setting.node).first().memory();
    for (const Pool& pool : plan.nodes) {
        if (pool.memory() != replayed && !isCorePool(pool) && pool.purchase.maxNodes != 0 && plan.hubPools.isEmpty() &&
            fitOn(templateOf(pool, plan), after).fit.count > 0)
            throw InputError(Tr::tr("its users could also land on %1, where this setting was not replayed. Give them a "
                                    "selector for %2 first")
                                 .arg(pool.name, setting.node));
    }
    repository = changed;
}

} // namespace nodefit
