#include "core/hub/repositoryreader.h"

#include "core/base/guard.h"
#include "core/base/wording.h"
#include "core/formats/savejournal.h"
#include "core/formats/saving.h"
#include "core/formats/yamltree.h"

#include <QDir>
#include <QDirIterator>
#include <QRegularExpression>

namespace nodefit {
namespace {

const QString valuesListKey = QStringLiteral("helm_chart_values_files");

bool listsHubs(const QString& text)
{
    static const QRegularExpression key(R"(^[\s-]*["']?)" + valuesListKey, QRegularExpression::MultilineOption);
    return text.contains(valuesListKey) && (text.contains(key) || text.contains(u"hubs"));
}

QStringList yamlFilesUnder(const QString& folder, const QStringList& patterns)
{
    QStringList paths;
    for (QDirIterator each(folder, patterns, QDir::Files, QDirIterator::Subdirectories); each.hasNext();)
        paths.append(QDir::cleanPath(each.next()));
    paths.sort();
    return paths;
}

/// 2i2c's layout keeps the wrapper charts in helm-charts/, above the clusters. Every other chart wraps basehub.
QStringList chartDefaultsAbove(QDir folder, const QString& chart)
{
    constexpr int maxLevels = 5;
    for (int level = 0; level < maxLevels; ++level, folder = QDir(QDir::cleanPath(folder.filePath("..")))) {
        QStringList paths;
        for (const QString& name : QStringList{"basehub", chart}) {
            if (const QString path = QDir::cleanPath(folder.filePath("helm-charts/" + name + "/values.yaml"));
                !name.isEmpty() && QFileInfo::exists(path) && !paths.contains(path))
                paths.append(path);
        }
        if (!paths.isEmpty())
            return paths;
    }
    return {};
}

class RepositoryReader {
public:
    Repository run(const QList<HubSource>& sources)
    {
        m_result.isListed = sources.size() > 1;
        for (const HubSource& source : sources)
            addSource(source);
        if (m_result.hubs.isEmpty())
            throw InputError(
                Tr::tr("no hub was found: expected a cluster.yaml that lists %1, or values files with singleuser")
                    .arg(valuesListKey),
                0, sources.value(0).values.value(0));
        if (!m_result.isListed && m_result.hubs.first().failure)
            throw *m_result.hubs.first().failure;
        if (m_clusters == 1) {
            for (RepositoryHub& hub : m_result.hubs)
                hub.name.remove(0, hub.name.startsWith(m_prefix) ? m_prefix.size() : 0);
        }
        noteSkipped(m_encrypted, Tr::tr("Passed over, as encrypted or missing secrets: %1."));
        noteSkipped(m_jsonnet, Tr::tr("Passed over, since Jsonnet is not run: %1."));
        noteSkipped(m_foundDefaults, Tr::tr("The wrapper chart's defaults were taken from %1."));
        m_result.killedSaves = describeKilledSaves(m_result.files.keys());
        m_result.notes = m_result.killedSaves + m_result.notes;
        return m_result;
    }

    QStringList list(const QList<HubSource>& sources)
    {
        m_onlyLists = true;
        for (const HubSource& source : sources) {
            m_listed += source.base + source.values;
            // One by one, so that a list that cannot be read hides no other's files.
            for (const QString& path : source.values)
                std::ignore = failureOf([&] { addSource({.values = {path}, .base = source.base}); });
        }
        m_listed.removeDuplicates();
        return m_listed;
    }

private:
    void noteSkipped(QStringList paths, const QString& sentence)
    {
        paths.removeDuplicates();
        if (!paths.isEmpty())
            m_result.notes.append(sentence.arg(someOf(paths)));
    }

    /// A file that is reached by two paths is still one file.
    const TextFile& load(const QString& path)
    {
        const QString real = QFileInfo(path).canonicalFilePath();
        if (real.isEmpty() || !m_names.contains(real)) {
            const TextFile file = TextFile::read(path, maxYamlBytes);
            m_names.insert(real, file.name);
            m_result.files.insert(file.name, file);
        }
        return m_result.files[m_names[real]];
    }

    bool isList(const QString& path)
    {
        return QFileInfo(path).isDir() ||
               (QFileInfo(path).isFile() && listsHubs(TextFile::read(path, maxYamlBytes).text));
    }

    void addSource(const HubSource& source)
    {
        const auto list = std::ranges::find_if(source.values, [&](const QString& path) { return isList(path); });
        if (list == source.values.end()) {
            addHub(source.name.isEmpty() ? displayPath(source.values.last()) : source.name, source.base, source.values);
            return;
        }
        m_result.isListed = true;
        for (const QString& path : source.values) {
            if (QFileInfo(path).isDir())
                addFolder(path, source.base);
            else if (isList(path))
                addCluster(path, source.base);
            else
                throw InputError(
                    Tr::tr("%1 lists its own files, so this one cannot be stacked with it. Give it as the wrapper "
                           "chart's defaults, which are the hub's base")
                        .arg(*list),
                    0, path);
        }
    }

    void addFolder(const QString& folder, const QStringList& base)
    {
        const QStringList clusters = yamlFilesUnder(folder, {"cluster.yaml"});
        for (const QString& path : clusters) {
            try {
                addCluster(path, base);
            } catch (const InputError& error) {
                // A template of a cluster is no YAML.
                if (QDir(folder).relativeFilePath(QFileInfo(path).absoluteFilePath()).contains(u"template"))
                    m_result.notes.append(Tr::tr("Passed over, as a template: %1.").arg(path));
                else
                    m_result.hubs.append({path, {}, 0, error});
            }
        }
        if (!clusters.isEmpty())
            return;
        for (const QString& path : yamlFilesUnder(folder, {"*.yaml", "*.yml"})) {
            static const QRegularExpression hubKey(R"(\b(singleuser|profileList|profile_list|jupyterlab)["']?:)");
            const bool isBase = std::ranges::any_of(base, [&](const QString& each) { return isSameFile(each, path); });
            if (!isBase && QFileInfo(path).size() <= maxYamlBytes &&
                QString::fromUtf8(readFile(path, maxYamlBytes)).contains(hubKey))
                addHub(QDir(folder).relativeFilePath(QFileInfo(path).absoluteFilePath()), base, {path});
        }
    }

    void addCluster(const QString& path, const QStringList& base)
    {
        m_listed.append(path);
        const QDir folder = QFileInfo(path).dir();
        YamlNode cluster;
        try {
            cluster = readYaml(readTextFile(path, maxYamlBytes)).value(0);
        } catch (const InputError& error) {
            throw error.inFile(path);
        }
        ++m_clusters;
        m_prefix = (cluster.find(u"name") ? cluster[u"name"].text : QFileInfo(path).absoluteDir().dirName()) + u'/';
        for (const YamlNode& hub : cluster[u"hubs"].children) {
            QStringList values;
            for (const YamlNode& file : itemsOf(hub[valuesListKey]))
                values.append(QDir::cleanPath(folder.filePath(file.text)));
            const QStringList found =
                base.isEmpty() ? chartDefaultsAbove(folder, hub[u"helm_chart"].text) : QStringList();
            m_foundDefaults += found;
            addHub(m_prefix + hub[u"name"].text, base + found, values);
            if (values.isEmpty())
                m_result.hubs.last().failure =
                    InputError(Tr::tr("this hub lists no %1").arg(valuesListKey), hub.line, path);
        }
    }

    void addHub(const QString& name, const QStringList& base, const QStringList& values)
    {
        RepositoryHub hub{name, {}, base.size()};
        if (m_onlyLists) {
            m_listed += base + values;
            m_result.hubs.append(hub);
            return;
        }
        for (const QString& path : base)
            hub.files.append(load(path).name);
        try {
            for (const QString& path : values) {
                const QString file = QFileInfo(path).fileName();
                const bool isSecret = values.size() > 1 && (file.startsWith(u"enc-") || file.contains(u"secret"));
                if (file.endsWith(u".jsonnet") && values.size() > 1)
                    m_jsonnet.append(path);
                else if (isSecret && (!QFileInfo::exists(path) || readFile(path, maxYamlBytes).contains("ENC[")))
                    m_encrypted.append(path);
                else
                    hub.files.append(load(path).name);
            }
        } catch (const InputError& error) {
            hub.failure = error;
        }
        m_result.hubs.append(hub);
    }

    Repository m_result;
    bool m_onlyLists = false;
    QStringList m_listed;
    /// By their real paths.
    QHash<QString, QString> m_names;
    QStringList m_encrypted;
    QStringList m_jsonnet;
    QStringList m_foundDefaults;
    int m_clusters = 0;
    QString m_prefix;
};

} // namespace

Repository readRepository(const QList<HubSource>& sources)
{
    return RepositoryReader().run(sources);
}

QStringList filesListedBy(const QList<HubSource>& sources)
{
    return RepositoryReader().list(sources);
}

} // namespace nodefit
