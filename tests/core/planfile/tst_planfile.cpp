#include "core/planfile/fields.h"
#include "core/planfile/planwriter.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include <QtTest>

using namespace nodefit;

class PlanFileTest : public QObject {
    Q_OBJECT

private slots:
    void readsEveryKey()
    {
        const Plan plan = parsePlan(QString::fromUtf8(testData("every-key.first-release.yaml")), "f").plan;
        QCOMPARE(plan.sharing.headroom.value, 50'000);
        QCOMPARE(plan.sharing.oversubscribe.value, 1'500'000);
        QCOMPARE(plan.nodes[0].kubelet().allocatable[Resource::Cpu], 15'890);
        QCOMPARE(plan.nodes[0].daemons[Resource::Memory], 656 * mebibyte);
        QCOMPARE(plan.nodes[0].menu.choices[1].name, QString("yes"));
        QCOMPARE(plan.nodes[1].client().reserved[Resource::Mhz], 500);
        QCOMPARE(plan.job.datacenters, QStringList({"dc1", "eu-*"}));
        QCOMPARE(plan.demand[1].choice, Bytes(8 * gibibyte));
    }

    void theSampleHasEveryKey()
    {
        const Plan plan = parsePlan(QString::fromUtf8(testData("every-key.yaml")), "f").plan;
        QStringList unused;
        const auto look = [&]<class Record>(const QList<Record>& records) {
            for (const Field<Record>& field : fieldsOf<Record>()) {
                if (std::ranges::all_of(records, field.isDefault))
                    unused.append(field.key.path());
            }
        };
        std::apply([&](const auto&... lists) { (look(lists), ...); },
                   std::tuple(QList{plan}, plan.nodes, plan.nodes[0].menu.choices, plan.flavours, plan.pods, plan.spark,
                              plan.demand, plan.hubs));
        QCOMPARE(unused.join(u' '), "");
    }

    void savesWhatItRead()
    {
        for (const char* name : {"every-key.first-release.yaml", "every-key.yaml"}) {
            const QString text = QString::fromUtf8(testData(QString::fromLatin1(name)));
            QCOMPARE(writePlan(parsePlan(text, "f").plan).split(u'\n'), text.split(u'\n'));
        }
    }

    void opensThePlanOfTheSecondReleaseWhole()
    {
        const QString text = QString::fromUtf8(testData("every-key.second-release.yaml"));
        // The order of a pod's keys has changed since.
        const auto words = [](const QString& plan) {
            QStringList all = plan.split(QRegularExpression("[\\s,{}]+"));
            all.sort();
            return all;
        };
        QCOMPARE(words(writePlan(parsePlan(text, "f").plan)), words(text));
    }

    void leavesOutDefaults()
    {
        QCOMPARE(writePlan(planOf("policy: proportional\nheadroom: 2%\nnodes:\n- {memory: 8 GB, cpu: 2000m, name: a}")),
                 QString("nodefit: 1\nnodes:\n  - name: a\n    cpu: 2\n    memory: 8Gi\n"));
    }

    void refusals_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("message");
        const QString node = "nodes:\n  - name: a\n    cpu: 4\n    memory: 8Gi\n";
        QTest::newRow("unknown key") << "\nhedroom: 2%"
                                     << "plan.yaml:3: unknown key \"hedroom\"; the nearest known one is \"headroom\"";
        QTest::newRow("nested key") << node + "    daemons: {mem: 1Gi}"
                                    << ":6: unknown key \"mem\"; the nearest known one is \"memory\"";
        QTest::newRow("bad size") << node + "    choices: [1Gi,\n      big]" << ":7: memory: \"big\" is not a size";
        QTest::newRow("no memory") << "nodes:\n  - {name: a, cpu: 4}" << ":3: memory is needed";
        QTest::newRow("same name") << node + "  - {name: a, cpu: 1, memory: 1Gi}"
                                   << ":6: the name \"a\" is already in use";
        QTest::newRow("same choice") << node + "    choices: [1Gi, 1024Mi]"
                                     << ":6: this node already has a choice of 1 GiB";
        QTest::newRow("wrong platform") << node + "    mhz: 100" << ":6: mhz is for nodes with platform: nomad";
        QTest::newRow("tiny flavour") << "flavours: [{name: a, mhz: 1, memory: 9Mi}]"
                                      << ":2: memory must be at least 10 MiB";
        QTest::newRow("not a list") << "pods: 3" << ":2: pods must be a list";
        QTest::newRow("all headroom") << "headroom: 100%" << ":2: headroom must be under 100%";
        QTest::newRow("two documents") << "---\nname: b" << ":3: a second YAML document";
    }

    void refusals()
    {
        QFETCH(QString, body);
        QFETCH(QString, message);
        VERIFY_HAS(refusalOf([&] { planOf(body); }), message);
    }

    void refusesOtherVersions()
    {
        VERIFY_HAS(refusalOf([] { parsePlan("nodefit: 2\nnovelty: 1", "f"); }),
                   "f:1: this plan is in format version 2");
        VERIFY_HAS(refusalOf([] { parsePlan("singleuser: {}", "f"); }), "f:1: not a nodefit plan");
        VERIFY_HAS(refusalOf([] { parsePlan("", "f"); }), "f:1: not a nodefit plan");
    }
};

NODEFIT_SUITE(PlanFileTest)
#include "tst_planfile.moc"
