#pragma once

#include "core/units/quantity.h"

#include <QString>

#include <optional>

namespace nodefit {

__extension__ using WideInt = __int128;

/// Throws InputError if the quotient does not fit.
qint64 divided(WideInt dividend, WideInt divisor, Rounding rounding);

/// A number as it was written. Binary floating point would turn 116.549 GiB into other bytes.
struct Decimal {
    WideInt digits = 0;
    int exponent = 0;

    /// Takes "12", "1.5", ".5", "5." and "1e3"; no sign.
    static std::optional<Decimal> parse(QStringView text);

    /// This many of `unit`. Throws InputError on overflow.
    qint64 times(qint64 unit, Rounding rounding) const;
};

/// value ÷ unit to the nearest of `decimals` places, without trailing zeros.
QString decimalText(qint64 value, qint64 unit, int decimals);

} // namespace nodefit
