#pragma once

#include "core/formats/files.h"

#include <QByteArray>
#include <QFile>
#include <QStringList>

namespace nodefit {

/// Replaces a file's content, or throws and leaves it as it was. The file keeps its links, and its owner, group and
/// mode where the system allows. A pipe or a device is written into.
void saveFile(const QString& path, const QByteArray& content);

/// Saves all or none of them. Throws InputError, also if one has changed on disk since it was read.
/// If the program is killed between two files, it leaves a SaveJournal.
void saveTogether(const QList<TextFile>& files);

/// Writes a file that only its owner can read, and leaves it open. Its lock ends when it is closed, or with the
/// program.
void createLockedFile(QFile& file, const QByteArray& content);

/// Whether both lead to one regular file, by whatever links. "-" is standard input.
bool isSameFile(const QString& path, const QString& other);
/// Throws InputError if writing to `output` would replace one of `inputs`.
void refuseToReplace(const QStringList& inputs, const QString& output);
/// Whether the path leads to where standard output goes, as /dev/stdout does.
bool isStandardOutput(const QString& path);

} // namespace nodefit
