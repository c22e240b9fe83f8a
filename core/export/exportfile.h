#pragma once

#include "core/fit/evaluation.h"

namespace nodefit {

struct ExportFile {
    /// A name to suggest, which is safe as a path.
    QString name;
    QString text;
    /// What its user must know. They are comments in the text too.
    QStringList warnings;
    /// Whether it is found by its name, so that it needs a folder even if it is the only file.
    bool needsFolder = false;
};

struct Proposal;

struct ExportOptions {
    /// Only the node type at this position.
    std::optional<int> node;
    /// The flavour to export, where a file holds one, or else the one to make the default.
    std::optional<int> flavour;
    /// Only the Spark application at this position.
    std::optional<int> app;
    /// The keys of a wrapper chart, parted by dots.
    QString prefix;
    /// Whether choices without limits must clear the ones that they would inherit.
    bool clearsLimits = false;
    /// It is that of the plan's result, and must be set for a format that needs it.
    std::shared_ptr<const Proposal> proposal;
};

/// Most formats give one file.
using ExportFiles = QList<ExportFile>;

/// One text for a terminal or the clipboard, with a comment that names each file if there are several.
ExportFile joined(const ExportFiles& files);

inline bool needFolder(const ExportFiles& files)
{
    return files.size() > 1 || files.first().needsFolder;
}

/// Writes one file to `path`, or several into the folder `path`. Throws InputError rather than replace one of `inputs`.
void saveExport(const ExportFiles& files, const QString& path, const QStringList& inputs);

} // namespace nodefit
