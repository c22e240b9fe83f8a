#include "core/export/menutaking.h"

#include "core/export/hubmove.h"
#include "core/hub/sizeedit.h"
#include "core/model/edits.h"
#include "core/model/hub.h"

namespace nodefit {

void takeIntoPlan(Plan& plan, const MenuSetting& setting)
{
    if (!setting.limit || !setting.choice)
        throw InputError(Tr::tr("the classic policy sets no limits, and cannot be oversubscribed"));
    if (setting.newPool)
        plan.nodes.append(*setting.newPool);
    Pool& pool = *std::ranges::find(plan.nodes, setting.node, &Pool::name);
    offerChoice(pool, *setting.choice);
    // Rounded down, the factor could cost the last user on each node.
    const Ratio factor(
        std::max<qint64>(1000, scaled(setting.limit->value, 1000, setting.guarantee.value, Rounding::Up)) * 1000);
    for (Choice& choice : pool.menu.choices) {
        choice.isDefault = choiceRank(choice.memory) == choiceRank(*setting.choice);
        if (choice.isDefault)
            choice.oversubscribe = factor;
    }
    for (Pool& each : plan.nodes)
        each.menu.isDefault = &each == &pool && plan.nodes.size() > 1;
}

Plan takeIntoHub(Repository& repository, Plan plan, const MenuStudy& study, const MenuSetting& setting,
                 const MoveConsent& consent, Progress& progress)
{
    const Hub& hub = *study.record.workload.hub;
    const int position = int(hubNames(plan).indexOf(hub.name));
    const int selection = int(&hub.select({}, {}) - hub.selections.constData());
    Repository changed = repository;
    // An edit points into the text, so each needs an audit of the text as it then is.
    const auto audit = [&] { return auditHub(changed.filesOf(changed.hubs[position]), plan); };
    const Audit first = audit();
    const Workload& before = first.selections[selection].workload;
    const std::optional<qint64> limit = setting.limit && setting.limit->value != before.limits[Resource::Memory]
                                            ? std::optional(setting.limit->value)
                                            : std::nullopt;
    setGuaranteeAndLimit(changed, first, selection, Resource::Memory, setting.guarantee.value, limit);
    if (setting.cpu != before.request.cpu())
        setGuaranteeAndLimit(changed, audit(), selection, Resource::Cpu, setting.cpu.value, {});
    if (setting.node != study.today().node) {
        const ResizeRequest request{.moves = {{study.today().node, setting.node}},
                                    .hub = position,
                                    .selection = selection,
                                    .isForced = consent.isForced,
                                    .keepsSizes = true};
        plan = moveHubs(changed, plan, request, consent.poolsPath, progress).plan;
    }
    repository = changed;
    return plan;
}

} // namespace nodefit
