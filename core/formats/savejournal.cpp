#include "core/formats/savejournal.h"

#include "core/base/guard.h"
#include "core/base/wording.h"
#include "core/formats/saving.h"
#include "core/formats/yamlreader.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <sys/file.h>

namespace nodefit {
namespace {

const QString journalEnding = QStringLiteral(".nodefit-save");

QString realPathOf(const QString& path)
{
    return QFileInfo(path).exists() ? QFileInfo(path).canonicalFilePath() : path;
}

/// The journal, or the note that leads to it.
QString journalBeside(const QString& path)
{
    const QFileInfo file(realPathOf(path));
    return file.dir().filePath(u'.' + file.fileName() + journalEnding);
}

/// The first goes last, since the others lead to it.
void removeJournalsBeside(const QStringList& paths)
{
    for (qsizetype index = paths.size() - 1; index >= 0; --index)
        QFile::remove(journalBeside(paths[index]));
}

QString contentDigest(const QByteArray& bytes)
{
    return QString::fromLatin1(QCryptographicHash::hash(bytes, QCryptographicHash::Sha256).toHex());
}

struct KilledSave {
    QStringList paths;
    QStringList written;
    /// By their paths, with what they were to become.
    QMap<QString, QByteArray> unwritten;
    QStringList changedSince;

    bool isHalfDone() const { return !written.isEmpty() && written.size() < paths.size(); }

    QString description() const
    {
        QString text = Tr::tr("An earlier save was cut short. It changed %1").arg(allOf(written));
        if (!unwritten.isEmpty())
            text += Tr::tr(", but not %1").arg(allOf(unwritten.keys()));
        if (!changedSince.isEmpty())
            text += Tr::tr(". Something else has since changed %1").arg(allOf(changedSince));
        return text + u'.';
    }
};

/// Unset if there is no journal, or if its program still runs.
std::optional<KilledSave> killedSaveOf(const QString& path)
{
    QFile journal(journalBeside(path));
    if (!QFileInfo(journal).isFile() || !journal.open(QIODevice::ReadOnly) ||
        ::flock(journal.handle(), LOCK_SH | LOCK_NB) != 0)
        return {};
    const QDir folder = QFileInfo(journal).dir();
    const QJsonObject record = QJsonDocument::fromJson(journal.readAll()).object();
    if (record.contains(u"first")) {
        // Notes lead only to an earlier name, so that no two can lead to each other.
        const QString first = realPathOf(folder.filePath(record[u"first"].toString()));
        if (first < realPathOf(path) && QFileInfo::exists(journalBeside(first))) {
            std::optional<KilledSave> save = killedSaveOf(first);
            if (!save || save->paths.contains(realPathOf(path)))
                return save;
        }
    }
    KilledSave save;
    for (const QJsonValue entry : record[u"files"].toArray()) {
        const QString name = save.paths.emplace_back(QDir::cleanPath(folder.filePath(entry[u"path"].toString())));
        const QByteArray wanted = QByteArray::fromBase64(entry[u"new"].toString().toLatin1());
        QByteArray bytes;
        const bool isRead = QFileInfo(name).isFile() && !failureOf([&] { bytes = readFile(name, maxYamlBytes); });
        if (isRead && bytes == wanted)
            save.written.append(name);
        else if (isRead && contentDigest(bytes) == entry[u"old"].toString())
            save.unwritten.insert(name, wanted);
        else
            save.changedSince.append(name);
    }
    // A journal that is not whole was killed before any file changed.
    if (save.paths.isEmpty())
        save.paths = {realPathOf(path)};
    return save;
}

QList<KilledSave> killedSavesOf(const QStringList& paths)
{
    QList<KilledSave> saves;
    QStringList covered;
    for (const QString& path : paths) {
        if (const auto save = covered.contains(realPathOf(path)) ? std::nullopt : killedSaveOf(path)) {
            saves.append(*save);
            covered += save->paths;
        }
    }
    return saves;
}

QString finishSave(const KilledSave& save, const QStringList& given)
{
    if (!save.changedSince.isEmpty()) {
        removeJournalsBeside(save.paths);
        throw InputError(
            Tr::tr("%1 So it cannot be finished. Check those files, and run this again").arg(save.description()));
    }
    // A journal may have come with a repository, so it does not get to say which files may be written.
    for (const QString& name : save.unwritten.keys()) {
        if (std::ranges::none_of(given, [&](const QString& path) { return isSameFile(name, path); }))
            throw InputError(Tr::tr("%1 To finish it, run this on all of those files").arg(save.description()));
    }
    for (const auto& [name, bytes] : save.unwritten.asKeyValueRange())
        saveFile(name, bytes);
    return Tr::tr("%1 It is now finished.").arg(save.description());
}

} // namespace

SaveJournal::SaveJournal(const QList<TextFile>& files)
{
    if (files.size() < 2)
        return;
    for (const TextFile& file : files)
        m_paths.append(realPathOf(file.name));
    const QString first = std::ranges::min(m_paths);
    QJsonArray entries;
    for (const TextFile& file : files)
        entries.append(QJsonObject{{"path", QFileInfo(first).dir().relativeFilePath(realPathOf(file.name))},
                                   {"old", contentDigest(file.bytes)},
                                   {"new", QString::fromLatin1(file.encoded().toBase64())}});
    m_paths.sort();
    try {
        for (const QString& path : std::as_const(m_paths)) {
            const QJsonObject record = path == first
                                           ? QJsonObject{{"files", entries}}
                                           : QJsonObject{{"first", QFileInfo(path).dir().relativeFilePath(first)}};
            QFile note(journalBeside(path));
            QFile& file = path == first ? m_journal : note;
            file.setFileName(note.fileName());
            createLockedFile(file, QJsonDocument(record).toJson());
        }
    } catch (const InputError&) {
        remove();
        throw;
    }
}

void SaveJournal::remove()
{
    removeJournalsBeside(m_paths);
}

QStringList describeKilledSaves(const QStringList& paths)
{
    QStringList sentences;
    for (const KilledSave& save : killedSavesOf(paths)) {
        if (save.isHalfDone())
            sentences.append(save.description() + (save.changedSince.isEmpty()
                                                       ? Tr::tr(" The next save of these files finishes it.")
                                                       : QString()));
    }
    return sentences;
}

QStringList finishKilledSaves(const QStringList& paths)
{
    QStringList sentences;
    for (const KilledSave& save : killedSavesOf(paths)) {
        if (save.isHalfDone())
            sentences.append(finishSave(save, paths));
        removeJournalsBeside(save.paths);
    }
    return sentences;
}

void forgetKilledSaves(const QStringList& paths)
{
    for (const KilledSave& save : killedSavesOf(paths))
        removeJournalsBeside(save.paths);
}

} // namespace nodefit
