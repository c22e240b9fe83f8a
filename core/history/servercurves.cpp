#include "core/history/servercurves.h"

#include "core/base/wording.h"
#include "core/history/historyrecorder.h"

#include <cmath>
#include <random>

namespace nodefit {

namespace {

/// Those who come or go between two samples are spread evenly over that time, and those who go are drawn by chance.
void addStaysOfCurve(const std::vector<std::pair<double, int>>& counts, int shape, HistoryRecorder& recorder)
{
    std::mt19937_64 engine;
    std::vector<double> running;
    double before = counts.front().first;
    for (auto sample = counts.begin(); sample != counts.end(); ++sample) {
        const auto [time, count] = *sample;
        // While a hub restarts it has two series, of which the higher counts.
        if (sample + 1 != counts.end() && sample[1].first == time)
            continue;
        const int changes = std::abs(count - int(running.size()));
        for (int change = 1; change <= changes; ++change) {
            const double at = before + (time - before) * change / changes;
            if (count > int(running.size())) {
                running.push_back(at);
                continue;
            }
            std::swap(running[engine() % running.size()], running.back());
            recorder.addStay(running.back(), at, shape);
            running.pop_back();
        }
        recorder.cover(before = time);
    }
    for (const double start : running)
        recorder.addStay(start, qInf(), shape);
}

} // namespace

void ServerCurves::add(const QString& hub, double time, double count)
{
    constexpr double maxServers = 100'000;
    constexpr qsizetype maxHubs = 1000;
    if (count > maxServers)
        throw InputError(
            Tr::tr("%1 is no number of servers. This looks like a sum of requests or of use, which tells of "
                   "no stays; ask for a series for each pod, or for jupyterhub_running_servers")
                .arg(count, 0, 'f', 0));
    if (++m_samples > maxStays || m_counts.size() > maxHubs)
        throw InputError(Tr::tr("more than %1 samples or %2 curves").arg(maxStays).arg(maxHubs));
    m_fractions += count != std::floor(count) ? 1 : count > 0 ? -1 : 0;
    // The hub's own gauge can drift below zero.
    m_counts[hub].emplace_back(time, qRound(std::max(0.0, count)));
}

void ServerCurves::addStaysTo(HistoryRecorder& recorder)
{
    if (m_fractions > 0)
        throw InputError(Tr::tr("most of its values are fractions, so they count no servers. Export a panel of memory "
                                "with a series for each user, or the maximum of Running Servers"));
    qint64 starts = 0;
    for (auto& counts : m_counts) {
        std::ranges::sort(counts);
        for (int before = 0; const auto& [time, count] : counts)
            starts += std::max(0, count - std::exchange(before, count));
    }
    if (starts > maxStays)
        throw InputError(Tr::tr("more than %1 stays").arg(maxStays));
    for (const auto& [hub, counts] : m_counts.asKeyValueRange())
        addStaysOfCurve(counts, recorder.shapeOf({.hub = hub}), recorder);
    recorder.beginsInMidUse = true;
    recorder.note(
        Tr::tr("A curve does not say who came or left, or when between two samples, and it misses those who only "
               "took another's place. So it has too few starts, and its waits are a guess."));
}

} // namespace nodefit
