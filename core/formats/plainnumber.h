#pragma once

#include <QStringView>

#include <optional>

namespace nodefit {

/// A number with a decimal point; also "NaN" and "inf".
inline std::optional<double> plainDouble(QStringView text)
{
    bool isNumber = false;
    const double value = text.toDouble(&isNumber);
    return isNumber ? std::optional(value) : std::nullopt;
}

} // namespace nodefit
