#include "core/formats/files.h"
#include "core/formats/saving.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QMimeData>
#include <QPrintPreviewWidget>

#if SANITIZED
#include <sanitizer/lsan_interface.h>
#endif

using namespace nodefit;

namespace {

const QString small = "nodefit: 1\nnodes: [{name: a, cpu: 4, memory: 32Gi, choices: [8Gi]}]\n";

QString textOf(const QString& path)
{
    return readTextFile(path, mebibyte);
}

} // namespace

class PlanFilesTest : public QObject {
    Q_OBJECT

private slots:
    void typeSaveReopenAndExport()
    {
        User user;
        user.click(user.page().shapes(), cellAt(user.page().shapes(), 0, "Choice"));
        user.type("1.5"); // No Enter: saving must take it in.
        user.onFileDialog(user.pathOf("hub"));
        user.press(Qt::CTRL | Qt::Key_S);
        VERIFY_HAS(textOf(user.pathOf("hub.yaml")), "choices: [1.5Gi, 2Gi");
        QVERIFY(!user.window().isWindowModified());

        user.onDialog(&QDialog::accept);
        user.press(Qt::CTRL | Qt::Key_N);
        QCOMPARE(user.document().plan().nodes.size(), 1);
        user.onFileDialog(user.pathOf("hub.yaml"));
        user.press(Qt::CTRL | Qt::Key_O);
        QCOMPARE(textAt(user.page().shapes(), 0, "Choice"), QString("1.5 GiB"));

        user.press(Qt::CTRL | Qt::Key_E);
        ExportPanel& exports = user.exports();
        user.onFileDialog(user.pathOf("profiles.yaml"));
        user.clickButton(exports, "Save…");
        VERIFY_HAS(textOf(user.pathOf("profiles.yaml")), "mem_1_500:");
        QCOMPARE(textOf(user.pathOf("profiles.yaml")), exports.preview().toPlainText());
        user.clickButton(exports, "Copy");
        QCOMPARE(QGuiApplication::clipboard()->text(), textOf(user.pathOf("profiles.yaml")));
    }

    void aDeletedPlanCountsAsUnsaved()
    {
        User user(small);
        QVERIFY(QFile::remove(user.pathOf("plan.yaml")));
        QTRY_VERIFY(user.window().isWindowModified());
        user.onMessage(QMessageBox::Save);
        QVERIFY(user.window().close());
        VERIFY_HAS(user.message(), "deleted");
        QCOMPARE(textOf(user.pathOf("plan.yaml")), small);
    }

    void anExportDoesNotReplaceThePlan()
    {
        User user(small);
        VERIFY_HAS(refusalOf([&] { saveOutput(&user.page(), user.pathOf("plan.yaml"), "x"); }), "the input itself");
        QCOMPARE(textOf(user.pathOf("plan.yaml")), small);
    }

    void anActionThatThrowsIsReported()
    {
        User user(small);
        user.window().addAction("Fault", Qt::Key_F9, [] { throw std::logic_error("out of order"); });
        user.onMessage(QMessageBox::Ok);
#if SANITIZED // Qt GUI is built without exceptions, so unwinding through QAction loses 16 bytes.
        const __lsan::ScopedDisabler leakCheckOff;
#endif
        user.press(Qt::Key_F9);
        QTRY_VERIFY(user.message().contains("out of order"));
        user.enter(user.page().shapes(), 0, "Choice", "3");
        QCOMPARE(textAt(user.page().shapes(), 0, "Choice"), QString("3 GiB"));
    }

    void theNextStartHasTheLastPlan()
    {
        User user(small);
        user.window().resize(700, 560);
        user.window().close();
        MainWindow next;
        next.start({});
        QCOMPARE(next.document().path(), user.pathOf("plan.yaml"));
        QCOMPARE(next.height(), user.window().height());
    }

    void unsavedChangesAreAskedAbout()
    {
        User user(small);
        user.enter(user.page().nodes(), 0, "Name", "b");
        user.onMessage(QMessageBox::Cancel);
        QVERIFY(!user.window().close());
        user.onMessage(QMessageBox::Save);
        QVERIFY(user.window().close());
        VERIFY_HAS(textOf(user.pathOf("plan.yaml")), "name: b");
    }

    void aBrokenPlanLeavesTheOpenOne()
    {
        User user(small);
        saveFile(user.pathOf("broken.yaml"), "nodefit: 1\nnodez: []\n");
        user.onFileDialog(user.pathOf("broken.yaml"));
        user.onMessage(QMessageBox::Ok);
        user.press(Qt::CTRL | Qt::Key_O);
        VERIFY_HAS(user.message(), "broken.yaml:2: unknown key \"nodez\"");
        QCOMPARE(user.document().path(), user.pathOf("plan.yaml"));
    }

    void aFailedSaveLosesNothing()
    {
        User user(small);
        user.enter(user.page().nodes(), 0, "Name", "b");
        QVERIFY(QDir(user.pathOf({})).removeRecursively());
        user.onMessage(QMessageBox::Ok);
        user.press(Qt::CTRL | Qt::Key_S);
        VERIFY_HAS(user.message(), "The plan was not saved");
        QVERIFY(user.document().isModified());
    }

    void commentsStayAfterAnEdit()
    {
        User user("# Why it is so.\nnodefit: 1\nnodes:\n- {name: a, cpu: 4,   memory: 16G}  # Measured.\n");
        user.enter(user.page().nodes(), 0, "Name", "b");
        user.press(Qt::CTRL | Qt::Key_S);
        QCOMPARE(textOf(user.pathOf("plan.yaml")),
                 "# Why it is so.\nnodefit: 1\nnodes:\n- {name: b, cpu: 4,   memory: 16G}  # Measured.\n");
    }

    void aDroppedPlanOpens()
    {
        User user;
        saveFile(user.pathOf("dropped.yaml"), small.toUtf8());
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(user.pathOf("dropped.yaml"))});
        QDragEnterEvent enter(QPoint(300, 300), Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QCoreApplication::sendEvent(user.window().windowHandle(), &enter);
        QCoreApplication::sendEvent(user.window().windowHandle(), &drop);
        QTRY_COMPARE(user.document().path(), user.pathOf("dropped.yaml"));
    }

    void printShowsAPreview()
    {
        User user;
        int pages = 0;
        user.onDialog([&](QDialog& dialog) {
            pages = dialog.findChild<QPrintPreviewWidget*>()->pageCount();
            dialog.reject();
        });
        user.press(Qt::CTRL | Qt::Key_P);
        QVERIFY(pages >= 4); // The summary, and one for each of the three nodes.
    }
};

NODEFIT_SUITE(PlanFilesTest)
#include "tst_planfiles.moc"
