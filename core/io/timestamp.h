#pragma once

#include <QStringView>

namespace nodefit {

/// Seconds since 1970. Takes those, or milliseconds, or a date that starts with its year or is written 31.12.2026,
/// with an optional time. Without a zone it is UTC, whatever the machine's is. Throws InputError.
double parseTimestamp(QStringView text);

} // namespace nodefit
