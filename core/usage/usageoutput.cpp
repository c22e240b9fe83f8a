#include "core/usage/usageoutput.h"

#include "core/export/fitjson.h"
#include "core/shapes/shares.h"
#include "core/units/display.h"

#include <QJsonArray>

namespace nodefit {

Listing adviceListing(const Rightsizing& sizing)
{
    const std::shared_ptr<const Usage> usage = sizing.usage;
    const auto measured = [usage](Resource resource, double Course::* figure) {
        return [=](const Advice& advice) {
            const Course& course = usage->series[advice.series].of(resource);
            return course.samples > 0 ? std::optional(course.*figure) : std::nullopt;
        };
    };
    const auto size = displayMeasuredBytes;
    const auto cores = [](double amount) { return QString::number(amount, 'f', 3); };
    const auto lacks = [](Resource resource) {
        return [=](const Advice& advice) {
            return advice.request[resource] && advice.request[resource] < advice.advised[resource];
        };
    };
    const auto offered = [sizing](const Advice& advice) {
        const Offer* offer = sizing.offerFor(advice.advised);
        return offer                                                          ? offer->label
               : advice.advised[Resource::Memory] && !sizing.offers.isEmpty() ? Tr::tr("none")
                                                                              : QString("–");
    };
    const auto remarks = [](const Advice& advice) {
        const QStringList verdicts{QString(), Tr::tr("No usage."), Tr::tr("Too little data.")};
        return QString(verdicts[qsizetype(advice.verdict)] + u' ' + advice.remarks.join(u' ')).trimmed();
    };
    return ListingOf(sizing.advice)
        .text(Tr::tr("Series"), [usage](const Advice& advice) { return usage->series[advice.series].name; })
        .number(Tr::tr("Mean"), measured(Resource::Memory, &Course::mean), size)
        .number(Tr::tr("Peak"), measured(Resource::Memory, &Course::peak), size)
        .number(
            Tr::tr("Advised"), [](const Advice& advice) { return advice.advised[Resource::Memory]; }, size)
        .flagged(lacks(Resource::Memory))
        .number(Tr::tr("Mean CPU"), measured(Resource::Cpu, &Course::mean), cores)
        .number(Tr::tr("Peak CPU"), measured(Resource::Cpu, &Course::peak), cores)
        .number(
            Tr::tr("Advised CPU"), [](const Advice& advice) { return advice.advised[Resource::Cpu]; },
            [=](qint64 milli) { return cores(inCores(Millicores(milli))); })
        .flagged(lacks(Resource::Cpu))
        .text(Tr::tr("Held by"), offered)
        .help(Tr::tr(
            "The plan's smallest choice or flavour whose limits hold the advice. Its CPU guarantee may be lower."))
        .text(Tr::tr("Remarks"), remarks);
}

QJsonObject adviceJson(const Rightsizing& sizing)
{
    QJsonArray all;
    for (const Advice& advice : sizing.advice) {
        const UsageSeries& series = sizing.usage->series[advice.series];
        const auto figure = [](const Course& course, double amount) {
            return course.samples > 0 ? QJsonValue(amount) : QJsonValue();
        };
        const Offer* offer = sizing.offerFor(advice.advised);
        all.append(QJsonObject{
            {"name", series.name},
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
            {"remarks", QJsonArray::fromStringList(advice.remarks)}});
    }
    return {{"series", all},
            {"saving", sizing.describeSaving()},
            {"notes", QJsonArray::fromStringList(sizing.usage->notes)}};
}

QStringList usageRemarks(const Rightsizing& sizing)
{
    QStringList remarks{sizing.describeSaving()};
    const auto isBrief = [](const UsageSeries& series) {
        return series.runs == 0 && series.memory.end - series.memory.start < 6 * secondsPerDay;
    };
    if (std::ranges::all_of(sizing.usage->series, isBrief))
        remarks.append(Tr::tr("This is less than a week, and a later peak may well be higher."));
    remarks.removeAll(QString());
    return remarks + sizing.usage->notes;
}

} // namespace nodefit
