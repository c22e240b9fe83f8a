#include "core/plan/edits.h"

#include "core/io/wording.h"

#include <QRegularExpression>
#include <QRegularExpressionMatch>

#include <stdexcept>

namespace nodefit {
namespace {

using enum Resource;

/// Calls `action` with the list that `place` is in.
template <class SomePlan, class Action>
auto withList(SomePlan& plan, const Place& place, Action action)
{
    switch (place.section) {
    case Section::Nodes:
        return action(plan.nodes);
    case Section::Choices:
        return action(plan.nodes[place.node].choices);
    case Section::Flavours:
        return action(plan.flavours);
    case Section::Pods:
        return action(plan.pods);
    case Section::Demand:
        return action(plan.demand);
    case Section::Spark:
        return action(plan.spark);
    case Section::SparkPods:
    case Section::Settings:
        break;
    }
    throw std::logic_error("the settings are not a list");
}

template <class Record>
const Field<Record>& knownField(const QString& key)
{
    if (const Field<Record>* field = findField<Record>(key))
        return *field;
    throw std::logic_error("no field " + key.toStdString());
}

template <class Record>
void assign(QList<Record>& records, const Place& place, const QString& text, Notation notation)
{
    knownField<Record>(place.field).assign(records[place.index], text, notation);
    if constexpr (requires { &Record::isDefault; }) {
        if (place.field == "default" && records[place.index].isDefault) {
            for (int index = 0; index < records.size(); ++index)
                records[index].isDefault = index == place.index;
        }
    }
}

template <class Record>
bool hasName(const QList<Record>& records, const QString& name)
{
    return std::ranges::find(records, name, &Record::name) != records.end();
}

bool hasChoice(const NodeType& node, Bytes memory)
{
    return std::ranges::any_of(node.choices,
                               [&](const Choice& choice) { return choiceRank(choice.memory) == choiceRank(memory); });
}

/// A size that the node does not offer yet: twice `near` if it has room, or else a whole GiB, or else a part of one.
Bytes freeChoice(const NodeType& node, Bytes near)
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

Figures sized(Resource processor, qint64 amount, qint64 memory)
{
    Figures figures;
    figures[processor] = amount;
    figures[Memory] = memory;
    return figures;
}

NodeType newNode(const Plan& plan, Scheduler scheduler)
{
    NodeType node{.name = freeName(plan, Tr::tr("node"))};
    if (scheduler == Scheduler::Nomad) {
        node.platform = Platform::Nomad;
        node.advertised = sized(Mhz, 10'000, 16 * gibibyte);
    } else {
        node.advertised = sized(Cpu, 4 * milliPerCore, 32 * gibibyte);
    }
    return node;
}

/// In a cell, a line of demand has one field for a shape's name and for a choice's size.
bool isDemandCell(const Place& place, Notation notation)
{
    return place.section == Section::Demand && place.field == "shape" && notation.inCell;
}

Demand newDemand(const Plan& plan)
{
    constexpr qint64 count = 10;
    for (const NodeType& node : plan.nodes) {
        for (const Choice& choice : node.choices) {
            if (std::ranges::count(plan.demand, choice.memory, &Demand::choice) == 0)
                return {{}, choice.memory, count};
        }
    }
    for (const QString& name : shapeNames(plan)) {
        if (std::ranges::count(plan.demand, name, &Demand::shape) == 0)
            return {name, {}, count};
    }
    return {{}, Bytes(4 * gibibyte), count};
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

Demand demandFor(const Plan& plan, const QString& text, Notation notation)
{
    static const QRegularExpression key(R"(^mem_(\d+)(?:_(\d{3}))?$)");
    const QString name = text.trimmed();
    const QStringList names = shapeNames(plan);
    if (names.contains(name))
        return {name};
    if (const QRegularExpressionMatch digits = key.match(name); digits.hasMatch())
        return {{}, bytesCodec().parse(digits.captured(1) + u'.' + digits.captured(2) + "Gi", Notation::file())};
    if (!name.isEmpty() && (name.front().isDigit() || name.front() == u'.'))
        return {{}, bytesCodec().parse(name, notation)};
    const QString hint =
        names.isEmpty() ? QString() : Tr::tr("; the nearest name is %1").arg(cited(nearestWord(name, names)));
    throw InputError(
        Tr::tr("%1 is neither a shape of the plan nor a memory choice such as 8Gi%2").arg(cited(name), hint));
}

const FieldInfo& fieldInfo(Section section, const QString& key)
{
    if (section == Section::Settings)
        return knownField<Plan>(key);
    static const Plan specimen{.nodes = {NodeType()}};
    return *withList(specimen, {section, 0, 0},
                     [&]<class Record>(const QList<Record>&) -> const FieldInfo* { return &knownField<Record>(key); });
}

QString fieldText(const Plan& plan, const Place& place, Notation notation)
{
    if (place.section == Section::Settings)
        return knownField<Plan>(place.field).text(plan, notation);
    if (isDemandCell(place, notation) && plan.demand[place.index].choice)
        return fieldText(plan, place.at("choice"), notation);
    return withList(plan, place, [&]<class Record>(const QList<Record>& records) {
        return knownField<Record>(place.field).text(records[place.index], notation);
    });
}

void setField(Plan& plan, const Place& place, const QString& text, Notation notation)
{
    const bool namesShape =
        place.field == "name" &&
        (place.section == Section::Flavours || place.section == Section::Pods || place.section == Section::Spark);
    const QString oldName = namesShape ? fieldText(plan, place, notation) : QString();
    try {
        if (place.section == Section::Settings) {
            knownField<Plan>(place.field).assign(plan, text, notation);
        } else if (isDemandCell(place, notation)) {
            const Demand named = demandFor(plan, text, notation);
            plan.demand[place.index] = {named.shape, named.choice, plan.demand[place.index].count};
        } else {
            withList(plan, place, [&](auto& records) { assign(records, place, text, notation); });
        }
    } catch (const InputError& error) {
        throw PlanError(place, error.cause());
    }
    if (!oldName.isEmpty()) {
        for (Demand& demand : plan.demand) {
            const bool isItsPod = place.section == Section::Spark &&
                                  (demand.shape == oldName + "-driver" || demand.shape == oldName + "-executor");
            if (demand.shape == oldName || isItsPod)
                demand.shape.replace(0, oldName.size(), fieldText(plan, place, notation));
        }
    }
}

int recordCount(const Plan& plan, const Place& place)
{
    return withList(plan, place, [](const auto& records) { return int(records.size()); });
}

void insertRecord(Plan& plan, const Place& place, std::optional<Scheduler> scheduler)
{
    switch (place.section) {
    case Section::Nodes:
        plan.nodes.insert(place.index, newNode(plan, scheduler.value_or(Scheduler::Kubernetes)));
        return;
    case Section::Choices: {
        NodeType& node = plan.nodes[place.node];
        node.choices.insert(place.index, {freeChoice(node, node.choices.value(place.index - 1).memory)});
        return;
    }
    case Section::Flavours:
        plan.flavours.insert(place.index, {freeName(plan, Tr::tr("flavour")), sized(Mhz, 500, 512 * mebibyte)});
        return;
    case Section::Pods:
        plan.pods.insert(place.index, {freeName(plan, Tr::tr("pod")), sized(Cpu, 500, 2 * gibibyte)});
        return;
    case Section::Demand:
        plan.demand.insert(place.index, newDemand(plan));
        return;
    case Section::Spark:
        plan.spark.insert(place.index, {.name = freeName(plan, Tr::tr("app")),
                                        .executor = {.cores = 4, .heap = Bytes(8 * gibibyte)},
                                        .instances = 10});
        return;
    case Section::SparkPods:
    case Section::Settings:
        throw std::logic_error("no table adds to this section");
    }
}

QString freeName(const Plan& plan, const QString& wanted)
{
    QString name = wanted;
    for (int number = 2; hasName(plan.nodes, name) || shapeNames(plan).contains(name); ++number)
        name = wanted + u' ' + QString::number(number);
    return name;
}

void addNode(Plan& plan, NodeType node, bool withLadder)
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
            copy.memory = freeChoice(plan.nodes[place.node], copy.memory);
        else if constexpr (requires { copy.name; })
            copy.name = freeName(plan, Tr::tr("%1 copy").arg(copy.name.left(150)));
        if constexpr (requires { copy.isDefault; })
            copy.isDefault = false;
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

void addHalvingLadder(NodeType& node)
{
    constexpr qint64 mostUsers = 64; // The next rung, 128, is past the usual limit of 110 pods.
    for (qint64 users = 1; users <= mostUsers; users *= 2) {
        const Bytes size(node.memory().value / users);
        if (users > 1 && size.value < gibibyte)
            break;
        if (!hasChoice(node, size)) {
            const auto larger =
                std::ranges::find_if(node.choices, [&](const Choice& other) { return other.memory > size; });
            node.choices.insert(larger, {size});
        }
    }
}

} // namespace nodefit
