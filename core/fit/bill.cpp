#include "core/fit/bill.h"

#include "core/base/wording.h"
#include "core/kube/bootdisk.h"

namespace nodefit {

namespace {

std::optional<ListPrice> diskPriceOf(const Pool& pool, const Pricing& pricing)
{
    if (pool.purchase.hasEphemeralDisk)
        return ListPrice{Price(0), Tr::tr("ephemeral, and so free")};
    const std::optional<Cloud> cloud = cloudOf(pool.platform());
    std::optional<ListPrice> disk =
        cloud ? bootDiskPrice(*cloud, pricing.regionOf(pool), *bootDiskOf(pool)) : std::nullopt;
    if (disk)
        disk->price = pricing.discounted(disk->price);
    // The list is in dollars, and nothing is converted.
    return pricing.isInDollars() ? disk : std::nullopt;
}

} // namespace

void Bill::add(const Pool& pool, qint64 count, const Pricing& pricing)
{
    if (const qint64 committed = std::min(count, pool.purchase.commitment); committed > 0) {
        Pool part = pool;
        part.purchase.commitment = 0;
        add(part, count - committed, pricing);
        part.purchase.buy = Buy::OneYear;
        add(part, committed, pricing);
        return;
    }
    if (count == 0)
        return;
    const auto addTo = [&](std::optional<double>& sum, const std::optional<Price>& price) {
        sum = sum && price ? std::optional(*sum + double(price->value) * double(count) / million) : std::nullopt;
    };
    nodeCount += count;
    addTo(nodes, pricing.of(pool));
    if (!pricing.of(pool))
        gaps.append(asSentence(whyUnpriced(pool, pricing)));
    else
        origins.append(pool.purchase.price ? Tr::tr("typed") : Tr::tr("nodes: %1").arg(pricing.listed(pool)->origin));
    if (const std::optional<Cloud> cloud = cloudOf(pool.platform())) {
        const std::optional<ListPrice> disk = diskPriceOf(pool, pricing);
        addTo(bootDisks, disk ? std::optional(disk->price) : std::nullopt);
        if (disk)
            origins.append(Tr::tr("disks: %1").arg(disk->origin));
        else
            gaps.append(
                pricing.isInDollars()
                    ? Tr::tr("The price of boot disks in this region is not known, so the totals leave them out.")
                    : Tr::tr(
                          "Boot disks and the control plane are known only in dollars, so the totals leave them out."));
        if (pricing.isInDollars()) {
            controlPlane = perHour(pricing.discounted(controlPlaneFee(*cloud).price));
            origins.append(Tr::tr("control plane: %1").arg(controlPlaneFee(*cloud).origin));
        }
    }
    gaps.removeDuplicates();
    origins.removeDuplicates();
}

std::optional<Bill> billOfToday(const Plan& plan)
{
    Bill bill;
    for (Pool pool : plan.nodes) {
        pool.purchase.commitment = 0;
        bill.add(pool, pool.purchase.running.value_or(0), plan.pricing);
    }
    return bill.nodeCount > 0 ? std::optional(bill) : std::nullopt;
}

std::optional<Price> priceWithDisk(const Pool& pool, const Pricing& pricing)
{
    const std::optional<Price> price = pricing.of(pool);
    const std::optional<ListPrice> disk = diskPriceOf(pool, pricing);
    return price && disk ? Price(price->value + disk->price.value) : price;
}

double shareOfNode(const Resources& request, const Room& room)
{
    const auto share = [&](Resource resource) {
        return double(request[resource]) / std::max(1.0, double(room.schedulable[resource]));
    };
    return (share(room.processor) + share(Resource::Memory)) / 2;
}

QString whyUnpriced(const Pool& pool, const Pricing& pricing)
{
    if (!pool.machine())
        return Tr::tr("there is no price for %1").arg(pool.name);
    if (pool.hasUnlistedCosts())
        return Tr::tr("there is no price for %1, since the catalogue's leaves out %2")
            .arg(pool.name, pool.kubelet().os == NodeOs::Windows ? QString("Windows") : Tr::tr("attached GPUs"));
    return Tr::tr("there is no price for %1 (%2) in %3")
        .arg(pool.name, buyName(pool.purchase.buy), pricing.billedRegionOf(pool));
}

} // namespace nodefit
