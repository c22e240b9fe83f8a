#include "core/planfile/planwriter.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"

#include <QApplication>
#include <QClipboard>
#include <QLineEdit>
#include <QScrollBar>
#include <QtTest>
#include <QtWidgets>

using namespace nodefit;

class EditingTest : public QObject {
    Q_OBJECT

private slots:
    void theFirstStartShowsWhyNot128()
    {
        User user;
        QCOMPARE(user.page().nodes().currentIndex().data().toString(), QString("n2-highmem-16"));
        QCOMPARE(textAt(user.page().shapes(), 0, "Choice"), QString("1 GiB"));
        QCOMPARE(textAt(user.page().shapes(), 0, "Per node"), QString("100"));
        QCOMPARE(textAt(user.page().shapes(), 0, "Limited by"), QString("pod slots"));
        VERIFY_HAS(user.page().findings().model()->index(0, 0).data().toString(),
                   "n2-highmem-16, 1 GiB: fits 100, not 128, because the node has 100 pod slots free");
    }

    void anEditReachesEverythingAndIsUndone()
    {
        User user;
        FitPage& page = user.page();
        const QImage chart = page.charts().view().grab().toImage();
        user.enter(page.nodes(), 1, "Daemons Pods", "30");
        QCOMPARE(textAt(page.shapes(), 0, "Per node"), QString("80"));
        VERIFY_HAS(user.exports().preview().toPlainText(), "# 80 per node");
        user.page().nodes().setFocus();
        VERIFY_HAS(page.findings().model()->index(0, 0).data().toString(), "fits 80, not 128");
        QVERIFY(page.charts().view().grab().toImage() != chart);
        QVERIFY(page.nodes().hasFocus());
        QCOMPARE(page.nodes().currentIndex(), cellAt(page.nodes(), 1, "Daemons Pods"));
        QVERIFY(user.window().isWindowModified());

        user.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(textAt(page.shapes(), 0, "Per node"), QString("100"));
        QCOMPARE(page.charts().view().grab().toImage(), chart);
        QVERIFY(!user.window().isWindowModified());
        user.press(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
        QCOMPARE(textAt(page.shapes(), 0, "Per node"), QString("80"));
    }

    void aBadEntryIsExplainedAndChangesNothing()
    {
        User user;
        user.enter(user.page().shapes(), 0, "Choice", "lots");
        VERIFY_HAS(user.complaint(), "\"lots\" is not a size");
        QVERIFY(!user.document().isModified());
        user.type("512Mi"); // The editor is still open, with its text selected.
        user.press(Qt::Key_Return);
        QCOMPARE(textAt(user.page().shapes(), 0, "Choice"), QString("0.5 GiB"));
        QCOMPARE(user.complaint(), QString());
    }

    void anEditKeepsTheScrollPosition()
    {
        QString text = "nodefit: 1\nnodes:\n";
        for (int node = 0; node < 40; ++node)
            text += QString("  - {name: n%1, cpu: 4, memory: 32Gi, choices: [8Gi]}\n").arg(node);
        User user(text);
        PlanView& nodes = user.page().nodes();
        user.click(nodes, cellAt(nodes, 30, "Advertised Memory"));
        const int position = nodes.verticalScrollBar()->value();
        QVERIFY(position > 0);
        user.type("64");
        user.press(Qt::Key_Return);
        QCOMPARE(textAt(user.page().shapes(), 0, "Per node"), QString("8"));
        QCOMPARE(nodes.verticalScrollBar()->value(), position);
        QCOMPARE(nodes.currentRow(), 30);
    }

    void rowsAreAddedCopiedMovedAndRemoved()
    {
        User user("nodefit: 1\nnodes: [{name: a, cpu: 4, memory: 8Gi, choices: [3Gi]}]");
        const Plan original = user.document().plan();
        PlanView& shapes = user.page().shapes();
        const auto choices = [&] { return textsUnder(shapes, "Choice").join(u',').remove(" GiB"); };
        user.clickButton(user.page(), "Ladder");
        QCOMPARE(choices(), QString("1,2,3,4,8"));
        user.click(shapes, cellAt(shapes, 2, "Choice"));
        user.press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(choices(), QString("1,2,3,6,4,8"));
        user.press(Qt::ALT | Qt::Key_Down);
        QCOMPARE(choices(), QString("1,2,3,4,6,8"));
        user.press(Qt::CTRL | Qt::Key_Delete);
        QCOMPARE(choices(), QString("1,2,3,4,8"));
        user.press(Qt::CTRL | Qt::Key_Return);
        QCOMPARE(choices(), QString("1,2,3,4,8,5"));
        user.page().nodes().setFocus();
        user.press(Qt::CTRL | Qt::Key_Delete);
        QCOMPARE(choices(), QString());

        for (int step = 0; step < 6; ++step)
            user.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(writePlan(user.document().plan()), writePlan(original));
    }

    void aPasteIsOneStepOrNothing()
    {
        User user;
        PlanView& pods = user.window().pages().show<FitPage>(PageId::Pods).shapes();
        user.click(pods, cellAt(pods, 1, "Name"));
        QGuiApplication::clipboard()->setText("a\t500m\t2G\r\nb\tmany\t4G\r\n");
        user.press(Qt::CTRL | Qt::Key_V);
        VERIFY_HAS(user.complaint(), "row 2, CPU: \"many\" is not");
        QVERIFY(!user.document().isModified());

        QGuiApplication::clipboard()->setText("Memory\tName\n2G\ta\n7.5 GiB\tb\n");
        user.press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(textsUnder(pods, "Name"), QStringList({"dask-worker", "a", "b"}));
        QCOMPARE(textAt(pods, 2, "Memory"), QString("7.5 GiB"));
        QCOMPARE(user.document().undoStack().count(), 1);
    }

    void aCopiedTablePastesBackUnchanged()
    {
        User user;
        user.click(user.page().nodes(), cellAt(user.page().nodes(), 0, "Name"));
        user.press(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
        VERIFY_HAS(QGuiApplication::clipboard()->text(), "n2-highmem-4\tGKE\t4\t32 GiB\t3.92\t27.738 GiB");
        user.press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(user.complaint(), QString());
        QVERIFY(!user.document().isModified());
    }

    void aSettingIsAnEditToo()
    {
        User user;
        auto* editor = user.page().findChild<QLineEdit*>("oversubscribe");
        editor->setFocus(Qt::TabFocusReason);
        user.type("2");
        user.press(Qt::Key_Return);
        QCOMPARE(textsUnder(user.page().shapes(), "Per node").last(), QString("2"));
        user.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(editor->text(), QString("1"));
    }

    void aFindingLeadsToItsRowAndFixesIt()
    {
        User user;
        FindingsView& findings = user.page().findings();
        user.click(findings, findings.model()->index(1, 0));
        QCOMPARE(user.page().nodes().currentRow(), 2);
        QCOMPARE(user.page().shapes().currentRow(), 0);
        QVERIFY(user.page().shapes().hasFocus());
        user.click(findings, findings.model()->index(1, 1));
        QCOMPARE(textAt(user.page().shapes(), 0, "Choice"), QString("8 GiB"));
    }

    void theFindingsOfALargePlanFollowAnEdit()
    {
        // Only the last pool has a fault: 16 GiB is more than its 8.
        QString text = "nodefit: 1\nnodes:\n";
        for (int pool = 1; pool <= 400; ++pool)
            text += QString("  - {name: p%1, instance: p%1, cpu: 4, memory: %2Gi, choices: [16Gi],\n"
                            "     allocatable: {cpu: 4, memory: %2Gi}}\n")
                        .arg(pool)
                        .arg(pool < 400 ? 32 : 8);
        User user;
        Document& document = user.document();
        document.openUntitled(parsePlan(text, "large.yaml"));
        const auto first = [&] { return user.page().findings().model()->index(0, 0).data().toString(); };
        const auto listed = [&] { return textsUnder(user.page().findings(), "1").join(u'\n'); };
        QTRY_VERIFY(first().startsWith("p400, 16 GiB: never fits"));

        QVERIFY(!document.setField(Place::setting("oversubscribe"), "1.5"));
        QTRY_VERIFY(listed().contains("memory is oversubscribed"));
        QVERIFY(first().startsWith("p400, 16 GiB: never fits"));
    }

    void flavoursAreEditedOnTheJobsPage()
    {
        User user;
        user.trigger("Autograder on Nomad");
        QCOMPARE(textsUnder(user.page().shapes(), "Per node"), QStringList({"89", "8", "2"}));
        user.enter(user.page().shapes(), 0, "Disk", "1Gi");
        QCOMPARE(textAt(user.page().shapes(), 0, "Per node"), QString("40"));
        VERIFY_HAS(user.exports().preview().toPlainText(), "{ cpu = 100, memory = 100, disk = 1024 }");
    }
};

NODEFIT_SUITE(EditingTest)
#include "tst_editing.moc"
