#include "core/import/importedprices.h"

#include "core/base/wording.h"

namespace nodefit {

void proposePrices(const BroughtPrices& prices, const Plan& before, ImportPreview& preview)
{
    if (prices.isEmpty())
        return;
    Plan plan = before;
    preview.applyTo(plan, false);
    const QList<PriceList> lists = prices.listsFor(plan);
    for (const PriceList& list : lists) {
        const auto same = std::ranges::find_if(before.pricing.lists, [&](const PriceList& each) {
            return each.region == list.region && each.buy == list.buy && each.date == list.date;
        });
        ImportItem item{list, same == before.pricing.lists.end() ? -1 : int(same - before.pricing.lists.begin())};
        for (const Machine& machine : prices.machines()) {
            if (list.perHour.contains(machine.name) && !before.pricing.machineNamed(machine.name))
                item.machines.append(machine);
        }
        preview.items.append(item);
    }
    const auto isInRegion = [&](const Pool& pool) {
        return std::ranges::count(lists, plan.pricing.billedRegionOf(pool), &PriceList::region) > 0;
    };
    if (lists.isEmpty())
        preview.notes.append(Tr::tr("None of the prices is for the plan's region. Set that first."));
    else if (plan.nodes.isEmpty() && plan.pricing.region.isEmpty())
        preview.region = lists.first().region;
    else if (std::ranges::none_of(plan.nodes, isInRegion) && plan.pricing.region != lists.first().region)
        preview.notes.append(Tr::tr("These prices are for %1, so they count only once that is the plan's region.")
                                 .arg(lists.first().region));
}

void storePrices(const PriceList& list, const QList<Machine>& machines, Pricing& pricing)
{
    PriceList whole = list;
    for (PriceList& older : pricing.lists) {
        if (older.region != list.region || older.buy != list.buy || older.date > list.date)
            continue;
        older.perHour.removeIf([&](QMap<QString, Price>::iterator each) { return list.perHour.contains(each.key()); });
        if (older.date == list.date)
            whole.perHour.insert(std::exchange(older.perHour, {}));
    }
    pricing.lists.removeIf([](const PriceList& each) { return each.perHour.isEmpty(); });
    pricing.lists.append(whole);
    for (const Machine& machine : machines) {
        if (!pricing.machineNamed(machine.name))
            pricing.machines.append(machine);
    }
}

} // namespace nodefit
