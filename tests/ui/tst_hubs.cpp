#include "core/formats/files.h"
#include "core/formats/savejournal.h"
#include "core/formats/saving.h"

#include "core/present/summary.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"
#include "ui/document/examples.h"
#include "ui/pages/auditpage.h"
#include "ui/pages/usagepage.h"
#include "ui/widgets/dialogs.h"

#include <QStatusBar>

using namespace nodefit;

class HubsTest : public QObject {
    Q_OBJECT

    /// The campus's plan, with its repository open on the Audit page.
    struct Operator : User {
        Operator() : User(QString::fromUtf8(testData("cases/hubs/campus/plan.yaml")))
        {
            QDir().mkdir(pathOf("campus"));
            for (const QString& name : QDir(TEST_DATA "cases/hubs/campus").entryList({"*.values.yaml", "cluster.yaml"}))
                saveFile(pathOf("campus/" + name), testData("cases/hubs/campus/" + name));
            audit.open({pathOf("campus")});
        }

        QString common() const { return readTextFile(pathOf("campus/common.values.yaml"), mebibyte); }
        QString perNode(int row) const { return textAt(audit.selections(), row, "Per node"); }
        bool isShown() const { return audit.selections().model()->rowCount() == 9; }

        AuditPage& audit = window().pages().show<AuditPage>(PageId::HubValues);
    };

    static QDir recoveryFolder()
    {
        return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
    }

    static QByteArray recoveryCopy()
    {
        const QFileInfoList copies = recoveryFolder().entryInfoList({"*.yaml"});
        return copies.isEmpty() ? QByteArray() : readFile(copies.first().filePath(), mebibyte);
    }

    /// Raises a guarantee from 14.539G to 20G, and leaves what a kill would. Gives the file's edited text.
    static QString editAndKill(Operator& user)
    {
        [&] {
            QTRY_VERIFY(user.isShown());
            user.enter(user.audit.selections(), 1, "Guarantee", "20");
            QTRY_VERIFY(recoveryCopy().contains("common.values.yaml"));
        }();
        const QByteArray left = recoveryCopy();
        QString edited = user.document().hubs().repository()->editedFiles().value(0).text;
        user.document().openUntitled(starterPlan());
        saveFile(recoveryFolder().filePath("left.yaml"), left);
        return edited;
    }

private slots:
    void movesAHubAndSavesTheDiff()
    {
        Operator user;
        QTRY_VERIFY(user.isShown());
        const QString before = user.common();
        Q_EMIT user.audit.findChild<NodeTypeBar*>()->moveRequested("r5.xlarge", "r7i.xlarge");
        QTRY_COMPARE(textAt(user.audit.selections(), 0, "Node"), "r7i.xlarge");
        QCOMPARE(user.perNode(0), "8");
        QCOMPARE(user.common(), before);

        user.onDialog([](QDialog& dialog) {
            VERIFY_HAS(dialog.findChild<QPlainTextEdit*>()->toPlainText(), "mem_limit: 3893772001");
            dialog.accept();
        });
        user.clickButton(user.audit, "Review and save…");
        // 98% of 32,048,037,888 less 262,144,000, in eighths and in halves.
        QCOMPARE(user.common(), QString(before)
                                    .replace("3902839759", "3893772001")
                                    .replace("14.539G", "14.505G")
                                    .replace("r5.xlarge", "r7i.xlarge"));
    }

    void noHubIsJudgedOnAStarterNode()
    {
        User user;
        user.document().openUntitled(starterPlan());
        user.drop({TEST_DATA "cases/hubs/no-selector.values.yaml"});
        auto& page = user.window().pages().show<AuditPage>(PageId::HubValues);
        QTRY_COMPARE(page.selections().model()->rowCount(), 1);
        QVERIFY(!textAt(page.selections(), 0, "Node").contains("r5"));
        QVERIFY(textAt(page.selections(), 0, "Per node").toInt() == 0);
    }

    void anEditOfASizeChangesTheBudget()
    {
        User user("nodefit: 1\nnodes: [{name: users, platform: eks, instance: r5.xlarge}]\n");
        saveFile(user.pathOf("two-cpus.values.yaml"), testData("cases/hubs/two-cpus.values.yaml"));
        saveFile(user.pathOf("a.yaml"), testData("cases/hubs/two-cpus.yaml").replace("heavy", "light"));
        user.document().open(user.pathOf("a.yaml"));
        auto& page = user.window().pages().show<AuditPage>(PageId::HubValues);
        const auto peak = [&] {
            Progress progress;
            return reportDataOf(user.document().reportSources(), progress).forecast->peakNodes;
        };
        QTRY_COMPARE(page.selections().model()->rowCount(), 2);
        // A node has about 29 GiB for the 30 users.
        QCOMPARE(peak(), 5);
        user.enter(page.selections(), 0, "Guarantee", "14");
        QTRY_COMPARE(peak(), 15);
        Progress progress;
        const Summary summary = summaryOf(reportDataOf(user.document().reportSources(), progress));
        QCOMPARE(summary.question, Summary::Question::Event);
        VERIFY_HAS(summary.recommendation, "includes the edits");
    }

    void takesASettingFromMeasuredUse()
    {
        User user("nodefit: 1\nnodes: [{name: users, platform: eks, instance: r5.xlarge}]\n");
        saveFile(user.pathOf("hub.values.yaml"), testData("../../docs/guides/files/hub.values.yaml"));
        user.drop({user.pathOf("hub.values.yaml")});
        auto& audit = user.window().pages().show<AuditPage>(PageId::HubValues);
        QTRY_COMPARE(textsUnder(audit.selections(), "Per node"), QStringList({"2", "8"}));
        auto& page = user.window().pages().show<UsagePage>(PageId::Usage);
        page.open({TEST_DATA "../../docs/guides/files/hub-usage.csv.gz"});
        user.clickButton(page, "Cancel");
        QVERIFY(user.document().result().menu.error);
        user.clickButton(page, "Search again");
        ResultView& settings = page.findChild<MenuPanel*>()->settings();
        QTRY_VERIFY_WITH_TIMEOUT(settings.currentRow() > 0, 30'000);
        QCOMPARE(textAt(settings, settings.currentRow(), "Setting"), "Advised");
        const QString perNode = textAt(settings, settings.currentRow(), "Per node");
        QVERIFY(perNode.toInt() > 16);
        user.clickButton(page, "Take this setting");
        QVERIFY(audit.isVisible());
        QTRY_COMPARE(textsUnder(audit.selections(), "Per node"), QStringList({"2", perNode}));
    }

    void anEditShowsAtOnceAndCanBeUndone()
    {
        Operator user;
        QTRY_VERIFY(user.isShown());
        user.enter(user.audit.selections(), 1, "Guarantee", "20");
        QTRY_COMPARE(user.perNode(1), "1");
        user.press(Qt::CTRL | Qt::Key_Z);
        QTRY_COMPARE(user.perNode(1), "2");
        QVERIFY(!user.document().hubs().isModified());
    }

    void aFixIsOneClick()
    {
        Operator user;
        QTRY_VERIFY(user.isShown());
        QCOMPARE(user.perNode(2), "1");
        VERIFY_HAS(user.audit.findings().model()->index(1, 0).data().toString(), "rounds 7.8475 CPU up");
        user.click(user.audit.findings(), user.audit.findings().model()->index(1, 1));
        QTRY_COMPARE(user.perNode(2), "2");
    }

    void aFileThatChangesOnDiskIsReloaded()
    {
        Operator user;
        QTRY_VERIFY(user.isShown());
        saveFile(user.pathOf("campus/common.values.yaml"), user.common().replace("14.539G", "20G").toUtf8());
        QTRY_COMPARE(user.perNode(1), "1");
    }

    void anEditOutlivesAKill_data()
    {
        QTest::addColumn<QString>("opened");
        QTest::newRow("with no file named") << QString();
        QTest::newRow("on the plan") << "plan.yaml";
        QTest::newRow("on the hubs") << "campus";
    }

    void anEditOutlivesAKill()
    {
        QFETCH(QString, opened);
        Operator user;
        editAndKill(user);
        user.window().start(opened.isEmpty() ? QStringList() : QStringList{user.pathOf(opened)});
        VERIFY_HAS(user.window().statusBar()->currentMessage(), "edits of common.values.yaml were recovered");
        QVERIFY(!user.common().contains("20G"));
        user.document().hubs().save();
        VERIFY_HAS(user.common(), "mem_guarantee: 20G");
    }

    void anUntitledPlanKeepsItsHubsThroughAKill()
    {
        Operator user;
        user.document().openUnsaved(user.document().plan());
        user.window().pages().show(PageId::HubValues);
        editAndKill(user);
        user.window().start({});
        QCOMPARE(user.document().hubs().repository()->hubs.size(), 2);
        QVERIFY(user.document().hubs().isModified());
    }

    void aRecoveredEditOverwritesNoNewerFile()
    {
        Operator user;
        const QString plan = user.pathOf("plan.yaml");
        user.document().save(plan);
        const QString edited = editAndKill(user);
        const QString pulled = user.common() + "# pulled\n";
        saveFile(user.pathOf("campus/common.values.yaml"), pulled.toUtf8());
        saveFile(plan, readFile(plan, mebibyte) + "region: us-west-2\n");
        user.window().start({plan});
        QCOMPARE(user.window().statusBar()->currentMessage(),
                 "common.values.yaml changed on disk, so your unsaved edits can be reviewed but not saved.");
        QVERIFY(!user.document().isModified());
        QCOMPARE(user.document().hubs().repository()->editedFiles().value(0).text, edited);
        VERIFY_HAS(refusalOf([&] { user.document().hubs().save(); }), "has changed in the meantime");
        QCOMPARE(user.common(), pulled);
    }

    void whatWasSavedIsNotSaidToBeRecovered()
    {
        Operator user;
        user.document().save(user.pathOf("plan.yaml"));
        saveFile(user.pathOf("campus/common.values.yaml"), editAndKill(user).toUtf8());
        user.window().start({});
        QVERIFY(!user.document().hubs().isModified());
        QVERIFY(!user.window().statusBar()->currentMessage().contains("recovered"));
    }

    void aKilledSaveIsToldOf()
    {
        Operator user;
        user.document().save(user.pathOf("plan.yaml"));
        QList<TextFile> files;
        for (const QString& name : QStringList{"common", "prod"})
            files.emplace_back(TextFile::read(user.pathOf("campus/" + name + ".values.yaml"), mebibyte)).text += "#\n";
        std::ignore = SaveJournal(files);
        saveFile(files[0].name, files[0].encoded());
        user.document().open(user.pathOf("plan.yaml"));
        VERIFY_HAS(user.window().statusBar()->currentMessage(), "common.values.yaml, but not ");
    }

    void noOutputReplacesAListedFile()
    {
        Operator user;
        saveFile(user.pathOf("campus/enc-prod.secret.values.yaml"), "key: ENC[x]\n");
        for (const QString& name : QStringList{"cluster.yaml", "prod.values.yaml", "enc-prod.secret.values.yaml"})
            VERIFY_HAS(refusalOf([&] { saveOutput(&user.audit, user.pathOf("campus/" + name), "x"); }), "the input");
    }
};

NODEFIT_SUITE(HubsTest)

#include "tst_hubs.moc"
