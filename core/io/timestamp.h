#pragma once

#include <QString>
#include <QStringView>

namespace nodefit {

/// Seconds since 1970. Takes those, or milliseconds, or a date that starts with its year, names its month in English
/// or is written 31.12.2026, with an optional time. Without a zone it is UTC, whatever the machine's is.
/// Throws InputError.
double parseTimestamp(QStringView text);

/// The times of one CSV. Only all of them together can show that they are a spreadsheet's day numbers.
class CsvTimes {
public:
    double read(QStringView text);
    /// Throws InputError if they are.
    void finish() const;

private:
    bool m_mayBeDays = true;
    /// The first with a fraction, which would be the time of day.
    QString m_example;
};

} // namespace nodefit
