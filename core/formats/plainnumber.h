#pragma once

#include <QByteArray>
#include <QStringView>

#include <charconv>
#include <optional>

namespace nodefit {

/// A number with a decimal point and nothing around it; also "NaN" and "+Inf".
inline std::optional<double> plainDouble(QStringView text)
{
    const QByteArray letters = text.mid(text.startsWith(u'+') ? 1 : 0).toLatin1();
    double value = 0;
    const std::from_chars_result result = std::from_chars(letters.begin(), letters.end(), value);
    return result.ec == std::errc() && result.ptr == letters.end() ? std::optional(value) : std::nullopt;
}

} // namespace nodefit
