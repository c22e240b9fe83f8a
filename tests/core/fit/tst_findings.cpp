#include "core/checks/findings.h"
#include "core/model/validation.h"
#include "core/planfile/fieldedits.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

using namespace nodefit;

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void says_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("message");
        QTest::addColumn<bool>("fixable");
        const auto node = [](const QString& more) {
            return "nodes: [{name: a, cpu: 16, memory: 128Gi, allocatable: {cpu: 16, memory: 120Gi}, " + more + "}]\n";
        };
        const QString grader = "nodes: [{name: g, platform: nomad, mhz: 10000, memory: 10000Mi, disk: 20Gi}]\n"
                               "flavours: [{name: small, mhz: 100, memory: 100Mi}]\n";
        QTest::newRow("choice too large")
            << node("choices: [256Gi]") << "never-fits" << "a, 256 GiB: never fits" << true;
        QTest::newRow("pod too large") << node("") + "pods: [{name: p, memory: 121Gi}]" << "never-fits"
                                       << "The nearest, a, is short of 1 GiB of memory" << true;
        QTest::newRow("pod slots") << node("daemons: {pods: 10}, choices: [1Gi]") << "fewer-than-intended"
                                   << "fits 100, not 128, because the node has 100 pod slots free" << true;
        QTest::newRow("no headroom") << "headroom: 0%\n" + node("choices: [8Gi]") << "no-headroom" << "Headroom is 0"
                                     << true;
        QTest::newRow("capped") << "headroom: 10%\n" + node("choices: [8Gi]") << "headroom-capped" << "would be 12 GiB"
                                << true;
        QTest::newRow("no allocatable") << "nodes: [{name: a, cpu: 4, memory: 8Gi}]" << "allocatable-missing"
                                        << "4 CPU, 8 GiB of memory and 110 pod slots" << false;
        QTest::newRow("too much allocatable") << "nodes: [{name: a, cpu: 4, memory: 8Gi, allocatable: {cpu: 5}}]"
                                              << "allocatable-too-large" << "only 4" << true;
        QTest::newRow("all daemons") << node("daemons: {cpu: 16}") << "no-room" << "no CPU left" << false;
        // The limit is 118 GiB ÷ 4, and 120 GiB holds four of those.
        QTest::newRow("oversubscribed") << "oversubscribe: 3\n" + node("choices: [32Gi]") << "oversubscribed"
                                        << "once its 12 users take over 10.00 GiB on average" << false;
        QTest::newRow("classic rounds up")
            << "policy: classic\nnodes: [{name: a, cpu: 4, memory: 32Gi, allocatable: {memory: 27.738Gi}, daemons: "
               "{memory: 1Gi}, choices: [1Gi]}]"
            << "classic-rounding" << "fits 31, not 32, because the classic policy rounds the guarantee up to 0.836G"
            << true;
        QTest::newRow("default disk") << grader << "default-disk-binds" << "fits 68, not 100" << true;
        QTest::newRow("no cap") << grader + "job: {image: x}" << "cpu-not-capped" << "a weight, not a cap" << true;
        QTest::newRow("no image") << grader + "job: {driver: docker}" << "image-missing" << "no image" << false;
        QTest::newRow("unknown demand") << "demand: [{shape: x, count: 1}]" << "unknown-shape" << "\"x\"" << true;
    }

    void says()
    {
        QFETCH(QString, body);
        QFETCH(QString, code);
        QFETCH(QString, message);
        QFETCH(bool, fixable);
        Plan plan = planOf(body);
        const WordedFinding finding = findingOf(findingsOf(evaluate(plan)), code);
        VERIFY_HAS(finding.message, message);
        QCOMPARE(finding.fix.has_value(), fixable);
        if (finding.fix) {
            applyFix(plan, *finding.fix);
            validate(plan);
            QVERIFY(!codesOf(findingsOf(evaluate(plan))).contains(code));
        }
    }

    void aSoundPlanHasNone()
    {
        QCOMPARE(codesOf(findingsOf(
                     evaluated("nodes: [{name: a, cpu: 4, memory: 32Gi, allocatable: {cpu: 3920m, memory: 28Gi}, "
                               "choices: [8Gi, 16Gi]}]"))),
                 QStringList());
    }
};

NODEFIT_SUITE(FindingsTest)
#include "tst_findings.moc"
