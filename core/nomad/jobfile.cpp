#include "core/nomad/jobfile.h"

#include "core/base/guard.h"
#include "core/base/wording.h"
#include "core/formats/yamltree.h"

namespace nodefit {
namespace {

/// The names in Nomad's API of the attributes and blocks that decide where a group fits. Those of lists end in [].
QString apiNameOf(const QString& parent, const QString& key)
{
    static const QHash<QString, QString> names{{"job.type", "Type"},
                                               {"job.namespace", "Namespace"},
                                               {"job.datacenters", "Datacenters"},
                                               {"job.node_pool", "NodePool"},
                                               {"job.parameterized", "ParameterizedJob"},
                                               {"job.periodic", "Periodic"},
                                               {"job.constraint", "Constraints[]"},
                                               {"job.group", "TaskGroups[]"},
                                               {"job.task", "Tasks[]"},
                                               {"group.count", "Count"},
                                               {"group.constraint", "Constraints[]"},
                                               {"group.ephemeral_disk", "EphemeralDisk"},
                                               {"group.network", "Networks[]"},
                                               {"group.service", "Services[]"},
                                               {"group.volume", "Volumes[]"},
                                               {"group.task", "Tasks[]"},
                                               {"ephemeral_disk.size", "SizeMB"},
                                               {"network.port", "ReservedPorts[]"},
                                               {"port.static", "Value"},
                                               {"service.connect", "Connect"},
                                               {"connect.sidecar_service", "SidecarService"},
                                               {"connect.gateway", "Gateway"},
                                               {"connect.sidecar_task", "SidecarTask"},
                                               {"sidecar_task.driver", "Driver"},
                                               {"sidecar_task.resources", "Resources"},
                                               {"task.driver", "Driver"},
                                               {"task.config", "Config"},
                                               {"task.constraint", "Constraints[]"},
                                               {"task.lifecycle", "Lifecycle"},
                                               {"task.resources", "Resources"},
                                               {"config.image", "image"},
                                               {"config.cpu_hard_limit", "cpu_hard_limit"},
                                               {"lifecycle.hook", "Hook"},
                                               {"lifecycle.sidecar", "Sidecar"},
                                               {"resources.cpu", "CPU"},
                                               {"resources.cores", "Cores"},
                                               {"resources.memory", "MemoryMB"},
                                               {"resources.memory_max", "MemoryMaxMB"},
                                               {"resources.secrets", "SecretsMB"},
                                               {"resources.device", "Devices[]"},
                                               {"resources.network", "Networks[]"},
                                               {"device.count", "Count"},
                                               {"device.constraint", "Constraints[]"},
                                               {"constraint.attribute", "LTarget"},
                                               {"constraint.operator", "Operand"},
                                               {"constraint.value", "RTarget"}};
    return names.value(parent + u'.' + key);
}

YamlNode apiValueOf(const HclValue& value, const QString& name, int line)
{
    if (value.kind == HclValue::Kind::Unknown)
        throw InputError(Tr::tr("nodefit cannot work out this value. Give its variables defaults, or import what this "
                                "prints: nomad job run -output FILE"),
                         line);
    YamlNode node = scalarNode(name, value.text, line);
    node.site = int(value.literalAt);
    if (value.kind != HclValue::Kind::Scalar)
        node.kind = value.kind == HclValue::Kind::Null ? YamlNode::Kind::Null : YamlNode::Kind::List;
    for (const HclValue& item : value.items.mid(0, 100)) {
        if (item.kind <= HclValue::Kind::Scalar)
            node.children.append(apiValueOf(item, {}, line));
    }
    return node;
}

/// A constraint may name its operator as an attribute.
QList<YamlNode> operatorIn(const HclValue& attribute)
{
    return {scalarNode("Operand", attribute.key, attribute.line),
            apiValueOf(attribute, attribute.key == u"distinct_property" ? QString("LTarget") : QString("RTarget"),
                       attribute.line)};
}

bool decidesCounts(const HclValue& block, const HclValue& item)
{
    return block.key != u"config" && item.key != u"namespace" && item.key != u"memory_max";
}

YamlNode apiObjectOf(const HclValue& block, const QString& name)
{
    if (block.kind != HclValue::Kind::Block)
        return apiValueOf(block, name, block.line);
    YamlNode object = mapNode(name, {scalarNode("Name", block.labels.value(0))}, block.line);
    for (const HclValue& item : block.items) {
        QString key = apiNameOf(block.key, item.key);
        if (key.isEmpty() && block.key == u"constraint") {
            object.children += operatorIn(item);
        } else if (key.endsWith(u"[]")) {
            key.chop(2);
            auto list = std::ranges::find(object.children, key, &YamlNode::key);
            if (list == object.children.end())
                list = object.children.insert(list, {YamlNode::Kind::List, item.line, key});
            list->children.append(apiObjectOf(item, {}));
        } else if (!key.isEmpty() && (item.kind != HclValue::Kind::Unknown || decidesCounts(block, item))) {
            object.children.append(apiObjectOf(item, key));
        }
    }
    return object;
}

QString idOfJob(const HclValue& job)
{
    return job[u"id"].kind == HclValue::Kind::Null ? job.labels.value(0) : job[u"id"].text;
}

YamlNode apiJobOf(const HclValue& block)
{
    YamlNode job = apiObjectOf(block, {});
    job.children.append(scalarNode("ID", idOfJob(block).isEmpty() ? block.labels.value(0) : idOfJob(block)));
    // A task outside any group has one of its own.
    YamlNode groups = mapNode("TaskGroups", job[u"TaskGroups"].children);
    for (const YamlNode& task : job[u"Tasks"].children)
        groups.children.append(mapNode({}, {task[u"Name"], mapNode("Tasks", {task})}, task.line));
    job.children.prepend(groups);
    return job;
}

} // namespace

JobFile::JobFile(const QString& text) : m_evaluator(text) {}

HclValue JobFile::jobWith(const QHash<QString, QString>& variables)
{
    const QList<HclValue> jobs = m_evaluator.blocks("job", variables);
    if (jobs.size() != 1)
        throw InputError(jobs.isEmpty() ? Tr::tr("this file has no job") : Tr::tr("a job file may have only one job"),
                         jobs.value(1).line);
    return jobs.first();
}

QString JobFile::idWith(const QString& variable, const QString& key)
{
    return idOfJob(jobWith({{variable, key}}));
}

QList<JobGroup> JobFile::groupsWith(const QString& variable, const QString& key, std::pair<qsizetype, qsizetype> sizes)
{
    return groupsOfJob(apiJobOf(jobWith({{variable, key}})), [&](const YamlNode& task) {
        return std::ranges::any_of(task[u"Resources"].children, [&](const YamlNode& amount) {
            return sizes.first <= amount.site && amount.site < sizes.second;
        });
    });
}

QList<JobGroup> JobFile::groups()
{
    const HclValue usual = jobWith({});
    const QMap<QString, QStringList> choices = m_evaluator.choices();
    for (const auto& [variable, keys] : choices.asKeyValueRange()) {
        if (keys.size() > 200)
            throw InputError(Tr::tr("the variable %1 picks from more than 200 entries").arg(cited(variable)));
        QList<YamlNode> variants;
        const auto failure = failureOf([&, &variable = variable, &keys = keys] {
            for (const QString& key : keys)
                variants.append(apiJobOf(jobWith({{variable, key}})));
        });
        if (failure)
            continue; // Another variable may be the one that lacks a default.
        const QList<JobGroup> found = groupsOfVariants(variants, keys, defaultOf(variable));
        // What only a job's environment picks, say, is no flavour.
        if (variable.startsWith(u"flavo") || std::ranges::any_of(found, &JobGroup::isVariant))
            return found;
    }
    return groupsOfJob(apiJobOf(usual));
}

} // namespace nodefit
