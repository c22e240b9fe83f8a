#pragma once

#include <QString>
#include <QStringView>
#include <QtNumeric>

namespace nodefit {

/// Seconds since 1970. Takes those, or milliseconds, or a date that starts with its year, names its month in English
/// or is written 31.12.2026, with an optional time. Without a zone it is UTC, whatever the machine's is.
/// Throws InputError.
double parseTimestamp(QStringView text);

/// Takes seconds or milliseconds since 1970, and gives seconds. Throws InputError.
double timestampOf(double number);

/// The times of one CSV. Only all of them together can show that they are numbers of another kind than seconds.
class CsvTimes {
public:
    double read(QStringView text);
    /// Throws InputError if they are.
    void finish() const;

private:
    double m_first = qInf();
    double m_last = -qInf();
    bool m_hasFraction = false;
    QString m_example;
};

} // namespace nodefit
