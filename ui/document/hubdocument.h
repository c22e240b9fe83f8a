#pragma once

#include "core/hub/repository.h"

#include "ui/document/pathwatcher.h"
#include <QObject>
#include <QUndoStack>

namespace nodefit {

/// The files of the hubs that the plan lists, with the edits that are not saved yet. They have their own undo steps.
class HubDocument : public QObject {
    Q_OBJECT

public:
    HubDocument();

    /// Replaced on every change, so a result can be told to be of this very one. It has no hubs if none is open.
    const std::shared_ptr<const Repository>& repository() const { return m_repository; }
    /// They are the same, as the plan's demand names them.
    const OpenHubs& openHubs() const { return m_openHubs; }
    /// Why the plan's hubs could not be read.
    const std::optional<InputError>& failure() const { return m_failure; }
    QUndoStack& undoStack() { return m_undoStack; }
    bool isModified() const { return !m_repository->editedFiles().isEmpty(); }

    /// Those that no export may replace.
    QStringList inputFiles() const;

    /// The hub that is shown, and that the report audits.
    int current() const { return m_current; }
    void setCurrent(int hub);
    /// None if it cannot be read.
    HubFiles currentFiles() const;

    /// Reads them if they are other ones than before. Unsaved edits stay.
    void follow(const QList<HubSource>& sources);
    /// Takes the files of `changed` as one undo step.
    void commit(const QString& label, const Repository& changed);
    /// Takes the unsaved edits of a killed program as one undo step, but for those that the disk has by now.
    void recover(const QList<TextFile>& edited);
    /// The files with unsaved edits that another program has changed.
    const QStringList& inConflict() const { return m_inConflict; }
    /// Throws InputError, and then no file has changed.
    void save();
    void discardEdits();

signals:
    void changed();
    /// Another program has changed these. Those with unsaved edits were not reloaded.
    void changedOnDisk(const QStringList& reloaded, const QStringList& inConflict);

private:
    class Step;

    void publish(const Repository& repository);
    void read();
    void lookAtDisk();

    QList<HubSource> m_sources;
    std::shared_ptr<const Repository> m_repository;
    OpenHubs m_openHubs;
    std::optional<InputError> m_failure;
    int m_current = 0;
    QStringList m_inConflict;
    QUndoStack m_undoStack;
    PathWatcher m_watcher;
};

} // namespace nodefit
