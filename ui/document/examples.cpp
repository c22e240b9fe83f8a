#include "ui/document/examples.h"

namespace nodefit {

namespace {

PlanFile compiledIn(const QString& name)
{
    return loadPlan(":/examples/" + name + ".yaml");
}

} // namespace

QList<PlanFile> examples()
{
    return {compiledIn("gke-research-hub"), compiledIn("eks-research-hub"), compiledIn("shop-cluster"),
            compiledIn("nomad-autograder"), compiledIn("spark-etl")};
}

PlanFile exampleFor(Subject subject)
{
    static const QStringList names{"eks-research-hub", "shop-cluster", "nomad-autograder", "spark-etl", "spark-etl"};
    return compiledIn(names[qsizetype(subject)]);
}

PlanFile starterPlan(Subject subject)
{
    static const QStringList bodies{
        "nodes: [{platform: eks, instance: r5.xlarge, choices: [2Gi, 4Gi, 8Gi, 16Gi, 32Gi]}]",
        {},
        QString(
            "nodes: [{name: client, platform: nomad, mhz: 10000, memory: 16Gi, reserved: {mhz: 500, memory: 1Gi}}]\n"
            "flavours: [{name: job, mhz: 1000, memory: 1000Mi, runs_for: 3m}]"),
        QString("nodes: [{platform: eks, instance: r5.2xlarge}]\n"
                "spark: [{name: app, executor: {cores: 4, memory: 8g, instances: 10}}]"),
        {}};
    return parsePlan("nodefit: 1\nmenu_labels: actual\n" + bodies[qsizetype(subject)] + u'\n', {});
}

bool hasOnlyStarterNodes(const Plan& plan)
{
    return plan.warmUp.isEmpty() &&
           std::ranges::any_of(std::array{Subject::Hub, Subject::NomadJobs, Subject::Spark},
                               [&](Subject subject) { return plan.nodes == starterPlan(subject).plan.nodes; });
}

} // namespace nodefit
