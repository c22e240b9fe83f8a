#include "core/fit/overflow.h"

#include "core/units/display.h"

#include <cmath>
#include <span>

namespace nodefit {

namespace {

/// It sums over how many of the users are of the first kind, which is binomial.
double chanceAbove(std::span<const UseShare> kinds, qint64 users, qint64 room)
{
    const auto [least, most] = std::ranges::minmax(kinds, {}, &UseShare::memory);
    if (users * most.memory.value <= room || users * least.memory.value > room)
        return users * least.memory.value > room ? 1 : 0;
    qint64 others = 0;
    for (const UseShare& kind : kinds.subspan(1))
        others += kind.users;
    const double logOdds = std::log(double(kinds.front().users) / double(others));
    double logChance = double(users) * std::log(double(others) / double(others + kinds.front().users));
    double sum = 0;
    for (qint64 count = 0; count <= users; ++count) {
        // Smaller terms cannot show in any digit.
        if (logChance > -40)
            sum += std::exp(logChance) *
                   chanceAbove(kinds.subspan(1), users - count, room - count * kinds.front().memory.value);
        logChance += logOdds + std::log(double(users - count) / double(count + 1));
    }
    return std::min(1.0, sum);
}

} // namespace

double overflowChance(const UseMix& mix, qint64 users, Bytes limit, Bytes room)
{
    std::vector<UseShare> kinds(mix.begin(), mix.end());
    for (UseShare& kind : kinds)
        kind.memory = std::min(kind.memory, limit);
    return kinds.empty() ? 0 : chanceAbove(kinds, users, room.value);
}

Message overflowOf(const UseMix& mix, qint64 users, Bytes limit, Bytes room)
{
    return mix.isEmpty()
               ? Message("part.overflow-above", users, displayMeasuredBytes(double(room.value) / double(users)))
               : Message("part.overflow-chance", users, displayChance(overflowChance(mix, users, limit, room)));
}

} // namespace nodefit
