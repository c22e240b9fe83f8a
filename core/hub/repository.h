#pragma once

#include "core/hub/hubvalues.h"
#include "core/model/plan.h"

#include <QMap>

namespace nodefit {

/// One hub, by the names of its files.
struct RepositoryHub {
    QString name;
    QStringList files;
    /// How many of the first are a wrapper chart's defaults.
    qsizetype baseCount = 0;
    /// Why it cannot be audited. Only a hub among several has one: alone, it is thrown.
    std::optional<InputError> failure;
};

/// Hubs and their files, which several may share. Edits change the files' text here, and not on disk.
struct Repository {
    QList<RepositoryHub> hubs;
    QMap<QString, TextFile> files;
    /// What was passed over, or was found without being asked for.
    QStringList notes;
    /// Whether its hubs come from a list or a folder, and so are reported by name even if there is one.
    bool isListed = false;
    /// Those of the notes that say which files a killed save has changed.
    QStringList killedSaves;

    HubFiles filesOf(const RepositoryHub& hub) const;
    QList<TextFile> editedFiles() const;
    Repository unedited() const;
    /// All of them or, with an InputError, none.
    void apply(const QList<FileEdit>& edits);
    /// Of all edits, as git apply takes it.
    QString diff() const;
};

} // namespace nodefit
