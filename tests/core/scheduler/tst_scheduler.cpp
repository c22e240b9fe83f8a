#include "core/scheduler/nodefilter.h"
#include "core/scheduler/podscheduler.h"
#include "core/workloads/demand.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <QtTest>

using namespace nodefit;

namespace {

/// Five nodes of 4 CPUs: 0 and 1 are in zone a, 2 is in b, 3 is in c and tainted, and 4 has no zone.
class SmallCluster {
public:
    /// Each of `pods` is the keys of one, and they are named p, q and r. `bound` is like "p0 p0 q2".
    SmallCluster(const QStringList& pods, const QString& bound)
        : m_model(modelWith(pods)), m_table(m_model), cluster(m_table)
    {
        for (const int group : {0, 0, 1, 2, 3})
            cluster.addNode(group, true);
        for (int id = 0; const QString& each : bound.split(u' ', Qt::SkipEmptyParts))
            cluster.bind({each[0].unicode() - u'p', id++}, each[1].digitValue());
    }

private:
    static ClusterModel modelWith(const QStringList& pods)
    {
        QString body = R"(
nodes:
- {name: main, cpu: 4, memory: 16Gi, zones: [a, b], labels: {rack: r1}}
- {name: tainted, cpu: 4, memory: 16Gi, zones: [c], labels: {rack: r2, disk: ssd}, taints: ["db:NoSchedule"]}
- {name: bare, cpu: 4, memory: 16Gi}
namespaces: [{name: other, labels: {team: red}}]
pods:
)";
        QString demand = "demand:\n";
        for (char16_t name = u'p'; const QString& keys : pods) {
            body += QString("- {name: %1, %2%3}\n")
                        .arg(QChar(name))
                        .arg(keys.contains(u"cpu:") ? QString() : QString("cpu: 1, memory: 4Gi, "), keys);
            demand += QString("- {shape: %1, count: 9}\n").arg(QChar(name++));
        }
        const Plan plan = planOf(body + demand);
        return modelOf(plan, demandOf(plan));
    }

    ClusterModel m_model;
    SchedulingTable m_table;

public:
    Cluster cluster;
};

} // namespace

/// The answers follow from kube-scheduler's documented rules. Each is about one more pod of p.
class SchedulerTest : public QObject {
    Q_OBJECT

    static void addColumns()
    {
        QTest::addColumn<QStringList>("pods");
        QTest::addColumn<QString>("bound");
        QTest::addColumn<QString>("expected");
    }

    static void row(const char* name, const QStringList& pods, const QString& bound, const QString& expected)
    {
        QTest::newRow(name) << pods << bound << expected;
    }

private slots:
    void filters_data()
    {
        addColumns();
        const QString web = "labels: {app: web}";
        row("a taint", {""}, "", "0124");
        row("room", {""}, "p0 p0 p0 p0 p1 p1 p1", "124");
        row("a limit per node", {"per_node: 2"}, "p0 p0 p1", "124");
        row("a host port of another workload", {"host_ports: [80]", "host_ports: [80]"}, "q2", "014");
        row("dedicated nodes work both ways", {"", "alone: true"}, "q1", "024");
        row("a volume", {"volume_zones: b"}, "", "24");
        row("a spread needs its key", {"spread: zone"}, "", "012");
        row("a spread", {"spread: zone"}, "p0", "2");
        row("a wider skew", {"spread: zone maxSkew=2"}, "p0", "012");
        row("a tainted zone counts", {"spread: zone"}, "p0 p2", "");
        row("unless taints are honoured", {"spread: zone nodeTaintsPolicy=Honor"}, "p0 p2", "012");
        row("a zone that is not selected does not count", {"spread: zone, selector: {rack: r1}"}, "p0 p2", "012");
        row("unless node affinity is ignored", {"spread: zone nodeAffinityPolicy=Ignore, selector: {rack: r1}"},
            "p0 p2", "");
        row("too few domains", {"spread: zone minDomains=3, selector: {rack: r1}"}, "p0 p2", "");
        row("a spread over hosts", {"spread: host nodeTaintsPolicy=Honor"}, "p0 p4", "12");
        row("a spread over any key", {"spread: rack, tolerations: [db]"}, "p2", "3");
        row("a shared selector", {web + ", spread: zone pods=(app=web)", web}, "q0", "2");
        row("a spread stays in its namespace", {web + ", spread: zone pods=(app=web)", web + ", namespace: other"},
            "q0", "012");
        row("matchLabelKeys", {web + ", spread: zone pods=(app=web) matchLabelKeys=(pod-template-hash)", web}, "q0",
            "012");
        row("a pod that its spread does not count", {"spread: zone pods=(app=web)", web}, "q0", "012");
        row("a soft spread", {"spread: zone soft"}, "p0 p0", "0124");
        row("affinity", {"pod_affinity: zone pods=(app=web)", web}, "q1", "01");
        row("affinity to nobody", {"pod_affinity: zone pods=(app=web)", web}, "", "");
        row("the first of its kind", {"pod_affinity: host"}, "", "0124");
        row("the second of its kind", {"pod_affinity: host"}, "p2", "2");
        row("anti-affinity", {"pod_anti_affinity: zone"}, "p0", "24");
        row("anti-affinity of a pod that is there", {web, "pod_anti_affinity: host pods=(app=web)"}, "q1", "024");
        row("another namespace is passed over", {"pod_anti_affinity: host pods=(app=web)", web + ", namespace: other"},
            "q1", "0124");
        row("unless it is named",
            {"pod_anti_affinity: host pods=(app=web) namespaces=(other)", web + ", namespace: other"}, "q1", "024");
        row("a selector that only excludes, as 1.34.3 reads it",
            {"pod_anti_affinity: host pods=(app=web) namespaceSelector=(team!=red)", web + ", namespace: other"}, "q1",
            "024");
        row("or selected",
            {"pod_anti_affinity: host pods=(app=web) namespaceSelector=(team=red)", web + ", namespace: other"}, "q1",
            "024");
    }

    void filters()
    {
        QFETCH(QStringList, pods);
        QFETCH(QString, bound);
        const SmallCluster small(pods, bound);
        const NodeFilter filter(small.cluster, 0);
        QString allowed;
        for (int node = 0; node < small.cluster.places(); ++node) {
            allowed += filter.passes(node) ? QString::number(node) : QString();
            QCOMPARE(filter.reasonsAgainst(node).isEmpty(), filter.passes(node));
        }
        QTEST(allowed, "expected");
    }

    void scores_data()
    {
        addColumns();
        // The first is the node under LeastAllocated, and the second under MostAllocated. The oldest wins a tie.
        row("resources", {""}, "p0 p1 p1 p2", "41");
        row("preferred node affinity", {"prefers: '1: disk=ssd', tolerations: [db]"}, "p0 p3", "33");
        row("a soft spread outweighs packing", {"spread: zone soft"}, "p0", "22");
        row("soft anti-affinity", {"pod_anti_affinity: host soft"}, "p0 p1 p4", "22");
        row("soft affinity", {"pod_affinity: host soft pods=(app=db)", "labels: {app: db}"}, "q2 p0 p0", "22");
    }

    void scores()
    {
        QFETCH(QStringList, pods);
        QFETCH(QString, bound);
        SmallCluster small(pods, bound);
        QString chosen;
        for (const Scoring scoring : {Scoring::Spread, Scoring::Pack})
            chosen += QString::number(PodScheduler(small.cluster, scoring).choose(0)->node);
        QTEST(chosen, "expected");
    }

    void preempts_data()
    {
        addColumns();
        const QString high = "cpu: 2, priority: 10, selector: {topology.kubernetes.io/zone: a}";
        row("only as many as it must", {high, "cpu: 1"}, "q0 q0 q0 q0 q1 q1 q1", "1: q");
        row("the lowest first", {high, "cpu: 4, priority: 5", "cpu: 1"}, "q0 r1 r1 r1 r1", "1: rr");
        row("no equal", {high, "cpu: 4, priority: 10"}, "q0 q1", "Pending");
        row("not if it may not", {high + ", preempts: false", "cpu: 4"}, "q0 q1", "Pending");
        row("not if there is room", {high, "cpu: 4"}, "q0", "1: ");
        row("for anti-affinity", {high + ", pod_anti_affinity: host pods=all", "cpu: 1"}, "q0 q0 q1", "1: q");
    }

    void preempts()
    {
        QFETCH(QStringList, pods);
        QFETCH(QString, bound);
        SmallCluster small(pods, bound);
        const std::optional<Preemption> choice = PodScheduler(small.cluster, Scoring::Spread).choose(0);
        QString outcome = choice ? QString("%1: ").arg(choice->node) : QString("Pending");
        for (const Cluster::BoundPod& victim : choice.value_or(Preemption()).victims)
            outcome += QChar(u'p' + victim.workload);
        QTEST(outcome, "expected");
    }

    void triesAPendingPodAgain()
    {
        SmallCluster small({"pod_affinity: host pods=(app=db)", "labels: {app: db}"}, "");
        // The node of q has room for three more.
        QCOMPARE(PodScheduler(small.cluster, Scoring::Spread).placeAll(std::vector{0, 0, 0, 0, 1}), (PodSet{{0, 1}}));
    }
};

NODEFIT_SUITE(SchedulerTest)
#include "tst_scheduler.moc"
