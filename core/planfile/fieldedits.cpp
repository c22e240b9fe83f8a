#include "core/planfile/fieldedits.h"
#include "core/base/guard.h"
#include "core/base/wording.h"
#include "core/model/edits.h"
#include "core/model/hub.h"
#include "core/model/records.h"
#include "core/model/workload.h"
#include <QRegularExpression>

namespace nodefit {

namespace {

template <class Record>
const Field<Record>& knownField(const FieldKey& key)
{
    if (const Field<Record>* field = findField<Record>(key))
        return *field;
    throw std::logic_error("no field " + key.path().toStdString());
}

template <class Record>
void assign(QList<Record>& records, const Place& place, const QString& text, Notation notation)
{
    knownField<Record>(place.field).assign(records[place.index], text, notation);
    if constexpr (MayBeDefault<Record>) {
        if (place.field == "default" && defaultMark(records[place.index])) {
            for (int index = 0; index < records.size(); ++index)
                defaultMark(records[index]) = index == place.index;
        }
    }
}

/// In a cell, a line of demand has one field for a shape's name and for a choice's size.
bool isDemandCell(const Place& place, Notation notation)
{
    return (place.section == Section::Demand || place.section == Section::Periods) && place.field == "shape" &&
           notation.inCell;
}

auto& demandAt(auto& plan, const Place& place)
{
    return place.section == Section::Demand ? plan.demand[place.index] : plan.periods[place.index];
}

void followRename(Plan& plan, Section section, const QString& before, const QString& after)
{
    const auto follow = [&](Demand& demand) {
        QString& name = section == Section::Nodes ? demand.node : demand.shape;
        const bool isItsPod = section == Section::Spark && (name == before + "-driver" || name == before + "-executor");
        if (name == before || isItsPod)
            name.replace(0, before.size(), after);
    };
    std::ranges::for_each(plan.demand, follow);
    std::ranges::for_each(plan.periods, follow);
    for (WarmUp& warmUp : plan.warmUp)
        warmUp.node = section == Section::Nodes && warmUp.node == before ? after : warmUp.node;
    for (HubPool& meant : plan.hubPools)
        meant.node = section == Section::Nodes && meant.node == before ? after : meant.node;
}

/// Finds a selection by its display names, by its keys or by its profile's slug. `labels` gets those of all.
std::optional<Demand> selectionCalled(const Plan& plan, const QString& name, QStringList& labels)
{
    for (const QString& each : hubNames(plan)) {
        if (name == each)
            return Demand{.hub = each};
        std::shared_ptr<const Hub> hub;
        if (failureOf([&] { hub = hubNamed(plan, each); }))
            continue;
        for (const HubSelection& selection : hub->selections) {
            if (name == selection.workload.label || name == selection.workload.id.key)
                return hub->demandFor(selection);
            if (name == selection.profile && !name.isEmpty())
                return Demand{.hub = each, .profile = name};
            labels.append(selection.workload.label);
        }
    }
    return {};
}

} // namespace

Demand demandFor(const Plan& plan, const QString& text, Notation notation)
{
    static const QRegularExpression key(R"(^mem_(\d+)(?:_(\d{3}))?$)");
    const QString name = text.trimmed();
    QStringList names = shapeNames(plan);
    if (names.contains(name))
        return {name};
    if (const std::optional<Demand> selection = selectionCalled(plan, name, names))
        return *selection;
    for (const Pool& node : plan.nodes) {
        if (const auto choice = std::ranges::find(node.menu.choices, name, &Choice::key);
            !name.isEmpty() && choice != node.menu.choices.end())
            return {{}, choice->memory};
    }
    if (const QRegularExpressionMatch digits = key.match(name); digits.hasMatch())
        return {{}, bytesCodec().parse(digits.captured(1) + u'.' + digits.captured(2) + "Gi", Notation::file())};
    if (!name.isEmpty() && (name.front().isDigit() || name.front() == u'.'))
        return {{}, bytesCodec().parse(name, notation)};
    const QString hint =
        names.isEmpty() ? QString() : Tr::tr("; the nearest name is %1").arg(cited(nearestWord(name, names)));
    throw InputError(
        Tr::tr("%1 is neither a shape of the plan nor a memory choice such as 8Gi%2").arg(cited(name), hint));
}

const FieldInfo& fieldInfo(Section section, const FieldKey& key)
{
    if (section == Section::Settings)
        return knownField<Plan>(key);
    static const Plan specimen{.nodes = {Pool()}};
    return *withList(specimen, {section, 0, 0},
                     [&]<class Record>(const QList<Record>&) -> const FieldInfo* { return &knownField<Record>(key); });
}

QString fieldText(const Plan& plan, const Place& place, Notation notation)
{
    if (place.section == Section::Settings)
        return knownField<Plan>(place.field).text(plan, notation);
    if (isDemandCell(place, notation) && demandAt(plan, place).namesSelection())
        return selectionLabel(plan, demandAt(plan, place));
    if (isDemandCell(place, notation) && demandAt(plan, place).choice)
        return fieldText(plan, place.at("choice"), notation);
    return withList(plan, place, [&]<class Record>(const QList<Record>& records) {
        return knownField<Record>(place.field).text(records[place.index], notation);
    });
}

void setField(Plan& plan, const Place& place, const QString& text, Notation notation)
{
    const bool isNamedByDemand = place.field == "name" && place.section != Section::Settings &&
                                 place.section != Section::Choices && place.section < Section::Periods;
    const QString oldName = isNamedByDemand ? fieldText(plan, place, notation) : QString();
    try {
        if (place.section == Section::Settings) {
            knownField<Plan>(place.field).assign(plan, text, notation);
        } else if (isDemandCell(place, notation)) {
            const Demand named = demandFor(plan, text, notation);
            Demand& line = demandAt(plan, place);
            std::tie(line.shape, line.choice, line.hub, line.profile, line.options) =
                std::tie(named.shape, named.choice, named.hub, named.profile, named.options);
        } else {
            withList(plan, place, [&](auto& records) { assign(records, place, text, notation); });
        }
    } catch (const InputError& error) {
        throw PlanError(place, error.cause());
    }
    linkAddedMachines(plan);
    if (!oldName.isEmpty())
        followRename(plan, place.section, oldName, fieldText(plan, place, notation));
}

} // namespace nodefit
