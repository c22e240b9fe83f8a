#include "core/formats/csv.h"
#include "core/formats/timestamp.h"
#include "core/usage/grafanacells.h"
#include "core/usage/recorder.h"

#include <QRegularExpression>
#include <QRegularExpressionMatch>
#include <QSet>

#include <algorithm>
#include <cmath>
#include <set>

namespace nodefit {
namespace {

struct ValueColumn {
    qsizetype index;
    QString title;
    std::optional<Resource> resource;
    std::optional<double> factor;
    bool isRequest = false;
    /// Where the rows name no series.
    OpenSeries* series = nullptr;
};

ValueColumn valueColumn(qsizetype index, const QString& title)
{
    static const QRegularExpression form(
        "^(request)?(?:(cpu)(cores|millicores|milli)?|(?:memory|mem|rss)(bytes|[kmg]i?b)?)$");
    const QRegularExpressionMatch parts = form.match(titleKey(title));
    ValueColumn column{index, title};
    if (!parts.hasMatch())
        return column;
    column.isRequest = parts.capturedLength(1) > 0;
    column.resource = parts.capturedLength(2) > 0 ? Resource::Cpu : Resource::Memory;
    if (parts.capturedLength(3) > 0)
        column.factor = parts.capturedView(3) == u"cores" ? 1 : 1e-3;
    if (parts.capturedLength(4) > 0)
        column.factor = std::pow(1024.0, double(QString("bkmg").indexOf(parts.captured(4).front())));
    return column;
}

/// Grafana's panels draw these as lines beside the usage. A pod may be named rate-limit-7d9.
bool namesBound(const QString& series)
{
    static const QRegularExpression word(
        R"((?<![a-z\d-])(requests?|requested|limits?|quota|guaranteed?|capacity|allocatable|allocated|available|free)(?![a-z\d-]))",
        QRegularExpression::CaseInsensitiveOption);
    return series.contains(word);
}

/// Ours has a column of names and columns of resources. Grafana's has one for each series, or else names and values.
class UsageTable {
public:
    UsageTable(CsvReader& reader, Recorder& recorder)
        : m_reader(reader), m_recorder(recorder), m_width(reader.cells().size()), m_time(timeColumnIn(reader.cells())),
          m_name(columnAmong(reader.cells(), {"name", "series", "user", "pod", "job"})),
          m_container(m_name < 0 ? -1 : columnAmong(reader.cells(), {"container", "containername"})),
          m_namespace(m_name < 0 ? -1 : columnAmong(reader.cells(), {"namespace"})),
          m_mayNameBounds(m_name >= 0 && titleKey(reader.cells()[m_name]) == u"series")
    {
        for (qsizetype index = 0; index < m_width; ++index) {
            if (index != m_time && index != m_name && index != m_container && index != m_namespace &&
                !reader.cells()[index].isEmpty())
                m_columns.append(valueColumn(index, reader.cells()[index]));
        }
        const bool isOurs =
            std::ranges::any_of(
                m_columns,
                [&](const ValueColumn& column) { return column.factor || (column.resource && m_name >= 0); }) ||
            std::ranges::all_of(m_columns, [](const ValueColumn& column) { return column.resource.has_value(); });
        if (!isOurs && m_name >= 0 && m_columns.size() > 1)
            throw InputError(Tr::tr("what %1 holds is not known; title the columns cpu_cores and memory_bytes")
                                 .arg(cited(m_columns.first().title)),
                             reader.line());
        for (ValueColumn& column : m_columns) {
            if (!isOurs)
                column = {column.index, column.title};
            else if (!column.resource)
                recorder.notes.append(Tr::tr("The column %1 was passed over.").arg(cited(column.title)));
        }
        m_columns.removeIf([&](const ValueColumn& column) {
            return isOurs ? !column.resource : m_name < 0 && passesOver(column.title);
        });
    }

    void read()
    {
        m_reader.forEachRow([this](const QStringList& cells) { readRow(cells); });
        m_times.finish();
        double highest = 0;
        for (const OpenSeries* series : std::as_const(m_bare))
            highest = std::max(highest, series->bare.peak());
        // Beside millicores a bare number under 1000 is cores, since Grafana would give more a prefix. Zero needs no
        // unit.
        const bool areCores = m_seen == std::set{Resource::Cpu} && highest < 1000;
        const UsageUnit unit = areCores || highest == 0 ? UsageUnit{{}, areCores ? Resource::Cpu : Resource::Memory, 1}
                                                        : m_recorder.unitOf(Tr::tr("its plain numbers"));
        for (OpenSeries* series : std::as_const(m_bare))
            series->of(unit.resource).absorb(series->bare, unit.factor);
    }

private:
    bool passesOver(const QString& series)
    {
        const bool isBound = namesBound(series);
        if (isBound && m_bounds.size() < 20 && !std::exchange(m_bounds[series], true))
            m_recorder.notes.append(
                Tr::tr("%1 is a request or a limit, not usage, and was passed over.").arg(cited(series)));
        return isBound;
    }

    OpenSeries& seriesOf(const QStringList& cells)
    {
        OpenSeries& whole = m_namespace < 0 || cells[m_namespace].isEmpty()
                                ? m_recorder.series(cells[m_name])
                                : m_recorder.series(QString(cells[m_namespace] + u'/' + cells[m_name]));
        return m_container < 0 ? whole : whole.container(cells[m_container]);
    }

    void readRow(const QStringList& cells)
    {
        if (std::ssize(cells) < m_width) {
            ++m_recorder.skippedLines;
            return;
        }
        if (m_mayNameBounds && passesOver(cells[m_name]))
            return;
        const double time = m_times.read(cells[m_time]);
        OpenSeries* named = m_name >= 0 ? &seriesOf(cells) : nullptr;
        for (ValueColumn& column : m_columns) {
            if (!named && !column.series)
                column.series = &m_recorder.series(column.resource ? m_recorder.stem : column.title);
            readCell(named ? *named : *column.series, column, time, cells[column.index]);
        }
    }

    void readCell(OpenSeries& series, ValueColumn& column, double time, QStringView cell)
    {
        auto [value, resource, isPercent] =
            measuredIn(cell, m_reader.hasDecimalComma(), comesInThousands(column.resource, column.factor));
        if (isPercent && column.resource && !std::isnan(value)) {
            if (column.resource != Resource::Cpu)
                throw InputError(Tr::tr("%1 does not say of what it is a part").arg(cited(cell.toString())));
            value /= 100;
            resource = Resource::Cpu;
        } else if (resource) {
            m_seen.insert(*resource);
        } else if (column.resource) {
            if (!column.factor && value > 0)
                column.factor =
                    m_recorder.unitOf(Tr::tr("the column %1").arg(cited(column.title)), column.resource).factor;
            value *= column.factor.value_or(1);
            resource = column.resource;
        } else {
            m_bare.insert(&series);
        }
        if (!column.isRequest)
            m_recorder.add(resource ? series.of(*resource) : series.bare, time, value);
        else if (value > 0 && value < 1e15)
            series.request[*resource] = qRound64(value * (resource == Resource::Cpu ? milliPerCore : 1));
    }

    CsvReader& m_reader;
    Recorder& m_recorder;
    qsizetype m_width;
    qsizetype m_time;
    qsizetype m_name;
    qsizetype m_container;
    qsizetype m_namespace;
    bool m_mayNameBounds;
    QHash<QString, bool> m_bounds;
    CsvTimes m_times;
    QList<ValueColumn> m_columns;
    QSet<OpenSeries*> m_bare;
    std::set<Resource> m_seen;
};

} // namespace

bool readUsageCsv(TextSource& source, Recorder& recorder)
{
    const auto reader =
        CsvReader::atHeader(source, [](const QStringList& titles) { return timeColumnIn(titles) >= 0; });
    if (reader)
        UsageTable(*reader, recorder).read();
    return reader != nullptr;
}

} // namespace nodefit
