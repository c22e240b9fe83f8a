#include "core/hub/adoption.h"

#include "core/fit/shares.h"
#include "core/formats/linewriter.h"
#include "core/formats/yamltree.h"
#include "core/model/edits.h"
#include "core/workloads/resolve.h"

#include <QRegularExpression>

namespace nodefit {
namespace {

/// The least that any selection has, so that nobody's limit is further from their guarantee than it was.
Ratio commonOversubscription(const Audit& audit)
{
    std::optional<qint64> min;
    for (const AuditedSelection& selection : audit.selections) {
        const qint64 request = selection.workload.request[Resource::Memory];
        if (const auto limit = selection.workload.limits[Resource::Memory];
            limit && request >= mebibyte && !selection.isRefused)
            min = std::min(min.value_or(unlimited), scaled(*limit, 100, request));
    }
    return Ratio(std::clamp<qint64>(min.value_or(100), 100, 10'000) * (million / 100));
}

/// The choice whose share is this guarantee; a round one if that is within 5%.
Bytes choiceGiving(qint64 guarantee, const Room& room, Ratio oversubscribe)
{
    const qint64 whole = room.advertised[Resource::Memory];
    const qint64 share = std::min(whole, scaled(std::min(guarantee, whole), oversubscribe.value, unity.value));
    const qint64 exact =
        std::clamp(scaled(share, whole, std::max<qint64>(1, room.available[Resource::Memory])), mebibyte, whole);
    const auto isClose = [&](qint64 size) { return std::abs(size - exact) <= exact / 20; };
    for (qint64 rung = whole; rung >= mebibyte; rung /= 2) {
        if (isClose(rung))
            return Bytes(rung);
    }
    for (const qint64 step : {gibibyte, gibibyte / 8}) {
        if (const qint64 round = (exact + step / 2) / step * step; isClose(round) && round <= whole)
            return Bytes(round);
    }
    return Bytes(exact / mebibyte * mebibyte);
}

QString adoptedName(const QString& name)
{
    return QString(name).removeIf(isControl).simplified().left(190);
}

/// Gives the size of the choice that stands for the selection.
Bytes adoptChoice(Pool& node, const Room& room, const AuditedSelection& selection, Ratio oversubscribe)
{
    // A guarantee that lacks its unit was meant to be more.
    const HubAmount guarantee = amountsOf(selection.spawner, Resource::Memory).first;
    const qint64 memory = guarantee.fault == HubAmount::Fault::NoUnit
                              ? hubAmount(Resource::Memory, scalarNode({}, guarantee.repair)).amount
                              : selection.workload.request[Resource::Memory];
    Choice choice{choiceGiving(memory, room, oversubscribe),
                  adoptedName(selection.choices.isEmpty() ? selection.profile : selection.choiceNames)};
    if (room.schedulable[Resource::Gpus] > 0 || selection.workload.request[Resource::Gpus] > 0)
        choice.gpus = selection.workload.request[Resource::Gpus];
    for (const auto& [resource, amount] : selection.workload.request.others())
        choice.extended[resource] = amount;
    for (const Choice& other : std::as_const(node.menu.choices)) {
        if (choiceRank(other.memory) == choiceRank(choice.memory))
            return other.memory;
    }
    const QString key = selection.choices.isEmpty() ? QString() : selection.choices.last().second;
    static const QRegularExpression usable(R"(^[\w.-]{1,63}\z)");
    if (key.contains(usable) && key != choiceKey(choice.memory) &&
        std::ranges::count(node.menu.choices, key, &Choice::key) == 0)
        choice.key = key;
    choice.isDefault = selection.isDefaultChoice && std::ranges::none_of(node.menu.choices, &Choice::isDefault);
    node.menu.choices.insert(std::ranges::upper_bound(node.menu.choices, choice.memory, {}, &Choice::memory), choice);
    return choice.memory;
}

} // namespace

Adoption adopt(const Audit& audit)
{
    Plan plan = audit.evaluation.plan;
    plan.menu = {};
    plan.sharing.policy = Policy::Proportional;
    plan.sharing.oversubscribe = commonOversubscription(audit);
    for (Pool node : std::exchange(plan.nodes, {})) {
        node.menu.choices.clear();
        node.menu.policy.reset();
        node.menu.isDefault = false;
        addNode(plan, node);
    }
    QList<Adopted> rows;
    for (const AuditedSelection& selection : audit.selections) {
        const bool hasRoom =
            selection.fit &&
            roomOf(plan.nodes[selection.fit->node], plan.sharing).available[Resource::Memory] >= mebibyte;
        if (!hasRoom) {
            plan.pods.append(podAsking(freeName(plan, adoptedName(selection.key()).leftJustified(1, u'?')),
                                       selection.workload.request));
            plan.pods.last().constraints = selection.workload.restrictions();
            plan.pods.last().constraints.assumesLabels = false;
            rows.append({selection.label(), selection.workload, selection.workload,
                         selection.fit ? plan.nodes[selection.fit->node].name : QString(), false});
            continue;
        }
        Pool& node = plan.nodes[selection.fit->node];
        const Room room = roomOf(node, plan.sharing);
        const Workload share =
            shareOf({adoptChoice(node, room, selection, plan.sharing.oversubscribe)}, node, room, plan.sharing);
        node.menu.isDefault |= selection.isDefaultProfile && selection.isDefaultChoice;
        const bool isTooLarge = selection.workload.request.memory() > room.schedulable.memory();
        rows.append({selection.label(), selection.workload, share, node.name, true, isTooLarge});
    }
    return {plan, rows};
}

} // namespace nodefit
