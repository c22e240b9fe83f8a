#pragma once

#include "core/base/inputerror.h"
#include "core/base/progress.h"
#include "core/base/wording.h"
#include "core/units/resources.h"
#include "core/usage/track.h"

namespace nodefit {

/// What a series' file says besides its samples.
struct SeriesFacts {
    QString name;
    PartialResources request;
    /// Of batch jobs: how many ran, and for how many seconds in all.
    qint64 runs = 0;
    double runSeconds = 0;
    /// Whether each sample sums up a whole run, so that one is enough and times mean nothing.
    bool isSummary = false;
    /// Of such runs, the most that are known to have run together: the tasks of one job array.
    qint64 maxTogether = 1;
    /// The largest request at which a run was killed for lack of memory; 0 if that is not known.
    std::optional<qint64> killedAt;
    /// Whether its memory is that of one task among an unknown number.
    bool lacksTasks = false;
    /// Whether its memory is the sum of steps that may have run at once.
    bool hasParallelSteps = false;
    /// Of its runs, those that failed, were killed or still go on, and so do not tell their CPU time.
    qint64 unfinishedRuns = 0;
    /// Of Arvados: the bytes fetched from Keep and those read, and whether memory is asked for in bytes and not MiB.
    double keepFetched = 0;
    double keepRead = 0;
    bool isContainer = false;

    /// If so, its memory is only the least that it needs.
    bool hasNoFinishedRun() const { return runs > 0 && unfinishedRuns == runs; }
};

/// One user, pod or job.
struct UsageSeries : SeriesFacts {
    SampleSummary cpu;
    SampleSummary memory;

    /// Those of a pod, if its file tells them apart.
    std::vector<UsageSeries> containers;

    const SampleSummary& of(Resource resource) const { return resource == Resource::Cpu ? cpu : memory; }
};

struct Usage {
    QList<UsageSeries> series;
    QStringList files;
    /// What was skipped.
    QStringList notes;
};

/// A number whose unit the file does not give. The reader can be called again with one more of usageUnits().
class UnitQuestion : public InputError {
public:
    UnitQuestion(const QString& subject, const QStringList& offered, const QString& file = {})
        : InputError(Tr::tr("the unit of %1 is not stated; give --unit %2").arg(subject, oneOf(offered)), 0, file),
          subject(subject), offered(offered), file(file)
    {
    }

    QString subject;
    QStringList offered;
    QString file;
};

inline const QString sacctColumns =
    QStringLiteral("JobID,JobName,State,Elapsed,AllocCPUS,NNodes,NTasks,TotalCPU,ReqMem,MaxRSS");

QStringList usageUnits();
/// Series of one name are joined. `units` answer the UnitQuestions, in their order. Throws InputError.
Usage readUsage(const QStringList& paths, const QStringList& units, Progress& progress);

} // namespace nodefit
