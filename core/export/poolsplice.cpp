#include "core/export/poolsplice.h"

#include "core/base/wording.h"
#include "core/export/cloudpools.h"
#include "core/formats/yamlsplice.h"
#include "core/formats/yamltree.h"
#include "core/formats/yamlwriter.h"
#include "core/kube/quantity.h"
#include "core/planning/pins.h"
#include "core/present/messages.h"
#include "core/present/refusals.h"
#include "core/present/steps.h"
#include "core/units/recordnumber.h"

#include <QJsonDocument>

namespace nodefit {

namespace {

/// A node group of eksctl, or a NodePool of Karpenter.
struct FilePool {
    const YamlNode* node;
    /// The list that has the group. It is null for a NodePool.
    const YamlNode* list;
};

QMap<QString, FilePool> poolsIn(const QList<YamlNode>& documents)
{
    QMap<QString, FilePool> pools;
    const std::function<void(const YamlNode&)> add = [&](const YamlNode& object) {
        const QString& kind = object[u"kind"].text;
        if (kind == u"NodePool")
            pools.insert(object[u"metadata"][u"name"].text, {&object, nullptr});
        for (const QStringView key : {u"managedNodeGroups", u"nodeGroups"}) {
            for (const YamlNode& group : object[key].children)
                pools.insert(group[u"name"].text, {&group, &object[key]});
        }
        std::ranges::for_each(object[u"items"].children, add);
    };
    std::ranges::for_each(documents, add);
    return pools;
}

/// A value that is shared through an anchor or a merge key changes for this pool alone.
YamlEdit setOwn(const YamlLayout& layout, const YamlNode& map, const QString& key, const QString& yaml)
{
    const YamlNode* value = map.find(key);
    return value && layout[value->slot].parent == map.site ? YamlEdit::replace(*value, yaml)
                                                           : YamlEdit::insert(map, key, yaml);
}

class PoolSplicer {
public:
    PoolSplicer(const QString& text, const Proposal& proposal, QStringList& notes)
        : m_layout(text), m_pools(poolsIn(m_layout.documents())), m_proposal(proposal), m_notes(notes)
    {
    }

    QString run()
    {
        if (m_pools.isEmpty())
            throw InputError(Tr::tr("this has no node group of eksctl and no NodePool of Karpenter. For Terraform, "
                                    "export pools lists what to change"));
        QStringList missing;
        bool isAnyThere = false;
        for (const PoolChange& change : m_proposal.changes) {
            const Pool& pool = m_proposal.adopted.nodes[change.offerings.first()];
            const QString name = cloudNameOf(m_proposal, change);
            if (m_pools.contains(name))
                update(m_pools[name], change);
            else if (const QString model = modelNameOf(pool); isNeeded(m_proposal, change) && m_pools.contains(model))
                addCopy(m_pools[model], change, name);
            else if (isNeeded(m_proposal, change) || change.nodes != change.today)
                missing.append(change.name);
            isAnyThere |= m_pools.contains(name);
        }
        if (!isAnyThere)
            throw InputError(Tr::tr("this has none of the plan's pools, but only %1").arg(someOf(m_pools.keys())));
        if (!missing.isEmpty())
            m_notes.append(Tr::tr("The proposal also changes %1, which this file does not have.").arg(someOf(missing)));
        for (int number = 0; const QString& step : stepsOf(m_proposal))
            m_notes.append(QString("%1. ").arg(++number) + step);
        QString text = m_edits.isEmpty() ? m_layout.text() : spliceYaml(m_layout, m_edits);
        for (const QString& document : std::as_const(m_documents))
            text += QString((text.endsWith(u'\n') ? QString() : QString("\n")) + "---\n" + document + u'\n')
                        .replace(u'\n', text.contains(u"\r\n") ? QString("\r\n") : QString("\n"));
        return text;
    }

private:
    /// Gives the name in the cluster of the pool that a new one replaces, or is parted from.
    QString modelNameOf(const Pool& pool) const
    {
        const ProposedPool* proposed = m_proposal.find(pool.name);
        const QList<Pool>& all = m_proposal.adopted.nodes;
        const auto model =
            std::ranges::find(all, pool.replaces.isEmpty() && proposed ? proposed->origin : pool.replaces, &Pool::name);
        return model == all.end() || pool.exists() ? QString() : model->nameInCluster();
    }

    static void addPin(QList<YamlEdit>& edits, const FilePool& file, const Pool& pool)
    {
        const QStringList keys = file.list ? QStringList{"labels", pinLabel}
                                           : QStringList{"spec", "template", "metadata", "labels", pinLabel};
        const YamlNode* value = file.node;
        for (const QString& key : keys)
            value = &(*value)[key];
        if (value->text != pinOf(pool) && !pinOf(pool).isEmpty())
            edits.append(YamlEdit::setAt(*file.node, keys, yamlText(pinOf(pool))));
    }

    static void addSizes(QList<YamlEdit>& edits, const YamlLayout& layout, const YamlNode& group,
                         const PoolSizes& sizes)
    {
        for (const auto& [key, size] :
             {std::pair("minSize", sizes.min), {"desiredCapacity", sizes.nodes}, {"maxSize", sizes.max}}) {
            if (size)
                edits.append(setOwn(layout, group, QString::fromLatin1(key), QString::number(*size)));
        }
    }

    void update(const FilePool& file, const PoolChange& change)
    {
        const YamlNode& node = *file.node;
        if (change.isRetired())
            return;
        addPin(m_edits, file, m_proposal.adopted.nodes[change.offerings.first()]);
        if (file.list) {
            const std::optional<qint64> min = numberIn(node[u"minSize"]);
            const qint64 count = numberIn(node[u"desiredCapacity"]).value_or(min.value_or(2));
            PoolSizes sizes = changedSizes(m_proposal, change,
                                           {count, min.value_or(count), numberIn(node[u"maxSize"]).value_or(count)});
            // What the file leaves out follows from the rest.
            const bool isImplied =
                sizes.nodes == sizes.min && sizes.nodes == sizes.max && !min && !node.find(u"maxSize");
            addSizes(m_edits, m_layout, node, isImplied ? PoolSizes{sizes.nodes} : sizes);
            return;
        }
        const YamlNode& spec = node[u"spec"];
        const std::optional<qint64> limit =
            kubernetesAmounts(mapWith("cpu", spec[u"limits"][u"cpu"]), Rounding::Down)[Resource::Cpu];
        if (const std::optional<Millicores> raised =
                raisedCpuLimit(change, limit ? std::optional(Millicores(*limit)) : std::nullopt))
            m_edits.append(setOwn(m_layout, spec[u"limits"], "cpu", QString::number(raised->value / milliPerCore)));
        if (change.nodes < change.today && spec[u"disruption"][u"consolidationPolicy"].text == u"WhenEmpty")
            m_edits.append(setOwn(m_layout, spec[u"disruption"], "consolidationPolicy", "WhenEmptyOrUnderutilized"));
        if (change.nodes < change.today && spec[u"disruption"][u"consolidateAfter"].text == u"Never")
            m_edits.append(setOwn(m_layout, spec[u"disruption"], "consolidateAfter", "10m"));
    }

    QList<YamlEdit> editsOfGroup(const YamlLayout& copy, const PoolChange& change, const QString& name, bool isManaged)
    {
        const YamlNode& group = copy.documents().first();
        const Pool& pool = m_proposal.adopted.nodes[change.offerings.first()];
        const bool isSpot = pool.purchase.buy == Buy::Spot;
        const YamlNode& mix = group[u"instancesDistribution"];
        const YamlNode& holder = mix.isNull() ? group : mix;
        const QString type = yamlText(pool.hardware.instance);
        QList<YamlEdit> edits{setOwn(copy, group, "name", yamlText(name)),
                              holder.find(u"instanceTypes")
                                  ? setOwn(copy, holder, "instanceTypes", yamlFlowList({type}))
                                  : setOwn(copy, group, "instanceType", type)};
        if (group.find(u"instanceSelector"))
            edits.append(YamlEdit::remove(group[u"instanceSelector"]));
        if (isSpot && isManaged && group[u"spot"].text != u"true")
            edits.append(setOwn(copy, group, "spot", "true"));
        if (isSpot && !isManaged && mix.isNull())
            throw InputError(
                Tr::tr("%1 is to be spot, which an unmanaged group needs an instancesDistribution for").arg(name));
        if (group.find(u"ami") || group.find(u"launchTemplate"))
            m_notes.append(
                Tr::tr("%1 has the image or the launch template of the pool that it copies. Check that it suits %2.")
                    .arg(name, pool.hardware.instance));
        // The copy of a group that autoscales does so too, whatever the plan knows of it.
        const std::optional<qint64> min = numberIn(group[u"minSize"]);
        const std::optional<qint64> max = numberIn(group[u"maxSize"]);
        const bool isOpen = max > min.value_or(unlimited);
        addSizes(edits, copy, group,
                 {change.nodes, isOpen && !change.autoscales ? std::min(*min, change.nodes) : change.minNodes,
                  !isOpen && !change.autoscales ? change.nodes
                  : pool.purchase.maxNodes      ? change.maxNodes
                                                : std::max(change.maxNodes, max.value_or(0))});
        return edits;
    }

    QList<YamlEdit> editsOfNodePool(const YamlLayout& copy, const Pool& pool, const QString& name) const
    {
        const YamlNode& object = copy.documents().first();
        const YamlNode& requirements = object[u"spec"][u"template"][u"spec"][u"requirements"];
        QList<YamlEdit> edits{
            setOwn(copy, object, "metadata", yamlFlowMap({{"name", yamlText(name)}})),
            setOwn(copy, object[u"spec"][u"template"][u"spec"], "requirements", requirementsFor(requirements, pool))};
        if (object.find(u"status"))
            edits.append(YamlEdit::remove(object[u"status"]));
        return edits;
    }

    /// The new type takes the place of all that the old requirements say of the machine.
    static QString requirementsFor(const YamlNode& old, const Pool& pool)
    {
        const auto require = [](const QString& key, const QString& value) {
            return "- " + yamlFlowMap({{"key", key}, {"operator", "In"}, {"values", yamlFlowList({yamlText(value)})}});
        };
        QStringList items{require(instanceLabel, pool.hardware.instance),
                          require("karpenter.sh/capacity-type",
                                  pool.purchase.buy == Buy::Spot ? QString("spot") : QString("on-demand"))};
        for (const YamlNode& each : old.children) {
            if (const QString& key = each[u"key"].text;
                !key.contains(u"/instance-") && key != architectureLabel && !key.endsWith(u"/capacity-type"))
                items.append("- " + flowText(each));
        }
        return items.join(u'\n');
    }

    void addCopy(const FilePool& model, const PoolChange& change, const QString& name)
    {
        const Pool& pool = m_proposal.adopted.nodes[change.offerings.first()];
        const YamlLayout copy(m_layout.textOf(*model.node));
        QList<YamlEdit> edits = model.list ? editsOfGroup(copy, change, name, model.list->key != u"nodeGroups")
                                           : editsOfNodePool(copy, pool, name);
        addPin(edits, {&copy.documents().first(), model.list}, pool);
        const QString text = spliceYaml(copy, edits).trimmed();
        if (model.list)
            m_edits.append(YamlEdit::insert(*model.list, {}, text, model.node->slot));
        else
            m_documents.append(text);
    }

    YamlLayout m_layout;
    QMap<QString, FilePool> m_pools;
    const Proposal& m_proposal;
    QStringList& m_notes;
    QList<YamlEdit> m_edits;
    QStringList m_documents;
};

} // namespace

QString splicePools(const QString& text, const Proposal& proposal, QStringList& notes)
{
    if (const std::optional<Finding> fault = gravestFaultOf(proposal))
        throw InputError(Tr::tr("nothing was written. %1").arg(describe(fault->message).chopped(1)));
    QString spliced = PoolSplicer(text, proposal, notes).run();
    // A file in JSON stays JSON.
    if (spliced != text && text.trimmed().startsWith(u'{') && QJsonDocument::fromJson(text.toUtf8()).isObject() &&
        !QJsonDocument::fromJson(spliced.toUtf8()).isObject())
        throw InputError(Tr::tr("nothing was written, since only the sizes that a file in JSON has can be changed. "
                                "Change its source, or convert it to YAML"));
    return spliced;
}

} // namespace nodefit
