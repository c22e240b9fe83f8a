#include "core/checks/placementfix.h"
#include "core/planfile/fieldedits.h"
#include "core/present/reasons.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <QtTest>

using namespace nodefit;

class PlacementTest : public QObject {
    Q_OBJECT

    static QString planWith(const QString& pool, const QString& workload)
    {
        return pool.startsWith(u"platform: nomad") ? "nodes: [{name: n, mhz: 8000, memory: 16Gi, " + pool +
                                                         "}]\nflavours: [{name: w, memory: 1Gi, " + workload + "}]"
                                                   : "nodes: [{name: n, cpu: 8, memory: 16Gi, " + pool +
                                                         "}]\npods: [{name: w, memory: 1Gi, " + workload + "}]";
    }

private slots:
    void counts_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<qint64>("count");
        QTest::addColumn<QString>("limits");
        const auto row = [](const char* name, const char* pool, const char* workload, qint64 count,
                            const char* limits) {
            QTest::newRow(name) << planWith(QString::fromUtf8(pool), QString::fromUtf8(workload)) << count
                                << QString::fromUtf8(limits);
        };
        row("a selector that holds", "labels: {a: b}", "selector: {a: [b, c]}", 16, "memory");
        row("a label that differs", "labels: {a: b}", "selector: {a: c}", 0, "needs a=c (here it is b)");
        row("notin holds without the label", "labels: {a: b}", "selector: 'x notin (y), !z, a'", 16, "memory");
        row("greater than", "labels: {g: '5'}", "selector: g>5", 0, "needs g>5 (here it is 5)");
        row("one term of several", "labels: {g: '5'}", "affinity: [g<5, g<6]", 16, "memory");
        row("a taint", "taints: ['sku=gpu:NoSchedule']", "cpu: 0", 0, "does not tolerate sku=gpu");
        row("a preference", "taints: ['sku=gpu:PreferNoSchedule']", "cpu: 0", 16, "memory");
        row("any value", "taints: ['sku=gpu:NoExecute']", "tolerations: [sku]", 16, "memory");
        row("another effect", "taints: ['sku=gpu:NoExecute']", "tolerations: ['sku:NoSchedule']", 0,
            "does not tolerate sku=gpu");
        row("AKS taints spot nodes", "platform: aks, buy: spot", "cpu: 0", 0,
            "does not tolerate kubernetes.azure.com/scalesetpriority=spot and does not allow spot nodes");
        row("GKE taints GPU nodes", "platform: gke, gpus: 2", "cpu: 0", 0, "does not tolerate nvidia.com/gpu=present");
        row("but not for who asks for one", "platform: gke, gpus: 2", "gpus: 1", 2, "GPUs");
        row("an implied label", "platform: eks, pool: p, gpus: 2",
            "gpus: 1, selector: {eks.amazonaws.com/nodegroup: p}", 2, "GPUs");
        row("one of its zones", "zones: [a, b]", "selector: {topology.kubernetes.io/zone: b}", 16, "memory");
        row("a limit per node", "pool: p", "per_node: 3", 3, "its limit per node");
        row("a host port", "pool: p", "host_ports: [80]", 1, "host port 80/TCP");
        row("a daemon's port", "daemons: {host_ports: [80]}", "host_ports: [80]", 0, "short of host port 80/TCP");
        row("another vendor", "gpus: 2", "gpus: 1, gpu_resource: amd.com/gpu", 0, "short of 1 of amd.com/gpu");
        row("huge pages", "allocatable: {extended: {hugepages-2Mi: 1Gi}}", "extended: {hugepages-2Mi: 300Mi}", 3,
            "hugepages-2Mi");
        row("a Nomad constraint", "platform: nomad, meta: {rack: r1}", "mhz: 1, constraints: ['${meta.rack} = r2']", 0,
            "needs ${meta.rack} = r2 (here it is r1)");
        row("whole cores", "platform: nomad, cores: 8, reserved: {cores: 1}", "cores: 2", 3, "CPU, whole cores");
        row("system jobs", "platform: nomad, daemons: {mhz: 1}", "mhz: 1000", 7, "CPU");
    }

    void counts()
    {
        QFETCH(QString, body);
        const Fit fit = evaluated(body).nodes[0].fits[0].fit;
        QTEST(fit.count, "count");
        QTEST(describeLimits(fit), "limits");
    }

    void everyFixRemovesItsObstacle_data() { counts_data(); }

    void everyFixRemovesItsObstacle()
    {
        QFETCH(QString, body);
        Evaluation evaluation = evaluated(body);
        if (const std::optional<Fix> fix = placementFix(evaluation.plan, evaluation.nodes[0].fits[0]))
            applyFix(evaluation.plan, *fix);
        QVERIFY(evaluate(evaluation.plan).nodes[0].fits[0].fit.filtered.admits());
    }

    void refusals_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("advice");
        const auto row = [](const char* pool, const char* workload, const char* advice) {
            QTest::newRow(advice) << planWith(QString::fromUtf8(pool), QString::fromUtf8(workload))
                                  << QString::fromUtf8(advice);
        };
        row("labels: {my pool: a}", "cpu: 0", "write my-pool");
        row("labels: {Example.org/a: b}", "cpu: 0", "write example.org/a");
        row("labels: {a: b!}", "cpu: 0", "write b");
        row("taints: [sku=gpu]", "cpu: 0", "write sku=gpu:NoSchedule");
        row("taints: ['a=b:NO_SCHEDULE']", "cpu: 0", "write NoSchedule");
        row("pool: p", "affinity: [{matchExpressions: [{key: a, operator: notin, values: [b]}]}]", "write NotIn");
        row("pool: p", "selector: g>x", "one whole number");
        row("pool: p", "extended: {mig-1g.10gb: 1}", "nvidia.com/mig-1g.10gb");
        row("pool: p", "extended: {hugepages-2mb: 2Mi}", "write hugepages-2Mi");
        row("platform: nomad", "mhz: 1, constraints: ['${meta.a} regex b']", "write regexp");
    }

    void refusals()
    {
        QFETCH(QString, body);
        QFETCH(QString, advice);
        const QString message = refusalOf([&] { planOf(body); });
        QVERIFY2(message.contains(QRegularExpression("^plan.yaml:[23]: ")), qPrintable(message));
        VERIFY_HAS(message, advice);
    }
};

NODEFIT_SUITE(PlacementTest)
#include "tst_placement.moc"
