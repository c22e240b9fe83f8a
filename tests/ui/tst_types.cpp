#include "tests/support/suite.h"
#include "tests/ui/user.h"

#include <QtWidgets>

using namespace nodefit;

/// The sizes and prices are those that AWS lists for its r5 family.
class TypesTest : public QObject {
    Q_OBJECT

    static constexpr char oneType[] = R"(nodefit: 1
nodes: [{name: r5.xlarge, instance: r5.xlarge, platform: eks, cpu: 4, memory: 32Gi, choices: [4Gi, 32Gi]}])";

private slots:
    void aTypedTypeFillsANewRow()
    {
        User user(oneType);
        user.page().nodes().setFocus();
        user.press(Qt::CTRL | Qt::Key_Return);
        user.enter(user.page().nodes(), 1, "Name", "r5.4xlarge");
        QTRY_COMPARE(user.document().plan().nodes.last().hardware.instance, "r5.4xlarge");
        QCOMPARE(textAt(user.page().nodes(), 1, "Price/h"), "$1.008");
        QVERIFY(textsUnder(user.page().shapes(), "Choice").contains("128 GiB"));
        user.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(user.document().plan().nodes.last().hardware.instance, "");
    }

    void theCatalogueCompletesWithSizesAndPrices()
    {
        User user(oneType);
        user.click(user.page().nodes(), cellAt(user.page().nodes(), 0, "Name"));
        user.type("r5.8x");
        const QAbstractItemModel& offered =
            *user.page().nodes().findChild<QLineEdit*>()->completer()->completionModel();
        QCOMPARE(offered.index(0, 0).data().toString(), "r5.8xlarge");
        VERIFY_HAS(offered.index(0, 1).data().toString(), "256 GiB");
        VERIFY_HAS(offered.index(0, 1).data().toString(), "$2.016");
    }

    void anyOtherNameOnlyRenames()
    {
        User user(oneType);
        user.enter(user.page().nodes(), 0, "Name", "students");
        QTRY_COMPARE(user.document().plan().nodes.first().name, "students");
        QCOMPARE(user.document().plan().nodes.first().hardware.instance, "r5.xlarge");
    }

    void oneKeyTriesTheNextType()
    {
        User user(oneType);
        user.page().nodes().setFocus();
        user.onDialog([](QDialog& dialog) {
            VERIFY_HAS(textsUnder(*dialog.findChild<QTableView*>(), "Per node").first(), "8 → 16");
            dialog.accept();
        });
        user.press(Qt::ALT | Qt::Key_Right);
        QCOMPARE(user.document().plan().nodes.first().name, "r5.2xlarge");

        user.press(Qt::CTRL | Qt::Key_Z);
        user.onDialog(&QDialog::accept);
        user.press(Qt::ALT | Qt::Key_Left);
        QCOMPARE(user.document().plan().nodes.first().name, "r5.large");
        QCOMPARE(textsUnder(user.page().shapes(), "Choice"), QStringList{"4 GiB"});
    }

    void aPoolThatRunsGetsASuccessor()
    {
        User user(QString(oneType).replace("platform", "running: 3, platform"));
        user.page().nodes().setFocus();
        user.onDialog(&QDialog::accept);
        user.press(Qt::ALT | Qt::Key_Right);
        const QList<Pool>& pools = user.document().plan().nodes;
        QCOMPARE(pools.size(), 2);
        QCOMPARE(pools.first().hardware.instance, "r5.xlarge");
        QCOMPARE(pools.last().hardware.instance, "r5.2xlarge");
    }
};

NODEFIT_SUITE(TypesTest)
#include "tst_types.moc"
