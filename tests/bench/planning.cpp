#include "core/checks/evaluate.h"
#include "core/formats/saving.h"
#include "core/model/edits.h"
#include "core/planfile/planwriter.h"
#include "core/planning/result.h"
#include "core/scheduler/podscheduler.h"
#include "core/workloads/demand.h"
#include "core/workloads/presets.h"
#include "tests/bench/figures.h"

#include <QJsonDocument>
#include <QRandomGenerator>

namespace nodefit {
namespace {

/// Pods of many builds, and every fourth line a memory choice.
Plan demandPlan(int shapes, qint64 pods, unsigned seed)
{
    QRandomGenerator random(seed);
    Plan plan;
    for (int shape = 0; shape < shapes; ++shape) {
        const qint64 count = pods / shapes + (shape % 2 == 0 ? 1 : -1) * qint64(shape / 2 * 7 % 9) * pods / shapes / 10;
        if (shape % 4 == 3) {
            plan.demand.append({{}, Bytes(gibibyte << (shape / 4 + 1)), count});
            continue;
        }
        Resources request;
        request.set(Millicores(qint64(50) * random.bounded(2, 80)));
        request.set(Bytes(128 * mebibyte * random.bounded(2, 128)));
        plan.pods.append(podAsking(QString("pod-%1").arg(shape), request));
        plan.demand.append({plan.pods.last().name, {}, count});
    }
    return plan;
}

double medianOf(int turns, const std::function<void()>& action)
{
    QList<double> samples;
    for (int turn = 0; turn < turns; ++turn)
        samples.append(millisecondsOf(action));
    return percentile(samples, 0.5);
}

Plan withSevenTypes(Plan plan)
{
    for (const QString& name :
         QStringList{"c5.xlarge", "c5.4xlarge", "m5.large", "m5.2xlarge", "r5.xlarge", "r5.4xlarge", "r5.16xlarge"})
        plan.nodes.append(nodeOf(*findMachine(name)));
    return plan;
}

Plan workloadPlan(int workloads, qint64 pods, unsigned seed)
{
    QRandomGenerator random(seed);
    Plan plan;
    for (int index = 0; index < workloads; ++index) {
        Resources request;
        request.set(Millicores(qint64(50) * random.bounded(2, 80)));
        request.set(Bytes(128 * mebibyte * random.bounded(2, 128)));
        plan.pods.append(podAsking(QString("pod-%1").arg(index), request));
        plan.demand.append({plan.pods.last().name, {}, random.bounded(qint64(1), 2 * pods / workloads)});
    }
    return plan;
}

/// Four pools in three zones, and workloads of 100 pods that each keep apart by host and spread over the zones.
Plan spreadPlan(int workloads)
{
    Plan plan;
    for (const QString& name : QStringList{"m5.2xlarge", "c5.4xlarge", "r5.2xlarge", "m5.4xlarge"})
        plan.nodes.emplace_back(nodeOf(*findMachine(name))).placement.zones = QStringList{"a", "b", "c"};
    QRandomGenerator random(1);
    for (int index = 0; index < workloads; ++index) {
        Resources request;
        request.set(Millicores(qint64(100) * random.bounded(1, 13)));
        request.set(Bytes(256 * mebibyte * random.bounded(1, 17)));
        Pod& pod = plan.pods.emplace_back(podAsking(QString("app-%1").arg(index), request));
        pod.constraints.podRules = {{PodRule::Kind::Spread, zoneLabel}, {PodRule::Kind::AntiAffinity, hostnameLabel}};
        plan.demand.append({pod.name, {}, 100});
    }
    return plan;
}

/// It includes resolving the plan. There are ten nodes for each workload.
double millisecondsToPlace(int workloads)
{
    const Plan plan = spreadPlan(workloads);
    return medianOf(5, [&] {
        const ClusterModel model = modelOf(plan, demandOf(plan));
        const SchedulingTable table(model);
        Cluster cluster(table);
        for (int node = 0; node < 10 * workloads; ++node)
            cluster.addNode(node % int(table.groups.size()), true);
        const std::vector<int> pods = podByPod(model.podsFor(model.offerings.last()));
        if (!PodScheduler(cluster, Scoring::Spread, 1).placeAll(pods).empty())
            qFatal("some pods stay Pending");
    });
}

/// Each workload comes and goes, 20 times a day for 30 days. It gives the command's time, and the simulator's alone.
std::pair<double, double> millisecondsToReplay(int workloads)
{
    Plan plan = withSevenTypes(workloadPlan(workloads, qint64(10) * workloads, 1));
    for (const Demand& demand : std::exchange(plan.demand, {})) {
        Period& period = plan.periods.emplace_back();
        std::tie(period.shape, period.count, period.stay, period.arrival) =
            std::tuple(demand.shape, 20, Seconds(secondsPerHour), Arrival::Steadily);
    }
    plan.use.days = 30;
    const Activity activity = syntheticActivity(plan);
    Progress progress;
    saveFile(scratchPath("periods.yaml"), writePlan(plan).toUtf8());
    return {medianOf(3, [] { runProgram("nodefit", {"replay", scratchPath("periods.yaml")}); }),
            medianOf(3, [&] { replay(activity, plan, {}, progress); })};
}

void benchLargeProposal(int workloads, qint64 pods, double seconds)
{
    saveFile(scratchPath("demand.yaml"), writePlan(workloadPlan(workloads, pods, 1)).toUtf8());
    for (const QStringList& pin : {QStringList(), QStringList{"--pin"}}) {
        const Run run = runProgram(
            "nodefit", QStringList{"fleet", scratchPath("demand.yaml"), "--catalogue", "aws", "--json"} + pin);
        report(QString("Proposal for %1 workloads, all of AWS %2").arg(workloads).arg(pin.value(0)),
               run.milliseconds / 1000, "s", seconds,
               QString("%1% above the bound")
                   .arg(100 * QJsonDocument::fromJson(run.output)[u"gap"].toDouble(), 0, 'f', 0));
        report("Its peak resident memory", run.peakMegabytes, "MB", 300);
    }
}

} // namespace

void benchScheduler()
{
    const double usual = millisecondsToPlace(100);
    report("10,000 pods with spread and anti-affinity on 1,000 nodes", usual, "ms", 1000);
    report("Ten times the workloads, pods and nodes", millisecondsToPlace(1000) / usual, "x", 12);
    const auto [few, many] = std::pair(millisecondsToReplay(50), millisecondsToReplay(500));
    report("The command replay for 500 workloads, against 50", many.first / few.first, "x", 12,
           QString("%1 ms for 500").arg(many.first, 0, 'f', 0));
    report("Its simulator alone", many.second / few.second, "x", 12,
           QString("%1 ms for 500").arg(many.second, 0, 'f', 0));
}

void benchProposal()
{
    const Plan eight = demandPlan(8, 1000, 1);
    Progress progress;
    report("Ranking the whole catalogue for 8 workloads, median",
           medianOf(5, [&] { rank(eight, MachineFilter(), {}, progress); }), "ms", 1000);
    benchLargeProposal(50, 2000, 2);
    benchLargeProposal(500, 20'000, 15);
    report("fleet-200-pods.yaml",
           runProgram("nodefit", {"fleet", TEST_DATA "cases/fleet/fleet-200-pods.yaml"}).milliseconds / 1000, "s", 2);
}

void benchReplay()
{
    Plan plan = withSevenTypes(workloadPlan(5, 100, 1));
    plan.nodes.resize(5);
    for (const Demand& demand : std::exchange(plan.demand, {})) {
        Period& period = plan.periods.emplace_back();
        std::tie(period.shape, period.count, period.stay, period.arrival) =
            std::tuple(demand.shape, 2000, Seconds(secondsPerHour), Arrival::Steadily);
    }
    Progress progress;
    const auto timed = [&](qint64 days) {
        plan.use.days = days;
        const Activity activity = syntheticActivity(plan);
        return medianOf(3, [&] { replay(activity, plan, {}, progress); });
    };
    const double usual = timed(100);
    report("Replay of a million starts over 5 pools", usual, "ms", 2000);
    report("Ten times as many", timed(1000) / usual, "x", 12);

    Plan term;
    for (const QString& name : QStringList{"r5.xlarge", "r5.4xlarge", "r5.16xlarge"})
        addNode(term, nodeOf(*findMachine(name)), true);
    applyPreset(term, Preset::Term, {{}, Bytes(4 * gibibyte), 600});
    const Activity activity = syntheticActivity(term);
    Result result{std::make_shared<const Evaluation>(evaluate(term))};
    report("Forecast of a term of 600 students, with its range",
           medianOf(3, [&] { Result(result).complete(Result::Part::Forecast, progress); }), "ms", 300,
           QString("%1 starts").arg(activity.stays.size()));
    result.complete(Result::Part::Forecast, progress);
    report("Its search for a target", millisecondsOf([&] { result.complete(Result::Part::Search, progress); }), "ms",
           5000);

    // Their nodes are little used, so the autoscaler tries again and again to drain them.
    const Plan stuck = parsePlan(R"(nodefit: 1
nodes: [{name: a, cpu: 16, memory: 64Gi, choices: [4Gi]}]
pods: [{name: p, cpu: 1, memory: 2Gi, movable: true, per_node: 3}]
demand: [{shape: p, count: 1000}]
periods: [{choice: 4Gi, count: 200, days: mon-fri, from: "9:00", to: "17:00", stay: 1h}]
activity: {days: 30})",
                                 {})
                           .plan;
    report("A month beside 334 nodes that cannot be drained",
           millisecondsOf([&] { replay(syntheticActivity(stuck), stuck, {}, progress); }), "ms", 2000);
}

} // namespace nodefit
