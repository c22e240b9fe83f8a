#include "tests/support/plans.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"

#include <QLabel>
#include <QtTest>

using namespace nodefit;

class PlacingTest : public QObject {
    Q_OBJECT

private slots:
    void aTaintIsTypedExplainedAndTolerated()
    {
        User user("nodefit: 1\nnodes: [{name: n, cpu: 4, memory: 16Gi}]\npods: [{name: api, cpu: 1}]");
        FitPage& page = user.page();
        user.clickButton(*page.nodes().parentWidget(), "Placement");
        user.enter(page.nodes(), 0, "Taints", "sku=gpu");
        VERIFY_HAS(user.complaint(), "sku=gpu:NoSchedule");
        user.type("sku=gpu:NoSchedule");
        user.press(Qt::Key_Return);
        QCOMPARE(textAt(page.shapes(), 0, "Per node"), "0");
        QCOMPARE(textAt(page.shapes(), 0, "Limited by"), "does not tolerate sku=gpu");
        QCOMPARE(page.findChild<QLabel*>("refusal")->text(), "None fits: api does not tolerate sku=gpu.");

        user.clickButton(page, "Tolerate sku=gpu");
        QCOMPARE(textAt(page.shapes(), 0, "Per node"), "4");
        QVERIFY(!page.findChild<QLabel*>("refusal")->isVisible());
        user.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(textAt(page.shapes(), 0, "Per node"), "0");
    }

    void aRuleBetweenPodsIsTypedUnderPlacement()
    {
        User user("nodefit: 1\nnodes: [{name: n, cpu: 4, memory: 16Gi}]\npods: [{name: api, cpu: 1}]\ndemand: [{shape: "
                  "api, count: 3}]");
        FitPage& page = user.page();
        user.clickButton(*page.shapes().parentWidget(), "Placement");
        user.enter(page.shapes(), 0, "Anti-affinity", "host maxSkew=2");
        VERIFY_HAS(user.complaint(), "maxSkew");
        user.type("host");
        user.press(Qt::Key_Return);
        QTRY_VERIFY(user.document().result().proposal);
        QCOMPARE(user.document().result().proposal->bill.nodeCount, 3);
    }
};

NODEFIT_SUITE(PlacingTest)
#include "tst_placing.moc"
