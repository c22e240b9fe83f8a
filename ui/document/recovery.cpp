#include "ui/document/recovery.h"

#include "core/base/wording.h"
#include "core/formats/saving.h"
#include "core/hub/repositoryreader.h"

#include "core/planfile/plansaving.h"
#include "core/planfile/planwriter.h"
#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QStandardPaths>
#include <QUrl>
#include <QUuid>

namespace nodefit {
namespace {

QDir recoveryFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

const QByteArray hubFileLead = "\n#hub ";
const QByteArray planIsSaved = "saved";

/// The plan, and then a comment line for each edited file of a hub: its path, its bytes as read, and its text.
struct RecoveryCopy : PlanFile {
    QList<TextFile> hubFiles;
};

QByteArray hubFileLine(const TextFile& file)
{
    return hubFileLead + QUrl::toPercentEncoding(file.name, "/") + ' ' + file.bytes.toBase64() + ' ' +
           file.text.toUtf8().toBase64();
}

RecoveryCopy readRecoveryCopy(const QFileInfo& file)
{
    const QStringList parts = readTextFile(file.filePath(), file.size()).split(QString::fromLatin1(hubFileLead));
    RecoveryCopy copy{parsePlan(parts.first(), file.filePath())};
    copy.plan = withAbsolutePaths(copy.plan, file.dir());
    for (const QString& line : parts.mid(1)) {
        const QByteArrayList words = line.toLatin1().split(' ');
        copy.hubFiles.append({QUrl::fromPercentEncoding(words.first()),
                              QString::fromUtf8(QByteArray::fromBase64(words.value(2))),
                              QByteArray::fromBase64(words.value(1))});
    }
    return copy;
}

/// The copy's first line is a comment with the digest of the plan's file, its path, and whether the plan was saved.
QByteArray wordIn(const PlanFile& copy, int position)
{
    return copy.text.section(u'\n', 0, 0).section(u' ', position, position).toLatin1();
}

QString pathIn(const PlanFile& copy)
{
    return QUrl::fromPercentEncoding(wordIn(copy, 2));
}

bool listsAll(const Plan& plan, const QStringList& hubFiles)
{
    const QStringList listed = filesListedBy(plan.hubs);
    return std::ranges::all_of(hubFiles, [&](const QString& path) {
        return std::ranges::any_of(listed, [&](const QString& each) { return QFileInfo(each) == QFileInfo(path); });
    });
}

bool takePlanOf(Document& document, const PlanFile& copy)
{
    return !document.edit(Tr::tr("recover unsaved changes"), [&](Plan& plan) { plan = copy.plan; });
}

/// False if it never had a file, or that is gone.
bool restoreOverFile(Document& document, const PlanFile& copy)
{
    try {
        if (pathIn(copy).isEmpty())
            return false;
        document.open(pathIn(copy));
    } catch (const InputError&) {
        return false;
    }
    if (wordIn(copy, 3) == planIsSaved) // Its file may be newer.
        return true;
    if (!takePlanOf(document, copy))
        return false;
    if (document.isModified() && document.fileDigest() != wordIn(copy, 1))
        document.markStale();
    return true;
}

} // namespace

Recovery::Recovery(Document& document)
    : m_document(document), m_file(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".yaml")),
      m_lock(m_file + ".lock")
{
    m_pause.setSingleShot(true);
    connect(&document, &Document::replaced, &m_job, &BackgroundJob::cancel);
    m_pause.callOnTimeout(this, &Recovery::writeLater);
    const auto writeSoon = [this] {
        if (!m_pause.isActive())
            m_pause.start(500);
    };
    connect(&document, &Document::changed, this, writeSoon);
    connect(&document, &Document::fileStateChanged, this, writeSoon);
    connect(&document.hubs(), &HubDocument::changed, this, writeSoon);
}

Recovery::~Recovery()
{
    QFile::remove(m_file);
}

void Recovery::writeLater()
{
    // A copy that is on its way must not be cancelled again and again by edits that go on.
    if (m_job.isRunning()) {
        m_pause.start();
        return;
    }
    m_job.start(
        [this, plan = m_document.wholePlan(), file = m_file](Progress& /*progress*/, const BackgroundJob::Post& post) {
            post([this, bytes = planFileBytes(plan, file)] { write(bytes); });
        });
}

void Recovery::write(const QByteArray& plan)
{
    const QList<TextFile> hubFiles = m_document.hubs().repository()->editedFiles();
    if (!m_document.isModified() && hubFiles.isEmpty()) {
        QFile::remove(m_file);
        return;
    }
    try {
        recoveryFolder().mkpath(".");
        if (!m_lock.isLocked())
            m_lock.tryLock();
        QByteArray copy = "# " + m_document.fileDigest() + ' ' + QUrl::toPercentEncoding(m_document.path(), "/") + ' ' +
                          (m_document.isModified() ? QByteArray() : planIsSaved) + '\n' + plan;
        for (const TextFile& file : hubFiles)
            copy += hubFileLine(file);
        saveFile(m_file, copy);
    } catch (const InputError& error) {
        qWarning().noquote() << error.message();
    }
}

bool Recovery::restore(const QString& path, const QStringList& hubFiles)
{
    for (const QFileInfo& left : recoveryFolder().entryInfoList({"*.yaml"}, QDir::Files, QDir::Time)) {
        QLockFile owner(left.filePath() + ".lock");
        owner.setStaleLockTime(0); // Only a dead owner's lock is stale.
        if (!owner.tryLock())
            continue;
        try {
            const RecoveryCopy copy = readRecoveryCopy(left);
            if (path.isEmpty() ? !listsAll(copy.plan, hubFiles) : pathIn(copy) != QFileInfo(path).absoluteFilePath())
                continue;
            if (!restoreOverFile(m_document, copy)) {
                m_document.openUnsaved(copy.plan);
                takePlanOf(m_document, copy); // For its hubs, which that leaves out.
            }
            m_document.hubs().recover(copy.hubFiles);
            write(planFileBytes(m_document.wholePlan(), m_file));
            QFile::remove(left.filePath());
            return true;
        } catch (const InputError& error) {
            qWarning().noquote() << error.message();
        }
    }
    return false;
}

} // namespace nodefit
