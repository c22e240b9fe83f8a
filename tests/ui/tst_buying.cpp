#include "tests/support/plans.h"
#include "tests/support/suite.h"
#include "tests/ui/user.h"
#include "ui/pages/fleetpage.h"

#include <QtTest>
#include <QtWidgets>

using namespace nodefit;

/// Eight pods fill four nodes, so any two of the three zones must have four.
class BuyingTest : public QObject {
    Q_OBJECT

    static QString cluster(const QString& moreOfPool = {})
    {
        return QString(R"(nodefit: 1
region: us-east-1
nodes: [{name: apps, platform: eks, instance: m5.xlarge, pool: apps, zones: [a, b, c], running: 9%1}]
pods:
  - {name: web, cpu: 1500m, memory: 1Gi, namespace: shop, movable: true, object: Deployment/shop/web}
  - {name: logs, cpu: 10m, memory: 10Mi, namespace: ops, movable: true, object: Deployment/ops/logs}
demand: [{shape: web, count: 8}, {shape: logs, count: 1}])")
            .arg(moreOfPool);
    }

    static FleetPage& buyPage(User& user) { return user.window().pages().show<FleetPage>(PageId::Buy); }

private slots:
    void thePoolsHaveTheirNamesAndZones()
    {
        User user(cluster());
        const ResultView& pools = buyPage(user).pools();
        QTRY_COMPARE(pools.model()->rowCount(), 1);
        QCOMPARE(textAt(pools, 0, "Pool"), "apps");
        QCOMPARE(textAt(pools, 0, "Zones"), "a:2 b:2 c:2");
    }

    void aDrillThatOnlyTheProposalFailsIsShownAndRefused()
    {
        User user(cluster(", max_nodes: 5"));
        FleetPage& page = buyPage(user);
        const auto& drills = page.showPanel<DrillsPanel>();
        QTRY_COMPARE(drills.grid().model()->rowCount(), 6);
        QCOMPARE(textAt(drills.grid(), 4, "Drill"), "Loss of a zone");
        QCOMPARE(textAt(drills.grid(), 4, "Today"), "passes");
        QCOMPARE(textAt(drills.grid(), 4, "Proposed"), "fails for 1");
        VERIFY_HAS(drills.blockers().model()->index(1, 0).data().toString(), "web");
    }

    void aSavingIsOneUndoStep()
    {
        User user(cluster());
        const Plan before = user.document().plan();
        FleetPage& page = buyPage(user);
        auto& panel = page.showPanel<SavingsPanel>();
        QTRY_VERIFY(panel.savings().model()->rowCount() > 0);
        user.click(panel.savings(),
                   cellAt(panel.savings(), int(textsUnder(panel.savings(), "Saving").indexOf("Newer type")), "Saving"));
        user.clickButton(panel, "Take");
        QCOMPARE(user.document().plan().nodes.last().replaces, "apps");
        QTRY_VERIFY(panel.savings().model()->rowCount() > 0 &&
                    !textsUnder(panel.savings(), "Saving").contains("Newer type"));
        user.press(Qt::CTRL | Qt::Key_Z);
        QCOMPARE(user.document().plan(), before);
    }

    void costsCanBeSearched()
    {
        QStringList pods;
        QStringList demand;
        for (int team = 1; team <= 20; ++team) {
            pods.append(QString("{name: app-%1, cpu: 100m, namespace: team-%1}").arg(team));
            demand.append(QString("{shape: app-%1, count: %1}").arg(team));
        }
        User user(QString("nodefit: 1\nnodes: [{name: a, cpu: 8, memory: 32Gi, price: 1, running: 9}]\npods: [%1]\n"
                          "demand: [%2]")
                      .arg(pods.join(u','), demand.join(u',')));
        const auto& panel = buyPage(user).showPanel<CostsPanel>();
        QTRY_COMPARE(panel.costs().model()->rowCount(), 20);
        QCOMPARE(textAt(panel.costs(), 0, "Namespace"), "team-20");
        QTest::keyClicks(panel.findChild<SearchBox*>(), "team-19");
        QCOMPARE(panel.costs().isRowHidden(0), true);
        QCOMPARE(panel.costs().isRowHidden(1), false);
    }
};

NODEFIT_SUITE(BuyingTest)
#include "tst_buying.moc"
