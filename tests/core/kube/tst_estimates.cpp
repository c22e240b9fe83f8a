#include "core/catalogue/machinefilter.h"
#include "core/checks/findings.h"
#include "core/formats/csv.h"
#include "core/kube/estimate.h"
#include "core/present/machinelisting.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <QtTest>

using namespace nodefit;

class EstimatesTest : public QObject {
    Q_OBJECT

    static Room roomFor(const QString& node) { return evaluated("nodes: [{" + node + "}]").nodes.first().room; }

private slots:
    void staysJustUnderRealNodes_data()
    {
        QTest::addColumn<QStringList>("row");
        for (const QStringList& row : readCsv(QString::fromUtf8(testData("allocatable.csv"))).mid(1))
            QTest::newRow(qPrintable(row[1])) << row;
    }

    void staysJustUnderRealNodes()
    {
        QFETCH(QStringList, row);
        const QString node =
            QString("name: a, platform: %1, instance: %2, cpu: %3, memory: %4Mi").arg(row[0], row[1], row[2], row[3]);
        const qint64 seen = row[6].toLongLong();
        const Pool unknown = planOf("nodes: [{" + node + "}]").nodes.first();
        QVERIFY(estimateOf(unknown)->memory.value <= seen);
        QVERIFY(estimateOf(unknown, RangeEnd::High)->memory.value >= seen);

        // The pod limits are not the defaults of today, and one node ran AKS 1.29 or later.
        const Room room = roomFor(node + ", max_pods: " + row[4] +
                                  (row[1] == "Standard_E2_v4" ? QString(", rule: per-pod") : QString()));
        QVERIFY(room.allocatable.memory().value <= seen);
        QVERIFY(row[3].toInt() < 8192 || room.allocatable.memory().value >= seen * 96 / 100);
    }

    void staysJustUnderOtherKindsOfNode_data()
    {
        QTest::addColumn<QStringList>("row");
        for (const QStringList& row : readCsv(QString::fromUtf8(testData("allocatable-more.csv"))).mid(1))
            QTest::newRow(qPrintable(row[1] + ' ' + row[3])) << row;
    }

    void staysJustUnderOtherKindsOfNode()
    {
        QFETCH(QStringList, row);
        QString node = "platform: " + row[0] + ", instance: " + row[1];
        if (!findMachine(row[1]))
            node += ", cpu: 6, memory: 112Gi, gpus: 1";
        if (row[5].startsWith(u"Bottlerocket") || row[5].startsWith(u"Windows"))
            node += ", os: " + row[5].section(u' ', 0, 0);
        const qint64 seen = row[3].toLongLong() * kibibyte;
        QVERIFY(roomFor(node).allocatable.memory().value <= seen);

        const Room room = roomFor(row[4].isEmpty() ? node : node + ", max_pods: " + row[4]);
        QVERIFY(room.allocatable.memory().value <= seen);
        QVERIFY(row[2].isEmpty() || room.allocatable.cpu().value <= row[2].toLongLong());
        QVERIFY(room.advertised.memory().value < 8 * gibibyte || room.allocatable.memory().value >= seen * 96 / 100);
    }

    void staysUnderDistributionsAndNewerNodes_data()
    {
        QTest::addColumn<QStringList>("row");
        for (const QStringList& row : readCsv(QString::fromUtf8(testData("allocatable-2026.csv"))).mid(1))
            QTest::newRow(qPrintable(row[1])) << row;
    }

    void staysUnderDistributionsAndNewerNodes()
    {
        QFETCH(QStringList, row);
        static const QHash<QString, QString> sizes{
            {"t2.medium", "cpu: 2, memory: 4Gi, max_pods: 17, reserved_pods: 17"},
            {"c4.2xlarge", "cpu: 8, memory: 15Gi, max_pods: 58, reserved_pods: 58"},
            {"Standard_D4ads_v7", "cpu: 4, memory: 16Gi"}};
        QString node = "platform: " + row[0] + ", instance: " + row[1];
        if (!findMachine(row[1]))
            node += ", " + sizes.value(row[1]);
        if (row[7].endsWith(u"Auto") || row[7] == u"RHCOS")
            node += row[7] == u"RHCOS" ? QString(", os: openshift") : QString(", os: auto-mode");
        const Room room = roomFor(node);
        QVERIFY(row[3].isEmpty() || room.allocatable.cpu().value == row[3].toLongLong());
        QVERIFY(row[4].isEmpty() || room.allocatable.memory().value <= row[4].toLongLong() * kibibyte);
        QVERIFY(row[2].isEmpty() || room.allocatable.memory().value < row[2].toLongLong() * kibibyte);
        QVERIFY(!row[7].endsWith(u"Auto") || row[5].isEmpty() ||
                room.allocatable[Resource::Pods] == row[5].toLongLong());
    }

    void followsThePublishedRules_data()
    {
        QTest::addColumn<QString>("node");
        QTest::addColumn<qint64>("milli");
        QTest::addColumn<qint64>("mebibytes");
        QTest::addColumn<qint64>("pods");
        const auto row = [](const char* node, qint64 milli, qint64 mebibytes, qint64 pods) {
            QTest::newRow(node) << QString::fromUtf8(node) << milli << mebibytes << pods;
        };
        // Capacity: 98% less 160 MiB, on EKS 97.4% less 230 and 64 a CPU. Then the reservation, and the eviction
        // threshold.
        row("platform: gke, instance: n2-highmem-16", 15890, 128290 - 9381 - 100, 110);
        row("platform: gke, instance: n2-highmem-16, rule: per-pod, max_pods: 32", 15890,
            128290 - (15 * 32 + 500) - 100, 32);
        row("platform: gke, name: a, cpu: 416, memory: 128Gi, rule: per-pod", 415000, 128290 - 2150 - 100, 110);
        row("platform: gke, instance: e2-medium", 940, 3854 - 1019 - 100, 110);
        row("platform: eks, instance: m5.large, prefix_delegation: true", 1930, 7621 - 574 - 100, 110);
        row("platform: eks, instance: r5.16xlarge, prefix_delegation: true", 63770, 506330 - 8362 - 100, 250);
        row("platform: eks, instance: m5.large, max_pods: 50", 1930, 7621 - 574 - 100, 50);
        row("platform: eks, instance: m5.large, max_pods: 50, reserved_pods: 50", 1930, 7621 - 805 - 100, 50);
        row("platform: eks, instance: r5.16xlarge, node_group: self-managed", 63770, 506330 - 8362 - 100, 737);
        row("platform: eks, instance: m5.large, os: bottlerocket", 1930, 7621 - (255 + 11 * 110) - 100, 29);
        row("platform: aks, instance: Standard_E4s_v3, max_pods: 110", 3860, 31952 - 3645 - 750, 110);
        row("name: a, cpu: 4, memory: 16Gi, os: k3s", 4000, 15896, 110);
        row("name: a, cpu: 64, memory: 128Gi, os: openshift", 64000 - 816, 128290 - 8192 - 100, 250);
        row("platform: aks, instance: Standard_E4s_v3", 3860, 31952 - 5050 - 100, 250);
    }

    void followsThePublishedRules()
    {
        QFETCH(QString, node);
        const Room room = roomFor(node);
        QTEST(room.allocatable.cpu().value, "milli");
        QTEST(room.allocatable.memory().value / mebibyte, "mebibytes");
        QTEST(room.allocatable[Resource::Pods], "pods");
        QCOMPARE(overallSource(room), Source::Estimated);
    }

    void aMeasuredFigureWins()
    {
        const Room room = roomFor("platform: eks, instance: r5.xlarge, allocatable: {memory: 30Gi}");
        QCOMPARE(room.allocatable.memory().value, 30 * gibibyte);
        QCOMPARE(room.allocatableSource[Resource::Memory], Source::Measured);
        QCOMPARE(room.allocatableSource[Resource::Cpu], Source::Estimated);
    }

    void anInstanceIsAWholeNode()
    {
        const Evaluation result = evaluated("discount: 25%\nnodes: [{platform: eks, instance: g4dn.xlarge, choices: "
                                            "[16Gi]}, {instance: r5.xlarge, price: 2}]");
        QCOMPARE(result.plan.nodes[0].name, "g4dn.xlarge");
        QCOMPARE(result.nodes[0].choices()[0].workload.request[Resource::Gpus], 1);
        QCOMPARE(result.nodes[0].price, Price(526000 * 3 / 4));
        QCOMPARE(result.nodes[1].price, Price(1500000));
        VERIFY_HAS(refusalOf([] { planOf("nodes:\n- platform: eks\n  instance: r5.xlrage"); }),
                   "plan.yaml:4: the catalogue has no \"r5.xlrage\"; the nearest is \"r5.xlarge\"");
    }

    void anUnknownPriceIsNotZero()
    {
        const auto unpriced = std::ranges::find_if(catalogue(), [](const Machine& machine) { return !machine.price; });
        QVERIFY(!Pricing().of(nodeOf(*unpriced)));
        const Listing listing = machineListing({&*unpriced, findMachine("r5.xlarge")}, {}, Scheduler::Kubernetes);
        QCOMPARE(listing.table().rows[0][9], "–");
        for (const auto order : {Qt::AscendingOrder, Qt::DescendingOrder})
            QCOMPARE(listing.sortedBy(9, order), QList({1, 0}));
    }

    void filtersTheCatalogue()
    {
        QCOMPARE(catalogue().size(), 1495);
        QCOMPARE(MachineFilter{.cloud = Cloud::Aws}.matches().size(), 567);
        QCOMPARE((MachineFilter{.cloud = Cloud::Gcp, .architecture = "arm64"}.matches().size()), 58);
        QCOMPARE((MachineFilter{.words = "azure", .gpus = {1}}.matches().size()), 17);
        QCOMPARE((MachineFilter{.words = "R5.", .cpu = {4000, 8000}, .memory = {64 * gibibyte}}.matches()),
                 QList{findMachine("r5.2xlarge")});
    }

    void saysWhatIsOdd()
    {
        const QList<Finding> findings = findingsOf(evaluated(
            "currency: EUR\nnodes: [{platform: gke, instance: r5.xlarge}, {platform: nomad, instance: r5a.xlarge}]"));
        VERIFY_HAS(findingOf(findings, "wrong-cloud").message, "sold by AWS");
        VERIFY_HAS(findingOf(findings, "price-in-dollars").message, "r5.xlarge and r5a.xlarge");
        VERIFY_HAS(findingOf(findings, "mhz-estimated").message, "cpu_total_compute = 10000");
        VERIFY_HAS(findingOf(findings, "allocatable-estimated").message, "kubectl get nodes,");
    }
};

NODEFIT_SUITE(EstimatesTest)
#include "tst_estimates.moc"
