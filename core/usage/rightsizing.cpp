#include "core/usage/rightsizing.h"

#include <bit>

#include "core/model/edits.h"
#include "core/units/decimal.h"

#include <QMap>

#include "core/units/notation.h"
#include <map>

namespace nodefit {
namespace {

QList<Offer> offersIn(const Evaluation& evaluation)
{
    const bool hasChoices =
        evaluation.plan.cutsChoices(Policy::Proportional) || evaluation.plan.cutsChoices(Policy::Classic);
    QMap<QString, Offer> byKey;
    for (const PoolResult& node : evaluation.nodes) {
        for (const WorkloadFit& row : node.fitsOf(hasChoices ? WorkloadKind::Choice : WorkloadKind::Flavour)) {
            if (row.fit.count == 0 || row.workload.request[Resource::Gpus] > 0)
                continue;
            const Demand demand =
                hasChoices ? Demand{{}, evaluation.plan.nodes[row.place.node].menu.choices[row.place.index].memory}
                           : Demand{row.workload.id.key};
            const Offer offer{demand, row.workload.label,
                              row.workload.limits[Resource::Memory].value_or(row.workload.request[Resource::Memory]),
                              row.workload.limits[Resource::Cpu].value_or(unlimited), row.costPerHour};
            // A fleet may put a choice on any node that offers it, so it is only as large as on the worst.
            if (!byKey.contains(row.workload.id.key) || offer.memory < byKey[row.workload.id.key].memory)
                byKey[row.workload.id.key] = offer;
        }
    }
    QList<Offer> offers = byKey.values();
    std::ranges::stable_sort(offers, {}, &Offer::memory);
    return offers;
}

/// Kubernetes names a pod after its workload. Of several that may be meant, the longest name wins.
QString workloadOfSeries(const QString& series, const QSet<QString>& names)
{
    static const QRegularExpression separator(R"([^\w.-]+)");
    const QStringList words = series.split(separator, Qt::SkipEmptyParts);
    for (qsizetype last = words.size() - 1; last >= 0; --last) {
        // With several words, the first is the namespace.
        for (QString stem = words[last]; !stem.isEmpty() && (last > 0 || words.size() == 1);
             stem.truncate(std::max<qsizetype>(0, stem.lastIndexOf(u'-')))) {
            for (const QString& name : {words.first() + u'/' + stem, stem}) {
                if (names.contains(name))
                    return name;
            }
        }
    }
    return {};
}

/// Summed-up jobs have no times, and so count as all running together.
qint64 maxAtOnce(const QList<const UsageSeries*>& group)
{
    std::vector<std::pair<double, int>> changes;
    qint64 running = 0;
    for (const UsageSeries* series : group) {
        running += series->isSummary ? series->maxTogether : 0;
        for (const auto& [start, end] : series->isSummary ? SampleSummary().stays : series->memory.stays)
            changes.insert(changes.end(), {{start, -1}, {end, 1}});
    }
    std::ranges::sort(changes);
    qint64 max = running;
    for (const auto& [time, leaving] : changes)
        max = std::max(max, running -= leaving);
    return max;
}

/// In doublings, so that a few shapes serve many series.
QString shapeHolding(Plan& plan, const PartialResources& advised, bool onNomad)
{
    const auto memory = qint64(std::bit_ceil(quint64(std::max(*advised[Resource::Memory], 128 * mebibyte))));
    const qint64 cpu =
        125 * qint64(std::bit_ceil(quint64(scaled(advised[Resource::Cpu].value_or(0), 1, 125, Rounding::Up))));
    const QString name = "used-" + formatAmount(Resource::Memory, memory, Notation::file()) + u'-' +
                         decimalText(cpu, milliPerCore, 3) + "cpu";
    if (shapeNames(plan).contains(name))
        return name;
    constexpr qint64 usualMhzPerMillicore = 2;
    PartialResources request;
    request[Resource::Memory] = memory;
    request[onNomad ? Resource::Mhz : Resource::Cpu] = onNomad ? cpu * usualMhzPerMillicore : cpu;
    if (onNomad)
        plan.flavours.append({name, request});
    else
        plan.pods.append({name, request});
    return name;
}

} // namespace

const Offer* Rightsizing::offerFor(const PartialResources& amounts) const
{
    const auto found = std::ranges::find_if(offers, [&](const Offer& offer) {
        return offer.memory >= amounts[Resource::Memory] && offer.cpu >= amounts[Resource::Cpu];
    });
    return amounts[Resource::Memory] && found != offers.end() ? &*found : nullptr;
}

void Rightsizing::applyTo(Plan& plan) const
{
    if (matchesWorkloads()) {
        adoptRequests(plan, byWorkload);
        return;
    }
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
        plan.demand.append({size.second, size.first, maxAtOnce(series)});
}

Rightsizing rightsize(std::shared_ptr<const Usage> usage, const Evaluation& evaluation)
{
    QList<Advice> advice = advise(*usage, evaluation.plan.advice);
    const QList<Pod>& pods = evaluation.plan.pods;
    QSet<QString> names;
    for (const Pod& pod : pods)
        names.insert(pod.name);
    QStringList workloads;
    for (Advice& each : advice) {
        const QString& name = workloads.emplace_back(
            names.isEmpty() ? QString() : workloadOfSeries(usage->series[each.series].name, names));
        if (!name.isEmpty())
            overlay(each.request = std::ranges::find(pods, name, &Pod::name)->request,
                    usage->series[each.series].request);
    }
    const QList<WorkloadAdvice> byWorkload = adviseWorkloads(*usage, advice, workloads, evaluation);
    return {std::move(usage), std::move(advice), offersIn(evaluation), evaluation.plan.pricing.currency,
            workloads,        byWorkload};
}

} // namespace nodefit
