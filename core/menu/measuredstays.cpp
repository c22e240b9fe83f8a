#include "core/menu/measuredstays.h"

#include "core/model/defaults.h"
#include "core/model/hub.h"

#include <QRegularExpression>

#include <cmath>

namespace nodefit {

namespace {

/// A series is called "prod/jupyter-ana", or in Grafana "ana - (prod)".
QString namespaceOf(const UsageSeries& series)
{
    static const QRegularExpression form(R"(^([a-z\d-]+)/[^/]+$| - \((.*)\)$)");
    const QRegularExpressionMatch parts = form.match(series.name);
    return parts.captured(1) + parts.captured(2);
}

bool isSampled(const UsageSeries& series)
{
    return !series.isSummary && !series.isContainer && series.memory.peak > 0;
}

/// The history's own rule says which namespace is of which hub. Of several hubs it takes the one with most series.
void findWorkload(MeasuredStays& record, const QMap<QString, qint64>& counts, const Usage& usage, Plan plan)
{
    StayLog log{.files = usage.files};
    for (const QString& space : counts.keys()) {
        log.stays.push_back({double(log.shapes.size()), double(counts.size()), int(log.shapes.size())});
        log.shapes.append({.hub = space});
    }
    plan.use.attendance = unity;
    const Activity matched = activityOf(log, plan);
    const auto spaceOf = [&](const Stay& stay) { return log.shapes[qsizetype(stay.start)].hub; };
    const Stay main = std::ranges::max(matched.stays, {}, [&](const Stay& stay) { return counts[spaceOf(stay)]; });
    record.workload = matched.workloads[main.workload];
    record.space = spaceOf(main);
    if (const auto& hub = record.workload.hub;
        hub && !record.space.isEmpty() && hub->name.section(u'/', -1) != record.space)
        record.notes.append(Tr::tr("The series are of the namespace %1, and were taken for those of the hub %2.")
                                .arg(cited(record.space), cited(hub->name)));
    QStringList others;
    for (const auto& [space, count] : counts.asKeyValueRange()) {
        if (space != record.space)
            others.append(Tr::tr("%1 in %2").arg(count).arg(space.isEmpty() ? Tr::tr("no namespace") : cited(space)));
    }
    if (!others.isEmpty())
        record.notes.append(Tr::tr("Only the series in %1 are replayed. Those of other hubs were passed over: %2.")
                                .arg(cited(record.space), someOf(others)));
}

void chooseSteps(MeasuredStays& record, const QList<const UsageSeries*>& all)
{
    // Past these a finer step would take gigabytes.
    constexpr double maxSteps = 2e6;
    constexpr double maxSamples = 1e8;
    std::vector<double> steps;
    double end = -qInf();
    double seconds = 0;
    record.start = qInf();
    for (const UsageSeries* series : all) {
        if (series->memory.step > 0)
            steps.push_back(series->memory.step);
        record.start = std::min(record.start, series->memory.start);
        end = std::max(end, series->memory.end);
        for (const Course& course : series->memory.courses)
            seconds += course.end - course.start;
    }
    std::ranges::sort(steps);
    record.step = std::max({steps.empty() ? double(secondsPerMinute) : steps[steps.size() / 10],
                            (end - record.start) / maxSteps, seconds / maxSamples});
    record.steps = qRound64((end - record.start) / record.step) + 1;
}

qsizetype stepAt(const MeasuredStays& record, double time)
{
    return qRound64((time - record.start) / record.step);
}

/// Raises `values`, which begin at `firstStep`, to those of the course.
void layOver(QList<float>& values, qsizetype firstStep, const Course& course, double ownStep,
             const MeasuredStays& record)
{
    for (qsizetype index = 0; index < course.values.size(); ++index) {
        const double time = course.start + ownStep * double(index);
        const qsizetype from = stepAt(record, time) - firstStep;
        const qsizetype to = std::max(from + 1, stepAt(record, time + ownStep) - firstStep);
        for (qsizetype step = std::max<qsizetype>(0, from); step < std::min(to, values.size()); ++step)
            values[step] = std::max(values[step], course.values[index]);
    }
}

void addStays(MeasuredStays& record, const UsageSeries& series)
{
    for (const Course& course : series.memory.courses) {
        MeasuredStay stay{course.start,
                          course.end,
                          stepAt(record, course.start),
                          course.values,
                          {},
                          std::ranges::max(course.values),
                          series.request[Resource::Memory]};
        if (const qsizetype steps = stepAt(record, course.end) - stay.firstStep + 1; steps != course.values.size()) {
            stay.memory = QList<float>(steps);
            layOver(stay.memory, stay.firstStep, course, series.memory.step, record);
        }
        const std::vector<Course>& busy = series.cpu.courses;
        for (auto own = std::ranges::lower_bound(busy, course.start, {}, &Course::end);
             own != busy.end() && own->start <= course.end; ++own) {
            stay.cpu.resize(stay.memory.size());
            layOver(stay.cpu, stay.firstStep, *own, series.cpu.step, record);
        }
        // Seats must change hands on the same steps on which memory is added up.
        stay.start = record.start + record.step * double(stay.firstStep);
        stay.end = stay.start + record.step * double(stay.memory.size() - 1);
        record.stays.push_back(std::move(stay));
    }
}

} // namespace

StayLog MeasuredStays::asLog(const QStringList& files) const
{
    StayLog log{.shapes = {{.hub = space}}, .files = files, .facts = {.inPlaceAt = start}};
    log.stays.reserve(stays.size());
    // A server still runs when its last sample is taken.
    for (const MeasuredStay& stay : stays)
        log.stays.push_back({stay.start, stay.end + 1, 0});
    return log;
}

bool isUseOfHub(const Usage& usage, const Plan& plan)
{
    const auto isOfUser = [](const UsageSeries& series) {
        return series.name.contains(u"jupyter-") || series.name.contains(u" - (");
    };
    const bool hasCluster = std::ranges::any_of(plan.pods, [](const Pod& pod) { return !pod.object.isEmpty(); });
    return (!plan.hubs.isEmpty() || defaultNode(plan) >= 0) && std::ranges::any_of(usage.series, isSampled) &&
           (!hasCluster || std::ranges::any_of(usage.series, isOfUser));
}

MeasuredStays measuredStaysOf(const Usage& usage, const Plan& plan)
{
    const auto isServer = [](const UsageSeries& series) { return series.name.contains(u"jupyter-"); };
    const bool namesPods = std::ranges::any_of(usage.series, isServer);
    QList<const UsageSeries*> all;
    QMap<QString, qint64> counts;
    for (const UsageSeries& series : usage.series) {
        if (isSampled(series) && (!namesPods || isServer(series))) {
            all.append(&series);
            ++counts[namespaceOf(series)];
        }
    }
    if (all.isEmpty())
        throw InputError(Tr::tr("no series has samples of a user's memory"), 0, usage.files.value(0));
    MeasuredStays record;
    if (const qsizetype others = usage.series.size() - all.size(); others > 0)
        record.notes.append(Tr::tr("%1 of the series are of no user's server, or have no memory.").arg(others));
    findWorkload(record, counts, usage, plan);
    all.removeIf([&](const UsageSeries* series) { return namespaceOf(*series) != record.space; });
    chooseSteps(record, all);
    for (const UsageSeries* series : std::as_const(all))
        addStays(record, *series);
    std::ranges::stable_sort(record.stays, {}, &MeasuredStay::start);
    const auto isFlat = [](const MeasuredStay& stay) { return std::ranges::min(stay.memory) == stay.peak; };
    record.isFlat = 100 * std::ranges::count_if(record.stays, isFlat) >= 99 * std::ssize(record.stays);
    return record;
}

} // namespace nodefit
