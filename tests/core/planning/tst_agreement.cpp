#include "core/planning/result.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <QtTest>
#include <ranges>

using namespace nodefit;

namespace {

/// Gives pools and constant workloads with every kind of rule, the same for the same seed.
QString randomCluster(quint32 seed)
{
    QRandomGenerator random(seed);
    const auto someOf = [&](const QStringList& keys, int odds) {
        QString text;
        for (const QString& each : keys)
            text += random.bounded(odds) == 0 ? ", " + each : QString();
        return text;
    };
    const auto oneOf = [&](const QStringList& texts) { return texts[random.bounded(texts.size())]; };
    QString body = "catalogue: {ranking: false}\nnodes:\n";
    for (int pool = random.bounded(1, 4); pool > 0; --pool)
        body += QString("- {name: n%1, cpu: %2, memory: %3Gi, price: %4, zones: [%5]%6}\n")
                    .arg(pool)
                    .arg(2 << random.bounded(3))
                    .arg(8 << random.bounded(3))
                    .arg(random.bounded(10, 300) / 100.0)
                    .arg(oneOf({"a", "b", "a, b", "a, b, c"}),
                         someOf({"labels: {disk: ssd}", "taints: ['db:NoSchedule']", "buy: spot", "min_nodes: 2",
                                 "disk: 40Gi", "max_pods: 4", "running: 3"},
                                5));
    body += "pods:\n";
    QString demand = "demand:\n";
    for (int pod = random.bounded(1, 5); pod > 0; --pod) {
        body +=
            QString("- {name: p%1, cpu: %2m, memory: %3Gi, labels: {app: %4}%5}\n")
                .arg(pod)
                .arg(random.bounded(100, 2500))
                .arg(random.bounded(1, 10))
                .arg(oneOf({"x", "y"}),
                     someOf({"selector: {disk: ssd}", "tolerations: [db]", "spot: true", "alone: true", "disk: 15Gi",
                             "per_node: 2", "volume_zones: b", "priority: 5", "movable: true", "host_ports: [80]",
                             "spread: " + oneOf({"zone", "host", "zone pods=(app=x)", "zone soft"}),
                             "pod_affinity: " + oneOf({"zone", "host pods=(app=x)", "zone pods=(app=y)"}),
                             "pod_anti_affinity: " + oneOf({"host", "host pods=(app=y)", "zone soft"})},
                            7));
        demand += QString("- {shape: p%1, count: %2}\n").arg(pod).arg(random.bounded(1, 8));
    }
    return body + demand;
}

qint64 fitOf(const Evaluation& evaluation, int pool, const Workload& workload)
{
    for (const WorkloadFit& row : evaluation.nodes[pool].fits) {
        if (row.workload.id == workload.id)
            return row.fit.count;
    }
    return 0;
}

} // namespace

/// The fit, the proposal, the ranking and the forecast are one model.
class AgreementTest : public QObject {
    Q_OBJECT

    static void verifyPlaces(const Result& result)
    {
        const Proposal& proposal = *result.proposal;
        for (int pool = 0; pool < result.plan().nodes.size(); ++pool) {
            bool takesAll = true;
            for (int workload = 0; workload < proposal.model.workloads.size(); ++workload) {
                const qint64 fit = fitOf(*result.evaluation, pool, proposal.model.workloads[workload]);
                QCOMPARE(proposal.model.offerings[pool].perNode[workload], fit);
                QCOMPARE(result.ranking->model.offerings[pool].perNode[workload], fit);
                takesAll = takesAll && fit > 0;
            }
            QVERIFY(takesAll || result.ranking->excluded.contains(pool));
        }
        for (const NodeLoad& node : proposal.nodes) {
            for (const auto& [workload, count] : node.pods)
                QVERIFY(count <= fitOf(*result.evaluation, node.offering, proposal.model.workloads[workload]));
        }
        for (const PlannedWorkload& workload : proposal.model.workloads) {
            const auto fitsOn = [&](int pool) { return fitOf(*result.evaluation, pool, workload) > 0; };
            QCOMPARE(result.forecast->homeless.contains(workload.label),
                     std::ranges::none_of(std::views::iota(0, int(result.plan().nodes.size())), fitsOn));
        }
    }

    static void verifyCosts(const Result& result)
    {
        const Proposal& proposal = *result.proposal;
        if (!proposal.leavesWorkOut()) {
            // Where the proposal warns of some orders, the autoscaler may add a node for one of them.
            if (proposal.sizing.shortfalls.isEmpty())
                QCOMPARE(*result.forecast->costPerMonth(), *proposal.bill.nodes * hoursPerMonth);
            else
                QVERIFY(*result.forecast->costPerMonth() >= *proposal.bill.nodes * hoursPerMonth - 1e-6);
            QCOMPARE(result.forecast->neverStarted, 0);
            QVERIFY(proposal.lowerBound() <= *proposal.bill.nodes + 1e-9);
        }
        Progress progress;
        for (const Ranked& row : result.ranking->ranked) {
            const Proposal alone = propose(onlyOn(result.plan(), result.ranking->offeringOf(row).pool), {}, progress);
            QVERIFY(!alone.leavesWorkOut());
            QCOMPARE(*row.costPerHour, *alone.bill.nodes);
        }
    }

private slots:
    void neverDisagree()
    {
        int whole = 0;
        for (quint32 seed = 1; seed <= 300; ++seed) {
            const QString body = randomCluster(seed);
            Result result{std::make_shared<const Evaluation>(evaluated(body))};
            Progress progress;
            result.complete(Result::Part::Forecast, progress);
            result.complete(Result::Part::Ranking, progress);
            verifyPlaces(result);
            verifyCosts(result);
            QVERIFY2(!QTest::currentTestFailed(), qPrintable(body));
            whole += result.proposal->leavesWorkOut() ? 0 : 1;
        }
        QVERIFY(whole > 100);
    }
};

NODEFIT_SUITE(AgreementTest)
#include "tst_agreement.moc"
