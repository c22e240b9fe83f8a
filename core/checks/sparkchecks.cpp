#include "core/checks/sparkchecks.h"

#include "core/units/display.h"
#include "core/units/sparksize.h"

namespace nodefit {

QString sparkPodSize(const SparkApp& app, SparkPart part)
{
    return QString("%1 MiB, %2")
        .arg(QString::number(sparkMemory(app, part).total().value / mebibyte),
             describeAmount(Resource::Cpu, sparkCpu(roleOf(app, part)).value));
}

QList<Finding> sparkFindings(const Evaluation& evaluation)
{
    QList<Finding> findings;

    for (int index = 0; index < evaluation.plan.spark.size(); ++index) {
        const SparkApp& app = evaluation.plan.spark[index];
        const Place place{Section::Spark, index};
        for (const SparkPart part : {SparkPart::Driver, SparkPart::Executor}) {
            if (app.mode == SparkMode::Client)
                continue;
            const QString asked = sparkPodSize(app, part);
            const Place overhead = place.at({roleKey(part), "overhead"});
            if (const QString told = sparkPodSize(asOperatorSees(app), part); told != asked)
                findings.append(
                    {Severity::Warning, overhead,
                     Message("operator-forecast", asked, told).about({workloadOf(app, part).label}),
                     Fix{Message("fix.spell-overhead"), overhead, formatSparkSize(sparkMemory(app, part).overhead)}});
        }
        if (app.isDynamic && !app.maxExecutors)
            findings.append(
                {Severity::Warning, place.at({"dynamic", "max"}),
                 Message("no-executor-limit", Message("part.executors", startingExecutors(app))).about({app.name})});
    }
    return findings;
}

} // namespace nodefit
