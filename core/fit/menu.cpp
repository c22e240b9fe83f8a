#include "core/fit/menu.h"

#include "core/fit/shares.h"
#include "core/units/decimal.h"

namespace nodefit {
namespace {

QString nominalName(const Choice& choice, const Room& room, Policy policy)
{
    const qint64 cpu = scaled(room.advertised.cpu().value * 1000, choice.memory.value, room.advertised.memory().value);
    QString cores = decimalText(cpu, million, policy == Policy::Classic ? 4 : 3);
    if (cores == u'0')
        return "~" + decimalText(choice.memory.value, gibibyte, 3) + " GB, under 0.001 CPU";
    if (policy == Policy::Classic && !cores.contains(u'.'))
        cores += ".0"; // As Python prints a float.
    return "~" + decimalText(choice.memory.value, gibibyte, 3) + " GB, ~" + cores + " CPU";
}

QString actualName(const Workload& share)
{
    const qint64 memory = share.limits[Resource::Memory].value_or(share.request[Resource::Memory]);
    const QString size =
        memory < gibibyte ? labelFigure(memory, mebibyte) + " MB" : labelFigure(memory, gibibyte) + " GB";
    return (memory > share.request[Resource::Memory] ? "Up to " + size : size) + " RAM, " +
           (share.request[Resource::Cpu] > 0 ? labelFigure(share.request[Resource::Cpu], milliPerCore)
                                             : QString("under 0.001")) +
           " CPU";
}

} // namespace

QString exportedKey(const Choice& choice)
{
    return choice.key.isEmpty() ? choiceKey(choice.memory) : choice.key;
}

QString menuName(const Evaluation& evaluation, const Place& place)
{
    const Plan& plan = evaluation.plan;
    const Pool& node = plan.nodes[place.node];
    const Choice& choice = node.menu.choices[place.index];
    if (!choice.name.isEmpty())
        return choice.name;
    return plan.menu.labelsUnder(plan.sharing.policyOf(node)) == MenuLabels::Actual
               ? actualName(evaluation.fitAt(place).workload)
               : nominalName(choice, evaluation.nodes[place.node].room, plan.sharing.policyOf(node));
}

QString labelFigure(qint64 amount, qint64 unit)
{
    qint64 parts = 1;
    while (parts < 1000 && scaled(amount, parts, unit) < 10)
        parts *= 10;
    return decimalText(scaled(amount, parts, unit), parts, 3);
}

QList<const WorkloadFit*> menuEntries(const Evaluation& evaluation, const QList<int>& nodes)
{
    const Plan& plan = evaluation.plan;
    const auto sizeOf = [&](const WorkloadFit* row) {
        return choiceRank(plan.nodes[row->place.node].menu.choices[row->place.index].memory);
    };
    QList<const WorkloadFit*> rows;
    for (const int node : nodes) {
        for (const WorkloadFit& row : evaluation.nodes[node].choices())
            rows.append(&row);
    }
    if (plan.menu.layout == MenuLayout::ByNode) {
        std::ranges::stable_sort(rows, {}, sizeOf);
        return rows;
    }
    // A size with a device is another thing than the same size without.
    const auto kindOf = [&](const WorkloadFit* row) {
        return std::tuple(sizeOf(row), row->workload.request[Resource::Gpus], row->workload.request.others());
    };
    std::ranges::stable_sort(rows, {}, [&](const WorkloadFit* row) {
        return std::tuple(kindOf(row), row->fit.count == 0, evaluation.nodes[row->place.node].room.advertised.memory());
    });
    rows.erase(std::ranges::unique(rows, {}, kindOf).begin(), rows.end());
    return rows;
}

} // namespace nodefit
