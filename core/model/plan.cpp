#include "core/model/plan.h"

namespace nodefit {

QString Pricing::regionOf(const Pool& node) const
{
    return region.isEmpty() ? node.region() : region;
}

const Machine* Pricing::machineNamed(const QString& name) const
{
    const auto added = std::ranges::find(machines, name, &Machine::name);
    return added == machines.end() ? findMachine(name) : &*added;
}

QString Pricing::billedRegionOf(const Pool& node) const
{
    const std::optional<Cloud> cloud = cloudOfNode(node);
    return !cloud ? QString() : regionOf(node).isEmpty() ? usualRegion(*cloud) : regionOf(node);
}

std::optional<ListPrice> Pricing::listed(const Pool& node) const
{
    if (!cloudOfNode(node) || node.hasUnlistedCosts())
        return {};
    return listPriceOf(node.hardware.instance, billedRegionOf(node), node.purchase.buy, lists);
}

bool Pricing::hasOldPrice(const Pool& node) const
{
    return !node.purchase.price && listed(node).value_or(ListPrice()).isOld;
}

void linkAddedMachines(Plan& plan)
{
    for (qsizetype index = 0; index < plan.nodes.size() && !plan.pricing.machines.isEmpty(); ++index) {
        const Pool& pool = plan.nodes.at(index);
        if (const Machine* added = pool.machine() ? nullptr : plan.pricing.machineNamed(pool.hardware.instance))
            plan.nodes[index].hardware.added = {std::make_shared<const Machine>(*added)};
    }
}

std::optional<Price> Pricing::beforeDiscount(const Pool& node) const
{
    const std::optional<ListPrice> known = node.purchase.price ? std::nullopt : listed(node);
    return known ? known->price : node.purchase.price;
}

std::optional<Price> Pricing::of(const Pool& node) const
{
    const std::optional<Price> price = beforeDiscount(node);
    return price ? std::optional(discounted(*price)) : std::nullopt;
}

std::optional<RollingUpdate> Pod::rollingUpdate() const
{
    const bool surges = kind() == u"Deployment" || kind() == u"Rollout";
    if (!surges && kind() != u"StatefulSet" && !maxSurge && !maxUnavailable)
        return {};
    const RollingUpdate usual = kind() == u"StatefulSet" ? RollingUpdate{{0}, {1}} : RollingUpdate();
    return RollingUpdate{maxSurge.value_or(usual.maxSurge), maxUnavailable.value_or(usual.maxUnavailable)};
}

bool Plan::autoscales(const Pool& pool) const
{
    const Purchase& bought = pool.purchase;
    if (bought.autoscales)
        return *bought.autoscales;
    // Periods and a hub's menu are planned for an autoscaler.
    if (!periods.isEmpty() || !pool.menu.choices.isEmpty() || pool.isKarpenter())
        return true;
    return bought.running > 0 ? bought.maxNodes > bought.running : cloudOf(pool.platform()).has_value();
}

QString Plan::gpuResourceOf(const Pool& node) const
{
    if (!node.hardware.gpuResource.isEmpty())
        return node.hardware.gpuResource;
    const Machine* machine = node.machine();
    return gpuResource == usualGpuResource && machine && machine->gpuModel.startsWith(u"AMD") ? QString("amd.com/gpu")
                                                                                              : gpuResource;
}

} // namespace nodefit
