#include "core/planfile/planwriter.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/formats/yamlwriter.h"
#include "core/planfile/fields.h"
#include "core/planfile/planreader.h"

namespace nodefit {
namespace {

/// A key, and its value ready spelt.
using Entry = std::pair<FieldKey, QString>;

/// Takes the entries of one group out of `entries`, without the group's name in their keys.
QList<Entry> takeGroup(QList<Entry>& entries, const QString& group)
{
    QList<Entry> members;
    entries.removeIf([&](const Entry& entry) {
        const bool isMember = entry.first.group == group;
        if (isMember)
            members.append({entry.first.name, entry.second});
        return isMember;
    });
    return members;
}

QString flowMap(QList<Entry> entries)
{
    QList<std::pair<QString, QString>> named;
    while (!entries.isEmpty()) {
        const FieldKey key = entries.first().first;
        named.append(key.group.isEmpty() ? std::pair(key.name, entries.takeFirst().second)
                                         : std::pair(key.group, flowMap(takeGroup(entries, key.group))));
    }
    return yamlFlowMap(named);
}

template <class Record>
QList<Entry> entriesOf(const Record& record)
{
    QList<Entry> entries;
    for (const Field<Record>& field : fieldsOf<Record>()) {
        if (!field.isDefault(record))
            entries.append({field.key, field.yaml(record)});
    }
    if constexpr (std::is_same_v<Record, Pod>) {
        QStringList containers;
        for (const Container& container : record.containers)
            containers.append(flowMap(entriesOf(container)));
        if (!containers.isEmpty())
            entries.append({"containers", yamlFlowList(containers)});
    }
    return entries;
}

void writeEntries(YamlWriter& yaml, QList<Entry> entries)
{
    while (!entries.isEmpty()) {
        const FieldKey key = entries.first().first;
        if (key.group.isEmpty())
            yaml.entry(key.name, entries.takeFirst().second);
        else
            yaml.entry(key.group, flowMap(takeGroup(entries, key.group)));
    }
}

void writeChoices(YamlWriter& yaml, const Pool& node)
{
    QStringList choices;
    for (const Choice& choice : node.menu.choices) {
        const QList<Entry> entries = entriesOf(choice);
        choices.append(entries.size() == 1 ? entries.first().second : flowMap(entries));
    }
    if (!choices.isEmpty())
        yaml.entry("choices", yamlFlowList(choices));
}

template <class Record>
void writeBlocks(YamlWriter& yaml, const QString& key, const QList<Record>& records)
{
    if (records.isEmpty())
        return;
    yaml.begin(key);
    for (const Record& record : records) {
        yaml.beginItem();
        writeEntries(yaml, entriesOf(record));
        if constexpr (std::is_same_v<Record, Pool>)
            writeChoices(yaml, record);
        yaml.end();
    }
    yaml.end();
}

template <class Record>
void writeOneALine(YamlWriter& yaml, const QString& key, const QList<Record>& records)
{
    if (records.isEmpty())
        return;
    yaml.begin(key);
    for (const Record& record : records)
        yaml.item(flowMap(entriesOf(record)));
    yaml.end();
}

} // namespace

QString writePlan(const Plan& plan)
{
    QList<Entry> settings = entriesOf(plan);
    const QList<Entry> job = takeGroup(settings, "job");
    QList<Entry> ofDemand;
    for (const QString& group :
         QStringList{"catalogue", "fleet", "autoscaler", "activity", "target", "advice", "backlog", "report"}) {
        if (const QList<Entry> members = takeGroup(settings, group); !members.isEmpty())
            ofDemand.append({group, flowMap(members)});
    }

    YamlWriter yaml;
    yaml.entry("nodefit", QString::number(planVersion));
    writeEntries(yaml, settings);
    writeBlocks(yaml, "nodes", plan.nodes);
    writeOneALine(yaml, "flavours", plan.flavours);
    if (!job.isEmpty()) {
        yaml.begin("job");
        writeEntries(yaml, job);
        yaml.end();
    }
    writeOneALine(yaml, "pods", plan.pods);
    writeOneALine(yaml, "daemon_sets", plan.daemonSets);
    writeBlocks(yaml, "namespaces", plan.namespaces);
    writeOneALine(yaml, "disruption_budgets", plan.budgets);
    writeBlocks(yaml, "spark", plan.spark);
    writeOneALine(yaml, "demand", plan.demand);
    writeOneALine(yaml, "periods", plan.periods);
    writeOneALine(yaml, "warm_up", plan.warmUp);
    writeOneALine(yaml, "costs", plan.costs);
    writeEntries(yaml, ofDemand);
    writeOneALine(yaml, "scenarios", plan.scenarios);
    writeOneALine(yaml, "hubs", plan.hubs);
    writeOneALine(yaml, "hub_pools", plan.hubPools);
    writeOneALine(yaml, "machine_types", plan.pricing.machines);
    writeBlocks(yaml, "prices", plan.pricing.lists);
    return yaml.text();
}

} // namespace nodefit
