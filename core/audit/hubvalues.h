#pragma once

#include "core/io/yamlreader.h"

#include <QStringList>

namespace nodefit {

struct NamedText {
    QString name;
    QString text;
};

struct FileLine {
    QString file;
    int line = 0;

    bool operator==(const FileLine&) const = default;
};

/// The JupyterHub chart's values, from files that are stacked as Helm stacks them.
/// Their lines are numbered on from one file to the next, so that a value's line also tells its file.
class HubValues {
public:
    /// Throws InputError.
    explicit HubValues(const QList<NamedText>& files);

    /// The map that has `singleuser`. A bare list of profiles or map of choices is put where the chart has it.
    const YamlNode& root() const { return m_root; }
    /// Whether Helm and the chart's defaults apply: not so to a bare list.
    bool isChart() const { return m_isChart; }
    /// The key of a chart that wraps JupyterHub's, with defaults of its own; null without one.
    const YamlNode& wrapper() const { return m_wrapper; }
    FileLine locate(int line) const;

private:
    void add(const YamlNode& document);

    QList<FileLine> m_starts;
    YamlNode m_root;
    YamlNode m_wrapper;
    bool m_isChart = false;
};

QList<NamedText> readValuesFiles(const QStringList& paths);

/// Maps merge key by key, and all else replaces. Helm and KubeSpawner agree on that.
void mergeInto(YamlNode& base, const YamlNode& over);
/// A map with this one entry.
YamlNode mapWith(const QString& key, YamlNode value);

} // namespace nodefit
