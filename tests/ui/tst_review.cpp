#include "core/formats/files.h"
#include "core/formats/saving.h"
#include "core/planfile/planwriter.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"
#include "ui/document/examples.h"
#include "ui/pages/handoverpage.h"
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
    void tablesShowHowAScenarioDiffersFromThePlan()
    {
        User user(small());
        user.trigger("Try a new scenario");
        user.enter(user.page().nodes(), 0, "Daemons Memory", "8");
        QCOMPARE(textAt(user.page().shapes(), 0, "Guarantee"), "6 GiB ▼25%");
        user.enter(user.page().nodes(), 0, "Daemons Pods", "107");
        QCOMPARE(textAt(user.page().shapes(), 0, "Per node"), "3 ▼1");
        user.clickButton(user.window(), "Back to the plan");
        QCOMPARE(textAt(user.page().shapes(), 0, "Per node"), "4");
        QCOMPARE(user.window().document().plan().scenarios.size(), 1);
        user.window().document().showScenario("Variant");
        user.clickButton(user.window(), "Make it the plan");
        QVERIFY(user.window().document().plan().scenarios.isEmpty());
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
        VERIFY_HAS(user.window().statusBar()->currentMessage(), "recovered");
        QVERIFY(user.window().statusBar()->findChild<QLabel*>()->isHidden());
        QVERIFY(user.document().isModified());
    }

    void thePreviewFollowsTheSections()
    {
        User user;
        auto& page = user.window().pages().show<HandOverPage>(PageId::HandOver).showReport();
        QTRY_VERIFY_WITH_TIMEOUT(!page.isBusy(), 60'000);
        const int whole = page.preview().pageCount();
        user.clickButton(page, "Each node's waterfall and fill");
        QTRY_VERIFY_WITH_TIMEOUT(!page.isBusy(), 60'000);
        QVERIFY(page.preview().pageCount() <= whole - 3);
        VERIFY_HAS(writePlan(user.document().plan()), "report: {nodes: false}");
    }

    void recoveredChangesDoNotOverwriteANewerFile()
    {
        const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery");
        User user(small());
        user.enter(user.page().nodes(), 0, "Name", "mine");
        QTRY_COMPARE(folder.entryList({"*.yaml"}).size(), 1);
        const QByteArray left = readFile(folder.entryInfoList({"*.yaml"}).first().filePath(), mebibyte);
        user.document().openUntitled(starterPlan());
        saveFile(user.pathOf("plan.yaml"), small().replace("name: a", "name: pulled").toUtf8());
        saveFile(folder.filePath("left.yaml"), left);
        user.onMessage(QMessageBox::Open);
        user.window().start({user.pathOf("plan.yaml")});
        QCOMPARE(user.document().plan().nodes[0].name, "mine");
        QTRY_COMPARE(user.document().plan().nodes[0].name, "pulled");
        VERIFY_HAS(user.message(), "changed on disk");
    }

    void saveRepairsAFileThatNoLongerOpens()
    {
        User user(small());
        saveFile(user.pathOf("plan.yaml"), "<<<<<<< HEAD\n");
        user.onMessage(QMessageBox::Save);
        user.trigger("Save");
        QCOMPARE(readFile(user.pathOf("plan.yaml"), mebibyte), small().toUtf8());
    }

    void tabReachesEveryControl()
    {
        User user;
        for (int id = 0; id <= int(PageId::HandOver); ++id) {
            DocumentPage& page = user.window().pages().show(PageId(id));
            page.setFocus();
            QVERIFY(page.isAncestorOf(QApplication::focusWidget()));
            QSet<QWidget*> reached;
            for (int turn = 0; turn < 80; ++turn) {
                QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
                reached.insert(QApplication::focusWidget());
            }
            for (QWidget* control : page.findChildren<QWidget*>()) {
                if (control->isVisible() && control->isEnabled() && (control->focusPolicy() & Qt::TabFocus) != 0 &&
                    !control->focusProxy())
                    QVERIFY2(reached.contains(control), qPrintable(QString::number(id) + control->accessibleName()));
            }
        }
    }

    void everyPageFitsASmallScreenAndNamesItsControls()
    {
        User user;
        user.window().resize(1280, 680);
        for (const QString& example :
             QStringList{"Shop on EKS", "Autograder on Nomad", "Spark on EKS", "Research hub on GKE"}) {
            user.trigger(example);
            for (int id = 0; id <= int(PageId::HandOver); ++id) {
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
