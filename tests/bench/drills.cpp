#include "core/checks/evaluate.h"
#include "core/formats/saving.h"
#include "core/model/edits.h"
#include "core/planfile/planwriter.h"
#include "core/planning/result.h"
#include "tests/bench/figures.h"

#include <QRandomGenerator>

namespace nodefit {
namespace {

/// Deployments on one pool in three zones, which they fill to about a half. Some spread or keep apart, a third have an
/// HPA, and half have a budget.
Plan runningPlan(int workloads, qint64 nodes)
{
    Plan plan;
    Pool& pool = plan.nodes.emplace_back(nodeOf(*findMachine("m5.2xlarge")));
    pool.placement.zones = QStringList{"us-east-1a", "us-east-1b", "us-east-1c"};
    std::tie(pool.purchase.running, pool.purchase.autoscales) = std::pair(nodes, true);
    QRandomGenerator random(1);
    const qint64 meanCpu = 4000 * nodes / workloads / 4;
    for (int index = 0; index < workloads; ++index) {
        const QString name = QString("app-%1").arg(index);
        const qint64 replicas = random.bounded(1, 8);
        Resources request;
        request.set(Millicores(meanCpu * random.bounded(2, 19) / 10));
        request.set(Bytes(meanCpu * mebibyte * random.bounded(1, 5)));
        Pod& pod = plan.pods.emplace_back(podAsking(name, request));
        std::tie(pod.object, pod.isMovable) = std::pair("Deployment/default/" + name, true);
        pod.constraints.labels = {{"app", name}};
        if (index % 4 == 0)
            pod.constraints.podRules = {{PodRule::Kind::Spread, zoneLabel}};
        if (index % 10 == 1)
            pod.constraints.podRules = {{PodRule::Kind::AntiAffinity, hostnameLabel}};
        plan.demand.append({.shape = name, .count = replicas * (index % 3 == 0 ? 2 : 1), .usual = replicas});
        if (index % 2 == 1)
            plan.budgets.append({name, {}, {{"app", Requirement::Operator::In, {name}}}, {}, PodsOrPercent{1}});
    }
    return plan;
}

Run timedCommand(const QString& command, const Plan& plan)
{
    saveFile(scratchPath("running.yaml"), writePlan(plan).toUtf8());
    return runProgram("nodefit", {command, scratchPath("running.yaml")});
}

} // namespace

void benchDrills()
{
    report("The proposal with all drills and savings, 112 workloads on 33 nodes",
           timedCommand("fleet", runningPlan(112, 33)).milliseconds / 1000, "s", 2);
    const Plan large = runningPlan(1000, 500);
    const Run run = timedCommand("fleet", large);
    report("The same for 1,000 workloads on 500 nodes", run.milliseconds / 1000, "s", 20);
    report("Its peak resident memory", run.peakMegabytes, "MB", 500);
    Progress progress;
    report("Its first answer, which is a glance at today's drills", millisecondsOf([&] {
               Result{std::make_shared<const Evaluation>(evaluate(large))}.complete(Result::Part::Today, progress);
           }),
           "ms", 1000);
}

} // namespace nodefit
