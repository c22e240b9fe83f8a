#include "core/planning/typeedits.h"

#include "core/catalogue/machinefilter.h"
#include "core/model/edits.h"
#include "core/planfile/fieldedits.h"
#include "core/workloads/cataloguepools.h"

namespace nodefit {

const Machine* nextType(const Machine& machine, bool isLarger, const Pricing& pricing)
{
    const MachineFilter family{.cloud = machine.cloud, .family = machine.family, .added = pricing.machines};
    const auto memoryPerCpu = [](const Machine& each) { return double(each.memory.value) / double(each.cpu.value); };
    // Of two with the same size, the shorter name is the plain one.
    const auto distance = [&](const Machine* each) {
        return std::pair(std::abs(each->memory.value - machine.memory.value), each->name.size());
    };
    QList<const Machine*> beyond = family.matches();
    beyond.removeIf([&](const Machine* each) {
        return (isLarger ? each->memory <= machine.memory : each->memory >= machine.memory) ||
               std::abs(memoryPerCpu(*each) / memoryPerCpu(machine) - 1) > 0.2;
    });
    return beyond.isEmpty() ? nullptr : std::ranges::min(beyond, {}, distance);
}

int changeType(Plan& plan, int position, const Machine& machine)
{
    const Pool old = plan.nodes[position];
    Pool pool = asType(old, machine);
    if (old.exists()) {
        plan = withReplacement(plan, position++, pool);
    } else {
        std::tie(pool.menu, pool.replaces, pool.placement.pool) = std::tie(old.menu, old.replaces, old.placement.pool);
        std::tie(pool.purchase.minNodes, pool.purchase.maxNodes) =
            std::tie(old.purchase.minNodes, old.purchase.maxNodes);
        plan.nodes[position] = pool;
        if (old.name == old.hardware.instance && old.name != machine.name)
            setField(plan, Place::ofNode(position, "name"), freeName(plan, machine.name), Notation::file());
    }
    plan.nodes[position].menu.choices.removeIf([&](const Choice& choice) { return choice.memory > machine.memory; });
    return position;
}

void typeIntoCell(Plan& plan, const Place& place, const QString& text)
{
    const bool namesType = place.section == Section::Nodes && (place.field == "name" || place.field == "instance");
    const Machine* named = namesType ? plan.pricing.machineNamed(text.trimmed()) : nullptr;
    if (!named || named->name == plan.nodes[place.index].hardware.instance || plan.nodes[place.index].exists()) {
        setField(plan, place, text, Notation::cell());
        return;
    }
    const Machine machine = *named;
    const bool isNewRow = plan.nodes[place.index].hardware.instance.isEmpty();
    changeType(plan, place.index, machine);
    if (place.field == "name" && !plan.nodes[place.index].name.startsWith(machine.name))
        setField(plan, place, freeName(plan, machine.name), Notation::file());
    if (Pool& pool = plan.nodes[place.index]; isNewRow && pool.menu.choices.isEmpty() &&
                                              pool.scheduler() == Scheduler::Kubernetes &&
                                              plan.cutsChoices(plan.sharing.policy))
        addHalvingLadder(pool);
}

} // namespace nodefit
