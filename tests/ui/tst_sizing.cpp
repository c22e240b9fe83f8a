#include "core/formats/saving.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"
#include "ui/pages/backlogpage.h"
#include "ui/pages/sparkpage.h"
#include "ui/pages/usagepage.h"

#include <QtTest>
#include <QtWidgets>

using namespace nodefit;

class SizingTest : public QObject {
    Q_OBJECT

private slots:
    void sizesExecutorsToFillANode()
    {
        User user("nodefit: 1\nheadroom: 0%\nnodes: [{name: n, cpu: 16, memory: 50Gi}]\nspark: [{name: a, executor: "
                  "{cores: 4, memory: 8g}}]");
        auto& page = user.window().pages().show<SparkPage>(PageId::Spark);
        QCOMPARE(textAt(page.applications(), 0, "Executor Pod"), "9011 MiB");
        QTRY_VERIFY(!page.isBusy());
        user.clickButton(page, "Fill this node");
        QCOMPARE(textAt(page.applications(), 0, "Executor Pod"), "12800 MiB");
        VERIFY_HAS(user.exports().preview().toPlainText(), "spark.executor.memory 11637m");
        user.window().pages().show(PageId::Spark);
        user.enter(page.applications(), 0, "Executor Heap", "2Gi");
        VERIFY_HAS(user.complaint(), "write 2g");
    }

    void asksForTheLanguageOfSparkSettings()
    {
        User user;
        saveFile(user.pathOf("spark-defaults.conf"), "spark.executor.memory 8g\n");
        user.onDialog([](QDialog& dialog) {
            QVERIFY(!dialog.findChild<QDialogButtonBox*>()->buttons().first()->isEnabled());
            QTest::keyClicks(dialog.findChild<QComboBox*>(), "P");
            dialog.accept();
        });
        user.drop({user.pathOf("spark-defaults.conf")});
        QCOMPARE(
            textAt(qobject_cast<SparkPage*>(&user.window().pages().currentPage())->applications(), 0, "Executor Pod"),
            "11468 MiB");
    }

    void asksForAUnitAndMakesTheDemand()
    {
        User user;
        QByteArray text = "Time,ada\n";
        for (int minute = 0; minute < 30; ++minute)
            text += QByteArray::number(60 * minute) + ",2000\n";
        saveFile(user.pathOf("u.csv"), text);
        auto& page = user.window().pages().show<UsagePage>(PageId::Usage);
        user.onDialog([](QDialog& dialog) {
            dynamic_cast<QInputDialog&>(dialog).setTextValue("MiB");
            dialog.accept();
        });
        user.drop({user.pathOf("u.csv")});
        user.clickButton(page, "Each series");
        QCOMPARE(textAt(page.series(), 0, "Advised"), "2300 MiB");
        user.clickButton(page, "Make this the demand");
        QCOMPARE(user.document().plan().demand, QList<Demand>({{{}, Bytes(4 * gibibyte), 1}}));
        user.press(Qt::CTRL | Qt::Key_Z);
        QVERIFY(!user.document().isModified());
    }

    void aBacklogBecomesDemand()
    {
        User user;
        user.trigger("Spark on EKS");
        auto& page = user.window().pages().show<BacklogPage>(PageId::Backlog);
        user.clickButton(page, "Add as demand");
        QCOMPARE(user.document().plan().demand.last(), Demand({"yarn-container", {}, 100}));
        QCOMPARE(user.document().plan().pods.last().request[Resource::Memory], 3 * gibibyte);
    }
};

NODEFIT_SUITE(SizingTest)
#include "tst_sizing.moc"
