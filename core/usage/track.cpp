#include "core/usage/track.h"

#include "core/base/inputerror.h"
#include "core/base/wording.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace nodefit {
namespace {

constexpr double ticksPerSecond = 10;
constexpr qint64 maxTicks = 1'000'000'000;
constexpr size_t maxCourseSteps = 600;

} // namespace

void Track::add(double time, double value)
{
    if (m_samples.empty())
        m_origin = time;
    const double ticks = (time - m_origin) * ticksPerSecond;
    if (std::abs(ticks) > maxTicks)
        throw InputError(Tr::tr("the times of one series are more than three years apart"));
    m_samples.push_back({qRound(ticks), float(value)});
    m_peak = std::max(m_peak, value);
}

void Track::absorb(Track& other, double factor)
{
    const double peak = std::max(m_peak, other.m_peak * factor);
    for (; !other.m_samples.empty(); other.m_samples.pop_front())
        add(other.m_origin + other.m_samples.front().ticks / ticksPerSecond, other.m_samples.front().value * factor);
    m_peak = peak; // Exactly, where the samples are rounded.
    other = {};
}

void Track::addSumOf(const std::vector<Track*>& parts)
{
    struct Reading {
        double time;
        size_t part;
        float value;
        auto operator<=>(const Reading&) const = default;
    };
    std::vector<Reading> readings;
    for (size_t part = 0; part < parts.size(); ++part) {
        for (const Sample& sample : parts[part]->m_samples)
            readings.push_back({std::round(parts[part]->m_origin * ticksPerSecond) + sample.ticks, part, sample.value});
        *parts[part] = {};
    }
    std::ranges::sort(readings);
    std::vector<std::optional<Reading>> latest(parts.size());
    std::vector<double> steps(parts.size(), std::numeric_limits<double>::infinity());
    for (const Reading& reading : readings) {
        if (const std::optional<Reading> before = std::exchange(latest[reading.part], reading);
            before && before->time < reading.time)
            steps[reading.part] = std::min(steps[reading.part], reading.time - before->time);
    }
    std::ranges::fill(latest, std::nullopt);
    // Of two samples of one part at one time, as around a restart, the larger comes last.
    for (auto reading = readings.begin(); reading != readings.end(); ++reading) {
        latest[reading->part] = *reading;
        if (reading + 1 != readings.end() && reading[1].time == reading->time)
            continue;
        double sum = 0;
        for (const std::optional<Reading>& each : latest)
            sum += each && reading->time - each->time < (std::isinf(steps[each->part]) ? 1 : steps[each->part])
                       ? each->value
                       : 0;
        add(reading->time / ticksPerSecond, sum);
    }
}

SampleSummary Track::summarize(bool withPercentiles)
{
    SampleSummary summary{qint64(m_samples.size()), m_peak};
    if (m_samples.empty())
        return summary;
    if (!std::ranges::is_sorted(m_samples, {}, &Sample::ticks))
        std::ranges::sort(m_samples, {}, &Sample::ticks);
    spreadTies();
    keepCourses(summary);
    traceOver(summary);
    weigh(summary, withPercentiles);
    *this = {};
    return summary;
}

// Samples of one time, as when a spreadsheet has dropped the seconds, share their step. Else one would stand for all.
void Track::spreadTies()
{
    qint64 before = 0;
    for (auto first = m_samples.begin(); first != m_samples.end();) {
        const qint64 now = first->ticks;
        const auto next =
            std::find_if(first, m_samples.end(), [&](const Sample& sample) { return sample.ticks != now; });
        const qint64 after = next == m_samples.end() ? before : next->ticks - now;
        const qint64 step = before > 0 ? std::min(before, after) : after;
        for (auto tie = std::next(first); tie != next; ++tie)
            tie->ticks = qint32(std::min(maxTicks, now + step * (tie - first) / (next - first)));
        before = after;
        first = next;
    }
}

// A missed sample repeats the one before it, and of several in one step the highest stays.
void Track::keepCourses(SampleSummary& summary) const
{
    constexpr size_t maxLookedAt = 1000;
    std::vector<qint32> steps;
    for (size_t index = 1; index < m_samples.size() && steps.size() < maxLookedAt; ++index)
        steps.push_back(std::max(1, m_samples[index].ticks - m_samples[index - 1].ticks));
    std::ranges::sort(steps);
    const double step = steps.empty() ? 1 : steps[(steps.size() - 1) / 2];
    summary.step = steps.empty() ? 0 : step / ticksPerSecond;
    // A monitor may miss some samples of a server that runs on.
    const double longestHole = std::max(2.5 * step, std::min(1800 * ticksPerSecond, 12 * step));
    for (auto first = m_samples.begin(); first != m_samples.end();) {
        auto last = std::adjacent_find(first, m_samples.end(), [&](const Sample& one, const Sample& next) {
            return next.ticks - one.ticks > longestHole;
        });
        last -= last == m_samples.end() ? 1 : 0;
        const auto stepOf = [step, origin = first->ticks](const Sample& sample) {
            return qsizetype(std::lround((sample.ticks - origin) / step));
        };
        Course course{m_origin + first->ticks / ticksPerSecond, m_origin + last->ticks / ticksPerSecond,
                      QList<float>(stepOf(*last) + 1)};
        float* values = course.values.data();
        for (qsizetype filled = 0; first <= last; ++first) {
            const qsizetype position = stepOf(*first);
            for (++filled; filled < position; ++filled)
                values[filled] = values[filled - 1];
            values[position] = std::max(values[position], first->value);
            filled = position;
        }
        summary.courses.push_back(std::move(course));
    }
}

// A sample stands for the shorter of the steps beside it, so that neither a burst of samples nor a gap gains weight.
void Track::traceOver(SampleSummary& summary)
{
    const auto timeOf = [&](qint64 ticks) { return m_origin + double(ticks) / ticksPerSecond; };
    const qint64 first = m_samples.front().ticks;
    const qint64 span = m_samples.back().ticks - first + 1;
    summary.start = timeOf(first);
    summary.end = timeOf(m_samples.back().ticks);
    summary.timeline.assign(std::min(maxCourseSteps, 8 * m_samples.size()), std::nanf(""));
    const double stepsInTick = double(summary.timeline.size()) / double(span);
    const auto stepAt = [&](qint64 ticks) { return size_t(double(ticks - first) * stepsInTick); };
    summary.stays = {{summary.start, summary.end}};
    qint64 before = -1;
    for (auto sample = m_samples.begin(); sample != m_samples.end(); ++sample) {
        const qint64 now = sample->ticks;
        const auto next = std::next(sample);
        const qint64 after = next == m_samples.end() ? -1 : next->ticks - now;
        const qint64 later = after < 0 || std::next(next) == m_samples.end() ? 0 : std::next(next)->ticks - next->ticks;
        const bool isGap = after > 2.5 * double(std::max(before, later)) && std::max(before, later) > 0;
        if (isGap) {
            summary.stays.back().second = timeOf(now);
            summary.stays.emplace_back(timeOf(now + after), summary.end);
        }
        for (size_t step = stepAt(now),
                    end = std::max(step + 1, stepAt(now + (isGap ? 0 : std::max<qint64>(0, after))));
             step < end; ++step)
            summary.timeline[step] = summary.timeline[step] > sample->value ? summary.timeline[step] : sample->value;
        sample->ticks =
            qint32(std::max<qint64>(1, before < 0 || after < 0 ? std::max(before, after) : std::min(before, after)));
        before = after > 0 ? after : before;
    }
}

void Track::weigh(SampleSummary& summary, bool withPercentiles)
{
    qint64 total = 0;
    for (const Sample& sample : m_samples) {
        total += sample.ticks;
        summary.mean += double(sample.ticks) * sample.value;
    }
    summary.mean /= double(total);
    if (withPercentiles)
        findPercentiles(summary, total);
}

// Sorting them all would take longer than reading them, so only the bands of values that hold a percentile are sorted.
void Track::findPercentiles(SampleSummary& summary, qint64 total) const
{
    const size_t bands = std::clamp<size_t>(m_samples.size() / 4, 1, 1 << 14);
    const double scale = m_peak > 1e-9 ? double(bands) / m_peak : 0;
    const auto bandOf = [&](const Sample& sample) { return std::min(bands - 1, size_t(sample.value * scale)); };
    std::vector<qint64> below(bands + 1);
    for (const Sample& sample : m_samples)
        below[bandOf(sample) + 1] += sample.ticks;
    std::partial_sum(below.begin(), below.end(), below.begin());
    std::vector<char> isWanted(bands);
    for (size_t band = 0; band < bands; ++band)
        isWanted[band] = char(below[band] * 100 / total != below[band + 1] * 100 / total);
    std::vector<Sample> wanted;
    std::ranges::copy_if(m_samples, std::back_inserter(wanted),
                         [&](const Sample& sample) { return isWanted[bandOf(sample)] != 0; });
    std::ranges::sort(wanted, {}, &Sample::value);
    for (const Sample& sample : wanted) {
        const qint64 reached = below[bandOf(sample)] += sample.ticks;
        while (summary.percentiles.size() < 100 && reached * 100 >= total * qint64(summary.percentiles.size() + 1))
            summary.percentiles.push_back(sample.value);
    }
}

} // namespace nodefit
