#include "core/present/refusals.h"
#include "core/simulation/replay.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <QtTest>

using namespace nodefit;

class ReplayTest : public QObject {
    Q_OBJECT

    static Plan planWith(const QString& pool, const QString& pod, const QString& autoscaler)
    {
        return planOf("nodes: [{name: n, cpu: 4, memory: 16Gi, " + pool + "}]\npods: [{name: p, cpu: 1, " + pod +
                      "}, {name: low, cpu: 4, priority: -1}]\nautoscaler: {boot: 6m, idle: 30m, " + autoscaler + u'}');
    }

    /// Three pods come at once and stay for an hour.
    static StayLog threePods() { return {{{"p", 2}}, {{0, 3600, 0}, {0, 3600, 0}, {0, 3600, 0}}}; }

    static Replay replayed(const Plan& plan, const StayLog& log)
    {
        Progress progress;
        return replay(activityOf(log, plan), plan, {}, progress);
    }

private slots:
    void followsTheAutoscaler_data()
    {
        QTest::addColumn<QStringList>("settings");
        QTest::addColumn<int>("peak");
        QTest::addColumn<int>("waited");
        QTest::addColumn<int>("neverStarted");
        const auto row = [](const char* name, const QStringList& settings, int peak, int waited, int neverStarted = 0) {
            QTest::newRow(name) << settings << peak << waited << neverStarted;
        };
        row("all wait for one node", {"", "", ""}, 1, 3);
        row("a minimum is ready", {"min_nodes: 1", "", ""}, 1, 0);
        row("one on each node", {"", "per_node: 1", ""}, 3, 3);
        row("a maximum", {"max_nodes: 2", "per_node: 1", ""}, 2, 3, 1);
        row("placeholders keep room", {"", "", "placeholders: 2"}, 2, 0);
        row("anti-affinity", {"min_nodes: 1", "pod_anti_affinity: host", ""}, 3, 2);
        row("anti-affinity runs out of zones", {"zones: [a, b]", "pod_anti_affinity: zone", ""}, 2, 3, 1);
        row("a spread needs no zone that has no node", {"zones: [a, b, c], min_nodes: 1", "spread: zone", ""}, 1, 0);
        row("unless it counts domains", {"zones: [a, b, c], min_nodes: 1", "spread: zone minDomains=3", ""}, 3, 2);
        row("a volume's zone gets the node", {"zones: [a, b], min_nodes: 1", "volume_zones: b", ""}, 2, 3);
        row("a soft rule adds no node", {"min_nodes: 1", "pod_anti_affinity: host soft", ""}, 1, 0);
        row("a taint", {"taints: ['sku=gpu:NoSchedule']", "", ""}, 0, 0, 3);
        row("spot that was not asked for", {"buy: spot", "", ""}, 1, 3);
    }

    void followsTheAutoscaler()
    {
        QFETCH(QStringList, settings);
        const Replay result = replayed(planWith(settings[0], settings[1], settings[2]), threePods());
        QTEST(int(result.peakNodes), "peak");
        QTEST(int(result.waited), "waited");
        QTEST(int(result.neverStarted), "neverStarted");
    }

    void aHigherPriorityTakesTheRoomAtOnce()
    {
        const Replay result =
            replayed(planWith("min_nodes: 1", "", ""), {{{"low", 2}, {"p", 3}}, {{0, 3600, 0}, {60, 3600, 1}}});
        QCOMPARE(std::tuple(result.waited, result.evictions, result.peakNodes), std::tuple(0, 1, 2));
    }

    void aJobThatIsPreemptedRunsItsWholeLengthAgain()
    {
        const Plan plan =
            planOf("nodes: [{name: n, cpu: 1, memory: 1Gi, min_nodes: 1, max_nodes: 1}]\nautoscaler: {idle: 0}\n"
                   "pods: [{name: job, cpu: 1, runs_for: 2h}, {name: urgent, cpu: 1, priority: 1}]");
        // The job starts again after the second hour.
        QCOMPARE(replayed(plan, {{{"job", 2}, {"urgent", 3}}, {{0, 7200, 0}, {3600, 7200, 1}}}).hours, 4);
    }

    void aPlaceholderPreemptsNoOrdinaryPod()
    {
        const Plan plan = planOf(
            "nodes: [{name: n, cpu: 2, memory: 1Gi, min_nodes: 1, max_nodes: 1}]\nautoscaler: {placeholders: 1}\n"
            "pods: [{name: plain, cpu: 2}, {name: main, cpu: 1, priority: 1000}]");
        QCOMPARE(replayed(plan, {{{"plain", 2}, {"main", 3}}, {{0, 60, 0}, {100, 200, 1}, {100, 200, 1}}}).evictions,
                 0);
    }

    void saysWhyAPodMayNotUseThePool()
    {
        const Plan plan = planWith("taints: ['sku=gpu:NoSchedule']", "", "");
        VERIFY_HAS(refusalOf([&] { requireAllToFit(activityOf(threePods(), plan), plan.nodes[0], plan); }),
                   "does not tolerate sku=gpu");
    }
};

NODEFIT_SUITE(ReplayTest)
#include "tst_replay.moc"
