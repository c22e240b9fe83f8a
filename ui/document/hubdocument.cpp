#include "ui/document/hubdocument.h"

#include "core/base/guard.h"
#include "core/formats/savejournal.h"
#include "core/formats/saving.h"
#include "core/hub/hubdirectory.h"
#include "core/hub/repositoryreader.h"

namespace nodefit {

/// Holds the other text of each file that it changes. A file of pools is open only while it has edits.
class HubDocument::Step : public QUndoCommand {
public:
    Step(HubDocument& document, const QString& label, QList<TextFile> files)
        : QUndoCommand(label), m_document(document), m_files(std::move(files))
    {
    }

    void redo() override { swap(); }
    void undo() override { swap(); }

private:
    void swap()
    {
        Repository repository = *m_document.m_repository;
        for (TextFile& file : m_files) {
            if (!repository.files.contains(file.name))
                repository.files.insert(file.name, {file.name, file.original(), file.bytes});
            std::swap(repository.files[file.name].text, file.text);
        }
        m_document.publish(repository);
    }

    HubDocument& m_document;
    QList<TextFile> m_files;
};

HubDocument::HubDocument() : m_repository(std::make_shared<Repository>()), m_watcher([this] { lookAtDisk(); }) {}

QStringList HubDocument::inputFiles() const
{
    return filesListedBy(m_sources) + m_repository->files.keys();
}

void HubDocument::setCurrent(int hub)
{
    m_current = hub;
    emit changed();
}

HubFiles HubDocument::currentFiles() const
{
    const RepositoryHub hub = m_repository->hubs.value(m_current);
    return hub.failure ? HubFiles() : m_repository->filesOf(hub);
}

void HubDocument::follow(const QList<HubSource>& sources)
{
    if (std::exchange(m_sources, sources) == sources)
        return;
    m_undoStack.clear();
    read();
}

void HubDocument::commit(const QString& label, const Repository& changed)
{
    QList<TextFile> files;
    for (const TextFile& file : changed.files) {
        if (file.text != m_repository->files[file.name].text)
            files.append(file);
    }
    if (!files.isEmpty())
        m_undoStack.push(new Step(*this, label, files));
}

void HubDocument::recover(const QList<TextFile>& edited)
{
    Repository before = *m_repository;
    Repository after = before;
    for (TextFile file : edited) {
        const auto open = std::ranges::find_if(m_repository->files,
                                               [&](const TextFile& each) { return isSameFile(each.name, file.name); });
        if (open != m_repository->files.end()) {
            if (open->text == file.text)
                continue;
            file.name = open->name;
        }
        // Each keeps the bytes that it was edited from, so that it cannot be saved over newer ones.
        before.files.insert(file.name, {file.name, file.original(), file.bytes});
        after.files.insert(file.name, file);
    }
    publish(before);
    commit(tr("recover unsaved edits"), after);
    lookAtDisk();
}

void HubDocument::save()
{
    Repository saved = *m_repository;
    saveTogether(saved.editedFiles());
    forgetKilledSaves(saved.files.keys()); // The user has been told, and has gone on from there.
    for (TextFile& file : saved.files)
        file.bytes = file.encoded();
    publish(saved);
}

void HubDocument::discardEdits()
{
    m_repository = std::make_shared<Repository>();
    m_inConflict.clear();
    m_undoStack.clear();
    read();
}

void HubDocument::publish(const Repository& repository)
{
    const QString shown = m_repository->hubs.value(m_current).name;
    m_repository = std::make_shared<Repository>(repository);
    m_openHubs = hubsIn(m_repository, m_failure);
    const auto same = std::ranges::find(repository.hubs, shown, &RepositoryHub::name);
    if (repository.hubs.value(m_current).name != shown || m_current >= repository.hubs.size())
        m_current = same == repository.hubs.end() ? 0 : int(same - repository.hubs.begin());
    emit changed();
}

void HubDocument::read()
{
    Repository fresh;
    m_failure = m_sources.isEmpty() ? std::nullopt : failureOf([&] { fresh = readRepository(m_sources); });

    QStringList named = fresh.files.keys();
    for (const HubSource& source : std::as_const(m_sources))
        named += source.values;
    m_watcher.watch(named);

    for (const TextFile& file : m_repository->editedFiles())
        fresh.files.insert(file.name, file);
    // Most changes in a folder are to other files.
    if (m_failure || m_repository->hubs.isEmpty() || fresh.killedSaves != m_repository->killedSaves ||
        !std::ranges::equal(fresh.files, m_repository->files, {}, &TextFile::bytes, &TextFile::bytes) ||
        !std::ranges::equal(fresh.hubs, m_repository->hubs, {}, &RepositoryHub::name, &RepositoryHub::name) ||
        !std::ranges::equal(fresh.hubs, m_repository->hubs, {}, &RepositoryHub::files, &RepositoryHub::files))
        publish(fresh);
}

void HubDocument::lookAtDisk()
{
    const std::shared_ptr<const Repository> before = m_repository;
    read();
    QStringList reloaded;
    QStringList inConflict;
    for (const TextFile& file : before->files) {
        QByteArray bytes;
        if (!file.isEdited() && m_repository->files.value(file.name).bytes != file.bytes)
            reloaded.append(file.name);
        else if (file.isEdited() &&
                 (failureOf([&] { bytes = readFile(file.name, maxYamlBytes); }) || bytes != file.bytes))
            inConflict.append(file.name);
    }
    // An older text would undo the other program's change too.
    if (!reloaded.isEmpty())
        m_undoStack.clear();
    if (std::exchange(m_inConflict, inConflict) != inConflict || !reloaded.isEmpty())
        emit changedOnDisk(reloaded, inConflict);
}

} // namespace nodefit
