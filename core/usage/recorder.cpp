#include "core/usage/recorder.h"

#include <algorithm>
#include <future>

namespace nodefit {

const QList<UsageUnit>& knownUnits()
{
    using enum Resource;
    static const QList<UsageUnit> units{
        {"bytes", Memory, 1}, {"KiB", Memory, kibibyte},  {"MiB", Memory, mebibyte}, {"GiB", Memory, gibibyte},
        {"cores", Cpu, 1},    {"millicores", Cpu, 0.001}, {"percent", Cpu, 0.01}};
    return units;
}

OpenSeries& OpenSeries::container(const QString& containerName)
{
    constexpr size_t maxContainers = 100;
    if (containerName.isEmpty())
        return *this;
    std::unique_ptr<OpenSeries>& known = containers[containerName];
    if (containers.size() > maxContainers)
        throw InputError(Tr::tr("%1 has more than %2 containers").arg(cited(name)).arg(maxContainers));
    return *(known ? known : known = std::make_unique<OpenSeries>());
}

Track& OpenSeries::core(const QString& coreName)
{
    constexpr size_t maxCores = 1000;
    if (cores.size() >= maxCores)
        throw InputError(Tr::tr("%1 has more than %2 cores").arg(cited(name)).arg(maxCores));
    return cores[coreName];
}

std::vector<UsageSeries> OpenSeries::addUpParts()
{
    std::vector<Track*> ofCores;
    ofCores.reserve(cores.size());
    for (auto& [key, track] : cores)
        ofCores.push_back(&track);
    if (cpu.size() == 0)
        cpu.addSumOf(ofCores);
    std::vector<UsageSeries> each;
    for (const auto& [key, part] : containers) {
        part->addUpParts();
        UsageSeries& own = each.emplace_back(
            UsageSeries{{key}, Track(part->cpu).summarize(true), Track(part->memory).summarize(false)});
        own.cpu.timeline = own.memory.timeline = std::vector<float>();
        own.cpu.courses = own.memory.courses = std::vector<Course>();
    }
    for (const Resource resource : {Resource::Cpu, Resource::Memory}) {
        std::vector<Track*> parts;
        std::optional<qint64> requested;
        for (const auto& [key, part] : containers) {
            parts.push_back(&part->of(resource));
            if (part->request[resource])
                requested = requested.value_or(0) + *part->request[resource];
        }
        if (of(resource).size() == 0)
            of(resource).addSumOf(parts);
        if (!request[resource])
            request[resource] = requested;
    }
    containers.clear();
    return each;
}

OpenSeries& Recorder::series(QStringView name)
{
    constexpr size_t maxSeries = 50'000;
    ++seriesLookups;
    // Files list their series in the same order at each time. Among thousands, a lookup would wait for memory.
    if (m_latest + 1 < m_series.size() && m_series[m_latest + 1].name == name)
        return m_series[++m_latest];
    m_latest = m_positions.value(name, m_series.size());
    if (m_latest == m_series.size()) {
        if (m_series.size() >= maxSeries)
            throw InputError(Tr::tr("more than %1 series").arg(maxSeries));
        m_series.emplace_back().name = name.toString();
        m_positions.insert(m_series.back().name, m_latest);
    }
    return m_series[m_latest];
}

UsageUnit Recorder::unitOf(const QString& subject, std::optional<Resource> resource)
{
    QList<UsageUnit> units = knownUnits();
    units.removeIf([&](const UsageUnit& unit) { return resource.value_or(unit.resource) != unit.resource; });
    for (qsizetype index = 0; index < m_units.size(); ++index) {
        const auto isMeant = [&](const UsageUnit& unit) {
            return unit.name.compare(m_units[index], Qt::CaseInsensitive) == 0;
        };
        if (const auto found = std::ranges::find_if(units, isMeant); found != units.end()) {
            m_units.removeAt(index);
            return *found;
        }
    }
    QStringList names;
    for (const UsageUnit& unit : std::as_const(units))
        names.append(unit.name);
    throw UnitQuestion(subject, names);
}

Usage Recorder::finish(Progress& progress)
{
    notes.removeDuplicates();
    Usage usage{.notes = notes};
    qint64 gaps = 0;
    for (; !m_series.empty(); m_series.pop_front()) {
        progress.reach(1);
        OpenSeries& open = m_series.front();
        std::vector<UsageSeries> containers = open.addUpParts();
        // The two are apart, and a long one takes a while.
        std::future<SampleSummary> cpu = std::async(open.cpu.size() > 5000 ? std::launch::async : std::launch::deferred,
                                                    [&] { return open.cpu.summarize(true); });
        const SampleSummary memory = open.memory.summarize(false);
        const UsageSeries& series =
            usage.series.emplace_back(UsageSeries{open, cpu.get(), memory, std::move(containers)});
        gaps += series.isSummary
                    ? 0
                    : qint64(std::max<size_t>({1, series.cpu.stays.size(), series.memory.stays.size()})) - 1;
    }
    QStringList skipped;
    if (skippedValues > 0)
        skipped.append(Tr::tr("%n value(s) that was(s) empty or no number", nullptr, int(skippedValues)));
    if (skippedLines > 0)
        skipped.append(Tr::tr("%n line(s) without a sample", nullptr, int(skippedLines)));
    if (gaps > 0)
        skipped.append(Tr::tr("%n gap(s) in time", nullptr, int(gaps)));
    if (!skipped.isEmpty())
        usage.notes.append(Tr::tr("Skipped %1.").arg(allOf(skipped)));
    return usage;
}

} // namespace nodefit
