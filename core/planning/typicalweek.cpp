#include "core/planning/typicalweek.h"

#include <cmath>

namespace nodefit {

std::optional<TypicalWeek> typicalWeekOf(const Forecast& forecast)
{
    constexpr qint64 slot = secondsPerHour / 2;
    constexpr qint64 slotsPerDay = secondsPerDay / slot;
    constexpr qint64 slotsPerWeek = 7 * slotsPerDay;
    constexpr qint64 weekdayOf1970 = 3;
    const Replay::Timeline& line = forecast.timeline;
    if (forecast.hours <= 14 * 24 || forecast.hours > 1e5)
        return {};
    const qint64 first = qint64(std::ceil(line.start / slot));
    const qint64 shift = slotsPerDay * (forecast.activity.isRecorded ? weekdayOf1970 : forecast.activity.firstWeekday);
    const auto at = [&](const std::vector<double>& values, qint64 position) {
        const auto step = qint64(((double(position) + 0.5) * slot - line.start) / line.step);
        return step >= 0 && step < std::ssize(values) ? values[size_t(step)] : 0;
    };
    const auto folded = [&](const std::vector<double>& values, double rank) {
        std::vector<std::vector<double>> weeks(slotsPerWeek);
        for (qint64 position = first; position < first + qint64(forecast.hours * secondsPerHour) / slot; ++position)
            weeks[size_t((position + shift) % slotsPerWeek)].push_back(at(values, position));
        std::vector<double> week;
        for (std::vector<double>& samples : weeks) {
            std::ranges::sort(samples);
            week.push_back(samples[std::min(samples.size() - 1, size_t(rank * double(samples.size())))]);
        }
        return week;
    };
    const double peak =
        line.start + line.step * (double(std::ranges::max_element(line.asked) - line.asked.begin()) + 0.5);
    const qint64 day = qint64(peak / secondsPerDay);
    TypicalWeek week{folded(line.asked, 0.5), folded(line.billed, 0.5), folded(line.queue, 1),
                     std::vector<double>(slotsPerWeek, std::nan("")), double(day * secondsPerDay)};
    for (qint64 position = day * slotsPerDay; position < (day + 1) * slotsPerDay; ++position)
        week.busiestDay[size_t((position + shift) % slotsPerWeek)] = at(line.asked, position);
    return week;
}

} // namespace nodefit
