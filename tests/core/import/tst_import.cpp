#include "core/import/importpreview.h"
#include "core/import/inventoryreader.h"
#include "core/planfile/planwriter.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <QtTest>

using namespace nodefit;

class ImportTest : public QObject {
    Q_OBJECT

    static QString node(const QString& name, const QString& labels, const QString& spec = {}, const QString& more = {})
    {
        return "---\nkind: Node\nmetadata: {name: " + name + ", labels: {" + labels + "}}\nspec: {" + spec +
               "}\nstatus: {allocatable: {cpu: 4, memory: 15Gi, pods: 30" + more + "}}\n";
    }

    static QString controller(const QString& kind, const QString& own, const QString& pod,
                              const QString& metadata = "name: api")
    {
        return "---\nkind: " + kind + "\nmetadata: {" + metadata + "}\nspec: {" + own +
               "template: {metadata: {labels: {app: api}}, spec: {" + pod +
               "containers: [{resources: {requests: {cpu: 1}}}]}}}\n";
    }

    static QString avoiding(const QString& app, const QString& topology)
    {
        return "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{labelSelector: "
               "{matchLabels: {app: " +
               app + "}}, topologyKey: " + topology + "}]}}, ";
    }

    static QString imported(const QString& dump, Plan plan = {})
    {
        Inventory inventory;
        TextSource source(dump);
        addToInventory(source, inventory);
        const ImportPreview preview = previewImport(inventory, plan);
        preview.applyTo(plan, false);
        return writePlan(plan).simplified() + preview.notes.join(u' ');
    }

private slots:
    void keeps_data()
    {
        QTest::addColumn<QString>("dump");
        QTest::addColumn<QString>("part");
        const auto row = [](const char* name, const QString& dump, const char* part) {
            QTest::newRow(name) << dump << QString::fromUtf8(part);
        };
        const QString zone = "topology.kubernetes.io/zone: ";
        row("common labels and all zones",
            node("a", "team: x, kubernetes.io/hostname: a, " + zone + "z2") +
                node("b", "team: x, kubernetes.io/hostname: b, " + zone + "z1"),
            "labels: {team: x} zones: [z1, z2] running: 2");
        row("a label parts machines", node("a", "disk: ssd") + node("b", ""), "labels: {disk: ssd} running: 1");
        row("a taint parts machines", node("a", "", "taints: [{key: k, effect: NoExecute}]") + node("b", ""),
            "taints: [\"k:NoExecute\"] running: 1");
        row("a cordon does not",
            node("a", "", "taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]") + node("b", ""),
            "pods: 30} running: 2");
        row("spot", node("a", "karpenter.sh/capacity-type: spot"), "buy: spot");
        row("a GPU pool without GKE's taint", node("a", "cloud.google.com/gke-nodepool: g", "", ", nvidia.com/gpu: 1"),
            "implied_taints: false");
        row("extended resources",
            node("a", "", "", ", hugepages-1Gi: '0', hugepages-2Mi: 4Mi, aws.amazon.com/neuron: 2"),
            "extended: {aws.amazon.com/neuron: 2, hugepages-2Mi: 4Mi}");
        row("a host that a workload names",
            node("a", "kubernetes.io/hostname: a") + node("b", "kubernetes.io/hostname: b") +
                controller("Deployment", "", "nodeSelector: {kubernetes.io/hostname: b}, "),
            "labels: {kubernetes.io/hostname: b} running: 1");
        row("replicas", controller("Deployment", "replicas: 7, ", ""),
            "{name: api, cpu: 1, labels: {app: api}, movable: true, object: Deployment//api} demand: - {shape: api, "
            "count: 7}");
        row("a job's parallelism", controller("Job", "parallelism: 5, completions: 3, ", ""), "count: 3");
        row("claim templates", controller("StatefulSet", "volumeClaimTemplates: [{}, {}], ", ""), "volumes: 2");
        row("anti-affinity to itself", controller("Deployment", "", avoiding("api", "kubernetes.io/hostname")),
            "pod_anti_affinity: \"host pods=(app=api)\", movable");
        row("and to others", controller("Deployment", "", avoiding("db", "kubernetes.io/hostname")),
            "pod_anti_affinity: \"host pods=(app=db)\", movable");
        row("and by zone", controller("Deployment", "", avoiding("api", "topology.kubernetes.io/zone")),
            "pod_anti_affinity: \"zone pods=(app=api)\", movable");
        row("one name in two namespaces",
            controller("Job", "", "", "name: a, namespace: x") + controller("Job", "", "", "name: a, namespace: y"),
            "{shape: x/a, count: 1} - {shape: y/a, count: 1}");
        row("what a Deployment made",
            controller("Deployment", "", "") +
                controller("ReplicaSet", "", "", "name: b, ownerReferences: [{kind: Deployment, name: api}]"),
            "Deployment//api} demand: - {shape: api, count: 1}");
        row("Spark's settings",
            "spark.kubernetes.node.selector.a x\nspark.kubernetes.executor.node.selector.a "
            "z\nspark.executor.resource.gpu.vendor amd.com\n",
            "driver: {selector: {a: x}} executor: {gpu_resource: amd.com/gpu, selector: {a: z}}");
        row("a SparkApplication",
            "kind: SparkApplication\nspec: {executor: {tolerations: [{key: spark, operator: Exists}]}}\n",
            "tolerations: [spark]");
    }

    void keeps()
    {
        QFETCH(QString, dump);
        QFETCH(QString, part);
        VERIFY_HAS(imported(dump), part);
    }

    void aSecondImportChangesOnlyTheCounts()
    {
        const Plan mine = planOf("pods: [{name: api, cpu: 2}]\ndemand: [{shape: api, count: 1}]");
        QCOMPARE(imported(controller("Deployment", "replicas: 4, ", ""), mine),
                 "nodefit: 1 pods: - {name: api, cpu: 1, labels: {app: api}, movable: true, object: Deployment//api} "
                 "demand: - {shape: "
                 "api, count: 4}");
    }

    void refusesWhatKubernetesWould()
    {
        VERIFY_HAS(refusalOf([] { imported(controller("Job", "", "tolerations: [{key: a, operator: exists}], ")); }),
                   "write Exists");
        VERIFY_HAS(refusalOf([] { imported(node("a", "", "taints: [{key: k, effect: NoSchedul}]")); }),
                   "write NoSchedule");
    }
};

NODEFIT_SUITE(ImportTest)
#include "tst_import.moc"
