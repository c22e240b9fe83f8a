#include "core/planning/pins.h"

namespace nodefit {

namespace {

void forEachConstraints(Plan& plan, const std::function<void(const QString&, Constraints&, Scheduler)>& action)
{
    for (Flavour& flavour : plan.flavours)
        action(flavour.name, flavour.constraints, Scheduler::Nomad);
    for (Pod& pod : plan.pods)
        action(pod.name, pod.constraints, Scheduler::Kubernetes);
    for (SparkApp& app : plan.spark) {
        action(app.driverName(), app.driver.constraints, Scheduler::Kubernetes);
        action(app.executorName(), app.executor.constraints, Scheduler::Kubernetes);
    }
}

} // namespace

void setPin(Constraints& constraints, Scheduler scheduler, const QString& pin)
{
    const QString attribute = "${meta." + pinLabel + u'}';
    constraints.selector.removeIf([](const Requirement& each) { return each.key == pinLabel; });
    constraints.nomad.removeIf([&](const NomadConstraint& each) { return each.attribute == attribute; });
    if (pin.isEmpty())
        return;
    if (scheduler == Scheduler::Nomad)
        constraints.nomad.append({attribute, "=", pin});
    else
        constraints.selector.append({pinLabel, Requirement::Operator::In, {pin}});
}

QString pinOf(const Pool& pool)
{
    return (pool.scheduler() == Scheduler::Nomad ? pool.client().meta : pool.placement.labels).value(pinLabel);
}

void setPin(Pool& pool, const QString& pin)
{
    auto* client = std::get_if<NomadClient>(&pool.agent);
    Labels& labels = client ? client->meta : pool.placement.labels;
    labels.remove(pinLabel);
    if (!pin.isEmpty())
        labels.insert(pinLabel, pin);
}

void pinWorkloads(Plan& plan, const QSet<QString>& names, const QString& pin)
{
    forEachConstraints(plan, [&](const QString& own, Constraints& constraints, Scheduler scheduler) {
        if (names.contains(own))
            setPin(constraints, scheduler, pin);
    });
}

Plan withoutPins(Plan plan)
{
    forEachConstraints(plan, [](const QString&, Constraints& constraints, Scheduler scheduler) {
        setPin(constraints, scheduler, {});
    });
    for (Pool& pool : plan.nodes) {
        setPin(pool, {});
        pool.placement.taints.removeIf([](const Taint& each) { return each.key == pinLabel; });
    }
    return plan;
}

} // namespace nodefit
