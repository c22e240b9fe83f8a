#include "core/usage/usage.h"

#include "core/formats/files.h"
#include "core/usage/recorder.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>

namespace nodefit {
namespace {

constexpr std::array usageReaders{readPrometheus, readSacct, readSeff, readUsageCsv, readCrunchstat};

} // namespace

QStringList usageUnits()
{
    QStringList names;
    for (const UsageUnit& unit : knownUnits())
        names.append(unit.name);
    return names;
}

Usage readUsage(const QStringList& paths, const QStringList& units, Progress& progress)
{
    Recorder recorder(units);
    std::exception_ptr fatal;
    const QList<InputError> refusals = readEachFile(paths, [&](const QString& path) {
        if (fatal)
            return;
        const qint64 samples = recorder.samples;
        const QFileInfo file(displayPath(path));
        const bool hasNamesake = std::ranges::any_of(paths, [&](const QString& other) {
            return QFileInfo(other).fileName() == file.fileName() && QFileInfo(other).path() != file.path();
        });
        recorder.stem = (hasNamesake ? file.path() + u'/' : QString()) +
                        file.fileName().remove(QRegularExpression(R"((\.(txt|log|csv|tsv|json))?(\.gz)?$)",
                                                                  QRegularExpression::CaseInsensitiveOption));
        try {
            // Grafana's panels of use and of requests differ only in the name of their file.
            static const QRegularExpression bound(R"(^(memory|cpu)[ _-]*(request|limit|guarantee))",
                                                  QRegularExpression::CaseInsensitiveOption);
            if (file.fileName().contains(bound) && file.fileName().contains(u".csv", Qt::CaseInsensitive))
                throw InputError(Tr::tr("by its name this holds requests or limits, which say nothing of use. Export "
                                        "the panel Memory Usage or CPU Usage instead"));
            TextSource source(path, progress);
            if (anyLineStarts(source.peekLines(20), R"(.*NAME +CPU\(cores\) )"))
                throw InputError(Tr::tr("kubectl top shows one moment, which says nothing of a peak. Give Prometheus's "
                                        "reply for a week instead"));
            const qint64 before = recorder.seriesLookups;
            if (std::ranges::none_of(usageReaders, [&](auto read) { return read(source, recorder); }))
                throw InputError(
                    Tr::tr("this is no usage file. nodefit reads crunchstat logs, Prometheus range replies, Grafana's "
                           "CSV, sacct -P, seff, and a CSV of time,name,cpu_cores,memory_bytes"));
            if (recorder.seriesLookups == before)
                throw InputError(Tr::tr("there is no series in it: the query matched nothing or no usage, or the file "
                                        "has only its header"));
        } catch (const UnitQuestion& question) {
            fatal = std::make_exception_ptr(UnitQuestion(question.subject, question.offered, displayPath(path)));
        } catch (const InputError& error) {
            // What has been read of a file cannot be taken back, and must not pass for all of it.
            if (recorder.samples == samples)
                throw error.inFile(displayPath(path));
            fatal = std::make_exception_ptr(error.inFile(displayPath(path)));
        }
    });
    if (fatal)
        std::rethrow_exception(fatal);
    std::ranges::transform(refusals, std::back_inserter(recorder.notes), leftOutNote);
    Usage usage = recorder.finish(progress);
    usage.files = paths;
    return usage;
}

} // namespace nodefit
