#include "core/formats/csv.h"
#include "core/formats/files.h"
#include "tests/support/suite.h"

#include "core/formats/savejournal.h"
#include "core/formats/saving.h"
#include <QDir>
#include <QFile>
#include <QTemporaryDir>

using namespace nodefit;

class FilesTest : public QObject {
    Q_OBJECT

private slots:
    void decodesByTheByteOrderMark()
    {
        const QTemporaryDir folder;
        const QString path = folder.filePath("f");
        for (const QByteArray& bytes :
             {QByteArray("\xc3\xa9"), QByteArray("\xef\xbb\xbf\xc3\xa9"), QByteArray("\xff\xfe\xe9\0", 4)}) {
            saveFile(path, bytes);
            QCOMPARE(readTextFile(path, 100), QString("é"));
        }
        saveFile(path, "one\ncaf\xe9\n");
        VERIFY_HAS(refusalOf([&] { readTextFile(path, 100); }), "f:2: this is not UTF-8");
    }

    void refusesWhatCannotBeRead()
    {
        const QTemporaryDir folder;
        VERIFY_HAS(refusalOf([&] { readTextFile(folder.filePath("none"), 100); }), "none: cannot be read");
        VERIFY_HAS(refusalOf([&] { readTextFile(folder.path(), 100); }), "a folder");
        saveFile(folder.filePath("big"), QByteArray((1 << 20) + 1, 'x'));
        VERIFY_HAS(refusalOf([&] { readTextFile(folder.filePath("big"), 1 << 20); }), "limit of 1 MiB");
    }

    void aFailedSaveSaysSoAndLeavesNothing()
    {
        const QTemporaryDir folder;
        VERIFY_HAS(refusalOf([&] { saveFile(folder.filePath("no/such/f"), "x"); }), "f: cannot be saved");
        QVERIFY(QDir(folder.path()).isEmpty());
    }

    void aSaveIsFinishedOnlyOnceItsProgramIsGone()
    {
        const QTemporaryDir folder;
        const QStringList paths{folder.filePath("a"), folder.filePath("b")};
        saveFile(paths[0], "new a");
        saveFile(paths[1], "old b");
        {
            const SaveJournal running({{paths[0], "new a", "old a"}, {paths[1], "new b", "old b"}});
            QCOMPARE(finishKilledSaves(paths), QStringList());
        }
        VERIFY_HAS(refusalOf([&] { finishKilledSaves({paths[0]}); }), "run this on all of those files");
        QCOMPARE(readFile(paths[1], 100), "old b");
        QCOMPARE(finishKilledSaves({paths[1]}).size(), 1);
        QCOMPARE(readFile(paths[1], 100), "new b");
        QCOMPARE(QDir(folder.path()).entryList(QDir::Files | QDir::Hidden), (QStringList{"a", "b"}));
    }

    void csvCellsCannotBecomeFormulas()
    {
        const QStringList cells{"=1+1", "@x", "a,b", "say \"hi\"", "x;=1"};
        QCOMPARE(csvLine(cells), QString("'=1+1,'@x,\"a,b\",\"say \"\"hi\"\"\",\"x;=1\""));
        QCOMPARE(readCsv(csvLine(cells) + "\r\n,,\r\n"), QList<QStringList>{cells});
    }
};

NODEFIT_SUITE(FilesTest)
#include "tst_files.moc"
