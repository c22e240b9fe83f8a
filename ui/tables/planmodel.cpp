#include "ui/tables/planmodel.h"

#include "core/model/defaults.h"
#include "core/model/edits.h"
#include "core/present/machinelisting.h"
#include "core/units/display.h"
#include "core/workloads/cataloguepools.h"
#include "ui/theme/theme.h"

#include <QModelIndex>
#include <QVariant>

namespace nodefit {

namespace {

/// Those of the plan's own cloud come first, and each family from small to large.
QStringList machineCompletions(const Plan& plan, Scheduler scheduler)
{
    QList<const Machine*> machines = machinesFor({.added = plan.pricing.machines}, scheduler);
    const std::optional<Cloud> own = cloudOfNode(plan.nodes.first());
    std::ranges::stable_sort(machines, {}, [&](const Machine* each) {
        return std::tuple(each->cloud != own, each->family, each->cpu, each->memory);
    });
    QStringList completions;
    for (const Machine* machine : std::as_const(machines))
        completions.append(machine->name + u'\t' + describeMachine(*machine, plan));
    return completions;
}

} // namespace

PlanModel::PlanModel(Document& document, TableSpec spec, QObject* parent)
    : SnapshotModel(parent), m_document(document), m_spec(std::move(spec)), m_snapshot(document.snapshot())
{
    for (const Column& column : std::as_const(m_spec.columns))
        m_fields.append(column.field.isEmpty() ? nullptr : &fieldInfo(m_spec.section, column.field));
}

void PlanModel::show(const Snapshot& snapshot, int node)
{
    const Plan& plan = snapshot->plan;
    QStringList keys;
    QList<int> positions;
    if (m_spec.section == Section::Nodes) {
        positions = m_spec.scheduler ? snapshot->nodesOf(*m_spec.scheduler)
                                     : snapshot->nodesOf(Scheduler::Kubernetes) + snapshot->nodesOf(Scheduler::Nomad);
        keys.reserve(positions.size());
        for (const int position : std::as_const(positions))
            keys.append(plan.nodes[position].name);
    } else if (m_spec.section != Section::Choices || node >= 0) {
        Place place{m_spec.section, 0, node, m_spec.columns.first().field};
        for (const int count = recordCount(plan, place); place.index < count; ++place.index)
            keys.append(m_spec.section == Section::Periods || m_spec.section == Section::WarmUp ||
                                m_spec.section == Section::Costs
                            ? QString::number(place.index)
                            : fieldText(plan, place, Notation::cell()));
    }
    moveTo(keys, [&] {
        m_snapshot = snapshot;
        m_node = node;
        m_positions = positions;
    });
}

Place PlanModel::placeOf(int row) const
{
    return m_spec.section == Section::Nodes ? Place::ofNode(m_positions[row]) : Place{m_spec.section, row, m_node};
}

int PlanModel::rowOf(const Place& place) const
{
    if (place.section != m_spec.section)
        return -1;
    return m_spec.section == Section::Nodes ? int(m_positions.indexOf(place.index)) : place.index;
}

Place PlanModel::placeAfter(int row) const
{
    Place place{m_spec.section, 0, m_node};
    place.index = row >= 0 ? placeOf(row).index + 1 : recordCount(m_snapshot->plan, place);
    return place;
}

int PlanModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_spec.columns.size());
}

bool PlanModel::isFlag(int column) const
{
    return fieldAt(column) && fieldAt(column)->kind == ValueKind::Flag;
}

QString PlanModel::typedText(const QModelIndex& index, Notation notation) const
{
    const FieldInfo* field = fieldAt(index.column());
    return field ? fieldText(m_snapshot->plan, placeOf(index.row()).at(field->key), notation) : QString();
}

QString PlanModel::shownText(const QModelIndex& index) const
{
    const Column& column = m_spec.columns[index.column()];
    // With a decimal point, like the computed figures beside it. The editor keeps it exact, and in the user's locale.
    const Notation notation = column.numeric ? Notation{.inCell = true} : Notation::cell();
    const QString typed = typedText(index, notation);
    if (typed.isEmpty() || column.alwaysComputed)
        return column.computed ? inUnitOf(column.sample, column.computed(*m_snapshot, placeOf(index.row())))
                               : QString();
    if (isFlag(index.column()))
        return {};
    if (column.numeric && typed.endsWith(u'm')) // Millicores, beside whole cores.
        return displayAmount(Resource::Cpu, parseAmount(Resource::Cpu, typed, notation));
    const bool isInItsUnit = typed.endsWith(u"MiB") && column.sample.endsWith(u"MiB");
    return column.numeric && !isInItsUnit ? inUnitOf(column.sample, readableSpelling(typed, notation)) : typed;
}

Qt::CheckState PlanModel::checkState(const QModelIndex& index) const
{
    if (typedText(index) == "true")
        return Qt::Checked;
    // Grey, like every value that the user has left to the program.
    return fieldAt(index.column())->key == "default" && isDefault(m_snapshot->plan, placeOf(index.row()))
               ? Qt::PartiallyChecked
               : Qt::Unchecked;
}

std::optional<Place> PlanModel::changedFrom(const QModelIndex& index) const
{
    const auto& figure = m_spec.columns[index.column()].figure;
    const Place place = placeOf(index.row());
    if (!figure || !m_snapshot->baseline || place.node < 0)
        return {};
    std::optional<Place> before;
    if (workloadKindIn(place.section)) {
        if (const WorkloadFit* row = baselineFit(*m_snapshot, m_snapshot->fitAt(place)))
            before = row->place;
    } else if (const std::optional<int> node = counterpartOf(*m_snapshot, place.node, *m_snapshot->baseline)) {
        before = Place::ofNode(*node);
    }
    return before && figure(*m_snapshot->baseline, *before) != figure(*m_snapshot, place) ? before : std::nullopt;
}

QString PlanModel::toolTip(const QModelIndex& index) const
{
    const Column& column = m_spec.columns[index.column()];
    if (const std::optional<Place> before = changedFrom(index))
        return tr("In the plan itself: %1").arg(column.computed(*m_snapshot->baseline, *before)) + u'\n' +
               column.explanation(*m_snapshot, placeOf(index.row()));
    if (column.explanation)
        return column.explanation(*m_snapshot, placeOf(index.row()));
    const QString typed = typedText(index);
    if (typed.isEmpty() || isFlag(index.column()))
        return column.help;
    return typed.size() > 80 ? QString(typed).replace(", ", ",\n") : typed;
}

QStringList PlanModel::words(int column) const
{
    const FieldInfo* field = fieldAt(column);
    if (!field || field->kind != ValueKind::Word)
        return {};
    QStringList offered = field->words;
    offered.removeAll(platformName(Platform::Nomad)); // Nomad nodes have a table of their own.
    return field->optional ? QStringList{QString()} + offered : offered;
}

QVariant PlanModel::cell(const QModelIndex& index, int role) const
{
    const Column& column = m_spec.columns[index.column()];
    switch (role) {
    case Qt::DisplayRole:
        if (const std::optional<Place> before = changedFrom(index))
            return QString(shownText(index) + displayChange(column.figure(*m_snapshot->baseline, *before),
                                                            column.figure(*m_snapshot, placeOf(index.row())),
                                                            column.changesByCount));
        return shownText(index);
    case Qt::EditRole:
        return fieldAt(index.column()) ? typedText(index) : shownText(index);
    case Qt::CheckStateRole:
        return isFlag(index.column()) ? QVariant(checkState(index)) : QVariant();
    case Qt::TextAlignmentRole:
        return int(Qt::AlignVCenter | (column.numeric ? Qt::AlignRight : Qt::AlignLeft));
    case Qt::ToolTipRole:
        return plainToolTip(toolTip(index));
    case ToneRole:
        if (column.flagged && column.flagged(*m_snapshot, placeOf(index.row())))
            return int(Tone::Flagged);
        return int(changedFrom(index) ? Tone::Changed : typedText(index).isEmpty() ? Tone::Computed : Tone::Typed);
    case WordsRole:
        return words(index.column());
    case CompletionsRole:
        return m_spec.section == Section::Nodes && (column.field == "name" || column.field == "instance")
                   ? machineCompletions(m_snapshot->plan,
                                        m_snapshot->plan.nodes[placeOf(index.row()).index].scheduler())
                   : QStringList();
    default:
        return {};
    }
}

QVariant PlanModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount())
        return {};
    if (role == Qt::DisplayRole)
        return m_spec.columns[section].fullTitle();
    return role == Qt::ToolTipRole ? plainToolTip(m_spec.columns[section].help) : QVariant();
}

Qt::ItemFlags PlanModel::flags(const QModelIndex& index) const
{
    const Qt::ItemFlags flags = SnapshotModel::flags(index);
    if (!index.isValid() || !fieldAt(index.column()))
        return flags;
    return flags | (isFlag(index.column()) ? Qt::ItemIsUserCheckable : Qt::ItemIsEditable);
}

bool PlanModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (!index.isValid() || !fieldAt(index.column()) || (role != Qt::EditRole && role != Qt::CheckStateRole))
        return false;
    const QVariant text = role == Qt::EditRole ? value : QVariant(value.toInt() == Qt::Checked);
    const auto error = m_document.setField(placeOf(index.row()).at(fieldAt(index.column())->key), text.toString());
    if (error)
        emit refused(index, error->cause());
    return !error;
}

} // namespace nodefit
