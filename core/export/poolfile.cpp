#include "core/export/poolfile.h"

#include "core/base/wording.h"
#include "core/formats/yamltree.h"
#include "core/formats/yamlwriter.h"
#include "core/import/readers.h"
#include "core/planning/pins.h"

#include <QJsonDocument>

namespace nodefit {

namespace {

/// A value that is shared through an anchor or a merge key changes for this pool alone.
YamlEdit setOwn(const YamlLayout& layout, const YamlNode& map, const QString& key, const QString& yaml)
{
    const YamlNode* value = map.find(key);
    return value && layout[value->slot].parent == map.site ? YamlEdit::replace(*value, yaml)
                                                           : YamlEdit::insert(map, key, yaml);
}

QList<YamlEdit> editsOfSizes(const YamlLayout& layout, const YamlNode& group, const PoolSizes& sizes)
{
    QList<YamlEdit> edits;
    for (const auto& [key, size] :
         {std::pair("minSize", sizes.min), {"desiredCapacity", sizes.nodes}, {"maxSize", sizes.max}}) {
        if (size)
            edits.append(setOwn(layout, group, QString::fromLatin1(key), QString::number(*size)));
    }
    return edits;
}

QList<YamlEdit> editsOfPin(const YamlNode& pool, bool isGroup, const QString& pin)
{
    const QStringList keys =
        isGroup ? QStringList{"labels", pinLabel} : QStringList{"spec", "template", "metadata", "labels", pinLabel};
    const YamlNode* value = &pool;
    for (const QString& key : keys)
        value = &(*value)[key];
    return value->text == pin || pin.isEmpty() ? QList<YamlEdit>() : QList{YamlEdit::setAt(pool, keys, yamlText(pin))};
}

QList<YamlEdit> editsOfGroup(const YamlLayout& copy, const QString& name, const Pool& pool, bool isManaged)
{
    const YamlNode& group = copy.documents().first();
    const YamlNode& mix = group[u"instancesDistribution"];
    const YamlNode& holder = mix.isNull() ? group : mix;
    const QString type = yamlText(pool.hardware.instance);
    QList<YamlEdit> edits{setOwn(copy, group, "name", yamlText(name)),
                          holder.find(u"instanceTypes") ? setOwn(copy, holder, "instanceTypes", yamlFlowList({type}))
                                                        : setOwn(copy, group, "instanceType", type)};
    if (group.find(u"instanceSelector"))
        edits.append(YamlEdit::remove(group[u"instanceSelector"]));
    // The autoscaler starts a first node by what these say.
    for (const YamlNode& label : group[u"labels"].children + group[u"tags"].children) {
        if (label.key.endsWith(u"/instance-type"))
            edits.append(YamlEdit::setText(label, pool.hardware.instance));
    }
    if (pool.purchase.buy != Buy::Spot)
        return edits;
    if (isManaged)
        return edits << setOwn(copy, group, "spot", "true");
    if (mix.isNull())
        throw InputError(
            Tr::tr("%1 is to be spot, which an unmanaged group needs an instancesDistribution for").arg(name));
    return edits << setOwn(copy, mix, "onDemandBaseCapacity", "0")
                 << setOwn(copy, mix, "onDemandPercentageAboveBaseCapacity", "0");
}

/// The new type takes the place of all that the old requirements say of the machine.
QString requirementsFor(const YamlNode& old, const Pool& pool)
{
    const auto require = [](const QString& key, const QString& value) {
        return "- " + yamlFlowMap({{"key", key}, {"operator", "In"}, {"values", yamlFlowList({yamlText(value)})}});
    };
    QStringList items{
        require(instanceLabel, pool.hardware.instance),
        require("karpenter.sh/capacity-type", pool.purchase.buy == Buy::Spot ? QString("spot") : QString("on-demand"))};
    for (const YamlNode& each : old.children) {
        if (const QString& key = each[u"key"].text;
            !key.contains(u"/instance-") && key != architectureLabel && !key.endsWith(u"/capacity-type"))
            items.append("- " + flowText(each));
    }
    return items.join(u'\n');
}

QList<YamlEdit> editsOfNodePool(const YamlLayout& copy, const QString& name, const Pool& pool)
{
    const YamlNode& object = copy.documents().first();
    const YamlNode& spec = object[u"spec"][u"template"][u"spec"];
    QList<YamlEdit> edits{setOwn(copy, object, "metadata", yamlFlowMap({{"name", yamlText(name)}})),
                          setOwn(copy, spec, "requirements", requirementsFor(spec[u"requirements"], pool))};
    if (object.find(u"status"))
        edits.append(YamlEdit::remove(object[u"status"]));
    return edits;
}

bool isJsonObject(const QString& text)
{
    return QJsonDocument::fromJson(text.toUtf8()).isObject();
}

} // namespace

PoolFile::PoolFile(const QString& text) : m_layout(text)
{
    std::ranges::for_each(m_layout.documents(), std::bind_front(&PoolFile::find, this));
    if (m_entries.isEmpty())
        throw InputError(Tr::tr("this has no node group of eksctl and no NodePool of Karpenter. For Terraform, "
                                "export pools lists what to change"));
}

void PoolFile::find(const YamlNode& object)
{
    const auto add = [this](const Pool& pool, const Entry& entry) {
        m_pools.insert(pool.name, pool);
        m_entries.insert(pool.name, entry);
    };
    if (object[u"kind"].text == u"NodePool")
        add(karpenterPool(object), {&object});
    for (const QStringView key : {u"managedNodeGroups", u"nodeGroups"}) {
        for (const YamlNode& group : object[key].children)
            add(eksctlPool(group, object, key != u"nodeGroups"), {&group, &object[key]});
    }
    std::ranges::for_each(object[u"items"].children, std::bind_front(&PoolFile::find, this));
}

void PoolFile::setSizes(const QString& name, const PoolSizes& sizes)
{
    const YamlNode& group = *m_entries[name].node;
    // What the file leaves out follows from the rest.
    const bool isImplied =
        sizes.nodes == sizes.min && sizes.nodes == sizes.max && !group.find(u"minSize") && !group.find(u"maxSize");
    m_edits += editsOfSizes(m_layout, group, isImplied ? PoolSizes{sizes.nodes} : sizes);
}

void PoolFile::setPin(const QString& name, const QString& pin)
{
    m_edits += editsOfPin(*m_entries[name].node, m_entries[name].list != nullptr, pin);
}

void PoolFile::setCpuLimit(const QString& name, Millicores limit)
{
    m_edits.append(setOwn(m_layout, (*m_entries[name].node)[u"spec"][u"limits"], "cpu",
                          QString::number(limit.value / milliPerCore)));
}

void PoolFile::letConsolidate(const QString& name)
{
    const YamlNode& disruption = (*m_entries[name].node)[u"spec"][u"disruption"];
    if (disruption[u"consolidationPolicy"].text == u"WhenEmpty")
        m_edits.append(setOwn(m_layout, disruption, "consolidationPolicy", "WhenEmptyOrUnderutilized"));
    if (disruption[u"consolidateAfter"].text == u"Never")
        m_edits.append(setOwn(m_layout, disruption, "consolidateAfter", "10m"));
}

QStringList PoolFile::addCopy(const QString& model, const QString& name, const Pool& pool, const PoolSizes& sizes)
{
    const auto [node, list] = m_entries[model];
    const QString own = m_layout.textOf(*node);
    // A pool with aliases is spelt out, and then comes on one line.
    const YamlLayout copy(m_layout[node->site].isBlock() && own.startsWith(u'{') ? blockText(*node) : own);
    const YamlNode& copied = copy.documents().first();
    const QList<YamlEdit> edits =
        list ? editsOfGroup(copy, name, pool, list->key != u"nodeGroups") + editsOfSizes(copy, copied, sizes)
             : editsOfNodePool(copy, name, pool);
    const QString text = spliceYaml(copy, edits + editsOfPin(copied, list != nullptr, pinOf(pool))).trimmed();
    if (list)
        m_edits.append(YamlEdit::insert(*list, {}, text, node->slot));
    else
        m_documents.append(text);
    if (!copied.find(u"ami") && !copied.find(u"launchTemplate"))
        return {};
    return {Tr::tr("%1 has the image or the launch template of the pool that it copies. Check that it suits %2.")
                .arg(name, pool.hardware.instance)};
}

QString PoolFile::text() const
{
    QString text = spliceYaml(m_layout, m_edits);
    for (const QString& document : m_documents)
        text += QString((text.endsWith(u'\n') ? QString() : QString("\n")) + "---\n" + document + u'\n')
                    .replace(u'\n', text.contains(u"\r\n") ? QString("\r\n") : QString("\n"));
    if (isJsonObject(m_layout.text()) && !isJsonObject(text))
        throw InputError(Tr::tr("nothing was written, since only the sizes that a file in JSON has can be changed. "
                                "Change its source, or convert it to YAML"));
    return text;
}

} // namespace nodefit
