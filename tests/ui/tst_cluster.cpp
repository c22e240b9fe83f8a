#include "tests/support/plans.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"
#include "ui/document/backgroundjob.h"
#include "ui/pages/auditpage.h"

#include "core/formats/saving.h"
#include <QtTest>
#include <QtWidgets>

using namespace nodefit;

class ClusterTest : public QObject {
    Q_OBJECT

    static QString dump()
    {
        return "{\"items\": [{\"kind\": \"Node\", \"metadata\": {\"name\": \"a\", \"labels\": "
               "{\"node.kubernetes.io/instance-type\": \"r5.xlarge\", \"eks.amazonaws.com/nodegroup\": \"users\"}},"
               " \"status\": {\"allocatable\": {\"cpu\": \"3920m\", \"memory\": \"30Gi\", \"pods\": \"58\"}, "
               "\"capacity\": {\"cpu\": \"4\", \"memory\": \"31Gi\"}}}]}";
    }

private slots:
    void goesFromADumpToAValuesFile()
    {
        User user;
        saveFile(user.pathOf("nodes.json"), dump().toUtf8());
        saveFile(user.pathOf("values.yaml"), "singleuser:\n  profileList:\n  # nodefit: begin\n  # nodefit: end\n");
        user.onDialog([&](QDialog& dialog) {
            user.onFileDialog(user.pathOf("nodes.json"));
            user.clickButton(dialog, "Choose files…");
            QCOMPARE(textsUnder(*dialog.findChild<ResultView*>(), "Action"), QStringList{"add"});
            user.clickButton(dialog, "Import");
        });
        user.trigger("Import…");
        QCOMPARE(textsUnder(user.page().nodes(), "Allocatable Source"), QStringList{"measured"});
        QCOMPARE(textAt(user.page().nodes(), 0, "Daemons CPU"), "~0.225");
        VERIFY_HAS(cellAt(user.page().nodes(), 0, "Daemons CPU").data(Qt::ToolTipRole).toString(),
                   "kubectl get nodes,");

        user.onFileDialog(user.pathOf("values.yaml"));
        user.onDialog([&](QDialog& dialog) {
            VERIFY_HAS(dialog.findChild<QPlainTextEdit*>()->toPlainText(), "+   - display_name: users");
            dialog.accept();
        });
        user.clickButton(user.exports(), "Write into…");
        QCOMPARE(auditHub({{TextFile::read(user.pathOf("values.yaml"), maxYamlBytes)}}, user.document().plan())
                     .selections.size(),
                 6);

        user.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(user.document().plan(), examplePlan("gke-research-hub"));
    }

    void aPastedDumpRefreshesANode()
    {
        User user("nodefit: 1\nnodes: [{name: mine, platform: eks, instance: r5.xlarge, choices: [3Gi]}]");
        QGuiApplication::clipboard()->setText(dump());
        user.onDialog([&](QDialog& dialog) {
            VERIFY_HAS(textAt(*dialog.findChild<ResultView*>(), 0, "Figures"), "allocatable memory 29.72 GiB → 30 GiB");
            dialog.accept();
        });
        user.press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(textAt(user.page().nodes(), 0, "Allocatable Memory"), "30 GiB");
        QCOMPARE(textsUnder(user.page().shapes(), "Choice"), QStringList{"3 GiB"});
    }

    void aDroppedFileThatIsCutShortChangesNothing()
    {
        User user;
        saveFile(user.pathOf("nodes.json"), dump().left(150).toUtf8());
        user.onMessage(QMessageBox::Ok);
        user.drop({user.pathOf("nodes.json")});
        VERIFY_HAS(user.message(), "nodes.json:1: the JSON stops in the middle");
        QVERIFY(!user.document().isModified());
    }

    void longWorkCanBeCancelled()
    {
        User user;
        QTimer canceller;
        connect(&canceller, &QTimer::timeout, [&] {
            if (auto* dialog = user.window().findChild<QProgressDialog*>())
                user.clickButton(*dialog, "Cancel");
        });
        canceller.start(10);
        QVERIFY(!runWithProgress(&user.window(), "Reading", [](Progress& progress) {
            for (;; QThread::msleep(1))
                progress.reach(0.5);
        }));
    }

    void addsFromTheCatalogue()
    {
        User user;
        user.onDialog([&](QDialog& dialog) {
            auto& table = *dialog.findChild<ResultView*>();
            QCOMPARE(table.model()->rowCount(), 1495);
            QTest::keyClicks(dialog.findChild<QLineEdit*>(), "r5.");
            table.horizontalHeader()->setSortIndicator(cellAt(table, 0, "Memory").column(), Qt::DescendingOrder);
            QCOMPARE(textAt(table, 0, "Type"), "r5.24xlarge");
            QCOMPARE(textAt(table, 0, "Price from"), "us-east-1, 2026-07-20");
            dialog.accept();
        });
        user.clickButton(user.page(), "Catalogue…");
        QCOMPARE(user.page().nodes().currentRow(), 3);
        QCOMPARE(textAt(user.page().nodes(), 3, "Price/h"), "$6.048");
        QCOMPARE(textAt(user.page().nodes(), 3, "Allocatable Source"), "estimated");
        QCOMPARE(user.page().shapes().model()->rowCount(), 7);
    }

    void auditsAndAdopts()
    {
        User user;
        user.drop({EXAMPLES "hub.values.yaml"});
        auto& page = user.window().pages().show<AuditPage>(PageId::HubValues);
        // The example plan has 27.738 GiB allocatable on this node, less its daemons.
        QTRY_COMPARE(page.selections().model()->rowCount(), 5);
        QCOMPARE(textsUnder(page.selections(), "Per node"), QStringList({"16", "0", "3", "0", "0"}));
        VERIFY_HAS(page.findings().model()->index(0, 0).data().toString(), "hub.values.yaml:20");
        user.click(page.findings(), page.findings().model()->index(0, 0));
        QCOMPARE(page.selections().currentRow(), 1);

        user.onDialog([](QDialog& dialog) {
            VERIFY_HAS(textAt(*dialog.findChild<ResultView*>(), 2, "Memory limit"), "8 GiB → ");
            dialog.accept();
        });
        for (QAction* action : page.findChildren<QAction*>()) {
            if (action->text().startsWith("Design a &new menu"))
                action->trigger();
        }
        QCOMPARE(textsUnder(user.page().nodes(), "Name"), QStringList({"n2-highmem-4", "n2-highmem-16"}));
        user.onDialog(&QDialog::accept);
        user.onMessage(QMessageBox::Discard);
        user.trigger("New…");
        QVERIFY(!user.document().isModified());
    }
};

NODEFIT_SUITE(ClusterTest)
#include "tst_cluster.moc"
