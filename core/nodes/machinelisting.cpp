#include "core/nodes/machinelisting.h"

#include "core/io/wording.h"
#include "core/nodes/room.h"
#include "core/units/display.h"

namespace nodefit {
namespace {

struct Offer : Machine {
    qint64 usableMemory;
    std::optional<double> perHour;

    std::optional<double> perUsableGibibyte() const
    {
        return perHour && usableMemory > 0 ? std::optional(*perHour / inGibibytes(Bytes(usableMemory))) : std::nullopt;
    }
};

} // namespace

Listing machineListing(const QList<const Machine*>& machines, const Plan& plan, Scheduler scheduler)
{
    QList<Offer> offers;
    for (const Machine* machine : machines) {
        const NodeType node = nodeOf(*machine, scheduler);
        offers.append({*machine, roomOf(node, plan.sharing).available.memory().value, perHour(plan.pricing.of(node))});
    }
    const auto size = [](qint64 bytes) { return displayBytes(Bytes(bytes)); };
    return ListingOf(offers)
        .text(Tr::tr("Type"), &Offer::name)
        .text(Tr::tr("Cloud"), [](const Offer& offer) { return cloudName(offer.cloud); })
        .text(Tr::tr("Family"), &Offer::family)
        .text(Tr::tr("Architecture"), &Offer::architecture)
        .count(Tr::tr("CPU"), [](const Offer& offer) { return offer.cpu.value / milliPerCore; })
        .number(
            Tr::tr("Memory"), [](const Offer& offer) { return offer.memory.value; }, size)
        .number(Tr::tr("Usable"), &Offer::usableMemory,
                [](qint64 bytes) { return QString::asprintf("~%.1f GiB", inGibibytes(Bytes(bytes))); })
        .help(Tr::tr("Estimated: what is left after the kernel, the system, the daemons and the plan's headroom."))
        .count(Tr::tr("GPUs"), &Offer::gpus)
        .text(Tr::tr("GPU model"), &Offer::gpuModel)
        .number(Tr::tr("Price/h"), &Offer::perHour, [](double price) { return displayCost(price, "$"); })
        .help(Tr::tr("On demand, less the plan's discount. A dash is a price that is not known."))
        .number(Tr::tr("Per usable GiB"), &Offer::perUsableGibibyte,
                [](double price) { return displayCost(price, "$", 5); })
        .text(Tr::tr("Price from"), [](const Offer& offer) { return offer.price ? offer.priceOrigin() : QString(); });
}

} // namespace nodefit
