#include "core/model/edits.h"

#include "core/base/wording.h"

#include <QRegularExpression>
#include <QRegularExpressionMatch>

#include "core/model/hub.h"
#include "core/model/records.h"
#include <stdexcept>

namespace nodefit {
namespace {

using enum Resource;

template <class Record>
bool hasName(const QList<Record>& records, const QString& name)
{
    return std::ranges::find(records, name, &Record::name) != records.end();
}

bool hasChoice(const Pool& node, Bytes memory)
{
    return std::ranges::any_of(node.menu.choices,
                               [&](const Choice& choice) { return choiceRank(choice.memory) == choiceRank(memory); });
}

/// A size that the node does not offer yet: twice `near` if it has room, or else a whole GiB, or else a part of one.
Bytes freeChoice(const Pool& node, Bytes near)
{
    const auto isFree = [&](qint64 size) { return size <= node.memory().value && !hasChoice(node, Bytes(size)); };
    if (near.value > 0 && isFree(2 * near.value))
        return Bytes(2 * near.value);
    for (const qint64 step : {gibibyte, gibibyte / 8, mebibyte}) {
        for (qint64 size = step; size <= node.memory().value; size += step) {
            if (isFree(size))
                return Bytes(size);
        }
    }
    return node.memory();
}

PartialResources sized(Resource processor, qint64 amount, qint64 memory)
{
    PartialResources figures;
    figures[processor] = amount;
    figures[Memory] = memory;
    return figures;
}

void makeUsable(Pool& node, const Plan& plan, const Place& /*place*/, Scheduler scheduler)
{
    node.name = freeName(plan, Tr::tr("node"));
    if (scheduler == Scheduler::Nomad) {
        node.setPlatform(Platform::Nomad);
        node.hardware.advertised = sized(Mhz, 10'000, 16 * gibibyte);
    } else {
        node.hardware.advertised = sized(Cpu, 4 * milliPerCore, 32 * gibibyte);
    }
}

void makeUsable(Choice& choice, const Plan& plan, const Place& place, Scheduler /*scheduler*/)
{
    const Pool& node = plan.nodes[place.node];
    choice.memory = freeChoice(node, node.menu.choices.value(place.index - 1).memory);
}

void makeUsable(Flavour& flavour, const Plan& plan, const Place& /*place*/, Scheduler /*scheduler*/)
{
    flavour = {freeName(plan, Tr::tr("flavour")), sized(Mhz, 500, 512 * mebibyte)};
}

void makeUsable(Pod& pod, const Plan& plan, const Place& /*place*/, Scheduler /*scheduler*/)
{
    pod = {freeName(plan, Tr::tr("pod")), sized(Cpu, 500, 2 * gibibyte)};
}

void makeUsable(SparkApp& app, const Plan& plan, const Place& /*place*/, Scheduler /*scheduler*/)
{
    app = {
        .name = freeName(plan, Tr::tr("app")), .executor = {.cores = 4, .heap = Bytes(8 * gibibyte)}, .instances = 10};
}

Demand newDemand(const Plan& plan)
{
    constexpr qint64 count = 10;
    if (const QStringList hubs = hubNames(plan); !hubs.isEmpty() && !plan.cutsChoices(plan.sharing.policy))
        return {.count = count, .hub = hubs.first()};
    for (const Pool& node : plan.nodes) {
        for (const Choice& choice : node.menu.choices) {
            if (std::ranges::count(plan.demand, choice.memory, &Demand::choice) == 0)
                return {{}, choice.memory, count};
        }
    }
    for (const QString& name : shapeNames(plan)) {
        if (std::ranges::count(plan.demand, name, &Demand::shape) == 0)
            return {name, {}, hasName(plan.spark, name) ? 1 : count};
    }
    return {{}, Bytes(4 * gibibyte), count};
}

void makeUsable(Demand& demand, const Plan& plan, const Place& /*place*/, Scheduler /*scheduler*/)
{
    demand = newDemand(plan);
}

void makeUsable(Period& period, const Plan& plan, const Place& /*place*/, Scheduler /*scheduler*/)
{
    static_cast<Demand&>(period) = plan.demand.value(0, newDemand(plan));
    period.minCount = period.usual = std::nullopt;
    period.days.weekdays = 0b11111;
}

void makeUsable(WarmUp& warmUp, const Plan& plan, const Place& /*place*/, Scheduler /*scheduler*/)
{
    static_cast<Hours&>(warmUp) = plan.periods.value(0);
    warmUp.from = Seconds(std::max<qint64>(0, warmUp.from.value - secondsPerHour / 2));
    warmUp.node = plan.nodes.value(std::max(0, defaultNode(plan))).name;
}

void makeUsable(Scenario& scenario, const Plan& plan, const Place& /*place*/, Scheduler /*scheduler*/)
{
    scenario.name = freeName(plan, Tr::tr("Variant"));
}

void makeUsable(FixedCost& cost, const Plan& /*plan*/, const Place& /*place*/, Scheduler /*scheduler*/)
{
    cost = {Tr::tr("Other"), 0};
}

} // namespace

QStringList shapeNames(const Plan& plan)
{
    QStringList names;
    for (const Flavour& flavour : plan.flavours)
        names.append(flavour.name);
    for (const Pod& pod : plan.pods)
        names.append(pod.name);
    for (const SparkApp& app : plan.spark)
        names.append({app.name, app.driverName(), app.executorName()});
    return names;
}

std::optional<int> findPool(const Plan& plan, const QString& name)
{
    std::optional<int> found;
    QStringList ofType;
    for (int index = 0; index < plan.nodes.size(); ++index) {
        if (plan.nodes[index].name == name)
            return index;
        if (plan.nodes[index].hardware.instance == name && !name.isEmpty()) {
            found = index;
            ofType.append(plan.nodes[index].name);
        }
    }
    if (ofType.size() > 1)
        throw InputError(Tr::tr("several pools have the type %1, so name %2").arg(name, oneOf(ofType)));
    return found;
}

int recordCount(const Plan& plan, const Place& place)
{
    return withList(plan, place, [](const auto& records) { return int(records.size()); });
}

void insertRecord(Plan& plan, const Place& place, std::optional<Scheduler> scheduler)
{
    withList(plan, place, [&]<class Record>(QList<Record>& records) {
        Record record;
        makeUsable(record, plan, place, scheduler.value_or(Scheduler::Kubernetes));
        records.insert(place.index, record);
    });
}

QString freeName(const Plan& plan, const QString& wanted)
{
    QString name = wanted;
    for (int number = 2; hasName(plan.nodes, name) || hasName(plan.scenarios, name) || shapeNames(plan).contains(name);
         ++number)
        name = wanted + u' ' + QString::number(number);
    return name;
}

void addNode(Plan& plan, Pool node, bool withLadder)
{
    if (withLadder && node.scheduler() == Scheduler::Kubernetes)
        addHalvingLadder(node);
    node.name = freeName(plan, node.name);
    plan.nodes.append(std::move(node));
}

void duplicateRecord(Plan& plan, const Place& place)
{
    withList(plan, place, [&]<class Record>(QList<Record>& records) {
        Record copy = records[place.index];
        if constexpr (std::is_same_v<Record, Choice>)
            std::tie(copy.memory, copy.key) = std::pair(freeChoice(plan.nodes[place.node], copy.memory), QString());
        else if constexpr (requires { copy.name; })
            copy.name = freeName(plan, Tr::tr("%1 copy").arg(copy.name.left(150)));
        if constexpr (MayBeDefault<Record>)
            defaultMark(copy) = false;
        records.insert(place.index + 1, copy);
    });
}

void removeRecord(Plan& plan, const Place& place)
{
    withList(plan, place, [&](auto& records) { records.removeAt(place.index); });
}

void swapRecords(Plan& plan, const Place& place, int otherIndex)
{
    withList(plan, place, [&](auto& records) { records.swapItemsAt(place.index, otherIndex); });
}

void addHalvingLadder(Pool& node)
{
    constexpr qint64 maxUsers = 64; // The next rung, 128, is past the usual limit of 110 pods.
    for (qint64 users = 1; users <= maxUsers; users *= 2) {
        const Bytes size(node.memory().value / users);
        if (users > 1 && size.value < gibibyte)
            break;
        if (!hasChoice(node, size)) {
            const auto larger =
                std::ranges::find_if(node.menu.choices, [&](const Choice& other) { return other.memory > size; });
            node.menu.choices.insert(larger, {size});
        }
    }
}

} // namespace nodefit
