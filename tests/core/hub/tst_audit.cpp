#include "core/hub/audit.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <QtTest>

using namespace nodefit;

class AuditTest : public QObject {
    Q_OBJECT

private slots:
    void judgesPlacement_data()
    {
        QTest::addColumn<QString>("values");
        QTest::addColumn<QString>("node");
        QTest::addColumn<qint64>("count");
        QTest::addColumn<QString>("error");
        const auto row = [](const char* name, const char* values, const char* node, qint64 count,
                            const char* error = "") {
            QTest::newRow(name) << "singleuser: {" + QString::fromUtf8(values) + u'}' << QString::fromUtf8(node)
                                << count << QString::fromUtf8(error);
        };
        row("the only pool that takes it", "memory: {guarantee: 2G}", "users", 8);
        row("a label", "nodeSelector: {disk: ssd}", "users", 16);
        row("a taint", "nodeSelector: {disk: nvme}", "gpu", 0, "never-fits");
        row("the chart's extra tolerations",
            "nodeSelector: {disk: nvme}, extraTolerations: [{key: sku, operator: Exists}]", "gpu", 32);
        row("a profile's list replaces the chart's",
            "nodeSelector: {disk: ssd}, profileList: [{display_name: a, kubespawner_override: {tolerations: []}}]",
            "users", 0, "never-fits");
        row("a type whose labels differ", "nodeSelector: {node.kubernetes.io/instance-type: a1, disk: hdd}", "users", 0,
            "never-fits");
        row("affinity",
            "extraNodeAffinity: {required: [{matchExpressions: [{key: disk, operator: NotIn, values: [nvme]}]}]}",
            "users", 16);
        row("anti-affinity",
            "extraPodAntiAffinity: {required: [{topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: "
            "{component: singleuser-server}}}]}",
            "users", 1);
        row("a bad operator", "extraTolerations: [{key: sku, operator: exists}], nodeSelector: {disk: ssd}", "users", 0,
            "bad-placement");
        row("a bad resource", "extraResource: {limits: {gpu: 1}}", "users", 0, "bad-placement");
    }

    void judgesPlacement()
    {
        QFETCH(QString, values);
        const Plan plan = planOf("nodes:\n"
                                 "- {name: users, instance: a1, cpu: 4, memory: 16Gi, allocatable: {memory: 16Gi}, "
                                 "labels: {disk: ssd}, taints: ['hub.jupyter.org/dedicated=user:NoSchedule']}\n"
                                 "- {name: gpu, instance: a2, cpu: 4, memory: 32Gi, allocatable: {memory: 32Gi}, "
                                 "labels: {disk: nvme}, taints: ['sku=gpu:NoSchedule']}");
        const Audit audit = auditHub({{{"values.yaml", values}}}, plan);
        const WorkloadFit* row = audit.fitOf(audit.selections.first());
        QVERIFY(row);
        QTEST(audit.evaluation.plan.nodes[row->place.node].name, "node");
        QTEST(row->fit.count, "count");
        const AuditFinding gravest = audit.findings.value(0, {{Severity::Info}});
        QTEST(gravest.severity == Severity::Error ? gravest.code() : QString(), "error");
    }
};

NODEFIT_SUITE(AuditTest)
#include "tst_audit.moc"
