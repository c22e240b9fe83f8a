#include "core/io/files.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"
#include "ui/pages/reportpage.h"

#include <QtTest>
#include <QtWidgets>

using namespace nodefit;

class ReviewTest : public QObject {
    Q_OBJECT

    static QString small()
    {
        return "nodefit:   1\r\nheadroom: 0%  # None.\r\nnodes: [{name: a, cpu: 8, memory: 32Gi, choices: [8Gi]}]\r\n";
    }

private slots:
    void tablesShowTheDifferenceFromABaseline()
    {
        User user(small());
        user.trigger("Pin as baseline");
        user.enter(user.page().nodes(), 0, "Daemons Memory", "8");
        QCOMPARE(textAt(user.page().shapes(), 0, "Guarantee"), "6 GiB ▼25%");
        user.enter(user.page().nodes(), 0, "Daemons Pods", "107");
        QCOMPARE(textAt(user.page().shapes(), 0, "Per node"), "3 ▼1");
        user.clickButton(user.window(), "Stop comparing");
        QCOMPARE(textAt(user.page().shapes(), 0, "Per node"), "3");
    }

    void aPlanThatIsAsItWasIsSavedByteForByte()
    {
        User user(small());
        for (const char* name : {"b", "a"})
            user.enter(user.page().nodes(), 0, "Name", QString::fromUtf8(name));
        user.onFileDialog(user.pathOf("copy.yaml"));
        user.trigger("Save as…");
        QCOMPARE(readFile(user.pathOf("copy.yaml"), mebibyte), small().toUtf8());
    }

    void aFileThatChangesIsReloadedOrAskedAbout()
    {
        User user(small());
        saveFile(user.pathOf("plan.yaml"), small().replace("name: a", "name: pulled").toUtf8());
        QTRY_COMPARE(user.document().plan().nodes[0].name, "pulled");
        QVERIFY(!user.document().isModified());

        user.enter(user.page().nodes(), 0, "Name", "mine");
        user.onMessage(QMessageBox::Cancel);
        saveFile(user.pathOf("plan.yaml"), small().toUtf8());
        QTRY_VERIFY(user.message().contains("changed on disk"));
        QCOMPARE(user.document().plan().nodes[0].name, "mine");
    }

    void unsavedChangesOutliveAKill()
    {
        const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery");
        QByteArray left;
        {
            User killed;
            killed.enter(killed.page().nodes(), 0, "Name", "unsaved");
            QTRY_COMPARE(folder.entryList({"*.yaml"}).size(), 1);
            left = readFile(folder.entryInfoList({"*.yaml"}).first().filePath(), mebibyte);
            QCOMPARE(User().document().plan().nodes[0].name, "n2-highmem-4"); // Its owner still runs.
        }
        QVERIFY(folder.entryList({"*.yaml"}).isEmpty());
        saveFile(folder.filePath("left.yaml"), left);
        User user;
        QCOMPARE(user.document().plan().nodes[0].name, "unsaved");
        QVERIFY(user.document().isModified());
    }

    void thePreviewFollowsTheSections()
    {
        User user;
        auto& page = user.window().pages().show<ReportPage>(PageId::Report);
        QTRY_VERIFY(!page.job().isRunning());
        const int whole = page.preview().pageCount();
        user.clickButton(page, "Each node's waterfall and fill");
        QTRY_VERIFY(!page.job().isRunning());
        QVERIFY(page.preview().pageCount() <= whole - 3);
        VERIFY_HAS(writePlan(user.document().plan()), "report: {nodes: false}");
    }

    void everyPageFitsASmallScreenAndNamesItsControls()
    {
        User user;
        user.window().resize(1280, 680);
        for (const QString& example :
             QStringList{"New", "Autograder on Nomad", "Spark on EKS", "Research hub on GKE"}) {
            user.trigger(example);
            for (int id = 0; id <= int(PageId::Report); ++id) {
                const DocumentPage& page = user.window().pages().show(PageId(id));
                user.window().grab();
                QCOMPARE(user.window().minimumSizeHint().expandedTo({1280, 680}), QSize(1280, 680));
                for (QWidget* control : page.findChildren<QWidget*>()) {
                    if (control->isVisible() && (control->focusPolicy() & Qt::TabFocus) != 0 && !control->focusProxy())
                        QVERIFY2(!QAccessible::queryAccessibleInterface(control)->text(QAccessible::Name).isEmpty() ||
                                     !control->accessibleName().isEmpty(),
                                 control->metaObject()->className());
                }
            }
        }
    }
};

NODEFIT_SUITE(ReviewTest)
#include "tst_review.moc"
