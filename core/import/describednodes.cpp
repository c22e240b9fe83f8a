#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/formats/yamltree.h"
#include "core/import/readers.h"
#include "core/kube/quantity.h"
#include "core/model/labelsyntax.h"

#include <QRegularExpression>
#include <QRegularExpressionMatch>

namespace nodefit {
namespace {

/// The text does not say who owns a pod, but Kubernetes names it after its owner.
bool isNamedLikeDaemon(const QString& pod, const QString& host)
{
    static const QRegularExpression generated("-[b-df-hj-np-tv-xz24-9]{5}$");
    // A Deployment's hash, a CronJob's minute or a Dask cluster's ID comes before that.
    static const QRegularExpression replica("-([b-df-hj-np-tv-xz24-9]{8,10}|[0-9a-f]{8,})-\\w{5}$");
    return pod.endsWith(u'-' + host) || (pod.contains(generated) && !pod.contains(replica));
}

/// One node's text, gathered into the record that `kubectl get` would have given.
class Description {
public:
    Description(QString name, int line) : m_name(std::move(name)), m_line(line) {}

    void add(const QString& line, int number)
    {
        QString content = line.simplified();
        if (!line.front().isSpace()) {
            m_section = content.section(u':', 0, 0);
            content = content.section(u':', 1).trimmed();
        }
        if (m_section == "Non-terminated Pods") {
            addPod(content.split(u' '), number);

        } else if (m_section == "Taints") {
            if (content != u"<none>" && !content.isEmpty())
                addTaint(onLine(number, [&] { return parseTaint(content); }), number);
        } else if (const qsizetype mark = content.indexOf(m_section == "Labels" ? u'=' : u':'); mark > 0) {
            m_entries[m_section].append(scalarNode(content.left(mark), content.mid(mark + 1).trimmed(), number));
        }
    }

    void finish(Inventory& inventory) const
    {
        if (m_section == "Non-terminated Pods")
            throw InputError(Tr::tr("the pods of %1 stop in the middle: the file is cut short").arg(cited(m_name)),
                             m_line);
        const YamlNode metadata =
            mapNode("metadata", {scalarNode("name", m_name, m_line), mapNode("labels", m_entries["Labels"])});
        const YamlNode status = mapNode("status", {mapNode("capacity", m_entries["Capacity"]),
                                                   mapNode("allocatable", m_entries["Allocatable"]), nodeInfo()});
        const YamlNode spec = mapNode("spec", {mapNode("taints", m_entries["Taints"])});
        readKubernetesNode({mapNode({}, {metadata, spec, status}, m_line), false}, inventory);
        if (!m_daemonPods.daemons.isEmpty() && !inventory.daemonPods.contains(m_name))
            inventory.daemonPods.insert(m_name, m_daemonPods);
        ++inventory.records;
    }

private:
    void addTaint(const Taint& taint, int line)
    {
        m_entries["Taints"].append(mapNode({},
                                           {scalarNode("key", taint.key), scalarNode("value", taint.value),
                                            scalarNode("effect", formatEffect(taint.effect))},
                                           line));
    }

    YamlNode nodeInfo() const
    {
        const YamlNode info = mapNode({}, m_entries["System Info"]);
        return mapNode("nodeInfo", {scalarNode("osImage", info[u"OS Image"].text),
                                    scalarNode("kubeletVersion", info[u"Kubelet Version"].text)});
    }

    /// Namespace, name, then four amounts that are each followed by a percentage.
    void addPod(const QStringList& cells, int line)
    {
        if (cells.size() < 10 || !cells[3].startsWith(u'(') || !isNamedLikeDaemon(cells[1], m_name))
            return;
        const YamlNode requests = mapNode({}, {scalarNode("cpu", cells[2], line), scalarNode("memory", cells[6], line),
                                               scalarNode("pods", "1", line)});
        m_daemonPods.daemons.insert(cells[0] + u'/' + cells[1],
                                    Resources().overriddenBy(kubernetesAmounts(requests, Rounding::Up)));
    }

    QString m_name;
    int m_line;
    QString m_section;
    QHash<QString, QList<YamlNode>> m_entries;
    DaemonPods m_daemonPods{.source = Source::Estimated};
};

} // namespace

bool readDescribedNodes(TextSource& source, Inventory& inventory)
{
    static const QRegularExpression nameLine(R"(^Name:\s+(\S+)\s*$)");
    static const QRegularExpression rolesLine(R"(^(Roles?|Capacity):.*)");
    const QStringList head = source.peekLines(200);
    if (head.indexOf(nameLine) < 0 || head.indexOf(rolesLine) < 0)
        return false;
    std::optional<Description> node;
    for (QStringView view; source.readLine(view);) {
        const QString line = view.toString();
        if (const QRegularExpressionMatch name = nameLine.match(line); name.hasMatch()) {
            if (node)
                node->finish(inventory);
            node.emplace(name.captured(1), source.line());
        } else if (node && !view.trimmed().isEmpty()) {
            node->add(line, source.line());
        }
    }
    node->finish(inventory);
    return true;
}

} // namespace nodefit
