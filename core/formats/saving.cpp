#include "core/formats/saving.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"
#include "core/formats/savejournal.h"

#include <QFile>
#include <QFileInfo>
#include <QSaveFile>
#include <QTemporaryFile>
#include <algorithm>
#include <cerrno>
#include <optional>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace nodefit {

namespace {

using FileStatus = struct stat;

std::optional<FileStatus> statusOfDescriptor(int descriptor)
{
    FileStatus status{};
    return ::fstat(descriptor, &status) == 0 ? std::optional(status) : std::nullopt;
}

std::optional<FileStatus> statusOfPath(const QString& path)
{
    FileStatus status{};
    return ::stat(QFile::encodeName(path).constData(), &status) == 0 ? std::optional(status) : std::nullopt;
}

bool isSameInode(const std::optional<FileStatus>& one, const std::optional<FileStatus>& other)
{
    return one && other && one->st_dev == other->st_dev && one->st_ino == other->st_ino;
}

InputError notSaved(const QString& path, const QString& cause)
{
    return InputError(Tr::tr("cannot be saved: %1").arg(cause), 0, path);
}

/// Qt has no reason for a write that gets only part of the way. This leaves it in errno.
bool writeAll(const QFileDevice& file, QByteArrayView content)
{
    while (!content.isEmpty()) {
        const ssize_t written = ::write(file.handle(), content.data(), content.size());
        if (written < 0 && errno != EINTR)
            return false;
        content = content.sliced(std::max<ssize_t>(written, 0));
    }
    return true;
}

/// A network's disk may say only at the sync that it is full.
void writeToDisk(const QFileDevice& file, const QByteArray& content, const QString& path)
{
    if (!writeAll(file, content) || ::fsync(file.handle()) != 0)
        throw notSaved(path, qt_error_string());
}

void writeIntoStream(const QString& path, const QByteArray& content)
{
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        throw notSaved(path, file.errorString());
    if (!writeAll(file, content))
        throw notSaved(path, qt_error_string());
}

/// Writes beside the file. Only commit() then replaces it.
std::unique_ptr<QSaveFile> prepareRename(const QString& path, const QByteArray& content,
                                         const std::optional<FileStatus>& old)
{
    auto file = std::make_unique<QSaveFile>(path);
    if (!file->open(QIODevice::WriteOnly))
        throw notSaved(path, file->errorString());
    writeToDisk(*file, content, path);
    if (old) {
        // Only root may give a file away, but its owner may still keep the group.
        if (::fchown(file->handle(), old->st_uid, old->st_gid) != 0)
            std::ignore = ::fchown(file->handle(), uid_t(-1), old->st_gid);
        ::fchmod(file->handle(), old->st_mode & 07777);
    }
    return file;
}

void commitRename(QSaveFile& file)
{
    if (!file.commit())
        throw notSaved(file.fileName(), file.errorString());
}

/// A rename would part the file from its other names, so it is written in place. Until that is done, a copy of the old
/// content lies beside it, and a failed write is rolled back.
void overwriteLinked(const QString& path, const QByteArray& content)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadWrite | QIODevice::Unbuffered))
        throw notSaved(path, file.errorString());
    const QByteArray old = file.readAll();
    QTemporaryFile backup(QFileInfo(path).canonicalFilePath() + ".XXXXXX.old");
    if (!backup.open())
        throw notSaved(path, backup.errorString());
    writeToDisk(backup, old, path);

    const auto overwrite = [&](const QByteArray& bytes) {
        return ::lseek(file.handle(), 0, SEEK_SET) == 0 && writeAll(file, bytes) &&
               ::ftruncate(file.handle(), bytes.size()) == 0 && ::fsync(file.handle()) == 0;
    };
    if (overwrite(content))
        return;
    QString cause = qt_error_string();
    if (!overwrite(old)) {
        backup.setAutoRemove(false);
        cause = Tr::tr("%1. Its old content is in %2").arg(cause, backup.fileName());
    }
    throw notSaved(path, cause);
}

} // namespace

void saveFile(const QString& path, const QByteArray& content)
{
    const std::optional<FileStatus> old = statusOfPath(path);
    if (old && !S_ISREG(old->st_mode))
        writeIntoStream(path, content);
    else if (old && old->st_nlink > 1)
        overwriteLinked(path, content);
    else
        commitRename(*prepareRename(path, content, old));
}

void saveTogether(const QList<TextFile>& files)
{
    std::vector<std::unique_ptr<QSaveFile>> prepared;
    for (const TextFile& file : files) {
        const std::optional<FileStatus> old = statusOfPath(file.name);
        if (!old || !S_ISREG(old->st_mode))
            throw notSaved(file.name, Tr::tr("it is not a file on disk"));
        if (old->st_size != file.bytes.size() || readFile(file.name, old->st_size) != file.bytes)
            throw InputError(Tr::tr("the file has changed in the meantime, so nothing was written"), 0, file.name);
        prepared.push_back(old->st_nlink > 1 ? nullptr : prepareRename(file.name, file.encoded(), old));
    }
    SaveJournal journal(files);
    for (qsizetype index = 0; index < files.size(); ++index) {
        try {
            if (prepared[index])
                commitRename(*prepared[index]);
            else
                overwriteLinked(files[index].name, files[index].encoded());
        } catch (const InputError&) {
            prepared.clear();
            for (const TextFile& done : files.first(index))
                saveFile(done.name, done.bytes);
            journal.remove();
            throw;
        }
    }
    journal.remove();
}

void createLockedFile(QFile& file, const QByteArray& content)
{
    QFile::remove(file.fileName());
    if (!file.open(QIODevice::WriteOnly | QIODevice::NewOnly, QFile::ReadOwner | QFile::WriteOwner))
        throw notSaved(file.fileName(), file.errorString());
    ::flock(file.handle(), LOCK_EX);
    writeToDisk(file, content, file.fileName());
}

bool isSameFile(const QString& path, const QString& other)
{
    const std::optional<FileStatus> status = statusOfPath(path);
    return isSameInode(status, other == "-" ? statusOfDescriptor(STDIN_FILENO) : statusOfPath(other)) &&
           S_ISREG(status->st_mode);
}

void refuseToReplace(const QStringList& inputs, const QString& output)
{
    if (std::ranges::any_of(inputs, [&](const QString& input) { return isSameFile(output, input); }))
        throw InputError(Tr::tr("this is the input itself, and would be lost; name another file"), 0, output);
}

bool isStandardOutput(const QString& path)
{
    return isSameInode(statusOfPath(path), statusOfDescriptor(STDOUT_FILENO));
}

} // namespace nodefit
