#include "core/planfile/fieldedits.h"
#include "core/present/refusals.h"
#include "core/simulation/replay.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <QtTest>

using namespace nodefit;

class ReplayTest : public QObject {
    Q_OBJECT

    /// Three pods that come at once and stay for an hour.
    static Replay replayed(const QString& pool, const QString& pod, const QString& autoscaler)
    {
        const Plan plan = planOf("nodes: [{name: n, cpu: 4, memory: 16Gi, " + pool + "}]\npods: [{name: p, cpu: 1, " +
                                 pod + "}]\nautoscaler: {boot: 6m, idle: 30m, " + autoscaler + u'}');
        Progress progress;
        const Activity activity = activityOf({{{"p", 2}}, {{0, 3600, 0}, {0, 3600, 0}, {0, 3600, 0}}}, plan);
        requireAllToFit(activity, plan.nodes[0], plan);
        return replay(activity, plan.nodes[0], plan, progress);
    }

private slots:
    void followsTheAutoscaler_data()
    {
        QTest::addColumn<QStringList>("settings");
        QTest::addColumn<qint64>("peak");
        QTest::addColumn<qint64>("waited");
        QTest::newRow("all wait for one node") << QStringList{"", "", ""} << 1LL << 3LL;
        QTest::newRow("a minimum is ready") << QStringList{"min_nodes: 1", "", ""} << 1LL << 0LL;
        QTest::newRow("one on each node") << QStringList{"", "per_node: 1", ""} << 3LL << 3LL;
        QTest::newRow("placeholders keep room") << QStringList{"", "", "placeholders: 2"} << 2LL << 0LL;
    }

    void followsTheAutoscaler()
    {
        QFETCH(QStringList, settings);
        const Replay result = replayed(settings[0], settings[1], settings[2]);
        QTEST(result.peakNodes, "peak");
        QTEST(result.waited, "waited");
    }

    void saysWhyAPodMayNotUseThePool()
    {
        VERIFY_HAS(refusalOf([] { replayed("taints: ['sku=gpu:NoSchedule']", "", ""); }), "does not tolerate sku=gpu");
    }
};

NODEFIT_SUITE(ReplayTest)
#include "tst_replay.moc"
