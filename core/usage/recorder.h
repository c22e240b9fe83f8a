#pragma once

#include "core/formats/textsource.h"
#include "core/formats/yamlreader.h"
#include "core/usage/usage.h"

#include <QHash>
#include <map>
#include <memory>

namespace nodefit {

struct UsageUnit {
    QString name;
    Resource resource;
    /// To cores or bytes.
    double factor;
};

struct OpenSeries : SeriesFacts {
    Track cpu;
    Track memory;
    /// Numbers whose unit may yet turn up.
    Track bare;

    /// Of a pod, by their names. They add up, unless the pod has samples of its own.
    std::map<QString, std::unique_ptr<OpenSeries>> containers;

    /// Older cAdvisors give the CPU time of each core by itself.
    std::map<QString, Track> cores;

    Track& of(Resource resource) { return resource == Resource::Cpu ? cpu : memory; }
    /// Itself, for an empty name.
    OpenSeries& container(const QString& containerName);
    Track& core(const QString& coreName);
    /// Gives the containers, each summed up by itself.
    std::vector<UsageSeries> addUpParts();
};

/// What the readers of usage files write into.
class Recorder {
public:
    explicit Recorder(QStringList units) : m_units(std::move(units)) {}

    /// The reference stays valid.
    OpenSeries& series(QStringView name);
    /// Counts a value that is NaN, infinite or negative as skipped.
    void add(Track& track, double time, double value)
    {
        if (value >= 0 && value < 1e18) {
            track.add(time, value);
            ++samples;
        } else {
            ++skippedValues;
        }
    }
    /// The user's next answer. Throws UnitQuestion if there is none, or if it is not of this resource.
    UsageUnit unitOf(const QString& subject, std::optional<Resource> resource = {});
    Usage finish(Progress& progress);

    /// The file being read, without its endings, and with its folder only if another file has its name.
    QString stem;
    QStringList notes;
    qint64 skippedValues = 0;
    qint64 skippedLines = 0;
    qint64 seriesLookups = 0;
    qint64 samples = 0;

private:
    std::deque<OpenSeries> m_series;
    /// The keys are the series' own names.
    QHash<QStringView, size_t> m_positions;
    size_t m_latest = 0;
    QStringList m_units;
};

// Each reads the text if it is of its kind, and else leaves it unread and returns false.
bool readPrometheus(TextSource& source, Recorder& recorder);
bool readSacct(TextSource& source, Recorder& recorder);
bool readSeff(TextSource& source, Recorder& recorder);
bool readUsageCsv(TextSource& source, Recorder& recorder);
bool readCrunchstat(TextSource& source, Recorder& recorder);

const QList<UsageUnit>& knownUnits();

} // namespace nodefit
