#include "core/checks/evaluate.h"
#include "core/planning/nodebounds.h"
#include "core/present/proposaljson.h"
#include "core/present/rankingoutput.h"
#include "core/workloads/demand.h"
#include "tests/support/plans.h"
#include "tests/support/suite.h"

#include "core/planning/cataloguefilter.h"
#include <QtTest>
#include <set>

using namespace nodefit;

namespace {

/// Tries every order of arrival and every choice of a node. Each node is its free CPU and memory.
bool canGetStuck(const Offering& offering, std::vector<qint64> left, std::vector<std::pair<qint64, qint64>> nodes,
                 std::set<std::pair<std::vector<qint64>, std::vector<std::pair<qint64, qint64>>>>& seen)
{
    std::ranges::sort(nodes);
    if (!seen.emplace(left, nodes).second)
        return false;
    for (size_t workload = 0; workload < left.size(); ++workload) {
        if (left[workload] == 0)
            continue;
        const Resources& request = *offering.requests[qsizetype(workload)];
        bool fits = false;
        --left[workload];
        for (auto& node : nodes) {
            const auto before =
                std::exchange(node, {node.first - request[Resource::Cpu], node.second - request[Resource::Memory]});
            const bool hasRoom = node.first >= 0 && node.second >= 0;
            fits = fits || hasRoom;
            if (hasRoom && canGetStuck(offering, left, nodes, seen))
                return true;
            node = before;
        }
        ++left[workload];
        if (!fits)
            return true;
    }
    return false;
}

Proposal proposalFor(const QString& body)
{
    Progress progress;
    return propose(planOf(body), {}, progress);
}

Ranking rankingFor(const Plan& plan, const std::optional<MachineFilter>& filter = {})
{
    Progress progress;
    return rank(plan, filter, {}, progress);
}

QString twoTypes(const QString& small = {}, const QString& large = {})
{
    return "nodes:\n- {name: small, cpu: 4, memory: 16Gi, price: 1" + small +
           "}\n- {name: large, cpu: 16, memory: 64Gi, price: 3" + large +
           "}\npods: [{name: p, cpu: 1, memory: 4Gi}, {name: huge, memory: 1Ti}]\n";
}

} // namespace

class ProposalTest : public QObject {
    Q_OBJECT

private slots:
    void theBoundForAnyOrderSurvivesAnExhaustiveSearch()
    {
        for (unsigned seed = 1; seed <= 80; ++seed) {
            QRandomGenerator random(seed);
            QString body = "nodes: [{name: n, cpu: 8, memory: 8Gi}]\npods:\n";
            QString demand = "demand:\n";
            std::vector<qint64> counts;
            for (int pod = random.bounded(1, 4); pod > 0; --pod) {
                body += QString("- {name: p%1, cpu: %2, memory: %3Gi}\n")
                            .arg(pod)
                            .arg(random.bounded(1, 7))
                            .arg(random.bounded(1, 7));
                demand += QString("- {shape: p%1, count: %2}\n")
                              .arg(pod)
                              .arg(counts.emplace_back(random.bounded(1, seed % 2 == 0 ? 4 : 3)));
            }
            const Plan plan = planOf(body + demand);
            const ClusterModel model = modelOf(plan, demandOf(plan));
            const Offering& offering = model.offerings.first();
            // Real nodes may have more room than the plan says, and each its own.
            std::vector<std::pair<qint64, qint64>> nodes(nodesForAnyOrder(offering, model.podsFor(offering)));
            for (auto& node : nodes)
                node = {8000 + seed % 2 * 1000 * random.bounded(3), (8 + seed % 2 * random.bounded(3)) * gibibyte};
            std::set<std::pair<std::vector<qint64>, std::vector<std::pair<qint64, qint64>>>> seen;
            QVERIFY2(!canGetStuck(offering, counts, nodes, seen), qPrintable(body + demand));
        }
    }

    void costs_data()
    {
        QTest::addColumn<QString>("body");
        QTest::addColumn<double>("perHour");
        // A small node holds 4 pods, and a large one 16.
        const QString demand = "demand: [{shape: p, count: 36}]";
        QTest::newRow("a mix beats either type") << twoTypes() + demand << 6.0 + 1;
        QTest::newRow("a maximum") << twoTypes({}, ", max_nodes: 1") + demand << 3.0 + 5;
        QTest::newRow("a minimum") << twoTypes(", min_nodes: 2") + demand << 2.0 + 6;
        QTest::newRow("a minimum that holds all") << twoTypes(", min_nodes: 12") + demand << 12.0;
        QTest::newRow("small spares") << twoTypes() + demand + "\nfleet: {spare_nodes: 2}" << 9.0 + 2;
        QTest::newRow("a large spare") << twoTypes() + "demand: [{shape: p, count: 160}]\nfleet: {spare_nodes: 1}"
                                       << 30.0 + 3;
    }

    void costs()
    {
        QFETCH(QString, body);
        QTEST(*proposalFor(body).bill.nodes, "perHour");
    }

    void countsWhatIsLeftOut()
    {
        const Proposal cramped =
            proposalFor(twoTypes(", max_nodes: 2", ", max_nodes: 1") + "demand: [{shape: p, count: 36}]");
        QCOMPARE(cramped.sizing.unplacedPods(cramped.model), 36 - 8 - 16);
        const Proposal homeless = proposalFor(twoTypes() + "demand: [{shape: huge, count: 2}, {shape: p, count: 4}]");
        QCOMPARE(homeless.sizing.unplacedPods(homeless.model), 2);
        QCOMPARE(homeless.bill.nodes, 1);
    }

    void theSameInputGivesTheSameProposal()
    {
        const Plan plan =
            planOf("pods: [{name: a, cpu: 1300m, memory: 3Gi}, {name: b, cpu: 300m, memory: 11Gi}]\ndemand: [{shape: "
                   "a, count: 31}, {shape: b, count: 9}, {choice: 4Gi, count: 5}]");
        Progress progress;
        const auto solve = [&] {
            Result result{.evaluation = std::make_shared<const Evaluation>(evaluate(plan)),
                          .filter = MachineFilter{.cloud = Cloud::Gcp}};
            result.complete(Result::Part::Alternative, progress);
            return proposalJson(result);
        };
        QCOMPARE(solve(), solve());
        progress.cancel();
        QVERIFY_THROWS_EXCEPTION(Cancelled, solve());
    }

    void ranksTheWorkshop()
    {
        const Ranking ranking = rankingFor(
            planOf("nodes: [{platform: eks, instance: r5.xlarge}, {platform: eks, instance: r5.4xlarge}, {name: tiny, "
                   "cpu: 2, memory: 8Gi}, {name: gift, cpu: 8, memory: 64Gi}]\ndemand: [{choice: 16Gi, count: 200}]"));
        const QList<QStringList> rows = rankingListing(ranking).table().rows;
        QCOMPARE(rows[0].mid(0, 7),
                 QStringList({"r5.4xlarge", "in plan, Pareto", "25", "$25.20", "$18,396", "$0.1260", "$1.008"}));
        QCOMPARE(rows[1].mid(0, 7),
                 QStringList({"r5.xlarge", "in plan", "100", "$25.20", "$18,396", "$0.1260", "$0.252"}));
        QCOMPARE(rankingNotes(ranking), QStringList({"There is no price for gift.", "tiny cannot hold every shape."}));
    }

    void candidatesAreThePlansOwnKind()
    {
        const Plan plan = planOf("nodes: [{platform: eks, instance: m6g.xlarge}]\ndemand: [{choice: 1Gi, count: "
                                 "1}]\nfleet: {least_share: 85%}");
        const Ranking ranking = rankingFor(plan, filterOf(plan));
        QVERIFY(ranking.ranked.size() > 20);
        for (const Ranked& row : ranking.ranked) {
            const Machine& machine = *ranking.offeringOf(row).pool.machine();
            QVERIFY(machine.cloud == Cloud::Aws && machine.architecture == "arm64" && machine.gpus == 0 &&
                    machine.family != "t4g" && ranking.offeringOf(row).minShare >= 0.85);
        }
    }
};

NODEFIT_SUITE(ProposalTest)
#include "tst_proposal.moc"
