#include "core/formats/csv.h"
#include "core/usage/slurmruns.h"
#include <QRegularExpression>
#include <algorithm>

namespace nodefit {

namespace {

/// One srun of a job.
struct SlurmStep {
    double bytes;
    double cpus;
    double seconds;
};

/// If steps took longer together than their job, some ran at once: at worst the largest that its CPUs have room for.
void addUpParallelSteps(SlurmRun& run, QList<SlurmStep> steps)
{
    double seconds = 0;
    for (const SlurmStep& step : std::as_const(steps))
        seconds += std::max(0.0, step.seconds - 1); // Each is rounded to a second.
    if (run.seconds <= 0 || seconds <= run.seconds)
        return;
    std::ranges::sort(steps, std::greater(), &SlurmStep::bytes);
    SlurmStep together{};
    for (const SlurmStep& step : std::as_const(steps)) {
        if (together.seconds >= seconds && run.cpus > 0 && together.cpus >= run.cpus)
            break;
        together = {together.bytes + step.bytes, together.cpus + std::max(1.0, step.cpus),
                    together.seconds + run.seconds};
    }
    run.peak = std::max(run.peak.value_or(0), together.bytes);
    run.hasParallelSteps = true;
}

class SacctReader {
public:
    SacctReader(const QStringList& titles, Recorder& recorder) : m_recorder(recorder), m_runs(recorder)
    {
        for (const QString& title : titles)
            m_titles.append(titleKey(title));
        if (columnAmong(titles, {"elapsed", "elapsedraw"}) < 0)
            recorder.notes.append(Tr::tr("Without the column Elapsed, no run can be judged."));
    }

    void add(QStringList cells, int line)
    {
        // sacct does not escape a pipe in a job's name.
        for (const qsizetype name = m_titles.indexOf("jobname"); name >= 0 && cells.size() > m_titles.size();
             cells.removeAt(name + 1))
            cells[name] += u'|' + cells[name + 1];
        if (cells.size() != m_titles.size())
            throw InputError(
                Tr::tr("this row has %1 fields, and the header has %2").arg(cells.size()).arg(m_titles.size()), line);
        m_cells = cells;
        const QString id = cell("jobid").isEmpty() ? cell("jobidraw") : cell("jobid");
        if (id.isEmpty() || !id.front().isDigit()) { // A rule, or the header of another run.
            ++m_recorder.skippedLines;
            return;
        }
        const double cpus = (cell("alloccpus").isEmpty() ? cell("ncpus") : cell("alloccpus")).toDouble();
        if (!id.contains(u'.') || m_run.id != id.section(u'.', 0, 0))
            startRun(id.section(u'.', 0, 0), cpus);
        if (!id.endsWith(u".extern"))
            m_run.takeState(cell("state"));
        // Only steps have a MaxRSS, and it is that of their largest task.
        if (const std::optional<double> bytes = slurmBytes(cell("maxrss"))) {
            static const QRegularExpression total(R"((?:^|,)mem=([^,]+))");
            const double tasks = slurmBytes(cell("ntasks")).value_or(0);
            const std::optional<double> all = slurmBytes(total.match(cell("tresusageintot")).captured(1));
            const double whole = all.value_or(*bytes * std::max(1.0, tasks));
            const bool isSrun = id.back().isDigit() && id.contains(u'.');
            m_run.peak = std::max(m_run.peak.value_or(0), whole);
            if (isSrun)
                m_steps.append({whole, cpus, elapsed()});
            m_run.lacksTasks |= !all && tasks == 0 && (cpus > 0 ? cpus : m_run.cpus) != 1 && isSrun;
        }
    }

    void finish()
    {
        addUpParallelSteps(m_run, std::exchange(m_steps, {}));
        m_runs.add(m_run);
    }

private:
    QString cell(const char* title) const { return m_cells.value(m_titles.indexOf(QLatin1String(title))).trimmed(); }

    double elapsed() const { return std::max(slurmSeconds(cell("elapsed")), cell("elapsedraw").toDouble()); }

    void startRun(const QString& id, double cpus)
    {
        finish();
        const double nodes = std::max(1.0, cell("nnodes").toDouble());
        m_run = {id,        cell("jobname"),
                 elapsed(), slurmSeconds(cell("totalcpu")),
                 cpus,      slurmBytes(cell("reqmem"), cpus, nodes, true)};
        if (nodes > 1)
            m_recorder.notes.append(
                Tr::tr("Some jobs ran on several nodes. Their figures are those of the whole job."));
    }

    Recorder& m_recorder;
    SlurmRuns m_runs;
    QStringList m_titles;
    QStringList m_cells;
    SlurmRun m_run;
    QList<SlurmStep> m_steps;
};

} // namespace

bool readSacct(TextSource& source, Recorder& recorder)
{
    static const QRegularExpression header(R"((^|\|)\s*JobID(Raw)?(\s*(\||$)|\s\s))",
                                           QRegularExpression::CaseInsensitiveOption);
    // From --delimiter, or saved by a spreadsheet.
    const auto isHeader = [](const QStringList& titles) {
        return columnAmong(titles, {"jobid", "jobidraw"}) >= 0 && columnAmong(titles, {"maxrss"}) >= 0;
    };
    // sacct itself quotes nothing, and a job's name may hold a lone quote.
    const bool isQuoted = anyLineStarts(source.peekLines(20), R"(\x22[\w ]+\x22\|\x22)");
    if (const std::unique_ptr<CsvReader> csv = CsvReader::atHeader(source, isHeader, isQuoted ? "|" : ",;\t")) {
        SacctReader reader(csv->cells(), recorder);
        csv->forEachRow([&](const QStringList& cells) { reader.add(cells, csv->line()); });
        reader.finish();
        return true;
    }
    QStringView line;
    if (!source.skipTo([](const QString& text) { return text.contains(header); }) || !source.readLine(line))
        return false;
    if (!line.contains(u'|') || !line.contains(u"MaxRSS", Qt::CaseInsensitive))
        throw InputError(Tr::tr("this needs sacct -P -o %1").arg(sacctColumns), source.line());
    SacctReader reader(line.toString().split(u'|'), recorder);
    while (source.readLine(line)) {
        if (!line.trimmed().isEmpty())
            reader.add(line.toString().split(u'|'), source.line());
    }
    reader.finish();
    return true;
}

} // namespace nodefit
