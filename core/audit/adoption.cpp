#include "core/audit/adoption.h"

#include "core/io/linewriter.h"

#include "core/plan/edits.h"
#include "core/shapes/fixedshapes.h"

namespace nodefit {
namespace {

/// The least that any selection has, so that nobody's limit is further from their guarantee than it was.
Ratio commonOversubscription(const Audit& audit)
{
    std::optional<qint64> least;
    for (const AuditedSelection& selection : audit.selections) {
        const qint64 request = selection.shape.request[Resource::Memory];
        if (const auto limit = selection.shape.limits[Resource::Memory];
            limit && request >= mebibyte && !selection.isRefused)
            least = std::min(least.value_or(unlimited), scaled(*limit, 100, request));
    }
    return Ratio(std::clamp<qint64>(least.value_or(100), 100, 10'000) * (million / 100));
}

/// The choice whose share is this guarantee; a round one if that is within 5%.
Bytes choiceGiving(qint64 guarantee, const Room& room, Ratio oversubscribe)
{
    const qint64 whole = room.advertised[Resource::Memory];
    const qint64 share = scaled(guarantee, oversubscribe.value, unity.value);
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

void adoptChoice(NodeType& node, const Room& room, const AuditedSelection& selection, Ratio oversubscribe)
{
    Choice choice{choiceGiving(selection.shape.request[Resource::Memory], room, oversubscribe),
                  adoptedName(selection.choices.isEmpty() ? selection.profile : selection.choiceNames)};
    if (room.schedulable[Resource::Gpus] > 0)
        choice.gpus = selection.shape.request[Resource::Gpus];
    if (std::ranges::any_of(node.choices,
                            [&](const Choice& other) { return choiceRank(other.memory) == choiceRank(choice.memory); }))
        return;
    choice.isDefault = selection.isDefaultChoice && std::ranges::none_of(node.choices, &Choice::isDefault);
    node.choices.insert(std::ranges::upper_bound(node.choices, choice.memory, {}, &Choice::memory), choice);
}

} // namespace

Plan adopt(const Audit& audit)
{
    Plan plan = audit.evaluation.plan;
    plan.sharing.policy = Policy::Proportional;
    plan.sharing.oversubscribe = commonOversubscription(audit);
    for (NodeType node : std::exchange(plan.nodes, {})) {
        node.choices.clear();
        node.policy.reset();
        node.isDefault = false;
        addNode(plan, node);
    }
    for (const AuditedSelection& selection : audit.selections) {
        if (selection.fit) {
            NodeType& node = plan.nodes[selection.fit->node];
            adoptChoice(node, roomOf(node, plan.sharing), selection, plan.sharing.oversubscribe);
            node.isDefault |= selection.isDefaultProfile && selection.isDefaultChoice;
        } else {
            plan.pods.append(podAsking(freeName(plan, adoptedName(selection.label()).leftJustified(1, u'?')),
                                       selection.shape.request));
        }
    }
    return plan;
}

} // namespace nodefit
