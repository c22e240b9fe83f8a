#include "core/units/quantity.h"

#include "core/units/decimal.h"

namespace nodefit {

qint64 scaled(qint64 value, qint64 numerator, qint64 denominator, Rounding rounding)
{
    return divided(WideInt(value) * numerator, denominator, rounding);
}

} // namespace nodefit
