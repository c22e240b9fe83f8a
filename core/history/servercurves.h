#pragma once

#include <QMap>
#include <QString>

#include <vector>

namespace nodefit {

class HistoryRecorder;

/// Makes stays of counts of running servers, which tell only how many came or went.
class ServerCurves {
public:
    /// It throws InputError on a figure that is no count of servers.
    void add(const QString& hub, double time, double count);
    void addStaysTo(HistoryRecorder& recorder);

private:
    QMap<QString, std::vector<std::pair<double, int>>> m_counts;
    qint64 m_samples = 0;
    /// It is how many more samples are fractions than whole numbers above 0.
    qint64 m_fractions = 0;
};

} // namespace nodefit
