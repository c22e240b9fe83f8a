#include "core/usage/rightsizing.h"

#include <bit>

#include "core/plan/edits.h"
#include "core/units/decimal.h"
#include "core/units/display.h"

#include <QMap>

#include <map>

namespace nodefit {
namespace {

QList<Offer> offersIn(const Evaluation& evaluation)
{
    const bool hasChoices =
        evaluation.plan.cutsChoices(Policy::Proportional) || evaluation.plan.cutsChoices(Policy::Classic);
    QMap<QString, Offer> byKey;
    for (const NodeResult& node : evaluation.nodes) {
        for (const ShapeFit& row : hasChoices ? node.choices : node.fixed) {
            if (row.fit.count == 0 || row.place.section == Section::Pods || row.shape.request[Resource::Gpus] > 0)
                continue;
            const Demand demand =
                hasChoices ? Demand{{}, evaluation.plan.nodes[row.place.node].choices[row.place.index].memory}
                           : Demand{row.shape.key};
            const Offer offer{demand, row.shape.label,
                              row.shape.limits[Resource::Memory].value_or(row.shape.request[Resource::Memory]),
                              row.shape.limits[Resource::Cpu].value_or(unlimited), row.costPerHour};
            // A fleet may put a choice on any node that offers it, so it is only as large as on the worst.
            if (!byKey.contains(row.shape.key) || offer.memory < byKey[row.shape.key].memory)
                byKey[row.shape.key] = offer;
        }
    }
    QList<Offer> offers = byKey.values();
    std::ranges::stable_sort(offers, {}, &Offer::memory);
    return offers;
}

/// Summed-up jobs have no times, and so count as all running together.
qint64 mostAtOnce(const QList<const UsageSeries*>& group)
{
    std::vector<std::pair<double, int>> changes;
    qint64 running = 0;
    for (const UsageSeries* series : group) {
        running += series->isSummary ? series->mostTogether : 0;
        for (const auto& [start, end] : series->isSummary ? Course().stays : series->memory.stays)
            changes.insert(changes.end(), {{start, -1}, {end, 1}});
    }
    std::ranges::sort(changes);
    qint64 most = running;
    for (const auto& [time, leaving] : changes)
        most = std::max(most, running -= leaving);
    return most;
}

/// In doublings, so that a few shapes serve many series.
QString shapeHolding(Plan& plan, const Figures& advised, bool onNomad)
{
    const auto memory = qint64(std::bit_ceil(quint64(std::max(*advised[Resource::Memory], 128 * mebibyte))));
    const qint64 cpu =
        125 * qint64(std::bit_ceil(quint64(scaled(advised[Resource::Cpu].value_or(0), 1, 125, Rounding::Up))));
    const QString name = "used-" + spellAmount(Resource::Memory, memory, Notation::file()) + u'-' +
                         decimalText(cpu, milliPerCore, 3) + "cpu";
    if (shapeNames(plan).contains(name))
        return name;
    constexpr qint64 usualMhzPerMillicore = 2;
    Figures request;
    request[Resource::Memory] = memory;
    request[onNomad ? Resource::Mhz : Resource::Cpu] = onNomad ? cpu * usualMhzPerMillicore : cpu;
    if (onNomad)
        plan.flavours.append({name, request});
    else
        plan.pods.append({name, request});
    return name;
}

} // namespace

const Offer* Rightsizing::offerFor(const Figures& amounts) const
{
    const auto found = std::ranges::find_if(offers, [&](const Offer& offer) {
        return offer.memory >= amounts[Resource::Memory] && offer.cpu >= amounts[Resource::Cpu];
    });
    return amounts[Resource::Memory] && found != offers.end() ? &*found : nullptr;
}

QString Rightsizing::describeSaving() const
{
    QList<Advice> sized = advice;
    sized.removeIf([](const Advice& each) { return !each.advised[Resource::Memory]; });
    if (sized.isEmpty())
        return {};
    const Figures largest =
        std::ranges::max(sized, {}, [](const Advice& each) { return each.advised[Resource::Memory]; }).advised;
    const bool hasRequests =
        std::ranges::all_of(sized, [](const Advice& each) { return each.request[Resource::Memory].has_value(); });
    struct Total {
        double memory = 0;
        std::optional<double> cost = 0;
    };
    // What is requested today need be no size of the plan, so it is priced by its memory.
    const auto add = [&](Total& total, const Figures& amounts, bool asItIs) {
        const Offer* offer = offerFor(amounts);
        const auto memory = double(offer && !asItIs ? offer->memory : *amounts[Resource::Memory]);
        total.memory += memory;
        total.cost = total.cost && offer && offer->costPerHour
                         ? std::optional(*total.cost + *offer->costPerHour * memory / double(offer->memory))
                         : std::nullopt;
    };
    Total before;
    Total after;
    for (const Advice& each : std::as_const(sized)) {
        add(before, hasRequests ? each.request : largest, hasRequests);
        add(after, each.advised, false);
    }
    const auto shown = [&](const Total& total) {
        const QString memory = displayBytes(Bytes(qint64(std::min(total.memory, 1e18))));
        return before.cost && after.cost
                   ? Tr::tr("%1 for %2 an hour").arg(memory, displayCost(*total.cost, currency, 2))
                   : memory;
    };
    const double change =
        before.cost > 0 && after.cost ? *after.cost / *before.cost - 1 : after.memory / before.memory - 1;
    if (!hasRequests && change > -0.01)
        return {};
    return (hasRequests ? Tr::tr("All running at once take %1 as advised, against %2 as requested: %3.")
                        : Tr::tr("All running at once take %1 as advised, against %2 with one size for all: %3."))
        .arg(shown(after), shown(before),
             (change <= 0 ? Tr::tr("%1 less") : Tr::tr("%1 more")).arg(displayPercent(std::abs(change))));
}

void Rightsizing::applyTo(Plan& plan) const
{
    const bool onNomad = !offers.isEmpty() && !offers.first().demand.choice;
    std::map<std::pair<std::optional<Bytes>, QString>, QList<const UsageSeries*>> groups;
    for (const Advice& each : advice) {
        if (!each.advised[Resource::Memory])
            continue;
        const Offer* offer = offerFor(each.advised);
        groups[offer ? std::pair(offer->demand.choice, offer->demand.shape)
                     : std::pair(std::optional<Bytes>(), shapeHolding(plan, each.advised, onNomad))]
            .append(&usage->series[each.series]);
    }
    if (groups.empty())
        throw InputError(Tr::tr("no series has advice on memory, so there is no demand to make"));
    plan.demand.clear();
    for (const auto& [size, series] : groups)
        plan.demand.append({size.second, size.first, mostAtOnce(series)});
}

Rightsizing rightsize(std::shared_ptr<const Usage> usage, const Evaluation& evaluation)
{
    QList<Advice> advice = advise(*usage, evaluation.plan.advice);
    return {std::move(usage), std::move(advice), offersIn(evaluation), evaluation.plan.pricing.currency};
}

} // namespace nodefit
