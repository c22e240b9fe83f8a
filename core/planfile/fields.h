#pragma once

#include "core/planfile/codecs.h"

#include "core/model/defaults.h"
#include <algorithm>

namespace nodefit {

struct FieldInfo {
    FieldKey key;
    ValueKind kind = ValueKind::Text;
    QStringList words;
    /// Whether it may be left without any value, rather than fall back to a default.
    bool optional = false;
};

/// One value of a record, as text. The file reader, the file writer, the cells and the fixes all go through these.
template <class Record>
struct Field : FieldInfo {
    /// Empty if there is no value.
    std::function<QString(const Record&, Notation)> text;
    /// As its file has it.
    std::function<QString(const Record&)> yaml;
    /// Sets it from a file's value, or from a cell's text as a scalar. An empty one restores the default. Throws
    /// InputError.
    std::function<void(Record&, const YamlNode&, Notation)> write;
    std::function<bool(const Record&)> isDefault;
    /// Set on the fields that only one kind of node has.
    std::optional<Scheduler> scheduler;

    void assign(Record& record, const QString& typed, Notation notation) const
    {
        write(record, scalarNode({}, typed), notation);
    }
};

/// In the order in which they are saved. Those of a Plan are its settings, without its lists.
template <class Record>
const QList<Field<Record>>& fieldsOf();

template <>
const QList<Field<Plan>>& fieldsOf();
template <>
const QList<Field<Pool>>& fieldsOf();
template <>
const QList<Field<Choice>>& fieldsOf();
template <>
const QList<Field<Flavour>>& fieldsOf();
template <>
const QList<Field<Pod>>& fieldsOf();
template <>
const QList<Field<DaemonSet>>& fieldsOf();
template <>
const QList<Field<Namespace>>& fieldsOf();
template <>
const QList<Field<DisruptionBudget>>& fieldsOf();
template <>
const QList<Field<Container>>& fieldsOf();
template <>
const QList<Field<Demand>>& fieldsOf();
template <>
const QList<Field<SparkApp>>& fieldsOf();
template <>
const QList<Field<HubSource>>& fieldsOf();
template <>
const QList<Field<HubPool>>& fieldsOf();
template <>
const QList<Field<FixedCost>>& fieldsOf();
template <>
const QList<Field<PriceList>>& fieldsOf();
template <>
const QList<Field<Machine>>& fieldsOf();
template <>
const QList<Field<Period>>& fieldsOf();
template <>
const QList<Field<WarmUp>>& fieldsOf();
template <>
const QList<Field<Scenario>>& fieldsOf();

template <class Record>
const Field<Record>* findField(const FieldKey& key)
{
    const QList<Field<Record>>& fields = fieldsOf<Record>();
    const auto found = std::ranges::find_if(fields, [&](const FieldInfo& field) { return field.key == key; });
    return found == fields.end() ? nullptr : &*found;
}

} // namespace nodefit
