#include "core/simulation/activity.h"

#include "core/base/wording.h"
#include "core/formats/csv.h"
#include "core/formats/files.h"
#include "core/formats/timestamp.h"

#include "core/planfile/fieldedits.h"
#include "core/workloads/resolve.h"
#include <QFileInfo>
#include <QHash>

namespace nodefit {
namespace {

constexpr qsizetype maxLoggedShapes = 200;

std::array<qsizetype, 3> stayColumns(const QStringList& titles)
{
    return {columnAmong(titles, {"start", "starttime", "started", "begin"}),
            columnAmong(titles, {"end", "endtime", "ended", "stop"}),
            columnAmong(titles, {"shape", "choice", "flavour", "flavor"})};
}

void readStayRows(TextSource& source, StayLog& log)
{
    const auto reader = CsvReader::atHeader(
        source, [](const QStringList& titles) { return std::ranges::min(stayColumns(titles)) >= 0; });
    if (!reader)
        throw InputError(Tr::tr("expected a CSV whose header has the columns start, end and shape"));
    const std::array<qsizetype, 3> columns = stayColumns(reader->cells());
    const qsizetype count = columnAmong(reader->cells(), {"count", "replicas", "quantity"});
    QHash<QString, int> shapes;
    CsvTimes times;
    reader->forEachRow([&](const QStringList& cells) {
        const auto [start, end, shape] = columns;
        if (cells.size() <= std::max({start, end, shape}))
            throw InputError(Tr::tr("this row lacks a start, an end or a shape"));
        if (const QString pods = cells.value(count); !pods.isEmpty() && pods != u'1')
            throw InputError(Tr::tr("a row is one pod; in place of the count %1, repeat the row").arg(cited(pods)));
        if (!shapes.contains(cells[shape])) {
            shapes.insert(cells[shape], int(log.shapes.size()));
            log.shapes.append({cells[shape], reader->line()});
        }
        const Stay stay{times.read(cells[start]), times.read(cells[end]), shapes[cells[shape]]};
        if (stay.end < stay.start)
            throw InputError(Tr::tr("the end, %1, is before the start, %2").arg(cells[end], cells[start]));
        if (shapes.size() > maxLoggedShapes || qint64(log.stays.size()) >= maxStays)
            throw InputError(Tr::tr("more than %1 shapes or %2 rows").arg(maxLoggedShapes).arg(maxStays));
        log.stays.push_back(stay);
    });
    times.finish();
    if (log.stays.empty())
        throw InputError(Tr::tr("there is no row under the header"));
}

/// Gives the pool that the plan's demand keeps all of this shape to. It is empty if there is none.
QString onlyPoolOf(const Demand& wanted, const Plan& plan)
{
    QSet<QString> pools;
    for (const Demand& each : plan.demand) {
        if (each.shape == wanted.shape && each.choice == wanted.choice)
            pools.insert(each.node);
    }
    return pools.size() == 1 ? *pools.begin() : QString();
}

} // namespace

StayLog readStays(const QString& path, Progress& progress)
{
    StayLog log{.name = displayPath(path)};
    withTextOf(path, progress, [&](TextSource& source) { readStayRows(source, log); });
    if (!std::ranges::is_sorted(log.stays, {}, &Stay::start))
        std::ranges::stable_sort(log.stays, {}, &Stay::start);
    return log;
}

Activity activityOf(const StayLog& log, const Plan& plan)
{
    Activity activity{.stays = log.stays, .name = QFileInfo(log.name).fileName(), .isRecorded = true};
    const Resolver resolver(plan);
    for (const auto& [name, line] : log.shapes) {
        try {
            Demand demand = demandFor(plan, name, Notation::cell(QLocale::c()));
            demand.node = onlyPoolOf(demand, plan);
            if (demand.choice && demand.choice->value < mebibyte)
                throw InputError(Tr::tr("a choice must be at least 1 MiB"));
            const QList<PlannedWorkload> parts = resolver.resolve(demand);
            if (parts.size() > 1)
                throw InputError(
                    Tr::tr("a row is one pod, so name %1 or %2").arg(parts.first().id.key, parts.last().id.key));
            activity.workloads += parts;
        } catch (const InputError& error) {
            throw InputError(error.cause(), line, log.name);
        }
    }
    for (const Stay& stay : activity.stays)
        ++activity.workloads[stay.workload].count;
    return activity;
}

} // namespace nodefit
