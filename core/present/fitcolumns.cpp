#include "core/present/fitcolumns.h"

#include "core/base/wording.h"
#include "core/present/explain.h"
#include "core/present/reasons.h"
#include "core/present/workloadwords.h"
#include "core/units/display.h"

namespace nodefit {
namespace {

using enum Resource;
using Id = FitColumn::Id;

const Room& roomAt(const Evaluation& evaluation, const WorkloadFit& row)
{
    return evaluation.nodes[row.place.node].room;
}

QString countWorking(const Evaluation& evaluation, const WorkloadFit& row)
{
    const QString working = explainCount(roomAt(evaluation, row), row.workload, row.fit);
    return row.countAtMost > row.fit.count
               ? working + u'\n' +
                     Tr::tr("That is the low estimate. A real node may hold up to %1.").arg(row.countAtMost)
               : working;
}

FitColumn::Text guaranteeWorking(Resource resource)
{
    return [=](const Evaluation& evaluation, const WorkloadFit& row) {
        return row.workload.id.kind == WorkloadKind::Choice ? explainGuarantee(evaluation, row, resource) : QString();
    };
}

QList<FitColumn> makeColumns()
{
    return {
        {Id::Memory, Tr::tr("Guarantee"), true,
         [](const Evaluation&, const WorkloadFit& row) { return displayBytes(row.workload.request.memory()); },
         guaranteeWorking(Memory)},
        {Id::MemoryLimit, Tr::tr("Limit"), true,
         [](const Evaluation&, const WorkloadFit& row) {
             return displayAmount(Memory, row.workload.limits[Memory].value_or(unlimited));
         },
         guaranteeWorking(Memory)},
        {Id::Cpu, Tr::tr("CPU"), true,
         [](const Evaluation& evaluation, const WorkloadFit& row) {
             return roomAt(evaluation, row).processor == Mhz
                        ? displayAmount(Mhz, row.workload.request.mhz().value)
                        : QString::number(inCores(row.workload.request.cpu()), 'f', 3);
         },
         guaranteeWorking(Cpu)},
        {Id::Count, Tr::tr("Per node"), true,
         [](const Evaluation&, const WorkloadFit& row) { return describeCount(row); }, countWorking},
        {Id::LimitedBy, Tr::tr("Limited by"), false,
         [](const Evaluation&, const WorkloadFit& row) { return describeLimits(row.fit); }, countWorking},
        {Id::Shortfall, Tr::tr("One more lacks"), false,
         [](const Evaluation&, const WorkloadFit& row) {
             QStringList amounts;
             for (const Resource resource : row.fit.limitedBy()) {
                 const qint64 amount = row.fit.shortfall[resource];
                 amounts.append(resource == Memory ? displayBytes(Bytes(amount)) : describeAmount(resource, amount));
             }
             return amounts.join(", ");
         },
         countWorking},
        {Id::Unused, Tr::tr("Unused"), true,
         [](const Evaluation& evaluation, const WorkloadFit& row) {
             const Room& room = roomAt(evaluation, row);
             return !row.fit.filtered.admits()
                        ? QString("–")
                        : displayShare(breakdownOf(row.fit, room, Memory).unused, room.available[Memory]);
         },
         [](const Evaluation& evaluation, const WorkloadFit& row) {
             return explainUnused(roomAt(evaluation, row), row);
         }},
        {Id::Cost, Tr::tr("Cost/h"), true,
         [](const Evaluation& evaluation, const WorkloadFit& row) {
             return row.costPerHour ? displayCost(*row.costPerHour, evaluation.plan.pricing.currency) : QString("–");
         },
         explainCost},
    };
}

} // namespace

const FitColumn& fitColumn(Id id)
{
    static const QList<FitColumn> columns = makeColumns();
    return *std::ranges::find(columns, id, &FitColumn::id);
}

bool fallsShort(const Workload& shape, const Fit& fit)
{
    return fit.count < std::max<qint64>(1, shape.intended.value_or(1));
}

TextTable fitTable(const Evaluation& evaluation, int node, WorkloadKind kind)
{
    const bool ofChoices = kind == WorkloadKind::Choice;
    QList<Id> ids{Id::Memory, Id::Cpu, Id::Count, Id::LimitedBy, Id::Shortfall, Id::Unused, Id::Cost};
    if (ofChoices && (evaluation.plan.sharing.oversubscribe != unity || evaluation.plan.hasChoiceWithOwnFactor()))
        ids.insert(1, Id::MemoryLimit);

    TextTable table{.titles = {wordsFor(kind).column}, .numeric = {ofChoices}};
    for (const Id id : std::as_const(ids)) {
        table.titles.append(id == Id::Memory && !ofChoices ? Tr::tr("Memory") : fitColumn(id).title);
        table.numeric.append(fitColumn(id).numeric);
    }
    for (const WorkloadFit& row : evaluation.nodes[node].fitsOf(kind)) {
        QStringList cells{row.workload.label};
        for (const Id id : std::as_const(ids))
            cells.append(fitColumn(id).text(evaluation, row));
        table.rows.append(cells);
    }
    return table;
}

} // namespace nodefit
