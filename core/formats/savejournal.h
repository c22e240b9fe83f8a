#pragma once

#include "core/formats/files.h"

#include <QFile>
#include <QStringList>

namespace nodefit {

/// No system call replaces several files at once. While they are replaced, a hidden journal beside the first says what
/// each becomes, and a note beside each of the others leads to it. These outlive only a program that is killed.
class SaveJournal {
public:
    /// Throws InputError. A lone file needs no journal, and gets none.
    explicit SaveJournal(const QList<TextFile>& files);

    /// For when the files are all new, or all old again.
    void remove();

private:
    QStringList m_paths;
    QFile m_journal;
};

/// For each killed save of any of these files, a sentence that says which it has changed.
QStringList describeKilledSaves(const QStringList& paths);
/// Writes what those have left undone, and gives a sentence for each. Throws InputError rather than write a file that
/// is not one of `paths`, or that has changed since.
QStringList finishKilledSaves(const QStringList& paths);
void forgetKilledSaves(const QStringList& paths);

} // namespace nodefit
