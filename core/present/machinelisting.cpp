#include "core/present/machinelisting.h"

#include "core/base/wording.h"
#include "core/fit/room.h"
#include "core/units/display.h"

namespace nodefit {
namespace {

struct MachineOffer : Machine {
    qint64 usableMemory;
    std::optional<double> perHour;
    QString priceOrigin;

    std::optional<double> perUsableGibibyte() const
    {
        return perHour && usableMemory > 0 ? std::optional(*perHour / inGibibytes(Bytes(usableMemory))) : std::nullopt;
    }
};

} // namespace

QString describeMachine(const Machine& machine, const Plan& plan)
{
    QStringList parts{describeAmount(Resource::Cpu, machine.cpu.value), displayBytes(machine.memory)};
    if (machine.gpus > 0)
        parts.append(describeAmount(Resource::Gpus, machine.gpus));
    if (const std::optional<Price> price = plan.pricing.of(nodeOf(machine)))
        parts.append(Tr::tr("%1 an hour").arg(displayPrice(*price, "$")));
    return parts.join(", ");
}

Listing machineListing(const QList<const Machine*>& machines, const Plan& plan, Scheduler scheduler)
{
    QList<MachineOffer> offers;
    for (const Machine* machine : machines) {
        const Pool node = nodeOf(*machine, scheduler);
        offers.append({*machine, roomOf(node, plan.sharing).available.memory().value, perHour(plan.pricing.of(node)),
                       plan.pricing.listed(node).value_or(ListPrice()).origin});
    }
    const auto size = [](qint64 bytes) { return displayBytes(Bytes(bytes)); };
    return ListingOf(offers)
        .text(Tr::tr("Type"), &MachineOffer::name)
        .text(Tr::tr("Cloud"), [](const MachineOffer& offer) { return cloudName(offer.cloud); })
        .text(Tr::tr("Family"), &MachineOffer::family)
        .text(Tr::tr("Architecture"), &MachineOffer::architecture)
        .count(Tr::tr("CPU"), [](const MachineOffer& offer) { return offer.cpu.value / milliPerCore; })
        .number(
            Tr::tr("Memory"), [](const MachineOffer& offer) { return offer.memory.value; }, size)
        .number(Tr::tr("Usable"), &MachineOffer::usableMemory,
                [](qint64 bytes) { return QString::asprintf("~%.1f GiB", inGibibytes(Bytes(bytes))); })
        .help(Tr::tr("Estimated: what is left after the kernel, the system, the daemons and the plan's headroom."))
        .count(Tr::tr("GPUs"), &MachineOffer::gpus)
        .text(Tr::tr("GPU model"), &MachineOffer::gpuModel)
        .number(Tr::tr("Price/h"), &MachineOffer::perHour, [](double price) { return displayCost(price, "$"); })
        .help(Tr::tr("On demand, less the plan's discount. A dash is a price that is not known."))
        .number(Tr::tr("Per usable GiB"), &MachineOffer::perUsableGibibyte,
                [](double price) { return displayCost(price, "$", 5); })
        .text(Tr::tr("Price from"), &MachineOffer::priceOrigin);
}

} // namespace nodefit
