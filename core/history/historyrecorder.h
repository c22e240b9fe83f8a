#pragma once

#include "core/formats/textsource.h"
#include "core/history/sampledservers.h"
#include "core/history/servercurves.h"
#include "core/history/serverevents.h"

#include <QSet>

namespace nodefit {

/// What the readers of a history write into. Of a user's name it keeps only a hash, until it has counted them.
class HistoryRecorder {
public:
    /// Gives the position of the shape in the log.
    int shapeOf(const RecordedShape& shape);
    /// An end that is not known is infinite.
    void addStay(double start, double end, int shape);
    /// `hub` is that of the stays' shape.
    void addPerson(QStringView name, const QString& hub = {}) { m_people[hub].insert(qHash(name)); }
    void addWait(double seconds, const QString& hub = {});
    /// Notes that the record includes this time.
    void cover(double time);
    void note(const QString& sentence);
    StayLog finish();

    StayLog log;
    SampledServers samples;
    ServerCurves curves;
    ServerEvents events;
    /// Whether whatever starts at the record's first moment was there before.
    bool beginsInMidUse = false;

private:
    void closeOpenEnds();
    bool isCutOffAtItsBeginning() const;

    QHash<QString, int> m_shapes;
    QHash<QString, QSet<size_t>> m_people;
    double m_begin = qInf();
    double m_end = -qInf();
};

// Each reads the text if it is of its kind, and else leaves it unread and returns false.
bool readHubLog(TextSource& source, HistoryRecorder& recorder);
bool readEventLog(TextSource& source, HistoryRecorder& recorder);
bool readPrometheusHistory(TextSource& source, HistoryRecorder& recorder);
bool readStayTable(TextSource& source, HistoryRecorder& recorder);
bool readGrafanaHistory(TextSource& source, HistoryRecorder& recorder);

} // namespace nodefit
