#pragma once

#include <QtGlobal>

#include <compare>
#include <optional>

namespace nodefit {

/// What a node has rounds down, and what a pod asks for rounds up, so that a count is never too high.
enum class Rounding { Down, Up };

/// value × numerator ÷ denominator, exactly, for operands that are not negative. Throws InputError on overflow.
qint64 scaled(qint64 value, qint64 numerator, qint64 denominator, Rounding rounding = Rounding::Down);

/// A whole number of one unit, which does not mix with any other.
template <class Unit>
struct Quantity {
    qint64 value = 0;

    constexpr Quantity() = default;
    constexpr explicit Quantity(qint64 amount) : value(amount) {}

    auto operator<=>(const Quantity&) const = default;

    /// The part of this that `part` is of `whole`, rounded down.
    template <class Other>
    Quantity share(Quantity<Other> part, Quantity<Other> whole) const
    {
        return Quantity(scaled(value, part.value, whole.value));
    }
};

using Bytes = Quantity<struct BytesUnit>;
using Millicores = Quantity<struct MillicoresUnit>;
using Megahertz = Quantity<struct MegahertzUnit>;
using Seconds = Quantity<struct SecondsUnit>;
/// A factor or fraction in millionths.
using Ratio = Quantity<struct RatioUnit>;
/// Millionths of the currency, per hour.
using Price = Quantity<struct PriceUnit>;

inline constexpr qint64 kibibyte = 1024;
inline constexpr qint64 mebibyte = 1024 * kibibyte;
inline constexpr qint64 gibibyte = 1024 * mebibyte;
inline constexpr qint64 milliPerCore = 1000;
inline constexpr qint64 million = 1'000'000;
inline constexpr Ratio unity{million};

inline double inGibibytes(Bytes bytes)
{
    return double(bytes.value) / double(gibibyte);
}

inline double inCores(Millicores cpu)
{
    return double(cpu.value) / double(milliPerCore);
}

inline double perHour(Price price)
{
    return double(price.value) / double(million);
}

inline std::optional<double> perHour(std::optional<Price> price)
{
    return price ? std::optional(perHour(*price)) : std::nullopt;
}

inline constexpr qint64 secondsPerMinute = 60;
inline constexpr qint64 secondsPerHour = 3600;
inline constexpr qint64 secondsPerDay = 24 * secondsPerHour;
/// A twelfth of a year, as the clouds count it.
inline constexpr double hoursPerMonth = 730;

} // namespace nodefit
