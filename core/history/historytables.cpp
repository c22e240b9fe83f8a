#include "core/base/wording.h"
#include "core/formats/csv.h"
#include "core/formats/timestamp.h"
#include "core/history/historyrecorder.h"
#include "core/usage/grafanacells.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <cmath>

namespace nodefit {

namespace {

std::array<qsizetype, 2> stayColumns(const QStringList& titles)
{
    return {columnAmong(titles, {"start", "starttime", "started", "begin"}),
            columnAmong(titles, {"end", "endtime", "ended", "stop"})};
}

/// Grafana has a column for each series, or else one of names and one of values. A series is a user's memory, or a
/// hub's count of servers.
class GrafanaTable {
public:
    GrafanaTable(CsvReader& reader, HistoryRecorder& recorder)
        : m_reader(reader), m_recorder(recorder), m_titles(reader.cells()), m_time(timeColumnIn(m_titles)),
          m_name(m_titles.size() == 3 ? columnAmong(m_titles, {"series", "name", "metric", "user", "pod"}) : -1)
    {
        // The panels of use and of requests differ only in the name of their file.
        const QString file = QFileInfo(recorder.log.files.last()).fileName().toLower();
        m_meaning = file.contains(u"request")                            ? Meaning::Request
                    : file.contains(u"usage") || file.contains(u"limit") ? Meaning::Other
                                                                         : Meaning::Unknown;
    }

    void read()
    {
        m_reader.forEachRow([this](const QStringList& cells) { readRow(cells); });
        m_times.finish();
    }

private:
    using Meaning = SampledServers::Meaning;

    void readRow(const QStringList& cells)
    {
        if (std::ssize(cells) < m_titles.size())
            throw InputError(Tr::tr("this row has fewer cells than the header, so the file may be cut short"));
        const double time = m_times.read(cells[m_time]);
        if (!m_before) {
            m_recorder.log.facts.isLocal = cells[m_time].contains(u':') && !cells[m_time].contains(u'T');
            if (m_recorder.log.facts.isLocal)
                m_recorder.note(
                    Tr::tr("Grafana's times are those of the browser's clock, and are taken as they stand."));
        }
        m_recorder.samples.noteStep(time - std::exchange(m_before, time).value_or(time));
        for (qsizetype index = 0; index < m_titles.size(); ++index) {
            if (index != m_time && index != m_name && !cells[index].isEmpty())
                readCell(m_name < 0 ? m_titles[index] : cells[m_name], time, cells[index]);
        }
    }

    void readCell(const QString& series, double time, QStringView cell)
    {
        const Measured measured = measuredIn(cell, m_reader.hasDecimalComma(), true);
        if (std::isnan(measured.value))
            return;
        auto server = m_servers.find(series);
        if (server == m_servers.end())
            server = m_servers.insert(series, serverOf(series, measured));
        if (*server)
            m_recorder.samples.add(**server, time, measured.value);
        else
            m_recorder.curves.add(series, time, measured.value);
    }

    /// It is unset for a curve. The standard dashboards call a user's series "ana - (prod)".
    std::optional<SampledServers::Server> serverOf(const QString& series, const Measured& first)
    {
        constexpr qsizetype maxSeries = 200'000;
        static const QRegularExpression form(R"(^(.*) - \((.*)\)$)");
        if (m_servers.size() >= maxSeries)
            throw InputError(Tr::tr("more than %1 series").arg(maxSeries));
        const QRegularExpressionMatch parts = form.match(series);
        const bool isMemory = first.resource || first.value >= mebibyte;
        if (!parts.hasMatch() && !series.startsWith(u"jupyter-") && (!isMemory || m_titles.size() == 2)) {
            if (isMemory)
                throw InputError(Tr::tr("this is one curve of memory, which tells of no stays. Export a panel with a "
                                        "series for each user, or Running Servers"));
            return {};
        }
        m_recorder.addPerson(series, parts.captured(2));
        return {{qHash(series), m_recorder.shapeOf({.hub = parts.captured(2)}), m_meaning}};
    }

    CsvReader& m_reader;
    HistoryRecorder& m_recorder;
    const QStringList m_titles;
    qsizetype m_time;
    qsizetype m_name;
    Meaning m_meaning;
    CsvTimes m_times;
    std::optional<double> m_before;
    QHash<QString, std::optional<SampledServers::Server>> m_servers;
};

} // namespace

bool readStayTable(TextSource& source, HistoryRecorder& recorder)
{
    const auto reader = CsvReader::atHeader(
        source, [](const QStringList& titles) { return std::ranges::min(stayColumns(titles)) >= 0; });
    if (!reader)
        return false;
    const std::array<qsizetype, 2> columns = stayColumns(reader->cells());
    const qsizetype shape = columnAmong(reader->cells(), {"shape", "choice", "flavour", "flavor", "profile"});
    const qsizetype count = columnAmong(reader->cells(), {"count", "replicas", "quantity"});
    const qsizetype user = columnAmong(reader->cells(), {"user", "username"});
    const qsizetype hub = columnAmong(reader->cells(), {"hub", "namespace"});
    const size_t before = recorder.log.stays.size();
    CsvTimes times;
    reader->forEachRow([&](const QStringList& cells) {
        const QString start = cells.value(columns[0]);
        const QString end = cells.value(columns[1]);
        if (cells.size() <= std::max({columns[0], columns[1], shape}) || (start.isEmpty() && end.isEmpty()))
            throw InputError(Tr::tr("this row lacks a start, an end or a shape"));
        if (const QString pods = cells.value(count); !pods.isEmpty() && pods != u'1')
            throw InputError(Tr::tr("a row is one pod; in place of the count %1, repeat the row").arg(cited(pods)));
        const double from = start.isEmpty() ? -qInf() : times.read(start);
        const double to = end.isEmpty() ? qInf() : times.read(end);
        if (to < from)
            throw InputError(Tr::tr("the end, %1, is before the start, %2").arg(end, start));
        const QString name = cells.value(shape);
        const QString space = name.isEmpty() ? cells.value(hub) : QString();
        recorder.addStay(from, to, recorder.shapeOf({name, reader->line(), space}));
        if (user >= 0)
            recorder.addPerson(cells.value(user), space);
    });
    times.finish();
    if (recorder.log.stays.size() == before)
        throw InputError(Tr::tr("there is no row under the header"));
    return true;
}

bool readGrafanaHistory(TextSource& source, HistoryRecorder& recorder)
{
    const auto reader =
        CsvReader::atHeader(source, [](const QStringList& titles) { return timeColumnIn(titles) >= 0; });
    if (reader)
        GrafanaTable(*reader, recorder).read();
    return reader != nullptr;
}

} // namespace nodefit
