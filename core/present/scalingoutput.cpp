#include "core/present/scalingoutput.h"
#include "core/base/wording.h"
#include "core/present/fitjson.h"
#include "core/units/display.h"
#include <QJsonArray>
#include <cmath>

namespace nodefit {
namespace {

QString workersText(qint64 count)
{
    return Tr::tr("%n worker(s)", nullptr, int(count));
}

QString describeNeed(const Scaling& scaling)
{
    using enum Resource;
    const Resources allocated = Resources().overriddenBy(scaling.backlog.allocated);
    const Resources worker = Resources().overriddenBy(scaling.backlog.worker);
    const QString workers = workersText(scaling.needed);
    if (!scaling.byMemory)
        return Tr::tr("Nothing is allocated or pending");
    if (scaling.byMemory == scaling.needed)
        return Tr::tr("%1 allocated and %2 pending take %3 of %4")
            .arg(displayBytes(allocated.memory()), displayBytes(scaling.pending.memory()), workers,
                 displayBytes(worker.memory()));
    if (scaling.byCores == scaling.needed)
        return Tr::tr("%1 cores, allocated and pending, take %2 with %3 each")
            .arg(displayAmount(Cpu, allocated[Cpu] + scaling.pending[Cpu]), workers, displayAmount(Cpu, worker[Cpu]));
    return Tr::tr("A worker holds only %1 whole containers of %2, so %3 of them take %4")
        .arg(QString::number(scaling.containersPerWorker), displayBytes(scaling.container->memory()),
             QString::number(scaling.containers), workers);
}

} // namespace

QString scalingReason(const Scaling& scaling)
{
    const Backlog& backlog = scaling.backlog;
    QString reason = describeNeed(scaling);
    if (scaling.nextStep != scaling.needed)
        reason += Tr::tr("; a factor of %1 goes from %2 to %3 for now")
                      .arg(formatFactor(scaling.needed > backlog.workers ? backlog.upFactor : backlog.downFactor,
                                        Notation::file()))
                      .arg(*backlog.workers)
                      .arg(scaling.nextStep);
    if (scaling.nodes != scaling.nextStep)
        reason += (scaling.nextStep < scaling.nodes ? Tr::tr("; the minimum of %1 decides")
                                                    : Tr::tr("; the maximum of %1 decides"))
                      .arg(scaling.nodes);
    if (scaling.ignoresCores)
        reason += Tr::tr("; cores were ignored");
    return reason + u'.';
}

QStringList scalingNotes(const Scaling& scaling)
{
    using enum Resource;
    const Backlog& backlog = scaling.backlog;
    QStringList notes;
    if (!backlog.pending[Memory] && !backlog.pending[Pods])
        notes.append(Tr::tr("There is no pendingMB or count of waiting containers, so nothing is taken to wait."));
    if (scaling.assumedContainer)
        notes.append(Tr::tr("There is no pendingMB, so the %1 waiting containers are taken at %2 each.")
                         .arg(*backlog.pending[Pods])
                         .arg(displayBytes(*scaling.assumedContainer)));
    if (scaling.oversizedContainer)
        notes.append(
            Tr::tr("A container of %1 never fits a worker with %2, so more workers do not help those that wait.")
                .arg(displayBytes(*scaling.oversizedContainer), displayBytes(Bytes(*backlog.worker[Memory]))));
    if (scaling.ignoresCores)
        notes.append(Tr::tr("More cores are allocated than there are, so this YARN does not schedule by cores, and "
                            "they are left out."));
    else if (scaling.byCores > scaling.byMemory)
        notes.append(
            Tr::tr("Cores decide this. If your YARN schedules by memory alone, as it does by default, %1 would do.")
                .arg(workersText(*scaling.byMemory)));
    if (!scaling.costPerHour && !backlog.node.isEmpty())
        notes.append(Tr::tr("There is no price for %1.").arg(backlog.node));
    else if (scaling.costPerHour && !backlog.preemptiblePrice && scaling.secondary > 0)
        notes.append(Tr::tr("Preemptible workers are counted at the full price, since theirs is not given."));
    return notes;
}

QString scalingHeadline(const Scaling& scaling, const QString& currency)
{
    const QString text = Tr::tr("%1: %2 primary and %3 preemptible")
                             .arg(workersText(scaling.nodes))
                             .arg(scaling.primary)
                             .arg(scaling.secondary);
    return scaling.costPerHour ? Tr::tr("%1, for %2 an hour").arg(text, displayCost(*scaling.costPerHour, currency, 2))
                               : text;
}

Listing scalingListing(const Scaling& scaling, const Backlog& backlog)
{
    using Row = std::pair<QString, std::optional<qint64>>;
    return ListingOf(QList<Row>{{Tr::tr("Now"), backlog.workers},
                                {Tr::tr("By memory"), scaling.byMemory},
                                {Tr::tr("By cores"), scaling.byCores},
                                {Tr::tr("By whole containers"), scaling.byContainers},
                                {Tr::tr("Headline"), scaling.nodes}})
        .text(Tr::tr("Count"), &Row::first)
        .count(Tr::tr("Workers"), &Row::second);
}

QJsonObject scalingJson(const Scaling& scaling, const QStringList& notes)
{
    return {{"nodes", scaling.nodes},
            {"primary", scaling.primary},
            {"secondary", scaling.secondary},
            {"reason", scalingReason(scaling)},
            {"needed", scaling.needed},
            {"by_memory", orNull(scaling.byMemory)},
            {"by_cores", orNull(scaling.byCores)},
            {"by_containers", orNull(scaling.byContainers)},
            {"cost_per_hour", orNull(scaling.costPerHour)},
            {"notes", QJsonArray::fromStringList(notes)}};
}

QString describeTrend(const YarnReadings& readings)
{
    const std::optional<double> left = readings.timeToExhaustion();
    if (!left || (readings.hasTimes && *left > secondsPerDay))
        return {};
    return readings.hasTimes ? Tr::tr("At its present trend, free memory runs out in %n minute(s).", nullptr,
                                      std::max(1, qRound(*left / secondsPerMinute)))
                             : Tr::tr("At its present trend, free memory runs out within %n more reading(s).", nullptr,
                                      int(std::ceil(std::min(*left, 1e9))));
}

} // namespace nodefit
