#pragma once

#include "core/base/inputerror.h"
#include "core/formats/files.h"
#include "core/formats/yamledit.h"
#include "core/model/pool.h"

#include <QHash>

namespace nodefit {

struct FileLine {
    QString file;
    int line = 0;

    bool operator==(const FileLine&) const = default;
};

/// An edit, with the line that it has in its own file.
struct FileEdit : YamlEdit {
    QString file;

    bool operator==(const FileEdit&) const = default;
};

/// The files of one hub, in the order in which Helm gets them.
struct HubFiles {
    QList<TextFile> files;
    /// How many of the first are a wrapper chart's defaults. If none, they are known by their names.
    qsizetype baseCount = 0;
    QString name;
};

/// The documents of files that many hubs share, by their names and first lines.
using ParsedFiles = QHash<std::pair<QString, int>, QList<YamlNode>>;

/// The JupyterHub chart's values, from files that are stacked as Helm stacks them.
/// Their lines are numbered on from one file to the next, so that a value's line also tells its file.
class HubValues {
public:
    /// Throws InputError.
    explicit HubValues(const HubFiles& hub, ParsedFiles* parsed = nullptr);

    /// The map that has `singleuser`. A bare list of profiles or map of choices is put where the chart has it.
    const YamlNode& root() const { return m_root; }
    /// The same of the wrapper's defaults alone, and of the last of the hub's own files.
    const YamlNode& baseRoot() const { return m_baseRoot; }
    const YamlNode& topRoot() const { return m_topRoot; }
    const YamlNode& daskGateway() const { return m_daskGateway; }
    /// Those that the files describe themselves, as Nebari's do.
    const QList<Pool>& pools() const { return m_pools; }

    /// Whether Helm and the chart's defaults apply: not so to a bare list.
    bool isChart() const { return m_isChart; }
    /// The key of a chart that wraps JupyterHub's; null without one.
    const YamlNode& wrapper() const { return m_wrapper; }
    /// They lead from the top of its last file to the chart's values.
    const QStringList& wrapperKeys() const { return m_wrapperKeys; }
    /// Whether there is a wrapper whose own defaults were not given. No warning may rest on their absence.
    bool lacksDefaults() const { return !m_wrapper.isNull() && m_baseRoot.isNull(); }
    /// Whether the value is written in one of the hub's own files.
    bool isOwn(const YamlNode& value) const { return value.site >= 0 && value.line >= m_firstOwnLine; }

    FileLine locate(int line) const;
    QList<FileEdit> locate(const QList<YamlEdit>& edits) const;
    /// With the file and the line in it.
    InputError locate(const InputError& error) const;

    /// What was passed over or may not stack as it seems: each remark after its line.
    const QList<std::pair<int, QString>>& doubts() const { return m_doubts; }

private:
    /// False if the document holds nothing of a hub.
    bool add(const YamlNode& document);
    bool addDaskGateway(const YamlNode& document);

    QList<FileLine> m_starts;
    int m_firstOwnLine = 1;
    YamlNode m_root;
    YamlNode m_baseRoot;
    YamlNode m_topRoot;
    YamlNode m_daskGateway;
    YamlNode m_wrapper;
    QStringList m_wrapperKeys;
    QList<Pool> m_pools;
    QList<std::pair<int, QString>> m_doubts;
    bool m_isChart = false;
};

} // namespace nodefit
