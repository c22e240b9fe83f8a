#include "core/present/usageoutput.h"

#include "core/fit/shares.h"
#include "core/present/fitjson.h"
#include "core/units/display.h"

#include <QJsonArray>

namespace nodefit {

Listing adviceListing(const Rightsizing& sizing)
{
    const std::shared_ptr<const Usage> usage = sizing.usage;
    const auto measured = [usage](Resource resource, double SampleSummary::* figure) {
        return [=](const Advice& advice) {
            const SampleSummary& summary = usage->series[advice.series].of(resource);
            return summary.samples > 0 ? std::optional(summary.*figure) : std::nullopt;
        };
    };
    const bool isLarge =
        std::ranges::any_of(usage->series, [](const UsageSeries& each) { return each.memory.peak > 4.0 * gibibyte; });
    const auto size = [=](double bytes) {
        return isLarge ? QString::number(bytes / gibibyte, 'f', 2) + " GiB"
                       : QString::number(bytes / mebibyte, 'f', 0) + " MiB";
    };
    const auto cores = [](double amount) { return QString::number(amount, 'f', 3); };
    const auto lacks = [](Resource resource) {
        return [=](const Advice& advice) {
            return advice.request[resource] && advice.request[resource] < advice.advised[resource];
        };
    };
    const auto offered = [sizing](const Advice& advice) {
        if (const QString& workload = sizing.workloads[advice.series]; !workload.isEmpty())
            return workload;
        const Offer* offer = sizing.offerFor(advice.advised);
        return offer                                                          ? offer->label
               : advice.advised[Resource::Memory] && !sizing.offers.isEmpty() ? Tr::tr("none")
                                                                              : QString("–");
    };
    const auto remarks = [usage](const Advice& advice) {
        const QStringList verdicts{QString(), Tr::tr("No usage."), Tr::tr("Too little data.")};
        return QString(verdicts[qsizetype(advice.verdict)] + u' ' + adviceRemarks(advice, *usage).join(u' ')).trimmed();
    };
    return ListingOf(sizing.advice)
        .text(Tr::tr("Series"), [usage](const Advice& advice) { return usage->series[advice.series].name; })
        .number(Tr::tr("Mean"), measured(Resource::Memory, &SampleSummary::mean), size)
        .number(Tr::tr("Peak"), measured(Resource::Memory, &SampleSummary::peak), size)
        .number(
            Tr::tr("Advised"), [](const Advice& advice) { return advice.advised[Resource::Memory]; }, size)
        .flagged(lacks(Resource::Memory))
        .number(Tr::tr("Mean CPU"), measured(Resource::Cpu, &SampleSummary::mean), cores)
        .number(Tr::tr("Peak CPU"), measured(Resource::Cpu, &SampleSummary::peak), cores)
        .number(
            Tr::tr("Advised CPU"), [](const Advice& advice) { return advice.advised[Resource::Cpu]; },
            [=](qint64 milli) { return cores(inCores(Millicores(milli))); })
        .flagged(lacks(Resource::Cpu))
        .text(Tr::tr("Fits in"), offered)
        .help(Tr::tr(
            "The plan's smallest choice or flavour whose limits hold the advice. Its CPU guarantee may be lower."))
        .text(Tr::tr("Remarks"), remarks);
}

Listing workloadAdviceListing(const Rightsizing& sizing)
{
    const auto change = [](Resource resource) {
        return [=](const WorkloadAdvice& row) {
            const qint64 before = row.request[resource].value_or(0);
            return fromTo(displayAmount(resource, before),
                          displayAmount(resource, row.advised[resource].value_or(before)));
        };
    };
    return ListingOf(sizing.byWorkload)
        .text(Tr::tr("Workload"), &WorkloadAdvice::workload)
        .text(
            Tr::tr("Container"),
            [](const WorkloadAdvice& row) { return row.container.isEmpty() ? Tr::tr("the whole pod") : row.container; })
        .text(Tr::tr("CPU"), change(Resource::Cpu))
        .text(Tr::tr("Memory"), change(Resource::Memory))
        .number(Tr::tr("Frees a month"), &WorkloadAdvice::savedPerMonth,
                [currency = sizing.currency](double amount) {
                    return (amount < 0 ? QString("−") : QString()) + displayCost(std::abs(amount), currency, 0);
                })
        .help(Tr::tr("What the room that it gives up costs. It is saved only once nodes go."))
        .text(Tr::tr("Remarks"), [](const WorkloadAdvice& row) {
            return row.isHeldByHpa ? Tr::tr("Any lower, and its HPA would add replicas.") : QString();
        });
}

QJsonObject adviceJson(const Rightsizing& sizing)
{
    QJsonArray workloads;
    for (const WorkloadAdvice& each : sizing.byWorkload)
        workloads.append(QJsonObject{{"workload", each.workload},
                                     {"container", each.container.isEmpty() ? QJsonValue() : each.container},
                                     {"request_cpu_milli", orNull(each.request[Resource::Cpu])},
                                     {"request_memory_bytes", orNull(each.request[Resource::Memory])},
                                     {"cpu_milli", orNull(each.advised[Resource::Cpu])},
                                     {"memory_bytes", orNull(each.advised[Resource::Memory])},
                                     {"held_by_hpa", each.isHeldByHpa},
                                     {"frees_per_month", orNull(each.savedPerMonth)}});
    QJsonArray all;
    for (const Advice& advice : sizing.advice) {
        const UsageSeries& series = sizing.usage->series[advice.series];
        const auto figure = [](const SampleSummary& summary, double amount) {
            return summary.samples > 0 ? QJsonValue(amount) : QJsonValue();
        };
        const Offer* offer = sizing.offerFor(advice.advised);
        all.append(QJsonObject{
            {"name", series.name},
            {"workload",
             sizing.workloads[advice.series].isEmpty() ? QJsonValue() : QJsonValue(sizing.workloads[advice.series])},
            {"verdict", verdictKey(advice.verdict)},
            {"cpu_milli", orNull(advice.advised[Resource::Cpu])},
            {"memory_bytes", orNull(advice.advised[Resource::Memory])},
            {"peak_cpu_cores", figure(series.cpu, series.cpu.peak)},
            {"mean_cpu_cores", figure(series.cpu, series.cpu.mean)},
            {"peak_memory_bytes", figure(series.memory, series.memory.peak)},
            {"mean_memory_bytes", figure(series.memory, series.memory.mean)},
            {"request_cpu_milli", orNull(advice.request[Resource::Cpu])},
            {"request_memory_bytes", orNull(advice.request[Resource::Memory])},
            {"keep_cache_bytes", advice.keepCache ? QJsonValue(advice.keepCache->value) : QJsonValue()},
            {"held_by",
             offer ? QJsonValue(offer->demand.choice ? choiceKey(*offer->demand.choice) : offer->label) : QJsonValue()},
            {"remarks", QJsonArray::fromStringList(adviceRemarks(advice, *sizing.usage))}});
    }
    return {{"series", all},
            {"workloads", workloads},
            {"saving", describeSaving(sizing)},
            {"notes", QJsonArray::fromStringList(sizing.usage->notes)}};
}

QStringList usageRemarks(const Rightsizing& sizing)
{
    QStringList remarks{describeSaving(sizing)};
    const auto isBrief = [](const UsageSeries& series) {
        return series.runs == 0 && series.memory.end - series.memory.start < 6 * secondsPerDay;
    };
    if (std::ranges::all_of(sizing.usage->series, isBrief))
        remarks.append(Tr::tr("This is less than a week, and a later peak may well be higher."));
    if (const qsizetype strays = sizing.workloads.count(QString()); sizing.matchesWorkloads() && strays > 0)
        remarks.append(
            Tr::tr("%1 of the series are of no workload of the plan, and so change no request.").arg(strays));
    remarks.removeAll(QString());
    return remarks + sizing.usage->notes;
}

QString describeSaving(const Rightsizing& sizing)
{
    if (sizing.matchesWorkloads()) {
        double freed = 0;
        for (const WorkloadAdvice& each : sizing.byWorkload)
            freed += each.savedPerMonth.value_or(0);
        if (freed != 0)
            return (freed > 0 ? Tr::tr("The advised requests free room that costs %1 a month.")
                              : Tr::tr("The advised requests take more room, for %1 a month."))
                .arg(displayCost(std::abs(freed), sizing.currency, 0));
    }
    QList<Advice> sized = sizing.advice;
    sized.removeIf([](const Advice& each) { return !each.advised[Resource::Memory]; });
    if (sized.isEmpty())
        return {};
    const PartialResources largest =
        std::ranges::max(sized, {}, [](const Advice& each) { return each.advised[Resource::Memory]; }).advised;
    const bool hasRequests =
        std::ranges::all_of(sized, [](const Advice& each) { return each.request[Resource::Memory].has_value(); });
    struct Total {
        double memory = 0;
        std::optional<double> cost = 0;
    };
    // What is requested today need be no size of the plan, so it is priced by its memory.
    const auto add = [&](Total& total, const PartialResources& amounts, bool asItIs) {
        const Offer* offer = sizing.offerFor(amounts);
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
                   ? Tr::tr("%1 for %2 an hour").arg(memory, displayCost(*total.cost, sizing.currency, 2))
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

QStringList adviceRemarks(const Advice& advice, const Usage& usage)
{
    const UsageSeries& series = usage.series[advice.series];
    QStringList remarks;
    if (advice.keepCache)
        remarks.append(Tr::tr("It read only %1 of what it fetched from Keep: try a cache of %2.")
                           .arg(displayPercent(series.keepRead / series.keepFetched), displayBytes(*advice.keepCache)));
    constexpr double shortRunSeconds = 60;
    for (const Resource resource : {Resource::Memory, Resource::Cpu}) {
        const std::optional<qint64> request = advice.request[resource];
        const std::optional<qint64> advised = advice.advised[resource];
        if (!request || !advised)
            continue;
        if (*request < *advised)
            remarks.append(Tr::tr("The request of %1 is too small.").arg(describeAmount(resource, *request)));
        else if (*request > *advised + *advised / 4)
            remarks.append(Tr::tr("The request of %1 is too large.").arg(describeAmount(resource, *request)));
    }
    if (series.lacksTasks)
        remarks.append(
            Tr::tr("MaxRSS is that of one task, and their number is not known. Add NTasks to sacct's columns."));
    if (series.unfinishedRuns > 0)
        remarks.append(Tr::tr(
            "The CPU time of %n run(s) is left out: it says little of a step that failed, was killed or still runs.",
            nullptr, int(series.unfinishedRuns)));
    if (series.hasNoFinishedRun() && !series.killedAt)
        remarks.append(Tr::tr("No run came to its end, so it may need more memory, and its request is not cut."));
    if (series.hasParallelSteps)
        remarks.append(Tr::tr("Its steps ran side by side, so their memory is added up."));
    if (series.killedAt)
        remarks.append(Tr::tr("A run was killed for lack of memory."));
    if (series.runs > 0 && series.runSeconds / double(series.runs) < shortRunSeconds)
        remarks.append(Tr::tr("A run takes only %1 s: batch the work into longer ones.")
                           .arg(qRound(series.runSeconds / double(series.runs))));
    return remarks;
}

} // namespace nodefit
