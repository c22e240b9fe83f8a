#include "core/planfile/planreader.h"

#include "core/base/wording.h"
#include "core/formats/files.h"
#include "core/model/records.h"
#include "core/model/validation.h"
#include "core/planfile/fields.h"

namespace nodefit {
namespace {

using Kind = YamlNode::Kind;

/// The keys that a record may have in `group`, or outside any.
template <class Record>
QStringList keysUnder(const QString& group)
{
    QStringList keys;
    for (const FieldInfo& field : fieldsOf<Record>()) {
        if (field.key.group == group || group.isEmpty())
            keys.append(field.key.group == group ? field.key.name : field.key.group);
    }
    keys.removeDuplicates();
    return keys;
}

template <class Record>
void readField(Record& record, const Field<Record>& field, const YamlNode& value)
{
    try {
        field.write(record, value, Notation::file());
    } catch (const InputError& error) {
        const QString key = field.key.path();
        throw InputError(error.cause().startsWith(key + u' ') ? error.cause() : key + ": " + error.cause(),
                         error.line() > 0 ? error.line() : value.line);
    }
}

/// `others` are the keys that the caller reads itself.
template <class Record>
void readFields(Record& record, const YamlNode& map, const QStringList& others = {}, const QString& group = {})
{
    if (map.kind != Kind::Map && map.kind != Kind::Null)
        throw InputError(Tr::tr("expected a map with keys such as %1").arg(allOf(keysUnder<Record>(group).mid(0, 3))),
                         map.line);
    for (const YamlNode& entry : map.children) {
        if (others.contains(entry.key))
            continue;
        const Field<Record>* field = findField<Record>({group, entry.key});
        if (field) {
            readField(record, *field, entry);
        } else if (group.isEmpty() && keysUnder<Record>({}).contains(entry.key)) {
            readFields(record, entry, {}, entry.key);
        } else {
            const QString nearest = nearestWord(entry.key, keysUnder<Record>(group) + others);
            throw InputError(
                Tr::tr("unknown key %1; the nearest known one is %2").arg(cited(entry.key), cited(nearest)),
                entry.line);
        }
    }
}

template <class Record>
QList<Record> readList(const YamlNode& parent, QStringView key);

template <class Record>
Record readRecord(const YamlNode& item)
{
    Record record;
    if constexpr (std::is_same_v<Record, Pool>) {
        // It decides which of the other keys there may be.
        readField(record, *findField<Pool>("platform"), item[u"platform"]);
        readFields(record, item, {"platform", "choices"});
        record.menu.choices = readList<Choice>(item, u"choices");
        if (record.name.isEmpty())
            record.name = record.hardware.instance;
    } else if constexpr (std::is_same_v<Record, Pod>) {
        readFields(record, item, {"containers"});
        record.containers = readList<Container>(item, u"containers");
    } else if (std::is_same_v<Record, Choice> && item.kind == Kind::Scalar) {
        readField(record, fieldsOf<Record>().first(), item);
    } else {
        readFields(record, item);
    }
    return record;
}

template <class Record>
QList<Record> readList(const YamlNode& parent, QStringView key)
{
    const YamlNode* list = parent.find(key);
    if (!list || list->kind == Kind::Null)
        return {};
    if (list->kind != Kind::List)
        throw InputError(Tr::tr("%1 must be a list: in [ ], or with a dash before each item").arg(key), list->line);
    QList<Record> records;
    for (const YamlNode& item : list->children)
        records.append(readRecord<Record>(item));
    return records;
}

Plan withPaths(Plan plan, const std::function<QString(const QString&)>& convert)
{
    for (HubSource& hub : plan.hubs) {
        for (QStringList* paths : {&hub.values, &hub.base}) {
            for (QString& path : *paths)
                path = path.startsWith(u":/") ? path : QDir::cleanPath(convert(path));
        }
    }
    return plan;
}

void checkVersion(const YamlNode& root)
{
    const YamlNode* version = root.find(u"nodefit");
    if (!version)
        throw InputError(Tr::tr("not a nodefit plan: a plan starts with \"nodefit: %1\"").arg(planVersion),
                         std::max(1, root.line));
    const qint64 number = version->text.toLongLong();
    if (number > planVersion)
        throw InputError(Tr::tr("this plan is in format version %1, and this nodefit reads up to version %2; "
                                "it needs a newer nodefit")
                             .arg(number)
                             .arg(planVersion),
                         version->line);
    if (number < 1)
        throw InputError(Tr::tr("%1 is not a format version; write \"nodefit: %2\"")
                             .arg(cited(version->text), QString::number(planVersion)),
                         version->line);
}

Plan readPlan(const YamlNode& root)
{
    checkVersion(root);
    Plan plan;
    readFields(plan, root,
               {"nodefit", "nodes", "flavours", "pods", "daemon_sets", "namespaces", "disruption_budgets", "spark",
                "demand", "periods", "warm_up", "scenarios", "hubs", "hub_pools", "costs", "prices", "machine_types"});
    plan.nodes = readList<Pool>(root, u"nodes");
    plan.flavours = readList<Flavour>(root, u"flavours");
    plan.pods = readList<Pod>(root, u"pods");
    plan.daemonSets = readList<DaemonSet>(root, u"daemon_sets");
    plan.namespaces = readList<Namespace>(root, u"namespaces");
    plan.budgets = readList<DisruptionBudget>(root, u"disruption_budgets");
    plan.spark = readList<SparkApp>(root, u"spark");
    plan.demand = readList<Demand>(root, u"demand");
    plan.periods = readList<Period>(root, u"periods");
    plan.warmUp = readList<WarmUp>(root, u"warm_up");
    plan.scenarios = readList<Scenario>(root, u"scenarios");
    plan.costs = readList<FixedCost>(root, u"costs");
    plan.hubPools = readList<HubPool>(root, u"hub_pools");
    plan.pricing.lists = readList<PriceList>(root, u"prices");
    plan.pricing.machines = readList<Machine>(root, u"machine_types");
    linkAddedMachines(plan);
    plan.hubs = readList<HubSource>(root, u"hubs");
    for (qsizetype index = 0; index < plan.hubs.size(); ++index) {
        if (plan.hubs[index].values.isEmpty())
            throw InputError(Tr::tr("a hub needs values: its files, in Helm's order"),
                             root[u"hubs"].children[index].line);
    }
    return plan;
}

} // namespace

int PlanFile::lineOf(const Place& place) const
{
    const YamlNode* here = &root;
    const auto enterItem = [&](QStringView key, int index) {
        if (const YamlNode* list = here->find(key); list && index >= 0 && index < list->children.size())
            here = &list->children[index];
    };
    if (place.section == Section::Choices)
        enterItem(u"nodes", place.node);
    enterItem(listKey(place.section), place.index);
    for (const QString& key : {place.field.group, place.field.name}) {
        if (const YamlNode* entry = here->find(key))
            here = entry;
        else if (!key.isEmpty())
            break;
    }
    return here->line;
}

InputError PlanFile::located(const PlanError& error) const
{
    return InputError(error.cause(), lineOf(error.place()), name);
}

PlanFile parsePlan(const QString& text, const QString& name)
{
    PlanFile file{.name = name, .text = text};
    try {
        const QList<YamlNode> documents = readYaml(text);
        file.root = documents.value(0);
        file.plan = readPlan(file.root);
        if (documents.size() > 1)
            throw InputError(Tr::tr("a second YAML document starts here; a plan is one"), documents[1].line);
        validate(file.plan);
    } catch (const PlanError& error) {
        throw file.located(error);
    } catch (const InputError& error) {
        throw error.inFile(name);
    }
    return file;
}

PlanFile loadPlan(const QString& path)
{
    const QByteArray bytes = readFile(path, maxYamlBytes);
    PlanFile file = parsePlan(decodedText(bytes, path), displayPath(path));
    file.bytes = bytes;
    file.plan = withAbsolutePaths(file.plan, QFileInfo(path).absoluteDir());
    return file;
}

Plan withAbsolutePaths(Plan plan, const QDir& folder)
{
    return withPaths(std::move(plan), [&](const QString& path) { return folder.absoluteFilePath(path); });
}

Plan withRelativePaths(Plan plan, const QDir& folder)
{
    return withPaths(std::move(plan), [&](const QString& path) { return folder.relativeFilePath(path); });
}

Plan readUncheckedPlan(const QString& text)
{
    return readPlan(readYaml(text).value(0));
}

} // namespace nodefit
